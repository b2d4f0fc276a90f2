"""The kinds of entry in a game's history: a move, an edit, a skip, a resignation and so on.

Every entry has two methods. `applied` returns the `Table` after the entry, and `events` returns
what happened. Playing, undoing, saving and loading therefore treat all kinds alike.
"""

from typing import TypeAlias

import attrs

from sorry_rules.core.board import Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import IllegalMoveError, InvalidStateError, SorryError
from sorry_rules.core.events import DrawsAgain, Event, Won, events
from sorry_rules.core.move import Move
from sorry_rules.core.move_pawn import move_pawn
from sorry_rules.core.play import apply
from sorry_rules.core.reason import Reason, about_move, game_over, out_of_turn, refusal
from sorry_rules.core.rules import team
from sorry_rules.core.state import State
from sorry_rules.game.dealing import Dealer
from sorry_rules.game.hand import against_cards
from sorry_rules.game.table import Table


@attrs.frozen
class Skipped(Event):
    """`player` loses the turn, through `Game.skip`."""

    player: Color


@attrs.frozen
class Resigned(Event):
    """`player` leaves the game, through `Game.resign`."""

    player: Color


@attrs.frozen
class Edited(Event):
    """The position was changed by a house rule, `undo`, `with_state` or `play_on`.

    No other events describe the change, so an interface should redraw the whole board.
    """


def _with_state(table: Table, state: State, dealer: Dealer) -> Table:
    deal = table.deal.refitted(table.state, state, dealer.stack, dealer.choose)
    return attrs.evolve(table, state=state, deal=deal)


def _refuse_after_the_end(table: Table, what: str) -> None:
    if table.is_over:
        raise SorryError(f"the game is over, so {what}")


def _check_edit(old: State, new: State) -> None:
    if new.rules != old.rules:
        raise InvalidStateError(f"the game's rules are {old.rules}, not {new.rules}")
    for color in new.players:
        if color not in old.players:
            raise InvalidStateError(f"{color} is not in the game, and cannot join it")


def against_acting(table: Table, dealer: Dealer, player: Color) -> Reason | None:
    """Returns why `player` cannot make any move now, or None. It reveals no card."""
    if table.is_over:
        return game_over(table.places[0])
    if player is not table.state.turn:
        return out_of_turn(table.state, player)
    if dealer.is_manual and (waiting := table.deal.waiting(table.state)):
        return Reason("drawn-card", f"{waiting.title()} is still waiting for a card.")
    return None


@attrs.define  # never mutated, but not frozen, because that would slow down the commonest entry
class Play:
    move: Move
    result: State | None = None  # the position after it, if house rules changed that

    def objection(self, table: Table, dealer: Dealer) -> Reason | None:
        """Returns a reason that the position alone cannot show, such as a card not held."""
        state, move = table.state, self.move
        reason = against_acting(table, dealer, move.player) or against_cards(
            state, table.deal.hands[state.turn], move
        )
        return reason and about_move(reason, move)

    def applied(self, table: Table, dealer: Dealer) -> Table:
        if reason := self.objection(table, dealer):
            raise refusal(table.state, self.move, reason)
        state = apply(table.state, self.move)
        deal = table.deal.after(self.move, state, None if self.result else dealer.choose)
        table = Table(state, deal, table.finished, table.resigned)
        if self.result:
            _check_edit(state, self.result)
            return _with_state(table, self.result, dealer)
        return table

    def events(self, before: Table, after: Table) -> tuple[Event, ...]:
        happened, result = events(before.state, self.move), self.result
        if not result:
            return happened
        # How the turn ends is now up to the result.
        goes_on = result.turn is self.move.player and not result.is_over
        kept = (e for e in happened if not isinstance(e, Won if goes_on else Won | DrawsAgain))
        return (*kept, Edited(), *([Won(result.winners)] if result.is_over else []))


@attrs.frozen
class Edit:
    state: State

    def applied(self, table: Table, dealer: Dealer) -> Table:
        if table.conceded:
            raise SorryError("the game has ended by resignation, so undo that before an edit")
        _check_edit(table.state, self.state)
        return _with_state(table, self.state, dealer)

    def events(self, before: Table, after: Table) -> tuple[Event, ...]:
        winners = self.state.winners
        return (
            (Edited(), Won(winners)) if winners and winners != before.state.winners else (Edited(),)
        )


@attrs.frozen
class Skip:
    player: Color

    def applied(self, table: Table, dealer: Dealer) -> Table:
        _refuse_after_the_end(table, "there is no turn to skip")
        state = table.state
        if self.player is not state.turn:
            raise SorryError(f"it is {state.turn}'s turn, so {self.player} cannot be skipped")
        if not state.rules.hand:
            table = attrs.evolve(table, deal=table.deal.given_up([state.turn]))
        return _with_state(table, state.replace(turn=state.next_player), dealer)

    def events(self, before: Table, after: Table) -> tuple[Event, ...]:
        return (Skipped(self.player),)


@attrs.frozen
class Resign:
    player: Color

    def applied(self, table: Table, dealer: Dealer) -> Table:
        _refuse_after_the_end(table, "nobody can resign")
        state = table.state
        if self.player not in state.players:
            raise SorryError(f"{self.player} is not in the game, and cannot resign")
        table = attrs.evolve(table, resigned=(*table.resigned, team(state.rules, self.player)))
        if len(table.playing) == 1:
            return attrs.evolve(table, deal=table.deal.given_up(state.players), conceded=True)
        table = attrs.evolve(table, deal=table.deal.given_up([self.player]))
        return _with_state(table, state.replace(pawns={self.player: None}), dealer)

    def events(self, before: Table, after: Table) -> tuple[Event, ...]:
        return (Resigned(self.player), *(map(Won, after.playing) if after.conceded else ()))


@attrs.frozen
class PlayOn:
    def applied(self, table: Table, dealer: Dealer) -> Table:
        if not table.is_over:
            raise SorryError("the game is not over, so there are no winners to unseat")
        if len(table.playing) < 2:
            raise SorryError("fewer than two sides are left, so nobody can play on")
        winners = table.state.winners
        table = attrs.evolve(table, finished=(*table.finished, winners))
        return _with_state(table, table.state.replace(pawns=dict.fromkeys(winners)), dealer)

    def events(self, before: Table, after: Table) -> tuple[Event, ...]:
        return (Edited(),)


@attrs.frozen
class DealCard:
    card: Card

    def applied(self, table: Table, dealer: Dealer) -> Table:
        if not dealer.is_manual:
            raise SorryError('the game deals its own cards: make it with dealing="manual"')
        if table.conceded or not (player := table.deal.waiting(table.state)):
            raise SorryError("nobody is waiting for a card")
        return attrs.evolve(table, deal=table.deal.given(player, self.card))

    def events(self, before: Table, after: Table) -> tuple[Event, ...]:
        return ()


@attrs.frozen
class MovePawn:
    color: Color
    source: Square
    by: int

    def applied(self, table: Table, dealer: Dealer) -> Table:
        if table.is_over:
            raise IllegalMoveError(game_over(table.places[0]).message, "game-over")
        moved = move_pawn(table.state, self.color, self.source, self.by)
        return _with_state(table, moved.state, dealer)

    def events(self, before: Table, after: Table) -> tuple[Event, ...]:
        return move_pawn(before.state, self.color, self.source, self.by).events


Entry: TypeAlias = Play | Edit | Skip | Resign | PlayOn | DealCard | MovePawn
