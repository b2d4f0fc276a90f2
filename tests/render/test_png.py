import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import pygame
import pytest
import resvg_py

from sorry_rules import SorryError, render
from sorry_rules.render.backdrop import MARGIN
from sorry_rules.render.shapes import SIDE
from tests.render.test_games import SPLIT, SVG

SIZE = SIDE + 2 * MARGIN  # at this size, a unit of the SVG is one pixel
DRAW = f"""
import pathlib, resvg_py
from sorry_rules import Game, render
game, options = Game.load("game.json"), dict(numbers=True, size={SIZE})
pathlib.Path("ours.png").write_bytes(render.png(game, **options))
pathlib.Path("plain.png").write_bytes(resvg_py.svg_to_bytes(render.svg(game, **options)))
"""


def pixels(png):
    return pygame.image.load(io.BytesIO(png))


def around(text, image):
    """Returns the pixels at the middle of an SVG `text` element."""
    x, y, size = (float(text.get(name)) for name in ("x", "y", "font-size"))
    area = (MARGIN + x - size / 2, MARGIN + y - size / 2, size, size / 2)
    return pygame.image.tobytes(image.subsurface(area), "RGBA")


def test_every_text_appears_on_a_machine_with_no_fonts(tmp_path):
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>", encoding="utf-8")
    SPLIT.save(tmp_path / "game.json")
    no_fonts = os.environ | {"FONTCONFIG_FILE": str(config)}
    subprocess.run([sys.executable, "-c", DRAW], cwd=tmp_path, env=no_fonts, check=True)

    svg = render.svg(SPLIT, numbers=True, size=SIZE)
    wordless = resvg_py.svg_to_bytes(svg, skip_system_fonts=True)
    if sys.platform == "linux":  # other systems do not find their fonts through fontconfig
        assert (tmp_path / "plain.png").read_bytes() == wordless
    ours = (tmp_path / "ours.png").read_bytes()
    assert ours == render.png(SPLIT, numbers=True, size=SIZE)
    texts = list(ElementTree.fromstring(svg).iter(f"{SVG}text"))
    assert {"R", "Y", "59", "HOME", "11", "Yellow to move"} <= {text.text for text in texts}
    written, blank = pixels(ours), pixels(wordless)
    assert [text.text for text in texts if around(text, written) == around(text, blank)] == []


def test_the_size_is_in_pixels_and_has_a_limit():
    assert pixels(render.png(SPLIT.state)).get_size() == (960, 960)
    assert pixels(render.png(SPLIT.state, size=100)).get_size() == (100, 100)
    with pytest.raises(SorryError, match=r"size must be 1 to 4,?096"):
        render.png(SPLIT.state, size=4097)


@pytest.mark.parametrize("package", ["resvg_py", "font_roboto"])
def test_the_error_names_the_missing_extra(package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ModuleNotFoundError, match=r"sorry-rules\[png\]"):
        render.png(SPLIT)
