"""The code that the kinds `win` and `goal` share, in which the coming cards are known.

A line is a sequence of moves, one for each card, by the solver and the opponents. The main line is
the one stored as the puzzle's solution.

`finding.py` chooses the cards and grades the puzzle, `play.py` plays it against the solver, and
`words.py` writes its text. `kind.py` combines them in the base class `LineKind`.
"""
