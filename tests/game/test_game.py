import copy
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given

from sorry_rules import (
    Card,
    Drew,
    Edited,
    Game,
    IllegalMoveError,
    InvalidStateError,
    Move,
    Passed,
    Reshuffled,
    SorryError,
    Step,
    legal_moves,
    parse_state,
)
from sorry_rules.game.deck import Deck
from tests.game.playing import games, long_game, played, stacked

HANDS = "red=20 blue=start yellow=start rules=classic+hand:2"
WON = "red=safe5,home,home,home yellow=start"


def every_card(game):
    state = game.state
    held = [card for color in state.players for card in game.view(color).cards]
    saved = ["sorry"] * sum(map(state.saved, state.players))
    return Counter([*held, *saved, *game.view(None).discards, *game._moment.table.deal.deck.pile])


@given(games(most=300))
def test_no_card_is_made_or_lost_and_every_hand_is_full(game):
    state = game.state
    assert every_card(game) == state.rules.deck
    if not state.is_over:
        sizes = {c: state.rules.hand or int(c == state.turn) for c in state.players}
        assert game.view(None).hand_sizes == sizes


@given(games())
def test_a_game_accepts_exactly_the_moves_that_it_lists(game):
    listed = game.legal_moves()
    assert bool(listed) != game.state.is_over
    for move in (move for card in Card for move in legal_moves(game.state, card)):
        assert (game.why_illegal(move) is None) == (move in listed)
    whole = {option.move for option in game.next_steps() if option.move}
    assert whole == {move for move in listed if move.kind != "split"}


def test_the_whole_deck_is_drawn_before_the_discards_are_reshuffled():
    game = played(Game.new(4, rules="classic", seed=2), 44)
    assert Counter([*(move.card for move in game.history), *game.cards]) == game.state.rules.deck
    assert game.view(None).pile_size == 0
    game = played(game, 1)
    assert game.events[-2:] == (Reshuffled(), Drew(game.state.turn, game.cards[0]))
    assert (game.view(None).pile_size, game.view(None).discards) == (44, ())


def test_every_card_is_as_likely_as_the_deck_makes_it():
    firsts = Counter(Game.new(2, seed=seed).cards[0] for seed in range(4500))
    expected = {card: 100 * count for card, count in Game.new().state.rules.deck.items()}
    chi_squared = sum((firsts[card] - n) ** 2 / n for card, n in expected.items())
    assert chi_squared < 29.6  # ten degrees of freedom, one chance in a thousand


def test_a_deck_gives_up_a_named_card_and_reshuffles_when_it_must():
    deck = Deck((Card.FIVE,), (Card.SORRY, Card.ONE)).take(Card.FIVE)
    assert deck.take(Card.SORRY) == Deck((Card.ONE,))
    with pytest.raises(InvalidStateError, match="a 5"):
        deck.take(Card.FIVE)


def test_without_a_seed_128_bits_are_taken_and_recorded():
    seeds = [Game.new().seed for _ in range(30)]
    assert len(set(seeds)) == 30
    assert max(seeds).bit_length() == 128
    game = Game.new()
    assert Game.new(seed=game.seed) == game


def test_the_first_player_is_named_or_drawn_from_the_seed():
    assert Game.new(3, first="blue").state.turn == "blue"
    firsts = {Game.new(3, first="Random", seed=seed).state.turn for seed in range(30)}
    assert firsts == {"red", "blue", "yellow"}


def test_only_the_drawn_card_is_played_and_that_is_checked_first():
    game = stacked("red=20 yellow=start", 5)
    assert game.why_illegal(Move("red", 3, "keep")).rule == "drawn-card"
    out_of_turn = {str(game.why_illegal(Move("yellow", card, "pass"))) for card in Card}
    assert out_of_turn == {"turn-order: It is red's turn, not yellow's."}
    assert game.why_illegal("5:20-26").rule == "card-distance"
    with pytest.raises(IllegalMoveError, match="Red did not draw a 3"):
        game.play("3:20-23")


