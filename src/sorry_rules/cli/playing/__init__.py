"""The interactive game behind `sorry-rules play`.

`terminal_game` has the game loop. It talks to the player through either `dialogue`, which prints
line by line, or `screen`, which redraws the whole terminal. `split_picker` lets the player build a
split one part at a time.
"""
