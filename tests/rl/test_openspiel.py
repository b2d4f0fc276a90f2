import pickle

import pytest

from sorry_rules import SorryError

pytestmark = pytest.mark.slow  # OpenSpiel has no wheel for every system


@pytest.fixture
def pyspiel():
    import pyspiel

    import sorry_rules.rl.openspiel  # noqa: F401

    return pyspiel


@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, "classic"), (3, "modern"), (4, "family"), (4, "family+teams+overshoot+any-start")],
)
def test_openspiels_own_test_passes(pyspiel, players, rules):
    game = pyspiel.load_game("sorry", {"players": players, "rules": rules + "+pawns:2+deck:44"})
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_it_passes_on_the_default_game_too(pyspiel):
    pyspiel.random_sim_test(pyspiel.load_game("sorry"), num_sims=1, serialize=True, verbose=False)


def test_chance_has_the_odds_of_the_cards_left_through_a_reshuffle(pyspiel):
    state = pyspiel.load_game("sorry(players=2)").new_initial_state()
    assert state.chance_outcomes()[:2] == [(0, 5 / 45), (1, 4 / 45)]
    for _ in range(45):
        card, odds = state.chance_outcomes()[0]
        state.apply_action(card)
        state.apply_action(state.legal_actions()[-1])  # which keeps each Sorry!
    assert (card, odds) == (10, 1)
    assert dict(state.chance_outcomes()) == {0: 5 / 41} | dict.fromkeys(range(1, 10), 4 / 41)


def test_actions_read_in_our_notation_and_an_illegal_one_changes_nothing(pyspiel):
    state = pyspiel.load_game("sorry").new_initial_state()
    for action, legal in ((11, 1), (0, 8)):
        before = str(state), state.history()
        with pytest.raises(SorryError, match=str(action)):
            state.apply_action(action)
        assert (str(state), state.history()) == before
        assert state.action_to_string(legal) in ("2", "2:start-4")
        state.apply_action(legal)


def test_the_game_survives_a_pickle_and_is_a_draw_at_its_maximum_length(pyspiel):
    game = pickle.loads(pickle.dumps(pyspiel.load_game("sorry(players=3,max_moves=6)")))
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert (len(state.history()), state.returns()) == (12, [0, 0, 0])
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)


def test_a_hand_is_refused_by_name(pyspiel):
    with pytest.raises(SorryError, match="option hand"):
        pyspiel.load_game("sorry", {"rules": "classic+hand:5"})
