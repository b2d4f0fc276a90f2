"""The rules of the game. The only third-party package that this one imports is attrs.

To read the rules, read three modules: `cards` says what each card can do, `movement` where a pawn
goes and what happens when it lands, and `moves` which moves a player has. A comment that gives a
rule's id, such as `own-slide`, marks the code that decides that rule. `rulebook` has them in words.

- The values are in `board`, `cards`, `colors`, `rules`, `move` and `state`.
- `play` checks and applies a move, `splits` divides a count between pawns, and `why_illegal`
  finds the `reason` for a refusal.
- `events`, `describe` and `next_steps` present a move to a user interface.
- `bitboard`, `hops` and `tables` make all this fast, by storing what `movement` decides as masks.

Functions named `read_...` validate a caller's argument and convert it to the library's own type.
Their `parameter` is the argument's name, for error messages.
"""
