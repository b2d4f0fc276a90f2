"""Draws what goes on top of the empty board in SVG, and the `svg` element around it all."""

import html
import math
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sorry_rules.core.board import HOME, START, Square, square_name
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.state import State
from sorry_rules.render.backdrop import MARGIN, ZONE_RADIUS, backdrop
from sorry_rules.render.caption import card_face
from sorry_rules.render.layout import Board
from sorry_rules.render.scene import Scene
from sorry_rules.render.shapes import (
    ALARM,
    CELL,
    FAINT,
    INK,
    MIDDLE,
    PAPER,
    SIDE,
    Point,
    box,
    centre_of,
    circle,
    label,
    pawn,
)

_PLACES = [(-18, -17), (18, -17), (-18, 18), (18, 18)]  # pawn offsets within Start and Home
_PAWN_WIDTH = 36  # of the widest shape, with its outline
_NOTE_WIDTH = 55  # in characters, which is enough for everyone's saved cards
_MOST_NAMED = 4  # the most overcrowded squares to list in the middle of the board


def view_box(margin: int = MARGIN) -> str:
    return f"{-margin} {-margin} {SIDE + 2 * margin} {SIDE + 2 * margin}"


def framed(layers: Iterable[str], title: str, sizing: str, margin: int = MARGIN) -> str:
    """Wraps the layers in an `svg` element, whose size is set by the attributes in `sizing`.

    `title` is not escaped: never pass user text.
    """
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {sizing} role="img"'
        f' viewBox="{view_box(margin)}" font-family="Helvetica,Arial,sans-serif"'
        ' text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">'
        f"<title>{title}</title>{''.join(layers)}</svg>"
    )


def pawn_layer(scene: Scene) -> str:
    """Returns the SVG of the pawns, and of the card and captions in the middle of the board."""
    pawns = {color: scene.state.pawns(color) for color in scene.state.players}
    card = _card(scene.drawn) if scene.drawn else ""
    headings = scene.result.replace(": ", ":\n").splitlines()  # one line would reach the Homes
    return _pawns(pawns) + card + _captions(headings, scene.notes)


def _pawns(pawns: Mapping[Color, Sequence[Square]]) -> str:
    return "".join(
        pawn(color, point) for color in pawns for point in pawn_points(color, pawns[color])
    )


def pawn_points(color: Color, squares: Iterable[Square], spread: float = 1) -> Iterator[Point]:
    """Yields the point at which to draw each pawn. No square may be overcrowded.

    `spread` scales the distance between the pawns in Start or Home.
    """
    drawn: Counter[Square] = Counter()
    for square in squares:
        x, y = centre_of(color, square)
        dx, dy = _PLACES[drawn[square]] if square in (START, HOME) else (0, 0)
        yield x + spread * dx, y + spread * dy
        drawn[square] += 1


def _card(card: Card) -> str:
    point, face = (MIDDLE[0], MIDDLE[1] - 72), card_face(card)
    size = 44 if face.isdigit() else 22
    return box(point, 80, PAPER, INK, 2) + label(point, face, size, bold=True)


def _captions(headings: Sequence[str], notes: Iterable[str] = ()) -> str:
    """Returns the `headings` in the middle of the board, and the `notes` below them."""
    x, y = MIDDLE
    lines = [line for note in notes for line in textwrap.wrap(note, _NOTE_WIDTH)] or [""]
    parts = [
        label((x, y + 28 * row), heading, 22, bold=True)
        for row, heading in enumerate(headings, 1 - len(headings))
    ]
    parts += (
        label((x, y + 28 + 18 * row), html.escape(line), 13, FAINT)
        for row, line in enumerate(lines)
    )
    return "".join(parts)


def ring(color: Color, square: Square) -> str:
    """Returns a ring that highlights a square."""
    point = centre_of(color, square)
    radius = ZONE_RADIUS + 3 if square in (START, HOME) else CELL / 2 + 1
    return circle(point, radius, "none", PAPER, 7) + circle(point, radius, "none", "#7b2cbf", 4)


def loose_svg(pawns: Mapping[Color, Sequence[Square]], before: State, caption: str) -> str:
    """Returns an SVG picture of `pawns`, which need not form a valid position.

    A ring marks each pawn that was not on its square in `before`. If a square has more pawns than
    it can hold, they are drawn smaller inside a frame instead, and the square is named in the
    middle of the board.
    """
    crowds = _crowds(pawns)
    apart = {c: [s for s in pawns[c] if (centre_of(c, s), s) not in crowds] for c in pawns}
    rings = [ring(c, s) for c in apart for s in Counter(apart[c]) - Counter(before.pawns(c))]
    warnings = [
        f"{len(colors)} pawns {'in' if square in (START, HOME) else 'on'} {square_name(square)}"
        for (_, square), colors in crowds.items()
    ]
    x, y = MIDDLE
    layers = [
        backdrop(Board(before.rules), before.players, True),
        _pawns(apart),
        _captions([caption]),
        *rings,
        *(_crowd(point, square, colors) for (point, square), colors in crowds.items()),
        *(
            label((x, y + 32 * line), words, 24, ALARM, bold=True)
            for line, words in enumerate(warnings[:_MOST_NAMED], 1)
        ),
    ]
    title = ", ".join(filter(None, [caption, *warnings])) or "A board"
    return framed(layers, title, 'width="480" height="480"')


def _crowds(pawns: Mapping[Color, Sequence[Square]]) -> dict[tuple[Point, Square], list[Color]]:
    """Returns the colours of the pawns on each square that has more than it can hold."""
    standing: dict[tuple[Point, Square], list[Color]] = defaultdict(list)
    for color, squares in pawns.items():
        for square in squares:
            standing[centre_of(color, square), square].append(color)
    return {
        (point, square): colors
        for (point, square), colors in standing.items()
        if len(colors) > (len(_PLACES) if square in (START, HOME) else 1)
    }


def _crowd(point: Point, square: Square, colors: Sequence[Color]) -> str:
    """Draws an overcrowded square as a frame of small pawns, without covering its neighbours."""
    x, y = point
    side = 2 * CELL if square in (START, HOME) else CELL
    parts = [box(point, side, PAPER, ALARM, 4)]
    scale, places = _arranged(len(colors), side - 4)
    for color, (dx, dy) in zip(colors, places, strict=True):
        small = f"translate({x + dx:g} {y + dy:g}) scale({scale:.3g})"
        parts.append(f'<g transform="{small}">{pawn(color, (0, 0))}</g>')
    return "".join(parts)


def _arranged(count: int, side: int) -> tuple[float, list[Point]]:
    """Returns the scale at which `count` pawns fit in a square, and their offsets within it."""
    columns = math.ceil(math.sqrt(count))
    step = side / columns
    if count == 2:  # two pawns can be larger if they are placed diagonally
        return 1.3 * step / _PAWN_WIDTH, [(-step / 2, -step / 2), (step / 2, step / 2)]
    offsets = [(place + 0.5) * step - side / 2 for place in range(columns)]
    return step / _PAWN_WIDTH, [(dx, dy) for dy in offsets for dx in offsets][:count]
