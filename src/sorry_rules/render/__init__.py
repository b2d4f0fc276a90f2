"""Pictures of a position: `text` for a terminal, and `svg` for everything else."""

from sorry_rules.render.picture import Svg, svg
from sorry_rules.render.terminal import text

__all__ = ["Svg", "svg", "text"]