def test_a_two_draws_again():
    game = stacked("red=20 yellow=start", 2, 8).play("2:20-22")
    assert (game.state.turn, game.cards, game.events[-1]) == ("red", ("8",), Drew("red", "8"))


def test_a_saved_card_is_out_of_the_deck_until_it_is_played():
    game = stacked("red=start yellow=40", "sorry", 5, 3).play("sorry:keep").play("5:40-45")
    assert game.view(None).discards == ("5",)
    assert game.play("3:saved:start-45").view(None).discards == ("5", "3", "sorry")


def test_hands_are_dealt_whole_from_the_player_to_move():
    game = stacked(f"{HANDS} turn=blue", 1, 2, 3, 4, 5, 7)
    hands = [game.view(color).cards for color in game.state.players]
    assert hands == [("5", "7"), ("1", "2"), ("3", "4")]


def test_a_card_is_discarded_only_when_none_in_the_hand_is_forced():
    game = stacked(HANDS, 5, "sorry", 3, 3, 2, 8, 7, 12)
    assert list(map(str, game.legal_moves())) == ["5:20-25"]
    assert game.why_illegal("sorry:pass").rule == "hand"
    assert game.why_illegal("5:pass").rule == "must-move"
    assert game.why_illegal(Move("blue", "sorry", "pass")).rule == "turn-order"
    assert "does not hold an 8" in game.why_illegal("8:20-28").message
    game = game.play("5:20-25")
    assert list(map(str, game.legal_moves())) == ["3:pass"]
    assert game.play("3:pass").events == (Passed("blue", "3"), Drew("blue", None))


def test_a_switch_in_the_hand_does_not_forbid_a_discard():
    game = stacked("red=0 yellow=40 rules=classic+hand:2", 11, 12)
    assert list(map(str, game.legal_moves())) == ["11:0x40", "11:pass", "12:pass"]


def test_a_split_is_clicked_through_the_game():
    game = stacked("red=20,40 yellow=start rules=classic+hand:2", 5, 7)
    (option,) = game.next_steps(iter([Step("red", 40, 45)]))
    assert str(option.move) == "7:40-45,20-22"


def test_a_finished_game_draws_no_card_and_takes_no_move():
    game = stacked(WON, 1).play("1:safe5-home")
    assert (game.cards, game.legal_moves(), game.next_steps()) == ((), (), ())
    assert game.why_illegal("1:pass").rule == "game-over"


def test_undo_gives_the_earlier_game_and_the_same_cards_come_again():
    game = played(Game.new(seed=3), 10)
    assert game.undo().play(game.last_move) == game
    assert game.undo().history == game.history[:-1]
    assert game.with_state(game.state).undo() == game
    with pytest.raises(SorryError, match="nothing to undo"):
        Game.new().undo()


def test_the_winner_goes_first_in_a_rematch():
    game = stacked("red=start green=safe5,home,home turn=green rules=modern", 1)
    with pytest.raises(SorryError, match="not over"):
        game.rematch()
    expected = Game.new(["red", "green"], rules="modern", first="green", seed=4)
    assert game.play("1:safe5-home").rematch(seed=4) == expected
    assert stacked("red=start green=home,home,home rules=modern").rematch(seed=4) == expected
    home = "home,home,home,home"
    teams = stacked(f"red={home} yellow={home} blue= green= turn=yellow rules=family+teams")
    assert teams.rematch().state.turn == "yellow"


def test_after_an_edit_the_drawn_card_goes_to_whoever_is_to_move():
    game = stacked("red=20 blue=start yellow=start", 3, 8, 5).play("3:20-23")
    edited = game.with_state(game.state.replace(pawns={"blue": None}))
    assert (edited.state.turn, edited.cards, edited.history) == ("yellow", ("8",), game.history)
    assert (edited.ply, edited.events, edited.play("8:pass").cards) == (1, (Edited(),), ("5",))


