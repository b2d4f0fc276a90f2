"""Draws a position: `text` returns ASCII for a terminal, and `svg` returns an image.

`terminal.py` implements `text`. `picture.py` implements `svg` by stacking the empty board from
`backdrop.py`, a move from `arrows.py` and the pawns from `layers.py`, all built from `shapes.py`.
`caption.py` has the text that both share. `paper.py` adapts that drawing for printed puzzles, and
`page.py` fills HTML templates.
"""

from sorry_rules.render.picture import Svg, svg
from sorry_rules.render.terminal import text

__all__ = ["Svg", "svg", "text"]
