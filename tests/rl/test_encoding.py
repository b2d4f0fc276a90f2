from array import array

from hypothesis import given

from sorry_rules import Card, Color, apply, legal_moves, parse_state
from sorry_rules.rl.encoding import ACTIONS, OBSERVATION_SIZE, legal_actions, observation, rewards
from sorry_rules.strategies import states
from tests.game.playing import games
from tests.properties.symmetry import quarter


@given(states())
def test_legal_moves_and_actions_match_one_to_one(state):
    for card in Card:
        moves = legal_moves(state, card)
        actions = legal_actions(state, moves)
        assert sorted(map(str, actions.values())) == sorted(map(str, moves))
        assert set(actions) <= set(range(ACTIONS))


@given(games())
def test_they_match_for_a_whole_hand_too(game):
    assert len(legal_actions(game.state, game.legal_moves())) == len(game.legal_moves())


@given(states())
def test_an_action_and_an_observation_mean_the_same_in_every_seat(state):
    turned = quarter(state)
    for card in Card:
        ours, theirs = (legal_actions(each, legal_moves(each, card)) for each in (state, turned))
        assert {action: quarter(apply(state, move)) for action, move in ours.items()} == {
            action: apply(turned, move) for action, move in theirs.items()
        }
    for color in state.players:
        seen = observation(state, color, [Card.ONE], [Card.ONE] * 4)
        assert seen == observation(turned, quarter(color), [Card.ONE], [Card.ONE] * 4)
        assert len(seen) == 4 * OBSERVATION_SIZE
        assert all(0 <= value <= 1 for value in array("f", seen))


def test_an_observation_is_laid_out_as_the_manual_says():
    state = parse_state("red=4,home yellow=safe5 saved=yellow")
    seen = array("f", observation(state, Color.YELLOW, [Card.TWO], [Card.ONE] * 5))
    yellow = {64: 1, 65: 0.75, 67: 0.25, 68: 1}
    red = {140 + 1: 1, 140 + 65: 0.5, 140 + 66: 0.25, 140 + 68: 1, 140 + 69: 1}
    entries = {at: round(value, 2) for at, value in enumerate(seen) if value}
    assert entries == yellow | red | {280 + 1: 0.2, 291: 1}


def test_the_numbers_are_those_that_the_manual_gives():
    state = parse_state("red=20,safe4 yellow=40 saved=red")
    actions = {
        card: legal_actions(state, legal_moves(state, card)) for card in (10, 7, 11, "sorry")
    }
    assert {action: str(move) for each in actions.values() for action, move in each.items()} == {
        58: "10:20-30",
        90: "10:20-19",
        91: "10:safe4-safe3",
        42: "7:20-27",
        214: "7:20-25,safe4-home",
        215: "7:20-26,safe4-safe5",
        66: "11:20-31",
        523: "11:20x40",
        619: "sorry:start-40",
        651: "11:saved:start-40",
        690: "sorry:keep",
    }
    assert (ACTIONS, OBSERVATION_SIZE) == (691, 302)


def test_rewards_add_up_to_nothing_and_a_team_shares_them():
    home = "home,home,home,home"
    assert list(rewards(parse_state("red= blue= green=")).values()) == [0, 0, 0]
    assert list(rewards(parse_state(f"red= blue={home} green=")).values()) == [-0.5, 1, -0.5]
    won = parse_state(f"red={home} blue= yellow={home} green= rules=classic+teams")
    assert list(rewards(won).values()) == [1, -1, 1, -1]
