"""The building blocks of the puzzles' questions, hints and explanations.

`scene.py` names pawns and describes moves, and `quiz.py` defines the results. The other modules
each put one subject into words: distances, odds, a proposed move, and why a move fails.
"""
