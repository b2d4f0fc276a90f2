"""Decides what each rule does, and stores the results in tables for each rule set and board.

- `bitboard` packs the pawns of a position into one integer. A *spot* is one colour on one square.
- `walks` finds the path along which a *count* (a card's number of steps) takes a pawn.
- `landings` decides what happens where the pawn lands: it is blocked, bumps or slides.
- `hops` joins a path and a landing into a *hop*, the complete movement of one pawn.
- `draw_again` decides whether a move ends the turn.
- `rulebook` collects these results for one rule set, in tables that `lazy` fills on demand.
- `card_tables` prebuilds each player's moves, and `turns` links a position to all of the above.
"""
