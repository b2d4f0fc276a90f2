"""Whole games: a position together with a deck and a history.

`game` defines the public `Game` class, which leaves the work to the other modules. The program that
runs a game, such as a server, is called the *host*.

- `table` is a game's state at one moment, `entries` are the actions that change it, such as moves
  and resignations, and `history` chains them.
- `submissions` reads the moves that players send, and `house_rules` are the host's own rules.
- `deck`, `shuffler` and `dealing` manage the cards, and `hand` has the rules about those held.
- `view` and `view_json` show a game to one player, with the help of `pawn_ids`, and `describe` puts
  an entry into words.
- `record` saves and loads a game, with the host's own `meta`, and `scores` counts its points.
"""
