"""Explains why an illegal move is illegal. Such an explanation is called a refusal.

`why_illegal` is the entry point. It delegates single-pawn moves to `steps` and splits to `splits`,
and `reason` defines the result. A function named `against_...` returns the `Reason` why something
is illegal.
"""
