"""What one player may know of a game."""

from typing import Any

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.colors import ByColor, Color
from sorry_rules.core.move import Move
from sorry_rules.core.narration.events import Event
from sorry_rules.core.state import State
from sorry_rules.core.value import Value
from sorry_rules.notation.json_forms import move_to_json, state_to_json


@attrs.frozen(kw_only=True)
class View(Value):
    """A game as `color` sees it, or as a spectator does if that is None.

    `cards` is the viewer's own drawn card or hand, and `legal_moves` is empty unless it is their
    turn. `events` are those of `last_move`, with the cards that others drew left out.
    """

    color: Color | None
    state: State
    ply: int
    cards: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    hand_sizes: ByColor[int] = attrs.field(hash=False)
    pile_size: int
    discards: tuple[Card, ...]
    last_move: Move | None
    events: tuple[Event, ...]

    def to_json(self) -> dict[str, Any]:
        """The view as plain data, to send to that player."""
        return {
            "color": self.color and str(self.color),
            "state": state_to_json(self.state),
            "winners": list(map(str, self.state.winners)),
            "ply": self.ply,
            "cards": list(map(str, self.cards)),
            "legal_moves": list(map(move_to_json, self.legal_moves)),
            "hand_sizes": {str(color): size for color, size in self.hand_sizes.items()},
            "pile_size": self.pile_size,
            "discards": list(map(str, self.discards)),
            "last_move": self.last_move and move_to_json(self.last_move),
            "events": [event.to_json() for event in self.events],
        }
