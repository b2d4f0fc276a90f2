"""A position with a deck and a history."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NoReturn

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card, CardLike, read_card
from sorry_rules.core.colors import ByColor, Color, ColorLike, read_color, read_players
from sorry_rules.core.errors import InvalidStateError, NotationError, SorryError, located
from sorry_rules.core.move import PASS, Move, Step, read_move, read_steps
from sorry_rules.core.moves.play import apply, why_illegal
from sorry_rules.core.moves.refusals.reason import Reason, refusal
from sorry_rules.core.narration.events import Event, events
from sorry_rules.core.narration.next_steps import NextStep, next_steps
from sorry_rules.core.rules import RulesLike
from sorry_rules.core.state import State, initial_state, read_state
from sorry_rules.core.value import Value
from sorry_rules.game.dealing import Choose, Deal, Drew
from sorry_rules.game.hand import against_cards, may_discard, moves_with
from sorry_rules.game.record import (
    MAX_RECORD,
    Entry,
    Record,
    at,
    read_record,
    recorded,
    write_record,
)
from sorry_rules.game.shuffler import Shuffler, first_player, read_seed
from sorry_rules.game.view import View
from sorry_rules.notation.files import PathLike, read_whole, replacing
from sorry_rules.notation.text import parse_move, parse_state


@attrs.frozen(init=False, repr=False, eq=False, match_args=False, getstate_setstate=False)
class Game(Value):
    """A game in progress. It never changes: `play` gives the next one.

    Make one with `Game.new`, `Game.from_state` or `Game.from_record`. `state` is the position,
    `ply` the number of moves so far, and `last_move` the move that led here, if one did.

    >>> game = Game.new(2, seed=1)
    >>> while not game.state.is_over:
    ...     game = game.play(game.legal_moves()[0])
    >>> len(game.state.winners)
    1
    """

    state: State
    ply: int
    last_move: Move | None
    _deal: Deal
    _shuffler: Shuffler
    _previous: "Game | None"

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("make a Game with Game.new, Game.from_state or Game.from_record")

    @staticmethod
    def new(
        players: int | Iterable[ColorLike] = 4,
        *,
        rules: RulesLike = "family",
        first: ColorLike | None = None,
        seed: int | None = None,
    ) -> "Game":
        """A game from the opening, with its first card drawn. `first` may be `"random"`.

        One seed gives one game, everywhere and for good. Leave it out where players must not
        foresee the cards: a small seed can be guessed from them.
        """
        seed, seated = read_seed(seed), read_players(players, "players")
        if isinstance(first, str) and first.strip().lower() == "random":
            first = first_player(seed, seated)
        return Game.from_state(initial_state(seated, rules=rules, first=first), seed=seed)

    @staticmethod
    def from_state(
        state: State, *, seed: int | None = None, stack: Iterable[CardLike] = ()
    ) -> "Game":
        """A game from any position. The cards of `stack` come out of the deck first.

        With `hand`, each hand is dealt whole, beginning with the player to move. Raises
        `InvalidStateError` if the deck cannot supply the stack and the saved cards.
        """
        most = read_state(state).rules.deck_size + 1
        cards = islice(read_list(stack, "stack", "cards"), most)
        shuffler = Shuffler(read_seed(seed), tuple(read_card(card, "stack") for card in cards))
        return _opened(state, shuffler, shuffler.choose)

    @property
    def seed(self) -> int:
        """The seed of the shuffle. Whoever knows it knows every card to come."""
        return self._shuffler.seed

    @property
    def cards(self) -> tuple[Card, ...]:
        """The drawn card, or the hand, of the player to move. Empty once the game is over."""
        return () if self.state.is_over else self._deal.hands[self.state.turn]

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far."""
        return tuple(game.last_move for game in self.timeline() if game.last_move)

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in `last_move`, and then the draws. With no last move, only the draws."""
        if self._previous and self.last_move:
            return events(self._previous.state, self.last_move) + self._deal.events()
        return self._deal.events()

    def timeline(self) -> tuple["Game", ...]:
        """The game as it began, and after each move and each edit, ending with this one."""
        games = [self]
        while previous := games[-1]._previous:
            games.append(previous)
        return tuple(reversed(games))

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that the player to move may make with `cards`."""
        return moves_with(self.state, self.cards)

    def next_steps(self, done: Iterable[Step] = ()) -> tuple[NextStep, ...]:
        """What the player may click next, as the function `next_steps` has it, for `cards`."""
        done, may_pass = read_steps(done, "done"), may_discard(self.state, self.cards)
        options = (o for c in dict.fromkeys(self.cards) for o in next_steps(self.state, c, done))
        return tuple(option for option in options if may_pass or option.kind is not PASS)

    def why_illegal(self, move: Move | str) -> Reason | None:
        """The rule that a move, or its text, breaks. None if it is legal."""
        move = self._read(move)
        return against_cards(self.state, self.cards, move) or why_illegal(self.state, move)

    def play(self, move: Move | str) -> "Game":
        """The game after a move, or its text, with the next card drawn."""
        return self._played(self._read(move), self._shuffler.choose)

    def undo(self) -> "Game":
        """The game before the last move or edit. Raises `SorryError` if there was none."""
        if not self._previous:
            raise SorryError("there is nothing to undo: the game is at its beginning")
        return self._previous

    def with_state(self, state: State) -> "Game":
        """The game with another position, for a house rule, a timeout or a player who leaves.

        A leaver's cards are discarded, and a drawn card goes to whoever is now to move. Raises
        `InvalidStateError` for another rule set, a new seat, or too many saved cards.
        """
        return self._edited(read_state(state), self._shuffler.choose)

    def rematch(self, *, seed: int | None = None) -> "Game":
        """A new game in which the winner goes first. Raises `SorryError` before the end."""
        state = self.state
        if not state.is_over:
            raise SorryError("there is no winner to go first in a rematch: the game is not over")
        first = state.turn if state.turn in state.winners else state.winners[0]
        return Game.new(state.players, rules=state.rules, first=first, seed=seed)

    def view(self, color: ColorLike | None) -> View:
        """What that player may know, or a spectator for None or a colour that is not seated."""
        viewer = None if color is None else read_color(color)
        hands, deck = self._deal.hands, self._deal.deck
        return View(
            color=viewer,
            state=self.state,
            ply=self.ply,
            cards=hands.get(viewer, ()) if viewer else (),
            legal_moves=self.legal_moves() if viewer is self.state.turn else (),
            hand_sizes=ByColor({holder: len(cards) for holder, cards in hands.items()}),
            pile_size=len(deck.pile),
            discards=deck.discards,
            last_move=self.last_move,
            events=tuple(
                Drew(e.player, None) if isinstance(e, Drew) and e.player is not viewer else e
                for e in self.events
            ),
        )

    def to_record(self) -> str:
        """The whole game as a JSON document. It holds the seed and every hand."""
        return write_record(self._record())

    @staticmethod
    def from_record(text: str | bytes) -> "Game":
        """The game of a record. Every move and card is checked, and an error names the ply."""
        return _replayed(read_record(text))

    def save(self, path: PathLike) -> None:
        """Write the record to a file. An older file stays whole until the new one is."""
        with replacing(path) as file:
            file.write(self.to_record())

    @staticmethod
    def load(path: PathLike) -> "Game":
        """The game of a record's file."""
        return Game.from_record(read_whole(path, MAX_RECORD, "the record"))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.state == other.state and self._record() == other._record()

    def __hash__(self) -> int:
        return hash((self.state, self.ply, self._deal.deck))

    def __repr__(self) -> str:
        return f"<Game at ply {self.ply}: {self.state}>"

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[Any, ...]]:
        return _replayed, (self._record(),)  # flat, where the chain of games would recurse

    def _read(self, move: Move | str) -> Move:
        return parse_move(self.state, move) if isinstance(move, str) else read_move(move)

    def _played(self, move: Move, choose: Choose) -> "Game":
        if reason := against_cards(self.state, self.cards, move):
            raise refusal(self.state, move, reason)
        state = apply(self.state, move)
        deal = self._deal.after(move, state, choose)
        return _game(state, self.ply + 1, move, deal, self._shuffler, self)

    def _edited(self, state: State, choose: Choose) -> "Game":
        if state.rules != self.state.rules:
            raise InvalidStateError(f"the game's rules are {self.state.rules}, not {state.rules}")
        for color in state.players:
            if color not in self.state.players:
                raise InvalidStateError(f"{color} is not in the game, and cannot join it")
        deal = self._deal.refitted(self.state, state, self._shuffler.stack, choose)
        return _game(state, self.ply, None, deal, self._shuffler, self)

    def _record(self) -> Record:
        opening, *later = (
            Entry(
                not g.last_move, str(g.last_move or g.state), tuple(d.card for d in g._deal.draws)
            )
            for g in self.timeline()
        )
        stack = self._shuffler.stack
        return Record(self.seed, stack, opening.text, opening.drew, tuple(later), str(self.state))


