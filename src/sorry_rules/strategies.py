"""Hypothesis strategies for rule sets, cards, positions and moves.

This module needs the extra `sorry-rules[hypothesis]`.

>>> from hypothesis import given
>>> from sorry_rules import legal_moves
>>> @given(states(), cards())
... def test_there_is_always_a_move(state, card):
...     assert legal_moves(state, card)
>>> test_there_is_always_a_move()
"""

import random
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from sorry_rules.core.cards import NUMBERS, Card, CardLike
from sorry_rules.core.colors import Color, ColorLike, read_players
from sorry_rules.core.move import MOST_PARTS, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rulebook import DETAILS
from sorry_rules.core.rules import (
    CLASSIC,
    OPTIONS,
    PRESETS,
    Rules,
    RulesLike,
    read_rules,
    with_options,
)
from sorry_rules.core.state import State, initial_state
from sorry_rules.extras import needs_extra
from sorry_rules.samples import crowded_state, random_play, seatings

with needs_extra("hypothesis"):
    from hypothesis import strategies as st

__all__ = ["cards", "moves", "played_states", "rule_sets", "states"]

T = TypeVar("T")

_LONGEST_PLAY = 400


def rule_sets(*, any_split: bool = False, defined_cards: bool = False) -> st.SearchStrategy[Rules]:
    """Returns a strategy for rule sets: the presets, and any combination of options.

    Examples shrink towards `classic`. The option `any-split` is generated only if `any_split` is
    true, because with it a 7 can have thousands of moves. The options `card-N` are generated only
    if `defined_cards` is true, because nobody may be able to win under them.
    """
    usual = {o.field: st.sampled_from(o.values) for o in OPTIONS.values() if o.name not in DETAILS}
    usual["pawns"] = st.sampled_from((4, 4, 4, 3, 3, 2, 1))  # fewer pawns interact less
    usual["hand"] = st.just(0) | usual["hand"]  # favour 0, as a hand disables keep-sorry
    # Most details forbid something, so turning many on at once would leave little to test.
    details = [
        (option.field, value)
        for option in OPTIONS.values()
        for value in option.changes
        if option.name in DETAILS and option.name != "any-split"
    ]

    @st.composite
    def any_options(draw: st.DrawFn) -> Rules:
        chosen: dict[str, object] = draw(st.fixed_dictionaries(usual))
        if draw(st.booleans()):
            chosen.update(draw(st.lists(st.sampled_from(details), min_size=1)))
        chosen["any_split"] = any_split and draw(st.booleans())
        if defined_cards:
            most_split = MOST_PARTS if chosen["any_split"] else len(NUMBERS)
            cards = draw(st.dictionaries(st.sampled_from(NUMBERS), _powers(most_split), max_size=5))
            chosen["card_options"] = [f"card-{card}:{powers}" for card, powers in cards.items()]
        return with_options(CLASSIC, chosen)

    return st.sampled_from(list(PRESETS.values())) | any_options()


@st.composite
def _powers(draw: st.DrawFn, most_split: int) -> str:
    """Draws the text of a card's powers."""
    counts = st.lists(st.integers(1, len(NUMBERS)), max_size=2, unique=True)
    words = draw(st.lists(st.sampled_from(["start", "split", "switch", "again"]), unique=True))
    forward = [draw(st.integers(2, most_split))] if "split" in words else draw(counts)
    words += [*map(str, forward), *(f"back{count}" for count in draw(counts))]
    return "none" if words in ([], ["again"]) else "/".join(words)


def cards(*, rules: RulesLike | st.SearchStrategy[Rules] = "family") -> st.SearchStrategy[Card]:
    """Returns a strategy for the cards of a rule set, which by default are the printed eleven.

    `rules` may be a strategy. To draw a position and a card under the same rule set, give the same
    `hypothesis.strategies.shared` strategy to `states` and to `cards`.
    """
    if isinstance(rules, st.SearchStrategy):
        return rules.flatmap(lambda drawn: cards(rules=drawn))
    return st.sampled_from(read_rules(rules).cards)


@st.composite
def _tables(
    draw: st.DrawFn,
    rules: RulesLike | st.SearchStrategy[Rules] | None,
    players: int | Iterable[ColorLike] | None,
) -> tuple[Rules, tuple[Color, ...]]:
    seated = None if players is None else read_players(players, "players")
    if rules is None:
        rules = rule_sets()
        if seated and len(seated) < len(Color):  # this wastes no examples, as the filter would
            rules = rules.map(lambda drawn: with_options(drawn, {"teams": False}))
    if isinstance(rules, st.SearchStrategy):
        rules = draw(rules.map(read_rules).filter(lambda r: not seated or seated in seatings(r)))
    chosen = read_rules(rules)
    return chosen, seated or draw(st.sampled_from(seatings(chosen)))


def states(
    *,
    rules: RulesLike | st.SearchStrategy[Rules] | None = None,
    players: int | Sequence[ColorLike] | None = None,
) -> st.SearchStrategy[State]:
    """Returns a strategy for valid, unfinished positions.

    Pawns are crowded near slides, Safety entries and Home, where most rules apply. Examples shrink
    towards pawns in Start.

    `rules` is a rule set or a strategy for one, and `players` is a number of players or a list of
    colours. By default, both vary. Only rule sets that fit the players are drawn from a strategy,
    so two or three players never get `teams`.
    """

    @st.composite
    def crowded(draw: st.DrawFn) -> State:
        def pick(choices: Sequence[T], /) -> T:
            return choices[draw(st.integers(0, len(choices) - 1))]

        return crowded_state(pick, *draw(_tables(rules, players)))

    return crowded()


def played_states(
    *,
    rules: RulesLike | st.SearchStrategy[Rules] | None = None,
    players: int | Sequence[ColorLike] | None = None,
) -> st.SearchStrategy[State]:
    """Returns a strategy for unfinished positions that are reached by random play.

    Examples shrink towards the opening position. The arguments are the same as for `states`.
    """

    def play(table: tuple[Rules, tuple[Color, ...]], seed: int, cards: int) -> State:
        first = initial_state(table[1], rules=table[0])
        *_, last = islice(random_play(random.Random(seed).choice, first), cards + 1)
        return last

    lengths = st.sampled_from(range(_LONGEST_PLAY))
    return st.builds(play, _tables(rules, players), st.integers(0, 2**32), lengths)


def moves(state: State, card: CardLike | None = None) -> st.SearchStrategy[Move]:
    """Returns a strategy for the legal moves in `state` with `card`, or by default with any card.

    The strategy is empty if the game is over.
    """
    listed = [
        m
        for each in (state.rules.cards if card is None else [card])
        for m in legal_moves(state, each)
    ]
    return st.sampled_from(listed) if listed else st.nothing()
