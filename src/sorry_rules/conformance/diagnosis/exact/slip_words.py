"""Builds each kind of `Slip` (a mistake in the board), with its id and its description.

An id names the slides or the colours concerned, and no other fault can change it.
"""

from collections.abc import Collection, Sequence

from sorry_rules.conformance.boards import offset
from sorry_rules.conformance.diagnosis.exact.model import Slip
from sorry_rules.core.board import SLIDES, STANDARD, Detour
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.messages import counted, join_words
from sorry_rules.core.rules import Rules

_SHORT = {index for index, slide in enumerate(STANDARD.slides) if len(slide.squares) == 4}
_ALL = set(range(len(STANDARD.slides)))
_MOST_LISTED = 4


def entries(squares: dict[Color, int]) -> Slip:
    color, square = next(iter(squares.items()))
    right = STANDARD.entry(color)
    words = f"{_subject(squares, 'Safety entry', 'Safety entries')} {_how_far(square, right)}"
    fact = f"{color} turns into Safety from {square}, and should turn in from {right}"
    return Slip(
        id=f"safety-entry/{_misplaced(squares)}", words=f"{words}: {fact}.", entries=squares
    )


def circles(squares: dict[Color, int], rules: Rules) -> Slip:
    color, square = next(iter(squares.items()))
    right, rule = STANDARD.circle(color), "any-start" if rules.any_start else "leave-start"
    words = f"{_subject(squares, 'start circle', 'start circles')} {_how_far(square, right)}"
    fact = f"{color} comes out on {square}, and should come out on {right}"
    return Slip(id=f"{rule}/{_misplaced(squares)}", words=f"{words}: {fact}.", circles=squares)


def _misplaced(colors: Collection[Color]) -> str:
    return "misplaced" if len(colors) == len(COLORS) else f"misplaced/{','.join(colors)}"


def _subject(colors: Collection[Color], one: str, several: str) -> str:
    if len(colors) == len(COLORS):
        return f"Each {one} is"
    owners = join_words(f"{color}'s" for color in colors).capitalize()
    return f"{owners} {one} is" if len(colors) == 1 else f"{owners} {several} are"


def _how_far(square: int, right: int) -> str:
    distance = offset(square, right)
    return f"{counted(abs(distance), 'square')} {'late' if distance > 0 else 'early'}"


def slides(squares: dict[int, tuple[int, ...]]) -> Slip:
    """Returns the slip for slides that are missing, or are all misplaced in the same way."""
    index, found = next(iter(squares.items()))
    right, (detail, subject) = STANDARD.slides[index].squares, _which(squares)
    is_one = len(squares) == 1
    if not found:
        words = f"{subject} {'is' if is_one else 'are'} missing: no pawn slides from {right[0]}"
        return Slip(id=f"slide/{detail}", words=f"{words} to {right[-1]}.", squares=squares)
    words = (
        f"{subject} run{'s' if is_one else ''} from {found[0]} to {found[-1]}, and should run from"
        f" {right[0]} to {right[-1]}."
    )
    if not is_one:
        words += " That is the first of them, and the rest are off in the same way."
    kind = "" if found[0] == right[0] else "misplaced/"
    if len(found) == len(right):
        fault = _how_far(found[0], right[0])
    else:
        fault = f"{counted(abs(len(found) - len(right)), 'square')} too"
        fault += " long" if len(found) > len(right) else " short"
    title = f"{subject} {'is' if is_one else 'are'} {fault}."
    return Slip(id=f"slide/{kind}{detail}", words=words, title=title, squares=squares)


def owners(colors: dict[int, Color]) -> Slip:
    index, owner = next(iter(colors.items()))
    slide, (detail, subject) = STANDARD.slides[index], _which(colors)
    words = (
        f"{subject} belong{'s' if len(colors) == 1 else ''} to the wrong colour: the slide from"
        f" {slide.squares[0]} to {slide.squares[-1]} is {owner}'s, and should be {slide.color}'s."
    )
    return Slip(id=f"slide/owner/{detail}", words=words, owners=colors)


def _which(indexes: Collection[int]) -> tuple[str, str]:
    """Names some of the standard slides, both as part of an id and as the subject of a sentence."""
    if set(indexes) == _ALL:
        return "any", "The slides"
    for length, group in (("short", _SHORT), ("long", _ALL - _SHORT)):
        if set(indexes) == group:
            return length, f"The {length} slides"
    heads = ",".join(str(STANDARD.slides[index].squares[0]) for index in indexes)
    names = (f"{STANDARD.slides[i].color}'s {'short' if i in _SHORT else 'long'}" for i in indexes)
    subject = f"{join_words(names)} slide{'s' if len(indexes) > 1 else ''}"
    return f"any/to-{heads}", subject.capitalize()


def detours(found: Sequence[Detour]) -> Slip:
    facts = [
        f"{rider} slides from {squares[0]} to {squares[-1]}"
        if len(squares) > 1
        else f"{rider} does not slide from {squares[0]}"
        for rider, squares in found
    ]
    if len(facts) > _MOST_LISTED:
        facts[_MOST_LISTED - 1 :] = [f"there are {len(facts) - _MOST_LISTED + 1} more of the kind"]
    heads = ",".join(map(str, dict.fromkeys(each.squares[0] for each in found)))
    if set(found) == {Detour(color, (SLIDES[color][0][0],)) for color in COLORS}:
        id, words = "slide/short/slides-own-colour", "No pawn slides on its own short slide"
    elif isinstance(found[0].squares[-1], int):
        id, words = f"slide/irregular/to-{heads}", "Some slides are not as on our board"
    else:
        id, words = f"slide/into-safety/to-{heads}", "A slide carries a pawn forward into Safety"
    return Slip(id=id, words=f"{words}: {join_words(facts)}.", detours=tuple(found))
