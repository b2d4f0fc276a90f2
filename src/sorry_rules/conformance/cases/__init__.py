"""Chooses the positions and moves that an engine is asked about.

`scenes` lists small, fixed positions, and `suite` turns them into cases and adds random ones.
For an engine that can only judge moves, `tries` picks the moves to ask about. `coverage` says which
rules each case tests.
"""
