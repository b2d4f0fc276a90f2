"""Distinguishes an adapter that numbers the squares wrongly from an engine that breaks rules.

Each candidate numbering (shifted, mirrored, per colour, and so on) is tried on the probe, which is
the first cases of a run. A landmark is a start circle, a Safety entry or a slide.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, permutations

import attrs

from sorry_rules.conformance.boards import Outcome, arranged
from sorry_rules.conformance.diagnosis.exact.sightings import Sightings
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.trial import Case, Trial, expected_of
from sorry_rules.core.board import CIRCLE, CORNER, ENTRY, SAFETY, SLIDES, TRACK, Square, shifted
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import Step
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State

Translate = Callable[[Color, Square], tuple[Color, Square]]

_NO_SAFE0 = "no square 'safe0'"
_MANY = 20  # boards in one answer
_GLANCE = 12
_MOST_LANDMARKS = 4
_LEFT_OVER = 1 / 3  # the share of the differences that may be faults of the engine's own


@attrs.frozen
class Numbering:
    """A way of misnumbering the board, described by `words`.

    `reads` maps a square in our request to the square that the engine takes it for. `writes` maps a
    square in the engine's reply to the square that it means.
    """

    words: str
    reads: Translate
    writes: Translate


def _same(color: Color, square: Square) -> tuple[Color, Square]:
    return color, square


def _along(sign: int, shift: int, relative: bool) -> Translate:
    def translate(color: Color, square: Square) -> tuple[Color, Square]:
        if not isinstance(square, int):
            return color, square
        return color, shifted(sign * square, shift + (CORNER[color] if relative else 0))

    return translate


def _track_numberings() -> Iterator[Numbering]:
    for relative, sign in ((False, 1), (False, -1), (True, 1)):
        for shift in TRACK:
            if sign == 1 and not (shift or relative):
                continue
            how = f"its square 0 is our square {shift}"
            how += " for red, and each colour counts from its own corner" if relative else ""
            how += ", and it counts anticlockwise" if sign < 0 else ""
            translate = _along(sign, shift, relative)
            yield Numbering(how, translate, translate)
            yield Numbering(f"in the questions only, {how}", translate, _same)
            yield Numbering(f"in the answers only, {how}", _same, translate)
    for order in list(permutations(COLORS))[1:]:
        yield _recolored(dict(zip(COLORS, order, strict=True)))


def _safety_numberings() -> Iterator[Numbering]:
    def backward(color: Color, square: Square) -> tuple[Color, Square]:
        return color, SAFETY[-1 - SAFETY.index(square)] if square in SAFETY else square

    yield Numbering("it numbers Safety from Home, not from the entry", backward, backward)


def _recolored(seat_of: dict[Color, Color]) -> Numbering:
    def translate(color: Color, square: Square) -> tuple[Color, Square]:
        return seat_of[color], square

    moved = (f"{color} on {seat}'s side" for color, seat in seat_of.items() if color is not seat)
    return Numbering(f"it has {join_words(moved)}", translate, translate)


def _translated(board: Outcome, translate: Translate) -> dict[Color, list[Square]]:
    placed: dict[Color, list[Square]] = {}
    for color, squares in board.by_color().items():
        for square in squares:
            seat, square_there = translate(color, square)
            placed.setdefault(seat, []).append(square_there)
    return placed


def _explains(numbering: Numbering, trial: Trial) -> bool:
    state, move, reads = trial.case.state, trial.case.move, numbering.reads
    turn = reads(state.turn, 0)[0]
    try:
        seen = State.from_pawns(_translated(Outcome.of(state), reads), turn=turn, rules=state.rules)
    except InvalidStateError:
        return False
    if move:
        steps = [Step(*reads(s.color, s.source), reads(s.color, s.target)[1]) for s in move.steps]
        move = attrs.evolve(move, player=turn, steps=steps)
    case = Case(seen, trial.case.card, move)
    if len(trial.boards) > _MANY and len({b.pawns for b in trial.boards}) > len(expected_of(case)):
        return False  # and translating so many would take long
    boards = tuple(Outcome(arranged(_translated(b, numbering.writes))) for b in trial.boards)
    return not Trial(case, boards, played=trial.played).differs


def renumbering(probe: Sequence[Trial]) -> str:
    """Describes the numbering that explains the probe's answers, or returns "" if none does."""
    if any(_NO_SAFE0 in trial.error for trial in probe):
        return "it numbers Safety from safe0, where ours are safe1 to safe5"
    answered = _telling(probe)
    wrong = [t for t in answered if t.differs and not _explains(Numbering("", _same, _same), t)]
    if len(wrong) < len(SAFETY):
        return ""
    seen = Sightings(answered)
    shifts = _landmark_shifts(seen)
    numberings = _safety_numberings()
    if not (seen.can_count and shifts[0] >= _MOST_LANDMARKS - 1):
        numberings = chain(_track_numberings(), numberings)
    glance = wrong[:: len(wrong) // _GLANCE + 1]
    right = list(set(answered) - set(wrong))
    spoilable = 1 + min(len(right) / 20, len(wrong) / 4)
    best, fewest = "", _LEFT_OVER * len(wrong)
    for numbering in numberings:
        if _unexplained(numbering, glance, len(glance) / 2) < len(glance) / 2:
            left = _unexplained(numbering, wrong, fewest)
            if left < fewest and _unexplained(numbering, right, spoilable) < spoilable:
                best, fewest = numbering.words, left
    return best or _shift_despite_faults(shifts)


def _telling(probe: Sequence[Trial]) -> list[Trial]:
    """Returns the answers, except on finished boards, where any answer can count as right."""
    return [trial for trial in probe if trial.answered and not trial.case.state.is_over]


def _landmark_shifts(seen: Sightings) -> Counter[int]:
    """Counts, for each distance, the kinds of landmark that are mostly shifted by that distance.

    The kinds are the start circles, the Safety entries, the short slides and the long slides.
    """
    shifts: Counter[int] = Counter()
    for found, right in ((seen.circles, CIRCLE), (seen.entries, ENTRY)):
        distances = [(square - right[color]) % len(TRACK) for color, square in found.items()]
        shifts.update(d for d in set(distances) if 2 * distances.count(d) > len(distances))
    heads = {first for color in COLORS for first in seen.rides(color)}
    for length in (0, 1):
        for distance in {0, *shifts}:  # slides are alike on all sides, so they only confirm one
            moved = {shifted(SLIDES[color][length][0], distance) for color in COLORS}
            shifts[distance] += 2 * len(heads & moved) > len(moved)
    return shifts


def _shift_despite_faults(shifts: Counter[int]) -> str:
    """Describes a shift of the whole track, if that is simpler than several misplaced landmarks."""
    for distance, kinds in shifts.most_common(1):
        if distance and kinds >= (_MOST_LANDMARKS - 1 if shifts[0] else 2):
            return f"its square 0 is our square {-distance % len(TRACK)}"
    return ""


def misnumbered(name: str, rules: Rules, numbering: str, probe: Sequence[Trial]) -> Report:
    problem = (
        f"The squares are numbered differently: {numbering}. Here the track runs clockwise from 0"
        " to 59, red's start circle is 4, and red turns into safe1 from 2."
        f" {_evidence(numbering, probe)}"
    )
    return Report(engine=name, declared_rules=rules, cases=len(probe), problem=problem)


def _evidence(words: str, probe: Sequence[Trial]) -> str:
    """Says how many wrong answers the numbering described by `words` explains, with an example."""
    if refused := next((trial for trial in probe if _NO_SAFE0 in trial.error), None):
        return f"For {_question(refused)}, {refused.error}"
    answered = _telling(probe)
    wrong = [trial for trial in answered if trial.differs]
    numbering = next(n for n in (*_track_numberings(), *_safety_numberings()) if n.words == words)
    explained = [trial for trial in wrong if _explains(numbering, trial)]
    example = min(explained or wrong, key=lambda t: (not (t.extra and t.missing), t.case.size()))
    sides = (
        ("gave", example.extra),
        ("left out", [each.outcome for each in example.missing]),
    )
    shown = " and ".join(f"{who} {_pawns(boards[0])}" for who, boards in sides if boards)
    return (
        f"Of {len(answered):,} answers, {len(wrong):,} are wrong, and that numbering"
        f" explains {len(explained):,} of them. For {_question(example)}, the engine {shown}."
    )


def _question(trial: Trial) -> str:
    asked = f"the move {trial.case.move}" if trial.case.move else f"the card {trial.case.card}"
    return f'{asked} in "{trial.case.state}"'


def _pawns(board: Outcome) -> str:
    placed = (f"{c}={','.join(map(str, squares))}" for c, squares in board.by_color().items())
    return f'"{" ".join(placed)}"'


def _unexplained(numbering: Numbering, trials: Sequence[Trial], enough: float) -> int:
    count = 0
    for trial in trials:
        count += not _explains(numbering, trial)
        if count >= enough:
            break
    return count
