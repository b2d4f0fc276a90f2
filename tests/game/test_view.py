import json
import pickle

import attrs
from hypothesis import assume, given
from hypothesis import strategies as st

from sorry_rules import Drew, Game
from sorry_rules.game.game import cards_seen
from sorry_rules.strategies import rule_sets
from tests.game.playing import games, stacked
from tests.schemas import valid

WITH_HANDS = st.builds(
    lambda rules, size: attrs.evolve(rules, hand=size), rule_sets(), st.integers(2, 8)
)


def twin(game, viewer, seed):
    """A game that `viewer` cannot tell from `game`: the cards that others hold are changed.

    Each is swapped with a card of the pile, which may change what the others could have done,
    so this gives None if their moves are no longer legal.
    """
    record = json.loads(game.to_record())
    hidden = list(game._moment.table.deal.deck.pile)
    others = {c: list(game.view(c).cards) for c in game.state.players if c != viewer}
    draws = [record["dealt"], *(entry["drew"] for entry in record["history"])]
    for step, cards in zip(game.timeline()[::-1], draws[::-1], strict=True):
        for index, draw in reversed(list(enumerate(step._moment.table.deal.draws))):
            if hidden and draw.card in others.get(draw.player, ()):
                others[draw.player].remove(draw.card)
                cards[index] = hidden.pop(seed % len(hidden))
    try:
        return Game.from_record(json.dumps(record | {"seed": str(seed)}))
    except ValueError:
        return None


@given(games(WITH_HANDS, most=10), st.data())
def test_games_that_differ_only_in_what_a_player_may_not_know_look_alike(game, data):
    viewer = data.draw(st.sampled_from([None, *game.state.players]))
    other = twin(game, viewer, data.draw(st.integers(0, 1000)))
    assume(other and other._moment.table.deal.hands != game._moment.table.deal.hands)
    view, other_view = game.view(viewer), other.view(viewer)
    assert view == other_view
    for form in (hash, repr, type(view).to_json, lambda v: pickle.loads(pickle.dumps(v))):
        assert form(view) == form(other_view)
    assert (repr(game), game.events) == (repr(other), other.events)


@given(games(), st.data())
def test_a_view_passes_its_schema(game, data):
    view = game.view(data.draw(st.sampled_from([None, *game.state.players])))
    assert valid("view", view.to_json()) == view.to_json()


def test_a_player_sees_their_own_draw_and_only_that_others_drew():
    game = stacked("red=20 yellow=start rules=classic+hand:2", 5, 3, 1, 2, 12).play("5:20-25")
    red, yellow, spectator = (game.view(color) for color in ("red", "yellow", None))
    assert (red.cards, red.legal_moves, red.events[-1]) == (("3", "12"), (), Drew("red", "12"))
    assert (yellow.cards, yellow.legal_moves) == (("1", "2"), game.legal_moves())
    assert yellow.events[-1] == spectator.events[-1] == Drew("red", None)
    assert (spectator.cards, spectator.ply, spectator.pile_size) == ((), 1, 40)
    assert game.view("green").cards == ()


@given(games(), st.data())
def test_the_short_cut_to_a_players_cards_shows_what_the_view_shows(game, data):
    viewer = data.draw(st.sampled_from(game.state.players))
    view = game.view(viewer)
    assert cards_seen(game, viewer) == (view.cards, view.discards)
