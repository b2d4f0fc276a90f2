"""Whatever a host does, in whatever order, the cards, the pawns and the secrets are kept."""

import json
import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from sorry_rules import (
    Bumped,
    Card,
    Color,
    Drew,
    Edited,
    Game,
    IllegalMoveError,
    Moved,
    Reshuffled,
    Slid,
    SorryError,
    StaleError,
    Started,
    Switched,
    View,
    move_pawn,
    move_to_json,
)
from sorry_rules.strategies import states
from tests.game.playing import ANOTHER_TURN, GENTLE, is_gentle
from tests.schemas import valid

INDEX = st.integers(0, 200)
DECKS = st.none() | st.fixed_dictionaries({c: st.integers(2, 3) for c in Card}).map(
    lambda counts: counts | {Card.SORRY: 8}  # enough for the saved cards of any drawn position
)


def pick(choices, index):
    return choices[index % len(choices)]


def animated(ids, events):
    """Where a client's sprites are once it has shown the events, knowing only their ids."""
    sprites = {color: list(squares) for color, squares in ids.items()}

    def put(color, pawn, source, target):
        assert sprites[color][pawn] == source
        sprites[color][pawn] = target

    for event in events:
        match event:
            case Started(color, target):
                assert event.pawn == sprites[color].index("start")
                put(color, event.pawn, "start", target)
            case Moved(color, source, target) | Slid(color, source, target):
                put(color, event.pawn, source, target)
            case Switched(color, source, target, other):
                put(color, event.pawn, source, target)
                put(other, event.other_pawn, target, source)
            case Bumped(color, square):
                put(color, event.pawn, square, "start")
    return {color: tuple(squares) for color, squares in sprites.items()}


def is_running(host):
    return not host.game.is_over


