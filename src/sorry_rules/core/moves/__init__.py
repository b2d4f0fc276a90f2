"""Lists, checks and plays moves, using the tables in `core.tables`.

`listing` lists the legal moves, `legality` checks a single move, and `play` applies one. They share
the code for the special cards: `splits` and `any_split` for the 7, `switches` for the 11 and
`sorries` for Sorry!. `refusals` explains why a move is illegal, `arrivals` reports what each pawn
does in a legal move, and `near_misses` generates plausible illegal moves.
"""
