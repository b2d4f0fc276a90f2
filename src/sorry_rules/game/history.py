"""A game's history: a chain of moments, each made by one entry from the one before."""

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.events import Event
from sorry_rules.core.move import Move
from sorry_rules.core.state import State
from sorry_rules.game.dealing import Choose, Dealer, Setup
from sorry_rules.game.entries import Entry, Play
from sorry_rules.game.hand import moves_with
from sorry_rules.game.pawn_ids import PawnIds, first_ids, numbered, refitted
from sorry_rules.game.table import Table


@attrs.define(repr=False, eq=False)  # only `told` changes, but a frozen class is slower
class Moment:
    """The `table` after `entry`, or at the opening if that is None."""

    table: Table
    setup: Setup
    entry: Entry | None = None
    previous: "Moment | None" = None
    ply: int = 0
    version: int = 0
    told: tuple[tuple[Event, ...], PawnIds] | None = None  # the result of `tell`

    @staticmethod
    def opening(state: State, setup: Setup, choose: Choose) -> "Moment":
        return Moment(Table(state, setup.first_deal(state, choose)), setup)

    def after(self, entry: Entry, dealer: Dealer | None = None) -> "Moment":
        """Returns the moment after `entry`. A replay passes a `dealer` for its recorded cards."""
        table = entry.applied(self.table, dealer or self.setup.dealer)
        ply = self.ply + (type(entry) is Play)
        return Moment(table, self.setup, entry, self, ply, self.version + 1)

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

    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.needs_card else moves_with(self.table.state, self.cards)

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
