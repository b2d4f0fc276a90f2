"""A game at one moment: the position, the cards, and who has finished or left."""

from typing import TypeAlias

import attrs

from sorry_rules.core.colors import Color
from sorry_rules.core.rules import team
from sorry_rules.core.state import State
from sorry_rules.game.dealing import Deal

Side: TypeAlias = tuple[Color, ...]


@attrs.define(repr=False, eq=False)  # never changed; a frozen class is slower to build
class Table:
    """`finished` have won and been unseated. Both they and `resigned` are in the order they left.

    When resignations leave one side, the game has `ended`, although the position does not show it.
    """

    state: State
    deal: Deal
    finished: tuple[Side, ...] = ()
    resigned: tuple[Side, ...] = ()
    ended: bool = False

    @property
    def is_over(self) -> bool:
        return self.ended or self.state.is_over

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
