"""Finds puzzles, in random games or in the user's own positions.

`generator.py` hands out jobs, each of which `games.py` runs by playing a few games, and rejects
puzzles that are too alike. `own_positions.py` starts from given positions.
"""
