"""Builds the cases of a run from scenes, random crowded boards, and positions from random play."""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import attrs

from sorry_rules.conformance.cases import scenes
from sorry_rules.conformance.cases.coverage import clauses_of, parts_of
from sorry_rules.conformance.cases.scenes import Scene
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.arguments import read_between
from sorry_rules.core.board import CORNER, HOME, START, Square, shifted
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import COLORS, PARTNER, Color
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.rules import Rules, card_powers, team
from sorry_rules.core.state import State, initial_state, side_to_move
from sorry_rules.samples import crowded_state, random_play, seatings

MAX_CASES = 200_000
_RANDOM_CASES = 500
_MOST_SHARING = 5


@attrs.frozen
class Scope:
    """The rule set, cards and seatings that an engine says it supports."""

    rules: Rules
    cards: tuple[Card, ...]
    seats: tuple[tuple[Color, ...], ...]

    @staticmethod
    def whole(rules: Rules) -> "Scope":
        return Scope(rules, rules.cards, tuple(seatings(rules)))


def read_case_count(cases: int | None) -> int | None:
    return None if cases is None else read_between(cases, "cases", 1, MAX_CASES)


def cases_of(scope: Scope, total: int | None, seed: int) -> tuple[list[Case], list[Case]]:
    """Returns two lists: the probe (`scenes.lone_pawns`), and the other scenes plus random cases.

    If `total` is given, scenes are dropped or random cases added to make that many in all.
    """
    probe, directed = _staged(scenes.lone_pawns(scope.rules), scope), list(directed_cases(scope))
    extra = _RANDOM_CASES
    if total is not None:
        probe = _thinned(probe, total // 3)
        directed = _thinned_with_every_clause(directed, total - len(probe))
        extra = total - len(probe) - len(directed)
    return probe, directed + list(islice(filter(_fits_a_reply, _random_cases(scope, seed)), extra))


def _fits_a_reply(case: Case) -> bool:
    """Returns whether the case has few enough outcomes to ask for.

    Under any-split, five pawns that can share a 7 have 330 moves, and eight have 3,432.
    """
    state = case.state
    if not (state.rules.any_split and case.powers.split):
        return True
    idle = (HOME,) if state.rules.any_start else (START, HOME)
    return sum(s not in idle for c in side_to_move(state) for s in state.pawns(c)) <= _MOST_SHARING


def _thinned(cases: list[Case], most: int) -> list[Case]:
    """Returns at most `most` of the cases, evenly spaced so that every kind keeps its share."""
    count = min(most, len(cases))
    return [cases[index * len(cases) // count] for index in range(count)]


def _thinned_with_every_clause(cases: list[Case], most: int) -> list[Case]:
    """Works like `_thinned`, but first keeps cases for each clause, so that none goes untested."""
    if len(cases) <= most:
        return cases
    needed = _covering(tuple(cases))[:most]
    others = _thinned([case for case in cases if case not in needed], most - len(needed))
    chosen = {*needed, *others}
    return [case for case in cases if case in chosen]


@lru_cache(maxsize=8)
def _covering(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    """Returns a few of the cases that together test every clause, the most useful first."""
    left, needed = {case: clauses_asked(case) for case in cases}, []
    while left:
        needed.append(max(left, key=lambda case: len(left[case])))
        tested = left[needed[-1]]
        left = {case: rest for case, clauses in left.items() if (rest := clauses - tested)}
    return tuple(needed)


@lru_cache(maxsize=8)
def directed_cases(scope: Scope) -> tuple[Case, ...]:
    """Returns the cases that aim at the rules. To pass, a rule must show every clause in them."""
    return tuple(_staged(scenes.directed(scope.rules), scope))


@lru_cache(maxsize=2**13)
def clauses_asked(case: Case) -> frozenset[str]:
    return clauses_of(parts_of(Trial.answered_rightly(case)))


def _staged(all_scenes: Iterable[Scene], scope: Scope) -> list[Case]:
    """Turns each scene into cases for `scene.turns` colours, varying the seating and opponent."""
    rng = random.Random(0)
    seats_of = {c: [seats for seats in scope.seats if c in seats] for c in COLORS}
    colors = [color for color in COLORS if seats_of[color]]
    cases = []
    for scene in all_scenes:
        for player in rng.sample(colors, min(scene.turns, len(colors))):
            tables = [rng.choice(seats_of[player])]
            if scene.every_table:
                tables = list(
                    {len(seats): seats for seats in (*seats_of[player], *tables)}.values()
                )
            for seats in tables:
                opponent = rng.choice([c for c in seats if c not in team(scope.rules, player)])
                state = _stage(scene, scope.rules, seats, player, opponent)
                if state and scene.card in scope.cards:
                    cases.append(Case(state, scene.card))
    return list(filter(_fits_a_reply, dict.fromkeys(cases)))


def _stage(
    scene: Scene, rules: Rules, seats: tuple[Color, ...], player: Color, opponent: Color
) -> State | None:
    def turned(squares: Iterable[Square]) -> list[Square]:
        return [shifted(square, CORNER[player]) for square in squares][: rules.pawns]

    pawns: dict[Color, list[Square]] = {color: [] for color in seats}
    pawns[player] = turned([*scene.own, *[scene.rest] * rules.pawns])
    pawns[opponent] = turned(scene.others)
    if rules.teams:
        pawns[PARTNER[player]] = turned(scene.partner)
        if pawns[opponent] == [HOME] * rules.pawns:
            pawns[PARTNER[opponent]] = pawns[opponent]
        elif not scene.partner and scene.rest is not START and scene.own:
            pawns[PARTNER[player]] = [HOME] * rules.pawns
    try:
        return State.from_pawns(pawns, turn=player, rules=rules, saved=[player] * scene.saved)
    except InvalidStateError:  # a scene whose squares coincide for this slide or count
        return None


def _random_cases(scope: Scope, seed: int) -> Iterator[Case]:
    """Yields two crowded boards for each position from play, favouring cards with many moves."""
    rng = random.Random(seed)
    rich = (card for card, p in card_powers(scope.rules).items() if p.split or p.switch or p.sorry)
    cards = [*scope.cards, *(card for card in rich if card in scope.cards)]
    while True:
        game = random_play(rng.choice, initial_state(rng.choice(scope.seats), rules=scope.rules))
        for played in islice(game, 0, 400, 5):
            yield Case(played, rng.choice(cards))
            for _ in range(2):
                crowded = crowded_state(rng.choice, scope.rules, rng.choice(scope.seats))
                yield Case(crowded, rng.choice(cards))
