"""A game's history: a chain of moments, each made by one entry from the one before."""

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.events import Event
from sorry_rules.core.move import Move
from sorry_rules.core.play import why_illegal
from sorry_rules.core.reason import Reason, refusal, suggesting, without_suggestion
from sorry_rules.core.state import State
from sorry_rules.game.dealing import Choose, Dealer, Drew, Setup
from sorry_rules.game.entries import Edited, Entry, Play, against_acting
from sorry_rules.game.hand import moves_with
from sorry_rules.game.house_rules import Choices, House, against_house_rules, choices_under
from sorry_rules.game.pawn_ids import PawnIds, first_ids, numbered, refitted
from sorry_rules.game.table import Table
from sorry_rules.notation.text import parse_move


@attrs.define(repr=False, eq=False)  # only `told` changes, but a frozen class is slower
class Moment:
    """The `table` after `entry`, or at the opening if that is None.

    `is_restored` is true if an undo came back to it, and gave it a new `version`.
    """

    table: Table
    setup: Setup
    house: House
    entry: Entry | None = None
    previous: "Moment | None" = None
    ply: int = 0
    version: int = 0
    is_restored: bool = False
    told: tuple[tuple[Event, ...], PawnIds] | None = None  # the result of `tell`

    @staticmethod
    def opening(state: State, setup: Setup, house: House, choose: Choose) -> "Moment":
        return Moment(Table(state, setup.first_deal(state, choose)), setup, house)

    def after(self, entry: Entry, dealer: Dealer | None = None) -> "Moment":
        """Returns the moment after `entry`. A replay passes a `dealer` for its recorded cards."""
        table = entry.applied(self.table, dealer or self.setup.dealer)
        ply = self.ply + (type(entry) is Play)
        return Moment(table, self.setup, self.house, entry, self, ply, self.version + 1)

    def restored(self, version: int) -> "Moment":
        return attrs.evolve(self, version=version, is_restored=True)

    def played(self, move: Move) -> "Moment":
        """Returns the moment after `move`, under the house rules."""
        if not self.house.names:
            return self.after(Play(move))
        self.house.check_present()
        if reason := self.why_illegal(move):
            raise refusal(self.table.state, move, reason)
        return self.after(Play(move, self.house.result(self.table.state, move)))

    def against_acting(self, player: Color) -> Reason | None:
        return against_acting(self.table, self.setup.dealer, player)

    def why_illegal(self, move: Move) -> Reason | None:
        state = self.table.state
        reason = Play(move).objection(self.table, self.setup.dealer) or why_illegal(state, move)
        if not self.house.rules:
            return reason
        choices = self.choices()
        if not reason:
            return against_house_rules(state, choices, move)
        example = reason.params.get("example")
        if not (example and against_house_rules(state, choices, parse_move(state, str(example)))):
            return reason
        reason, other = without_suggestion(reason), choices.moves[0]
        return reason if move.steps else suggesting(reason, f"Try {other}.", other)

    def since(self, version: int = -1) -> list["Moment"]:
        """Returns the moments after `version`, up to this one."""
        moments = []
        moment: Moment | None = self
        while moment and moment.version > version:
            moments.append(moment)
            moment = moment.previous
        return moments[::-1]

    @property
    def last_move(self) -> Move | None:
        return self.entry.move if isinstance(self.entry, Play) else None

    @property
    def cards(self) -> tuple[Card, ...]:
        table = self.table
        return () if table.is_over else table.deal.hands[table.state.turn]

    @property
    def needs_card(self) -> Color | None:
        can_wait = self.setup.dealer.is_manual and not self.table.is_over
        return self.table.deal.waiting(self.table.state) if can_wait else None

    def choices(self) -> Choices:
        """Returns the moves of the player to move."""
        state = self.table.state
        listed = () if self.needs_card else moves_with(state, self.cards)
        return choices_under(self.house, state, listed)

    def events_for(self, viewer: Color | None) -> tuple[Event, ...]:
        """Returns the events that led here, without the cards in other players' hands."""
        if self.is_restored:
            return (Edited(),)
        events = self.tell()[0]
        if not self.table.state.rules.hand:
            return events
        return tuple(
            Drew(e.player, None) if isinstance(e, Drew) and e.player is not viewer else e
            for e in events
        )

    def tell(self) -> tuple[tuple[Event, ...], PawnIds]:
        """Returns the events and the pawn ids, computing them on first use.

        Pawn ids depend on the whole history, so this computes those of earlier moments too.
        """
        untold, moment = [], self
        while not moment.told and moment.previous:
            untold.append(moment)
            moment = moment.previous
        told = moment.told = moment.told or (
            moment.table.deal.events(),
            first_ids(moment.table.state),
        )
        for later in reversed(untold):
            assert later.entry
            happened, ids = numbered(told[1], later.entry.events(moment.table, later.table))
            told = happened + later.table.deal.events(), refitted(ids, later.table.state)
            moment, later.told = later, told
        return told
