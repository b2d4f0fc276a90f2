"""Finds the fewest slips (mistakes in the board) that explain the board seen in the answers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import get_args

import attrs

from sorry_rules.conformance.boards import offset
from sorry_rules.conformance.diagnosis.exact import slip_words
from sorry_rules.conformance.diagnosis.exact.model import Model, Slip
from sorry_rules.conformance.diagnosis.exact.sightings import Sightings
from sorry_rules.core.board import SAFETY, STANDARD, TRACK, Detour, Slide, Square
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.movement import against_riding
from sorry_rules.core.rules import Rules, Slides

_NEAR = 3  # how far from its place a slide is still taken for the same slide
_LONGEST = 8  # squares that a slide can carry a pawn


def read_board(seen: Sightings, declared: Rules) -> Model:
    """Returns the simplest model with the observed board. It changes no option except `slides`."""
    slips = [
        *_landmarks(seen.entries, STANDARD.entry, slip_words.entries),
        *_landmarks(seen.circles, STANDARD.circle, lambda at: slip_words.circles(at, declared)),
    ]
    fits = {}
    for mode in (declared.slides, *get_args(Slides)):
        rules = attrs.evolve(declared, slides=mode)
        fits[rules] = list(_slide_slips(seen, rules))

    def cost(rules: Rules) -> int:
        """An option is a simpler explanation than a slip of the board."""
        return 2 * (rules != declared) + sum(3 * max(1, len(each.detours)) for each in fits[rules])

    simplest = min(fits, key=cost)
    return Model(simplest, slips + fits[simplest])


def _landmarks(
    seen: Mapping[Color, int],
    standard: Callable[[Color], int],
    slip: Callable[[dict[Color, int]], Slip],
) -> Iterator[Slip]:
    """Yields a slip for each group of colours whose circle or entry is off by the same distance."""
    by_offset: dict[int, dict[Color, int]] = defaultdict(dict)
    for color, square in seen.items():
        by_offset[offset(square, standard(color))][color] = square
    return (slip(squares) for distance, squares in by_offset.items() if distance)


def _slide_slips(seen: Sightings, rules: Rules) -> Iterator[Slip]:
    moved: dict[tuple[int, ...], dict[int, tuple[int, ...]]] = defaultdict(dict)
    owned: dict[int, dict[int, Color]] = defaultdict(dict)
    slides = []
    for index, standard in enumerate(STANDARD.slides):
        squares = _squares(seen, rules, standard)
        if squares != standard.squares:
            ends = (offset(squares[at], standard.squares[at]) for at in (0, -1) if squares)
            moved[tuple(ends)][index] = squares
        if squares:
            slides.append(_with_owner(seen, rules, Slide(standard.color, squares)))
            turns = COLORS.index(slides[-1].color) - COLORS.index(standard.color)
            owned[turns % len(COLORS)][index] = slides[-1].color
    # If a colour slides from a square only sometimes, the fault is in the rules and not the board.
    is_fickle = sum(_is_fickle(seen, slide) for slide in slides) > 1
    yield from (slip_words.slides(each) for ends, each in moved.items() if ends or not is_fickle)
    if not is_fickle:
        yield from (slip_words.owners(each) for turns, each in owned.items() if turns)
        detours = list(_detours(seen, rules, slides))
        for into_safety in (True, False):
            if some := [each for each in detours if (each.squares[-1] in SAFETY) == into_safety]:
                yield slip_words.detours(some)


def _squares(seen: Sightings, rules: Rules, slide: Slide) -> tuple[int, ...]:
    """Returns the squares where the engine has a standard slide, or () if it lacks that slide."""
    head = slide.squares[0]
    near = Counter(
        (first, last)
        for color in COLORS
        for first, last in seen.rides(color).items()
        if abs(offset(first, head)) <= _NEAR and _way(seen, color, first, last) and last in TRACK
    )
    if near:
        first, last = max(near, key=lambda ride: (near[ride], -abs(offset(ride[0], head))))
        assert isinstance(last, int)
        return tuple((first + step) % len(TRACK) for step in range(offset(last, first) + 1))
    should_slide = (color for color in COLORS if _carries(rules, slide, color))
    return () if any(head in seen.ends[color] for color in should_slide) else slide.squares


def _way(seen: Sightings, color: Color, first: int, last: Square) -> tuple[Square, ...]:
    """Returns the squares of a ride from `first` to `last`, or () if it cannot be a slide."""
    if isinstance(last, int):
        length = offset(last, first)
        way = tuple((first + step) % len(TRACK) for step in range(length + 1))
        return way if 1 < length <= _LONGEST else ()
    is_near = last in SAFETY and 0 <= offset(seen.entry(color), first) <= _NEAR
    return (first, last) if is_near else ()


def _carries(rules: Rules, slide: Slide, color: Color) -> bool:
    return not against_riding(rules.slides, slide, color)


def _with_owner(seen: Sightings, rules: Rules, slide: Slide) -> Slide:
    """Returns the slide with the owner that best explains which colours it carries."""
    head = slide.squares[0]

    def surprises(painted: Slide) -> int:
        landed = (color for color in COLORS if head in seen.ends[color])
        return sum(_carries(rules, painted, c) != (head in seen.rides(c)) for c in landed)

    return min([slide, *(Slide(owner, slide.squares) for owner in COLORS)], key=surprises)


def _is_fickle(seen: Sightings, slide: Slide) -> bool:
    first, last = slide.squares[0], slide.squares[-1]
    return any({first, last} <= set(seen.ends[color].get(first, ())) for color in COLORS)


def _detours(seen: Sightings, rules: Rules, slides: list[Slide]) -> Iterator[Detour]:
    """Yields a one-colour exception for each ride that the slides and owners do not explain."""
    painted = {slide.squares[0]: slide.squares for slide in slides}
    inside = {square for slide in slides for square in slide.squares[1:]}
    for color in COLORS:
        expected = {s.squares[0]: s.squares[-1] for s in slides if _carries(rules, s, color)}
        rides = seen.rides(color)
        for first in sorted(set(seen.ends[color]) - inside):
            if first not in rides:
                if first in expected:
                    yield Detour(color, (first,))
            elif rides[first] != expected.get(first):
                way = _way(seen, color, first, rides[first])
                if way and way[-1] in SAFETY:  # assume that it sweeps the whole slide first
                    way = (*painted.get(first, way[:1]), way[-1])
                yield from [Detour(color, way)] if way else []
