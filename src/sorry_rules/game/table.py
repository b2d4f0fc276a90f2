"""A game at one moment: the position, the cards, and who has finished or left."""

from typing import TypeAlias

import attrs

from sorry_rules.core.colors import Color
from sorry_rules.core.rules import team
from sorry_rules.core.state import State
from sorry_rules.game.dealing import Deal

Side: TypeAlias = tuple[Color, ...]


@attrs.define(repr=False, eq=False)  # never mutated, but not frozen, which is slower
class Table:
    """The state of a game at one moment, without its history.

    `finished` holds the sides that won and were removed so that the others could play on. Both it
    and `resigned` are in the order in which the sides left. `conceded` is true when resignations
    have left only one side, which the position itself does not show.
    """

    state: State
    deal: Deal
    finished: tuple[Side, ...] = ()
    resigned: tuple[Side, ...] = ()
    conceded: bool = False

    @property
    def is_over(self) -> bool:
        return self.conceded or self.state.is_over

    @property
    def playing(self) -> list[Side]:
        """The sides that have neither brought their pawns Home nor resigned."""
        sides = dict.fromkeys(team(self.state.rules, color) for color in self.state.players)
        return [side for side in sides if side != self.state.winners and side not in self.resigned]

    @property
    def places(self) -> tuple[Side, ...]:
        done = (*self.finished, self.state.winners) if self.state.is_over else self.finished
        if self.is_over and len(self.playing) < 2:  # nobody can play on
            return (*done, *self.playing, *reversed(self.resigned))
        return done
