"""Observes an engine's board from the answers in which a single pawn simply moves forward."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from sorry_rules.conformance.boards import changes, pawns_of
from sorry_rules.conformance.cases.scenes import plain_count
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.board import HOME, SAFETY, STANDARD, START, TRACK, Square, shifted
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.state import side_to_move

T = TypeVar("T")


class _Journey(NamedTuple):
    color: Color
    source: Square
    steps: int
    end: Square


def lone_moves(trial: Trial) -> Iterator[tuple[Color, Square, Square]]:
    """Yields the colour, source and end from each board on which one pawn of the side has moved."""
    state = trial.case.state
    for board in () if state.is_over or state.saved(state.turn) else trial.boards:
        left, came = changes(pawns_of(state), board.pawns)
        lifted = [pawn for pawn in left if pawn[0] in side_to_move(state)]
        arrived = [pawn for pawn in came if pawn[1] is not START]
        if len(lifted) == len(arrived) == 1 and lifted[0][0] is arrived[0][0]:
            yield *lifted[0], arrived[0][1]


def _journeys(trials: Iterable[Trial]) -> Iterator[_Journey]:
    for trial in trials:
        if steps := plain_count(trial.case.powers):
            yield from (_Journey(c, source, steps, end) for c, source, end in lone_moves(trial))


def _commonest(seen: Iterable[T]) -> T | None:
    return next((each for each, _ in Counter(seen).most_common(1)), None)


class Sightings:
    """The start circles, Safety entries and slides that an engine's answers reveal.

    `circles` and `entries` omit a colour for which the answers show nothing. `ends` counts, for
    each colour and each square that its pawns landed on, where they ended up after any slide.
    """

    def __init__(self, trials: Iterable[Trial]) -> None:
        journeys = list(_journeys(trials))
        counted = _counted_rightly(journeys)
        self.can_count = bool(counted)
        self._journeys = [each for each in journeys if each.steps in counted]
        self.circles: dict[Color, int] = {}
        self.entries: dict[Color, int] = {}
        self.ends: dict[Color, dict[int, Counter[Square]]] = {}
        for color in COLORS:
            own = [each for each in self._journeys if each.color is color]
            circle = _commonest(j.end for j in own if j.source is START and j.steps == 1)
            if isinstance(circle, int):
                self.circles[color] = circle
            if (entry := _entry(own)) is not None:
                self.entries[color] = entry
            self.ends[color] = _ends(own, self.entry(color))

    def entry(self, color: Color) -> int:
        return self.entries.get(color, STANDARD.entry(color))

    def rides(self, color: Color) -> dict[int, Square]:
        """Maps the first square of each slide that carries `color` to its last square."""
        rides = {}
        for first, ends in sorted(self.ends[color].items()):
            ((last, count),) = ends.most_common(1)
            if last != first and 2 * count > ends.total():
                rides[first] = last
        return rides

    def to_json(self) -> dict[str, Any]:
        """Returns the board in the form of `Report.board`."""
        ones = [each for each in self._journeys if each.steps == 1]
        last = _commonest(each.source for each in ones if each.end == TRACK[0])
        deepest = _commonest(each.source for each in ones if each.end is HOME)
        return {
            "track": last + 1 if isinstance(last, int) else None,
            "safety": SAFETY.index(deepest) + 1 if deepest in SAFETY else None,
            "colors": {
                str(color): {
                    "circle": self.circles.get(color),
                    "entry": self.entries.get(color),
                    "slides": self._slides_json(color),
                }
                for color in COLORS
            },
        }

    def _slides_json(self, color: Color) -> list[list[int | str]] | None:
        # No pawn comes forward onto the square after its own entry.
        if set(TRACK) - set(self.ends[color]) - {shifted(self.entry(color), 1)}:
            return None
        rides = self.rides(color).items()
        return [[first, last if isinstance(last, int) else str(last)] for first, last in rides]


def _counted_rightly(journeys: list[_Journey]) -> set[int]:
    """Returns the step counts that the engine mostly gets right. Others cannot reveal its board."""
    balance: dict[int, int] = defaultdict(int)
    for _, source, steps, end in journeys:
        if isinstance(source, int) and isinstance(end, int):
            balance[steps] += 1 if end == shifted(source, steps) else -1
    return {steps for steps, lead in balance.items() if lead > 0}


def _entry(journeys: list[_Journey]) -> int | None:
    """Returns the entry that reaches the most Safety squares. A slide into Safety reaches one."""
    reached: dict[int, list[Square]] = defaultdict(list)
    for _, source, steps, end in journeys:
        if isinstance(source, int) and end in SAFETY:
            reached[(source + steps - SAFETY.index(end) - 1) % len(TRACK)].append(end)
    return max(reached, key=lambda e: (len(set(reached[e])), len(reached[e])), default=None)


def _ends(journeys: list[_Journey], entry: int) -> dict[int, Counter[Square]]:
    ends: dict[int, Counter[Square]] = defaultdict(Counter)
    for _, source, steps, end in journeys:
        if isinstance(source, int) and steps <= (entry - source) % len(TRACK):
            ends[(source + steps) % len(TRACK)][end] += 1
    return dict(ends)
