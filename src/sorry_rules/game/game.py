"""The `Game` class: a position with a deck and a history."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

import attrs

from sorry_rules.core.arguments import read_number
from sorry_rules.core.board import Square, SquareLike, read_square
from sorry_rules.core.cards import Card, CardLike
from sorry_rules.core.colors import ByColor, Color, ColorLike, read_color, read_players
from sorry_rules.core.describe import Wording
from sorry_rules.core.errors import SorryError
from sorry_rules.core.events import Event
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.move import Move, Step, read_move
from sorry_rules.core.next_steps import NextStep
from sorry_rules.core.reason import Reason
from sorry_rules.core.rules import RulesLike
from sorry_rules.core.state import ColorKey, State, card_in, initial_state, read_state
from sorry_rules.core.value import ReadOnlyDict, WeaklyReferable, draft_of
from sorry_rules.game.dealing import Dealing, read_setup
from sorry_rules.game.describe import describe_moment
from sorry_rules.game.entries import DealCard, Edit, Entry, MovePawn, PlayOn, Resign, Skip
from sorry_rules.game.history import Moment
from sorry_rules.game.house_rules import House, HouseRule, read_house
from sorry_rules.game.meta import NO_META, meta_text
from sorry_rules.game.record import MAX_RECORD, Record, read_record, record_of, replay, write_record
from sorry_rules.game.shuffler import first_player, read_seed
from sorry_rules.game.submissions import StaleError, read_submission
from sorry_rules.game.view import View, view_at
from sorry_rules.notation.fields import as_string
from sorry_rules.notation.files import PathLike, read_bytes
from sorry_rules.notation.json_forms import StepJson
from sorry_rules.notation.saving import replacing
from sorry_rules.notation.text import parse_move


@attrs.frozen(init=False, repr=False, eq=False, match_args=False, getstate_setstate=False)
class Game(WeaklyReferable):
    """An immutable game in progress. `play` and the other actions return a new `Game`.

    Create one with `Game.new`, `Game.from_state` or `Game.from_record`. Each action, such as a
    move, a skip or a resignation, adds one *entry* to the game's history.

    >>> game = Game.new(2, seed=1)
    >>> while not game.is_over:
    ...     game = game.play(game.legal_moves()[0])
    >>> len(game.winners)
    1
    """

    _moment: Moment
    _meta: str

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("make a Game with Game.new, Game.from_state or Game.from_record")

    @staticmethod
    def new(
        players: int | Iterable[ColorLike] = 4,
        *,
        rules: RulesLike = "family",
        first: ColorLike | None = None,
        seed: int | None = None,
        deck: Mapping[Any, int] | None = None,
        dealing: Dealing = "shuffled",
        house_rules: Iterable[HouseRule] = (),
    ) -> "Game":
        """Returns a game in the opening position, with its first card drawn.

        `players`, `rules` and `first` are as in `initial_state`, but `first` may also be
        `"random"`.

        The same `seed` produces the same game on every platform and in every release. Omit it if
        players must not be able to predict the cards, because a small seed can be guessed from the
        cards already seen.

        `deck` maps each card to its number of copies, replacing the rule set's deck. With
        `dealing="manual"`, no cards are drawn automatically, and you supply each one with `deal`.
        The game enforces each `HouseRule` in `house_rules`.
        """
        seed, seated = read_seed(seed), read_players(players, "players")
        if isinstance(first, str) and first.strip().lower() == "random":
            first = first_player(seed, seated)
        opening = initial_state(seated, rules=rules, first=first)
        return Game.from_state(
            opening, seed=seed, deck=deck, dealing=dealing, house_rules=house_rules
        )

    @staticmethod
    def from_state(
        state: State,
        *,
        seed: int | None = None,
        stack: Iterable[CardLike] = (),
        deck: Mapping[Any, int] | None = None,
        discards: Iterable[CardLike] = (),
        dealing: Dealing = "shuffled",
        house_rules: Iterable[HouseRule] = (),
    ) -> "Game":
        """Returns a game that starts from any position.

        The cards in `stack` are drawn first, in order. `discards` lists the cards played since the
        last shuffle. The other arguments are as in `new`. With the option `hand`, each hand is
        dealt in full before the next, starting with the player to move.

        Raises `InvalidStateError` if the deck cannot supply the stack, the discards and the saved
        cards, and `SorryError` if a stack is combined with manual dealing.
        """
        setup = read_setup(read_state(state), seed, stack, deck, discards, dealing)
        house = read_house(house_rules)
        return _game(Moment.opening(state, setup, house, setup.dealer.choose), NO_META)

    @property
    def state(self) -> State:
        """The current position."""
        return self._moment.table.state

    @property
    def ply(self) -> int:
        """The number of moves played so far."""
        return self._moment.ply

    @property
    def last_move(self) -> Move | None:
        """The latest entry if that was a move, and otherwise `None`."""
        return self._moment.last_move

    @property
    def version(self) -> int:
        """A number that rises with every entry, undo and rematch. A new game begins at 0."""
        return self._moment.version

    @property
    def seed(self) -> int:
        """The seed of the shuffle. Anyone who knows it can predict every card."""
        return self._moment.setup.shuffler.seed

    @property
    def cards(self) -> tuple[Card, ...]:
        """The drawn card, or the hand, of the player to move. Empty once the game is over."""
        return self._moment.cards

    @property
    def needs_card(self) -> Color | None:
        """With manual dealing, the player who is waiting for a card, and otherwise `None`.

        No move is legal while a player is waiting.
        """
        return self._moment.needs_card

    @property
    def is_over(self) -> bool:
        """Whether a side has brought all its pawns Home, or all sides but one have resigned."""
        return self._moment.table.is_over

    @property
    def places(self) -> tuple[tuple[Color, ...], ...]:
        """The sides that have finished, in finishing order. Each is a tuple of colours.

        Once no further play is possible, they are followed by the last remaining side, and then by
        the sides that resigned, most recent first.
        """
        return self._moment.table.places

    @property
    def winners(self) -> tuple[Color, ...]:
        """The colours of the side in first place, or an empty tuple if there is none yet."""
        return next(iter(self.places), ())

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves played so far. Other entries, such as skips, are not included."""
        return tuple(each.last_move for each in self._moment.since() if each.last_move)

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of the latest entry and the draws after it, as anyone may see them."""
        return self._moment.events_for(None)

    @property
    def pawn_ids(self) -> ByColor[tuple[Square, ...]]:
        """The squares of each seated colour's pawns, indexed by pawn id.

        Unlike in `State.pawns`, a pawn keeps its index for the whole game, so an interface can
        track it.
        """
        return self._moment.tell()[1]

    @property
    def meta(self) -> Mapping[str, Any]:
        """A copy of the application's own data, as set by `with_meta`."""
        return ReadOnlyDict(json.loads(self._meta))

    def timeline(self) -> tuple["Game", ...]:
        """Returns the game at its opening and after each entry, without what was undone."""
        return tuple(_game(each, self._meta) for each in self._moment.since())

    def legal_moves(self) -> tuple[Move, ...]:
        """Returns the moves that the player to move may make with `cards`.

        The result is empty if the game is over or a player is waiting for a card.
        """
        return self._moment.choices().moves

    def next_steps(self, done: Iterable[Step | StepJson] = ()) -> tuple[NextStep, ...]:
        """Returns the choices that can follow the steps `done`, using any of `cards`.

        See the function `next_steps`. `done` may contain steps in their JSON form.
        """
        return self.view(self.state.turn).next_steps(done)

    def why_illegal(self, move: Move | str, *, player: ColorLike | None = None) -> Reason | None:
        """Returns the `Reason` why a move is illegal, or `None` if it is legal.

        `move` is a `Move` or its text. `player` is the colour that submitted it. Anyone but the
        player to move gets only `turn-order` (or `game-over`), which reveals nothing about the
        cards.
        """
        return self._moment.why_illegal(self._read(move, player))

    def play(self, move: Move | str, *, player: ColorLike | None = None) -> "Game":
        """Returns the game after a move, with the next card drawn.

        This is for moves that your own program chooses; `submit` is for those that players send.
        The arguments are as in `why_illegal`. Raises `IllegalMoveError` if the move is illegal, and
        `NotationError` if its text cannot be parsed.
        """
        if player is not None or type(move) is not Move:
            move = self._read(move, player)
        return _game(self._moment.played(move), self._meta)

    def submit(self, player: ColorLike, move: object, *, version: int) -> "Game":
        """Returns the game after a move that comes from outside the program.

        `player` is the sender, and `version` is that of the view which they saw. `move` is a
        `Move`, its JSON, or text as a person types it, such as `7:21-28`, `21 to 28` or `pass`. The
        card may be left out if only one of the player's cards fits.

        Raises `StaleError` if `version` is not the game's, so a repeated message or a late timer
        changes nothing. Whatever else is wrong with the move, the error is a `SorryError` whose
        message may be shown to the sender.

        >>> from sorry_rules import parse_state
        >>> game = Game.from_state(parse_state("red=21 yellow=40"), stack=[7])
        >>> game.submit("red", "21 to 28", version=0).describe()
        'Red draws a 7 and moves from 21 to 28.'
        """
        if type(version) is not int:
            raise StaleError("The move came without the number of a version.")
        if version != self.version:
            raise StaleError("The game has moved on since that move was chosen.")
        self._moment.house.check_present()
        sender = read_color(as_string(player, "player"), "player")
        return self.play(read_submission(self._moment, sender, move))

    def describe(
        self,
        *,
        names: Mapping[ColorKey, str] | None = None,
        phrases: Mapping[str, str] | None = None,
        card: bool | None = None,
    ) -> str:
        """Returns a description of the latest entry in the history.

        The arguments are as in the function `describe`, but a move's card is named by default
        unless `phrases` is given. The result is empty at the start of the game, after `deal`, and
        after an edit that does not win the game.
        """
        name_card = phrases is None if card is None else card
        return describe_moment(Wording(names, phrases), self._moment, name_card)

    def skip(self) -> "Game":
        """Returns the game after the player to move loses the turn.

        A drawn card is discarded, but a hand is kept. Raises `SorryError` if the game is over.
        """
        return self._after(Skip(self.state.turn))

    def resign(self, color: ColorLike) -> "Game":
        """Returns the game after `color` resigns, which a player may do out of turn.

        The player's pawns leave the board, and their cards are discarded. With teams, the whole
        team concedes. If only one side remains, it wins, and `state` is left unchanged.

        Raises `SorryError` if the game is over or `color` is not in it.
        """
        return self._after(Resign(read_color(color)))

    def play_on(self) -> "Game":
        """Returns the game without its winners, so that the others can play for the places.

        Raises `SorryError` if the game is not over, or if fewer than two sides remain.
        """
        return self._after(PlayOn())

    def deal(self, card: CardLike) -> "Game":
        """Returns the game after `card` is dealt to the player in `needs_card`.

        Raises `SorryError` if no player is waiting, or if that card is not left in the pile.
        """
        return self._after(DealCard(card_in(self.state, card)))

    def move_pawn(self, color: ColorLike, source: SquareLike, by: int) -> "Game":
        """Returns the game after moving one pawn without a card, such as for a bonus move.

        The arguments and errors are those of the function `move_pawn`. The turn does not change.
        """
        entry = MovePawn(read_color(color), read_square(source, "source"), read_number(by, "by"))
        return self._after(entry)

    def with_state(self, state: State) -> "Game":
        """Returns the game with its position replaced, for example to correct a mistake.

        The cards of a removed colour are discarded, and a drawn card passes to the new player to
        move.

        Raises `InvalidStateError` if `state` has different rules, adds a colour, or has more saved
        cards than the deck can supply. Raises `SorryError` if the game has ended by resignation.
        """
        return self._after(Edit(read_state(state)))

    def with_meta(self, meta: Mapping[Any, Any]) -> "Game":
        """Returns the same game with your own JSON data attached, such as player names.

        The data replaces any earlier data. It is saved in the record but never appears in a view,
        and `undo` does not revert it.
        """
        return _game(self._moment, meta_text(meta))

    def undo(self) -> "Game":
        """Returns the game as it was before the latest entry in its history, at a new version.

        Its events are just `Edited`, which tells a client to redraw. Raises `SorryError` if there
        are no entries.
        """
        if not self._moment.previous:
            raise SorryError("there is nothing to undo: the game is at its beginning")
        return _game(self._moment.previous.restored(self.version + 1), self._meta)

    def rematch(self, *, seed: int | None = None) -> "Game":
        """Returns a new game in which the winner goes first.

        It has the original players, rules, deck, dealing mode and house rules, the same `meta`, and
        the next version. `seed` is as in `new`. Raises `SorryError` if there are no `winners` yet.
        """
        if not (winners := self.winners):
            raise SorryError("there is no winner to go first in a rematch: the game is not over")
        self._moment.house.check_present()
        game = Game.new(
            self._moment.since()[0].table.state.players,
            rules=self.state.rules,
            first=self.state.turn if self.state.turn in winners else winners[0],
            seed=seed,
            deck=self._moment.setup.deck,
            dealing=self._moment.setup.dealing,
            house_rules=self._moment.house.rules,
        )
        return _game(attrs.evolve(game._moment, version=self.version + 1), self._meta)

    def view(self, color: ColorLike | None) -> View:
        """Returns a `View` with only the information that `color` is allowed to see.

        For `None`, or a colour that is not seated, returns a spectator's view.
        """
        return view_at(self._moment, None if color is None else read_color(color))

    def views(self, color: ColorLike | None, *, since: int = -1) -> tuple[View, ...]:
        """Returns the view of `color` in each game of the `timeline` after the version `since`.

        Use this to bring a reconnecting client up to date. Raises `SorryError` if `since` is above
        the game's version.
        """
        viewer, since = None if color is None else read_color(color), read_number(since, "since")
        if since > self.version:
            raise SorryError(f"since is {quote(since)}, but the game is at version {self.version}")
        return tuple(view_at(moment, viewer) for moment in self._moment.since(since))

    def to_record(self) -> str:
        """Returns the whole game as a JSON document, which `from_record` reads.

        The record contains the seed and every hand, so keep it from the players during the game.
        """
        return write_record(self._record())

    @staticmethod
    def from_record(text: str | bytes, *, house_rules: Iterable[HouseRule] = ()) -> "Game":
        """Returns the game stored in a record from `to_record`.

        The game is replayed, and every move and card is checked. Raises a `SorryError` if the
        record is invalid. The message gives the ply of a bad entry.

        A game that has house rules opens without them, but can go on only if `house_rules` has
        rules of the same names.
        """
        record = read_record(text)
        return _replayed(record, read_house(house_rules, record.extras.get("house_rules", ())))

    def save(self, path: PathLike) -> None:
        """Writes the game's record to a file.

        An existing file is replaced only after the new one has been written in full.
        """
        with replacing(path) as file:
            file.write(self.to_record())

    @staticmethod
    def load(path: PathLike, *, house_rules: Iterable[HouseRule] = ()) -> "Game":
        """Returns the game stored in a file by `save`. It is checked as in `from_record`."""
        return Game.from_record(read_bytes(path, MAX_RECORD, "the record"), house_rules=house_rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.state == other.state and self._record() == other._record()

    def __hash__(self) -> int:
        return hash((self.state, self.ply, self._moment.table.deal.deck))

    def __repr__(self) -> str:
        return f"<Game at ply {self.ply}: {self.state}>"

    def _repr_svg_(self) -> str:
        """Returns a picture of the game, for Jupyter notebooks."""
        from sorry_rules.render import svg  # not at the top, because `render` imports this module

        return str(svg(self))

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[Any, ...]]:
        # Pickling the chain of moments would recurse too deeply.
        return _replayed, (self._record(), self._moment.house)

    def _read(self, move: Move | str, player: ColorLike | None) -> Move:
        move = parse_move(self.state, move) if isinstance(move, str) else read_move(move)
        sender = self.state.turn if player is None else read_color(player, "player")
        return move if sender is self.state.turn else attrs.evolve(move, player=sender)

    def _after(self, entry: Entry) -> "Game":
        self._moment.house.check_present()
        return _game(self._moment.after(entry), self._meta)

    def _record(self) -> Record:
        return record_of(self._moment, self.meta)


_Draft = draft_of(Game)


def _game(moment: Moment, meta: str) -> Game:
    draft = _Draft()
    draft._moment, draft._meta = moment, meta
    draft.__class__ = Game
    game: Game = draft
    return game


def _replayed(record: Record, house: House) -> Game:
    return _game(*replay(record, house))


def moment_of(game: Game) -> Moment:
    return game._moment


def house_rule_notes(game: Game, who: str) -> list[str]:
    """Returns a sentence that says that `who` ignores the game's house rules, if it has any."""
    names = game._moment.house.names
    return [f"{who} ignores the house rules {join_words(map(quote, names))}."] if names else []


def cards_seen(game: Game, color: Color) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Returns a seated player's cards and the discards. This is cheaper than a whole view."""
    deal = game._moment.table.deal
    return deal.hands[color], deal.deck.discards


def last_entry(game: Game) -> Entry:
    """Returns the latest entry of a game, which must have at least one."""
    assert game._moment.entry
    return game._moment.entry
