"""Rules that are a host's own code: they forbid moves, or change the position after one."""

import pickle
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.errors import SorryError, wrong_type
from sorry_rules.core.messages import join_words, printable, quote
from sorry_rules.core.move import SPLIT, Move, make_split
from sorry_rules.core.play import apply, is_legal
from sorry_rules.core.reason import Reason, about_move, with_params
from sorry_rules.core.rulebook import HOUSE_RULE
from sorry_rules.core.state import State, read_state
from sorry_rules.core.value import Value


@attrs.frozen
class HouseRule(Value):
    """A rule that is your own code. A `Game` that is given it in `house_rules` enforces it.

    `name` identifies the rule in refusals and in saved games.

    `allows(state, move)` returns whether a legal move may be played. It is not asked about a pass
    or a keep, and is waived for a turn in which it would leave no legal move. A split of three or
    more parts is judged in the order in which `legal_moves` lists it.

    `after(before, move, state)` returns the position that really follows a move: `state`, or an
    edited one. It runs before the next card is drawn.

    >>> from sorry_rules import Game, parse_state
    >>> onward = HouseRule("no retreat", allows=lambda state, move: move.steps[0].target != 19)
    >>> game = Game.from_state(parse_state("red=20 yellow=40"), stack=[10], house_rules=[onward])
    >>> print(*game.legal_moves())
    10:20-30
    """

    name: str
    allows: Callable[[State, Move], object] | None = attrs.field(default=None, kw_only=True)
    after: Callable[[State, Move, State], State] | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise wrong_type("name", "a string", self.name)
        for parameter, function in ("allows", self.allows), ("after", self.after):
            if not (function is None or callable(function)):
                raise wrong_type(parameter, "a function", function)


@attrs.frozen
class House:
    """The `names` of a game's house rules, and the `rules` themselves.

    A saved game keeps only the names, so the rules are missing if it was opened without them.
    """

    names: tuple[str, ...] = ()
    rules: tuple[HouseRule, ...] = ()

    def check_present(self) -> None:
        """Raises `SorryError` if the game cannot go on, because its rules are missing."""
        if self.names and not self.rules:
            raise SorryError(
                f"this game has the house rules {join_words(map(quote, self.names))}:"
                " to play on, open it with exactly those as house_rules"
            )

    def result(self, before: State, move: Move) -> State | None:
        """Returns the position that the rules make of a legal move's, or None if it is the same."""
        state = usual = apply(before, move)
        for rule in self.rules:
            if rule.after:
                state = read_state(rule.after(before, move, state), "what `after` returns")
        return None if state == usual else state

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            pickle.dumps(self.rules)
        except (pickle.PicklingError, AttributeError):  # a lambda, or a function inside another
            return House, (self.names,)
        return House, (self.names, self.rules)


def read_house(given: Iterable[HouseRule], saved: Sequence[str] = ()) -> House:
    """Validates a caller's house rules, for a game that was `saved` with rules of those names."""
    rules = tuple(read_list(given, "house_rules", "HouseRule"))
    for rule in rules:
        if not isinstance(rule, HouseRule):
            raise wrong_type("each of house_rules", "a HouseRule", rule)
    names = tuple(rule.name for rule in rules)
    if len(set(names)) < len(names):
        raise SorryError("each house rule needs a name of its own")
    if saved and set(saved) != set(names):
        return House(tuple(saved))
    return House(tuple(saved) or names, rules)


class Choices(NamedTuple):
    """The `moves` that a player may choose from, and the legal ones that house rules forbid.

    `forbidden` maps each of those to the rule's name. It covers both orders of a split in two.
    """

    moves: tuple[Move, ...]
    forbidden: Mapping[Move, str]


def choices_under(house: House, state: State, listed: tuple[Move, ...]) -> Choices:
    """Returns what is left of the legal moves `listed`."""
    if not any(rule.allows for rule in house.rules):
        return Choices(listed, {})
    orders = {move: [move, *_unlisted_order(state, move)] for move in listed}
    left = [order for each in orders.values() for order in each]
    forbidden: dict[Move, str] = {}
    for rule in house.rules:
        refused = [m for m in left if m.steps and rule.allows and not rule.allows(state, m)]
        if len(refused) < len(left):  # otherwise it is waived
            forbidden |= dict.fromkeys(refused, rule.name)
            left = [move for move in left if move not in forbidden]
    allowed = ([order for order in each if order not in forbidden] for each in orders.values())
    return Choices(tuple(each[0] for each in allowed if each), forbidden)


def _unlisted_order(state: State, move: Move) -> list[Move]:
    """Returns the other order of a split in two, if that is legal and ends in the same position."""
    if len(move.steps) != 2:
        return []
    turned = make_split(move.player, move.card, move.steps[::-1])
    return [turned] if is_legal(state, turned) and is_alike(state, turned, move) else []


def is_alike(state: State, one: Move, other: Move) -> bool:
    """Returns whether two legal splits have the same parts, and end in the same position."""
    has_same_parts = (one.card, set(one.steps)) == (other.card, set(other.steps))
    return has_same_parts and apply(state, one) == apply(state, other)


def against_house_rules(state: State, choices: Choices, move: Move) -> Reason | None:
    """Returns why the house rules forbid a legal move, or None if they do not."""
    name = choices.forbidden.get(move)
    if name is None and len(move.steps) > 2:
        splits = (each for each in choices.forbidden if each.kind is SPLIT)
        name = next((choices.forbidden[m] for m in splits if is_alike(state, m, move)), None)
    if name is None:
        return None
    reason = Reason(HOUSE_RULE, f'The house rule "{printable(name)}" forbids that move.')
    return about_move(with_params(reason, name=name), move)
