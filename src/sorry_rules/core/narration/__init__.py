"""Presents moves to a user interface.

`events` lists what happens in a move, and `describe` turns that into a sentence, using the
templates in `phrases`. `next_steps` lets a player build a move one click at a time. `move_pawn`
moves a pawn without a card and reports the same events.
"""
