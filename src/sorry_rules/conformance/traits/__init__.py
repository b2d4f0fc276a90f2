"""Labels each legal move with its traits, which say what is notable about it.

A fault shows up as a trait whose moves the engine gets wrong. Most traits have the form
`rule/detail`, such as `jump/own`. A setting, such as the card or the colour, has the form
`/detail`: it can narrow a fault down, but names no rule. Finding ids are made of traits, so a trait
must never be renamed.

`arrivals` follows each pawn through a move, `pawns` lists the traits of one pawn's part, and
`moves` adds those of the move as a whole.
"""
