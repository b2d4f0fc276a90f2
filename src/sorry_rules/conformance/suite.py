"""The cases of a run: scenes staged for each colour, crowded boards, and positions from play."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice

import attrs

from sorry_rules.conformance import scenes
from sorry_rules.conformance.scenes import Scene
from sorry_rules.conformance.trial import Case
from sorry_rules.core.board import CORNER, HOME, START, TRACK, Square
from sorry_rules.core.cards import CARDS, Card
from sorry_rules.core.colors import COLORS, PARTNER, Color
from sorry_rules.core.errors import InvalidStateError, SorryError, quote
from sorry_rules.core.paths import team
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State, initial_state
from sorry_rules.core.words import read_number
from sorry_rules.game.samples import crowded_state, random_play

MAX_CASES = 200_000
_RANDOM_CASES = 500


@attrs.frozen
class Scope:
    """What an engine says that it plays."""

    rules: Rules
    cards: tuple[Card, ...]
    seats: tuple[tuple[Color, ...], ...]


def read_case_count(cases: int | None) -> int | None:
    if cases is not None and not 1 <= read_number(cases, "cases") <= MAX_CASES:
        raise SorryError(f"the number of cases must be 1 to {MAX_CASES:,}, not {quote(cases)}")
    return cases


def probe_cases(scope: Scope) -> list[Case]:
    return _staged(scenes.geometry(), scope)


def main_cases(scope: Scope, total: int | None, seed: int) -> list[Case]:
    """The directed cases, and random ones up to `total` in all."""
    cases = _staged(scenes.directed(scope.rules), scope)
    if total is not None and total < len(cases):  # an even share of every kind
        return [cases[index * len(cases) // total] for index in range(total)]
    extra = _RANDOM_CASES if total is None else total - len(cases)
    return cases + list(islice(_random_cases(scope, seed), extra))


def _staged(all_scenes: Iterable[Scene], scope: Scope) -> list[Case]:
    """Each scene for its share of the colours, with the seating and the opponent varied."""
    rng = random.Random(0)
    seats_of = {c: [seats for seats in scope.seats if c in seats] for c in COLORS}
    colors = [color for color in COLORS if seats_of[color]]
    cases = []
    for scene in all_scenes:
        for player in rng.sample(colors, min(scene.turns, len(colors))):
            seats = rng.choice(seats_of[player])
            opponent = rng.choice([c for c in seats if c not in team(scope.rules, player)])
            state = _stage(scene, scope.rules, seats, player, opponent)
            if state and scene.card in scope.cards:
                cases.append(Case(state, scene.card))
    return list(dict.fromkeys(cases))


def _stage(
    scene: Scene, rules: Rules, seats: tuple[Color, ...], player: Color, opponent: Color
) -> State | None:
    def turned(squares: Iterable[Square]) -> list[Square]:
        turn = CORNER[player]
        placed = [(s + turn) % len(TRACK) if isinstance(s, int) else s for s in squares]
        return placed[: rules.pawns]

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
    """Two crowded boards to each position from play, with more of the cards that do most."""
    rng = random.Random(seed)
    rich = [card for card in (Card.SEVEN, Card.ELEVEN, Card.SORRY) if card in scope.cards]
    cards = [card for card in CARDS if card in scope.cards] + rich
    while True:
        game = random_play(rng.choice, initial_state(rng.choice(scope.seats), rules=scope.rules))
        for played in islice(game, 0, 400, 5):
            yield Case(played, rng.choice(cards))
            for _ in range(2):
                crowded = crowded_state(rng.choice, scope.rules, rng.choice(scope.seats))
                yield Case(crowded, rng.choice(cards))
