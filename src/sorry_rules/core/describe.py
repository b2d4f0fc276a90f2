"""Describes a move in a sentence, from templates that a caller can override to translate it."""

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any

from sorry_rules.core.board import Square, Zone, is_backward
from sorry_rules.core.cards import SORRY, card_name
from sorry_rules.core.colors import COLORS, Color, read_color
from sorry_rules.core.errors import SorryError, wrong_type
from sorry_rules.core.events import (
    Bumped,
    DrawsAgain,
    Event,
    Kept,
    Moved,
    Passed,
    Slid,
    Started,
    Switched,
    Won,
    events,
)
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.move import KEEP, SPLIT, Move, played_card
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import ColorKey, State
from sorry_rules.core.value import ReadOnlyDict

PHRASES: Mapping[str, str] = ReadOnlyDict(
    {
        # Whole sentences, and what joins their clauses.
        "sentence": "{player} {clauses}.",
        "split": "{player} splits the {card}: it {clauses}.",
        "sorry": "{player} plays Sorry!: it {clauses}.",
        "saved-sorry": "{player} plays a saved Sorry!: it {clauses}.",
        # With `card=True`, one of these stands for {player}, unless the rest names the card.
        "draws": "{player} draws {article} {card} and",
        "plays": "{player} plays {article} {card} and",  # from a hand
        "discards": "{player} discards {article} {card} and",
        "draws-sorry": "{player} draws Sorry! and",
        "discards-sorry": "{player} discards Sorry! and",
        "play-on": "The others play on without {player}.",
        "comma": ", ",
        "and": " and ",
        "then": ", then ",
        # Clauses. `owner` names the owner of a pawn that is not the player's own.
        "start": "takes a pawn from Start to {target}",
        "start-partner": "takes {owner}'s pawn from Start to {target}",
        "move": "moves from {source} to {target}",
        "move-partner": "moves {owner}'s pawn from {source} to {target}",
        "back": "moves back from {source} to {target}",
        "back-partner": "moves {owner}'s pawn back from {source} to {target}",
        "switch": "switches its pawn on {source} with {other}'s on {target}",
        "switch-partner": "switches {owner}'s pawn on {source} with {other}'s on {target}",
        "slide": "slides to {target}",
        "slide-other": "sends {owner}'s pawn sliding to {target}",
        "bump": "bumps {owner}'s pawn on {square}",
        "bump-own": "bumps its own pawn on {square}",
        "bump-by-other": "has that slide bump {owner}'s pawn on {square}",
        "pass": "passes",
        "keep": "keeps the Sorry! card for later",
        "draw-again": "draws again",
        "skip": "loses the turn",
        "resign": "resigns",
        "win": "wins",
        "win-with": "wins with {partner}",
        "finish": "finishes",  # instead of "win", when the first place is already taken
        # The colours, used for players without a name, and the squares without a number.
        **{str(color): str(color) for color in COLORS},
        "safety": "safe{number}",
        "home": "Home",
    }
)
"""The English phrases of `describe`, by key. An override may use the original's `{fields}`."""

# A colour is "it", but a player who has a name is not.
_PHRASES_WITH_NAMES = {
    **PHRASES,
    "split": "{player} splits the {card}: {clauses}.",
    "sorry": "{player} plays Sorry!: {clauses}.",
    "saved-sorry": "{player} plays a saved Sorry!: {clauses}.",
    "switch": "switches their pawn on {source} with {other}'s on {target}",
    "bump-own": "bumps their own pawn on {square}",
}
_PLAIN = {Passed: "pass", Kept: "keep", DrawsAgain: "draw-again"}


def _fields(template: str) -> set[str]:
    return {field for _, field, _, _ in Formatter().parse(template) if field is not None}


class Wording:
    """The phrases and player names for a sentence. Call it with a key to format that phrase."""

    def __init__(self, names: Mapping[Any, str] | None, phrases: Mapping[str, str] | None) -> None:
        self._names = {read_color(c, "names"): name for c, name in _texts(names, "names").items()}
        english = _PHRASES_WITH_NAMES if self._names else PHRASES
        self._phrases = english if phrases is None else {**english, **_read_phrases(phrases)}

    def __call__(self, key: str, **fields: object) -> str:
        return self._phrases[key].format(**fields)

    def call_a_win_a_finish(self) -> None:
        """Uses the phrase `finish` in place of `win`, for a game whose first place is taken."""
        self._phrases = {**self._phrases, "win": self._phrases["finish"]}

    def name(self, color: Color) -> str:
        return self._names[color] if color in self._names else self(color)

    def subject(self, color: Color) -> str:
        """Returns the name that starts a sentence: a capitalised colour, or a name as given."""
        name = self.name(color)
        return name if color in self._names else name[:1].upper() + name[1:]

    def square(self, square: Square) -> str:
        if isinstance(square, int):
            return str(square)
        return self("home") if square is Zone.HOME else self("safety", number=square[-1])

    def joined(self, clauses: Iterable[str]) -> str:
        *most, last = clauses
        return f"{self('comma').join(most)}{self('and')}{last}" if most else last


