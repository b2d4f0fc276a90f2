"""The rules of the game. The only third-party package that this one imports is attrs.

The modules at this level define the values: `colors`, `cards`, `board`, `rules`, `move` and
`state`. Three subpackages work with them, each building on the one before:

- `tables` decides what each rule does, and stores the results once per rule set.
- `moves` uses the tables to list, check and play moves, and explains why a move is illegal.
- `narration` turns a move into events, a sentence or a series of clicks for a user interface.

Each rule has an id, such as `own-slide`, which is listed in `rule_ids`. A comment that gives an id
marks the code that implements that rule.

Functions named `read_...` validate a caller's argument and convert it to the library's own type.
Their `parameter` is the argument's name, for error messages.
"""