def test_a_leavers_hand_is_discarded():
    game = stacked(HANDS, 1, 2, 3, 4, 5, 7)
    edited = game.with_state(game.state.replace(pawns={"red": None}))
    assert (edited.cards, edited.view(None).discards) == (("3", "4"), ("1", "2"))


def test_an_edit_takes_saved_cards_from_the_deck_and_gives_them_back():
    game = stacked("red=20 yellow=start saved=red", 5)
    for saved in ([], ["yellow"] * 4, ["red"]):
        game = game.with_state(game.state.replace(saved=saved))
        assert every_card(game) == game.state.rules.deck


@pytest.mark.parametrize("rules", ["classic", "classic+hand:3"])
def test_an_edit_may_end_a_game_or_bring_it_back(rules):
    game = stacked(f"{WON} rules={rules}", 1)
    won = game.play("1:safe5-home")
    assert len(won.with_state(game.state).cards) == len(game.cards)
    assert game.with_state(won.state).cards == ()
    assert every_card(game.with_state(won.state)) == game.state.rules.deck


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("red=20 yellow=start rules=classic", "rules are family"),
        ("red=20 blue=start yellow=start", "blue is not in the game"),
        ("red=20 yellow=start saved=red,red,red,red", "too few Sorry! cards"),
        ("red=20 yellow=start saved=red,red,red", "the stack needs Sorry!"),
    ],
)
def test_an_edit_that_the_game_cannot_take_is_refused(position, words):
    with pytest.raises(InvalidStateError, match=words):
        stacked("red=20 yellow=start", "sorry", "sorry").with_state(parse_state(position))


def test_a_stack_that_the_deck_cannot_supply_is_refused():
    assert stacked("red= blue=", *[1] * 5).cards == ("1",)
    with pytest.raises(InvalidStateError, match="a 1 more often than the deck can supply it: 4"):
        stacked("red= blue= rules=classic+deck:44", *[1] * 5)
    with pytest.raises(InvalidStateError, match="too few Sorry!"):
        stacked("red= blue= saved=red,red,red,red,blue")


def test_bad_arguments_are_refused_by_name():
    for parameter, call in [
        ("seed", lambda: Game.new(seed="7")),
        ("stack", lambda: Game.from_state(Game.new().state, stack="12")),
        ("state", lambda: Game.from_state("red= blue=")),
        ("move", lambda: Game.new().play(0)),
        ("text", lambda: Game.from_record({})),
    ]:
        with pytest.raises(TypeError, match=f"^{parameter}"):
            call()
    with pytest.raises(SorryError, match="100 digits"):
        Game.new(seed=-(10**100))


def test_games_are_equal_only_with_the_same_seed_and_history():
    game = stacked("red=20 yellow=start", 5)
    assert game == stacked("red=20 yellow=start", 5)
    assert game != stacked("red=20 yellow=start", 5, seed=1)
    assert game != game.with_state(game.state)
    assert game != game.state


def test_a_game_of_5000_moves_needs_no_recursion():
    game = long_game(5000)
    assert len(game.history) == 5000
    assert copy.deepcopy(game) is game
    for other in (pickle.loads(pickle.dumps(game)), Game.from_record(game.to_record())):
        assert other == game
        assert hash(other) == hash(game)


def test_many_threads_can_play_on_from_one_game():
    game = Game.new(4, rules="modern+teams+overshoot+slides:all+keep-sorry", seed=9)

    def finish(seed):
        return played(game, 200, seed % 4).to_record()

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(finish, range(32))) == [finish(seed) for seed in range(4)] * 8


def test_a_game_cannot_be_put_together_from_parts():
    with pytest.raises(TypeError, match=r"Game\.new"):
        attrs.evolve(Game.new(2), ply=3)


def test_a_dash_is_a_files_name_like_any_other(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game.new(2)
    game.save("-")
    assert Game.load("-") == game
