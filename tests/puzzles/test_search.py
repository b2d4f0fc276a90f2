import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sorry_rules import Card, SorryError, apply, legal_moves, parse_state
from sorry_rules.puzzles import exact_chances, winning_moves
from sorry_rules.puzzles.forcing import ForcedSearch
from sorry_rules.strategies import cards, rule_sets, states
from tests.puzzles.brute_force import chance, keeps, team_of, wins


@st.composite
def endings(draw):
    """Positions in which the side to move has one or two pawns out, and near Home."""
    rules = attrs.evolve(draw(rule_sets()), hand=0, pawns=draw(st.integers(1, 2)))
    state = draw(states(rules=rules))
    entry = 15 * ["red", "blue", "yellow", "green"].index(state.turn) + 2
    near = [(entry - steps) % 60 for steps in range(9)] + ["safe1", "safe3", "safe4", "safe5"]
    free = st.sampled_from([square for square in near if not state.occupant(square)])
    out = draw(st.lists(free, min_size=1, max_size=rules.pawns, unique=True))
    pawns = dict.fromkeys(team_of(state), ("home",) * rules.pawns)
    return state.replace(pawns=pawns | {state.turn: [*out, "home"][: rules.pawns]})


@pytest.mark.slow
def test_forced_wins_are_those_of_brute_force():
    found = []

    @given(endings(), st.lists(cards(), min_size=1, max_size=6))
    @settings(max_examples=settings().max_examples * 2)
    def compare(state, drawn):
        moves = legal_moves(state, drawn[0])
        right = tuple(m for m in moves if wins(apply(state, m), drawn[1:], team_of(state)))
        assert winning_moves(state, drawn) == right
        found.append(bool(right))

    compare()
    assert 20 < sum(found) < len(found) - 20


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["bump", "home", "stop", "win"])
@pytest.mark.parametrize("passive", [False, True])
def test_forced_goals_are_those_of_brute_force(goal, passive):
    found = []

    @given(endings(), st.lists(cards(), min_size=1, max_size=4), st.booleans())
    def compare(state, drawn, is_their_ending):
        if is_their_ending or goal == "stop":
            state = state.replace(turn=state.players[state.players.index(state.turn) - 1])
        search = ForcedSearch(state, drawn, goal, opponents_pass=passive)
        for move in legal_moves(state, drawn[0]):
            found.append(keeps(state, move, drawn[1:], team_of(state), goal, passive))
            assert search.keeps(state, move, 0) == found[-1]

    compare()
    assert set(found) == ({True} if goal == "stop" and passive else {True, False})


@pytest.mark.slow
def test_chances_are_those_of_brute_force():
    found = []

    @given(endings(), cards(), st.sampled_from([2, 3, 1, 0]))
    @settings(max_examples=settings().max_examples // 2)
    def compare(state, card, horizon):
        moves = legal_moves(state, card)
        right = {move: chance(apply(state, move), horizon, team_of(state)) for move in moves}
        assert exact_chances(state, card, horizon) == right
        found.append(any(0 < each < 1 for each in right.values()))

    compare()
    assert sum(found) > 10


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda state: winning_moves(state, []), "at least one card"),
        (lambda state: winning_moves(state, [1] * 17), "at most 16 cards"),
        (lambda state: exact_chances(state, 1, 6), "0 to 5"),
        (lambda state: exact_chances(state.replace(rules="classic+hand:2"), 1, 1), "no hand"),
        (
            lambda state: ForcedSearch(state, [Card.SEVEN] * 9, budget=50).holds(state, 0),
            "over 50 positions",
        ),
    ],
)
def test_a_search_past_a_limit_is_refused(call, words):
    with pytest.raises(SorryError, match=words):
        call(parse_state("red=20,30,40,home yellow=5,12"))