def _texts(given: Mapping[Any, str] | None, parameter: str) -> Mapping[Any, str]:
    if given is None:
        return {}
    if not (isinstance(given, Mapping) and all(isinstance(text, str) for text in given.values())):
        raise wrong_type(parameter, "a mapping to strings", given)
    return given


def _read_phrases(phrases: Mapping[str, str]) -> Mapping[str, str]:
    for key, template in _texts(phrases, "phrases").items():
        if key not in PHRASES:
            raise SorryError(f"no phrase {quote(str(key))}: the phrases are {join_words(PHRASES)}")
        allowed = _fields(PHRASES[key])
        try:
            is_sound = _fields(template) <= allowed
            template.format_map(dict.fromkeys(allowed, "") if is_sound else {})
        except (ValueError, LookupError):
            fields = join_words(f"{{{field}}}" for field in sorted(allowed)) if allowed else "none"
            raise SorryError(f"cannot use the phrase {key!r}: its fields are {fields}") from None
    return phrases


def describe(
    state: State,
    move: Move,
    *,
    names: Mapping[ColorKey, str] | None = None,
    phrases: Mapping[str, str] | None = None,
    card: bool = False,
) -> str:
    """Returns a sentence that describes what happens in `move`.

    `names` maps colours to player names, which are used instead of the colours. `phrases` overrides
    entries of the English `PHRASES`, by key. If `card` is true, the sentence names the card.

    Raises `IllegalMoveError` if the move is illegal, and `SorryError` if a phrase has an unknown
    key or field.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=13 yellow=18")
    >>> describe(state, parse_move(state, "3:13-16"))
    "Red moves from 13 to 16, slides to 19 and bumps yellow's pawn on 18."
    >>> describe(state, parse_move(state, "3:13-16"), names={"red": "Ana", "yellow": "Luis"})
    "Ana moves from 13 to 16, slides to 19 and bumps Luis's pawn on 18."
    >>> describe(state, parse_move(state, "8:13-21"), card=True)
    'Red draws an 8 and moves from 13 to 21.'
    """
    happened = events(state, move)
    return sentence_of(Wording(names, phrases), state.rules, move, happened, card)


def sentence_of(
    say: Wording, rules: Rules, move: Move, happened: Iterable[Event], name_card: bool
) -> str:
    """Returns the sentence for `move`, in which these events `happened`."""
    clauses = clauses_of(say, happened, move.player, [step.color for step in move.steps])
    sentence, player = "split" if move.kind is SPLIT else "sentence", say.subject(move.player)
    if move.steps and played_card(move) is SORRY:
        sentence = "saved-sorry" if move.saved else "sorry"
    if name_card and move.kind is not KEEP and sentence in ("sentence", "saved-sorry"):
        verb = "draws" if not rules.hand else "plays" if move.steps else "discards"
        article = card_name(move.card).partition(" ")[0]
        key = f"{verb}-sorry" if move.card is SORRY else verb
        player = say(key, player=player, article=article, card=move.card)
    return say(sentence, player=player, clauses=clauses, card=move.card)


def clauses_of(say: Wording, happened: Iterable[Event], player: Color, moving: list[Color]) -> str:
    """Returns the clauses that describe what `player` does, joined into one string.

    `moving` lists the colours of the pawns that the player moves. A sliding pawn of any other
    colour is the other pawn of a switch.
    """
    parts: list[list[str]] = [[]]
    for event in happened:
        if isinstance(event, Started | Moved) and parts[-1]:
            parts.append([])
        if clause := _clause(say, event, player, moving):
            parts[-1].append(clause)
    return say("then").join(map(say.joined, parts))


def _clause(say: Wording, event: Event, player: Color, moving: list[Color]) -> str:
    def about(key: str, color: Color, **fields: str) -> str:
        """Returns a clause about a pawn of the player or the player's partner."""
        return say(key if color is player else f"{key}-partner", owner=say.name(color), **fields)

    match event:
        case Started(color, target):
            return about("start", color, target=say.square(target))
        case Moved(color, source, target, path):
            key = "back" if is_backward(source, path) else "move"
            return about(key, color, source=say.square(source), target=say.square(target))
        case Switched(color, source, target, other):
            return about(
                "switch", color, source=str(source), target=str(target), other=say.name(other)
            )
        case Slid(color, _, target):
            key = "slide" if color in moving else "slide-other"
            return say(key, owner=say.name(color), target=say.square(target))
        case Bumped(color, square, by):
            key = "bump-own" if color is player else "bump"
            key = key if by in moving else "bump-by-other"
            return say(key, owner=say.name(color), square=say.square(square))
        case Won(winners):
            partners = [color for color in winners if color is not player]
            return say("win-with", partner=say.name(partners[0])) if partners else say("win")
    return say(_PLAIN[type(event)]) if type(event) in _PLAIN else ""