def _game(
    state: State, ply: int, move: Move | None, deal: Deal, shuffler: Shuffler, previous: Game | None
) -> Game:
    game = object.__new__(Game)
    game.__attrs_init__(state, ply, move, deal, shuffler, previous)
    return game


def _opened(state: State, shuffler: Shuffler, choose: Choose) -> Game:
    return _game(state, 0, None, Deal.opening(state, shuffler.stack, choose), shuffler, None)


def cards_seen(game: Game, color: Color) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """A seated player's cards and the discards, where a whole view would cost too much."""
    return game._deal.hands[color], game._deal.deck.discards


def _replayed(record: Record) -> Game:
    with located("in the record, before ply 1: "), recorded(record.dealt, record.stack) as choose:
        game = _opened(parse_state(record.start), Shuffler(record.seed, record.stack), choose)
    for entry in record.history:
        with at(game.ply, entry.is_edit), recorded(entry.drew, record.stack) as choose:
            if entry.is_edit:
                game = game._edited(parse_state(entry.text), choose)
            else:
                game = game._played(parse_move(game.state, entry.text), choose)
    with located(f"in the record, after ply {game.ply}: "):
        if parse_state(record.end) != game.state:
            raise NotationError(f"its end is not the position that its moves lead to, {game.state}")
    return game
