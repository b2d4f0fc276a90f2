"""The kinds `win` and `goal`, in which the coming cards are known.

A line is a sequence of moves, one for each card, by the solver and the opponents. The main line is
the one stored as the puzzle's solution.

`finding.py` chooses the cards and proves the puzzle, `play.py` plays it against the solver, and
`words.py` writes its text. `kinds.py` combines them into the two kinds.
"""
