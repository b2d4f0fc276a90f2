"""Draws a position or a game: `text` returns ASCII, and `svg` and `png` return images.

`scene.py` decides what is shown, with words from `caption.py`. `terminal.py` implements `text`.
`picture.py` implements the images by stacking the empty board from `backdrop.py`, a move from
`arrows.py` and the pawns from `layers.py`, all built from `shapes.py`. `paper.py` adapts that
drawing for printed puzzles, and `page.py` fills HTML templates.
"""

from sorry_rules.render.picture import Svg, png, svg
from sorry_rules.render.terminal import text

__all__ = ["Svg", "png", "svg", "text"]