class Host(RuleBasedStateMachine):
    @initialize(
        state=states(),
        deck=DECKS,
        seed=INDEX,
        is_manual=st.booleans(),
        house=st.lists(st.sampled_from([GENTLE, ANOTHER_TURN]), unique=True),
    )
    def open_a_game(self, state, deck, seed, is_manual, house):
        self.deck = Counter(deck or dict(state.rules.deck))
        if sum(map(state.saved, state.players)) > self.deck[Card.SORRY]:
            state = state.replace(saved=[])
        dealing = "manual" if is_manual else "shuffled"
        self.game = Game.from_state(state, deck=deck, seed=seed, dealing=dealing, house_rules=house)
        self.house, self.earlier, self.version = house, [], 0

    def enter(self, game):
        before, self.game = self.game, game
        self.earlier.append(before)
        self.version += 1
        sprites = animated(before.pawn_ids, game.events)
        for color, squares in game.pawn_ids.items():
            if Edited() in game.events:
                stayed = [a for a, b in zip(sprites[color], squares, strict=True) if a == b]
                assert Counter(stayed) == Counter(sprites[color]) & Counter(squares)
            else:
                assert squares == sprites[color]
        self.check_the_cards()

    def in_sight(self):
        """Every card that is not in the pile."""
        game = self.game
        cards = Counter(game.view(None).discards)
        for color in game.state.players:
            cards += Counter(game.view(color).cards + (Card.SORRY,) * game.state.saved(color))
        return cards

    def check_the_cards(self):
        in_sight = self.in_sight()
        assert in_sight <= self.deck
        assert in_sight.total() + self.game.view(None).pile_size == self.deck.total()

    def deal(self, index):
        view = self.game.view(None)
        pile = list((self.deck - self.in_sight()).elements())
        self.enter(self.game.deal(pick(pile or view.discards, index)))
        assert (Reshuffled() in self.game.events) == (not pile)

    @precondition(is_running)
    @rule(indexes=st.lists(INDEX, min_size=1, max_size=12))
    def deal_and_play(self, indexes):
        for index in indexes:
            if self.game.needs_card:
                self.deal(index)
            elif not self.game.is_over:
                self.submit(index)

    def submit(self, index):
        game = self.game
        move = pick(game.legal_moves(), index)
        if GENTLE in self.house and not is_gentle(game.state, move):  # then it is waived
            assert not any(is_gentle(game.state, each) for each in game.legal_moves())
        sent = pick([move, str(move), move_to_json(move)], index)
        self.enter(game.submit(move.player, sent, version=game.version))
        assert self.game.last_move == move
        with pytest.raises(StaleError):  # the same message again
            self.game.submit(move.player, sent, version=game.version)

    @rule(
        index=INDEX, card=st.sampled_from(Card), action=st.sampled_from(["pass", "start-4", "5x9"])
    )
    def move_out_of_turn(self, index, card, action):
        """The refusal is made of public facts alone."""
        game = self.game
        sender = pick([color for color in Color if color != game.state.turn], index)
        with pytest.raises(IllegalMoveError) as refusal:
            game.submit(sender, f"{card}:{action}", version=game.version)
        over = f"The game is over: {' and '.join(game.winners)} won."
        waiting = f"It is {game.state.turn}'s turn, not {sender}'s."
        assert str(refusal.value) == (over if game.is_over else waiting)

    @precondition(lambda host: host.game.winners)
    @rule(seed=INDEX)
    def rematch(self, seed):
        self.game, self.earlier = self.game.rematch(seed=seed), []
        self.version += 1

    @precondition(is_running)
    @rule()
    def skip(self):
        state = self.game.state
        self.enter(self.game.skip())
        assert self.game.state == state.replace(turn=state.next_player)

    @precondition(is_running)
    @rule(index=INDEX)
    def resign(self, index):
        color = pick(self.game.state.players, index)
        self.enter(self.game.resign(color))
        assert color not in self.game.winners

    @precondition(is_running)
    @rule(index=INDEX, change=st.sampled_from(["turn", "start", "home", "saved"]))
    def edit(self, index, change):
        state = self.game.state
        color = pick(state.players, index)
        changes = {
            "turn": {"turn": color},
            "start": {"pawns": {color: state.pawns(color)[:-1]}},
            "home": {"pawns": {color: ["home"] * state.rules.pawns}},
            "saved": {"saved": []},
        }
        self.enter(self.game.with_state(state.replace(**changes[change])))

    @precondition(is_running)
    @rule(index=INDEX, pawn=INDEX, by=st.integers(-6, 12))
    def make_a_bonus_move(self, index, pawn, by):
        color = pick(self.game.state.players, index)
        source = pick(self.game.state.pawns(color), pawn)
        try:
            expected = move_pawn(self.game.state, color, source, by).state
        except IllegalMoveError:
            with pytest.raises(IllegalMoveError):
                self.game.move_pawn(color, source, by)
        else:
            self.enter(self.game.move_pawn(color, source, by))
            assert self.game.state == expected

    @precondition(lambda host: host.game.is_over)
    @rule()
    def play_on(self):
        game = self.game
        placed = {color for side in game.places for color in side}
        if placed >= set(game.state.players):
            with pytest.raises(SorryError, match="fewer than two sides"):
                game.play_on()
        else:
            self.enter(game.play_on())
            assert (self.game.places, self.game.is_over) == (game.places, False)

    @precondition(lambda host: host.earlier)
    @rule()
    def undo(self):
        self.game, expected = self.game.undo(), self.earlier.pop()
        self.version += 1
        redrawn = attrs.evolve(
            expected.view(expected.state.turn), version=self.version, events=(Edited(),)
        )
        assert self.game.views(redrawn.color, since=self.version - 1) == (redrawn,)
        assert self.game == expected

    @rule(by_pickle=st.booleans())
    def save_and_load(self, by_pickle):
        game, text = self.game, self.game.to_record()
        if by_pickle:
            self.game = pickle.loads(pickle.dumps(game))
        else:
            self.game = Game.from_record(text, house_rules=self.house)
        assert self.game.to_record() == text
        assert self.game.views(game.state.turn) == game.views(game.state.turn)

    @invariant()
    def no_view_holds_a_secret(self):
        game = self.game
        public = game.view(None).to_json(steps=True)
        assert public["cards"] == public["legal_moves"] == public["steps"] == []
        assert game.events == game.view(None).events
        has_hands = bool(game.state.rules.hand)
        assert all((e.card is None) == has_hands for e in game.events if isinstance(e, Drew))
        assert public["drawn"] == (None if has_hands else next(iter(game.cards), None))
        for color in game.state.players:
            view = game.view(color)
            assert len(view.cards) == view.hand_sizes[color]
            assert view.legal_moves == (game.legal_moves() if color == game.state.turn else ())
            shown = [e.player for e in view.events if isinstance(e, Drew) and e.card]
            assert not has_hands or set(shown) <= {color}
            data = view.to_json()
            private = {field for field in data if data[field] != public.get(field)}
            assert private <= {"color", "cards", "legal_moves", "forbidden_orders", "events"}

    @invariant()
    def someone_can_act_until_the_end(self):
        game = self.game
        assert game.is_over + bool(game.needs_card) + bool(game.legal_moves()) == 1
        assert game.version == self.version
        assert len(game.timeline()) == len(self.earlier) + 1

    def teardown(self):
        if game := getattr(self, "game", None):
            valid("record", json.loads(game.to_record()))
            view = game.view(game.state.turn)
            assert View.from_json(valid("view", view.to_json(steps=True))) == view


TestHost = Host.TestCase
TestHost.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=25)
