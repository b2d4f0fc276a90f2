"""The `View` class: the part of a game that one player is allowed to see."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from sorry_rules.core.board import Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import ByColor, Color
from sorry_rules.core.events import Event
from sorry_rules.core.move import Move, Step
from sorry_rules.core.next_steps import NextStep
from sorry_rules.core.state import State
from sorry_rules.core.value import Value
from sorry_rules.game.views.next_steps import Allow, clicks, like_one_of, read_done
from sorry_rules.game.views.pawn_ids import first_ids
from sorry_rules.game.views.view_json import ViewJson, view_fields
from sorry_rules.notation.json_forms import StepJson, move_to_json, state_to_json, step_to_json


def _from_state(value: Callable[[State], object]) -> Any:
    """Declares a field whose default is computed from the view's position."""
    return attrs.field(
        default=attrs.Factory(lambda view: value(view.state), takes_self=True), hash=False
    )


@attrs.frozen(kw_only=True, getstate_setstate=False)
class View(Value):
    """A game as one player or a spectator sees it. `Game.view` returns one.

    - `color` is the viewer, or `None` for a spectator.
    - `cards` is the viewer's own drawn card or hand.
    - `legal_moves` holds the viewer's moves, and is empty unless it is their turn.
    - `hand_sizes` is the number of cards that each colour holds, not counting saved cards.
    - `pile_size` is the number of cards left to draw.
    - `discards` lists the cards discarded since the last shuffle, in order.
    - `events` holds the events that led to this `version`. Cards drawn by others are hidden.
    - `state`, `ply`, `last_move`, `version`, `is_over`, `places`, `needs_card` and `pawn_ids` are
      as in `Game`.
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
    version: int = 0
    is_over: bool = _from_state(lambda state: state.is_over)
    places: tuple[tuple[Color, ...], ...] = _from_state(lambda s: (s.winners,) if s.is_over else ())
    needs_card: Color | None = None
    pawn_ids: ByColor[tuple[Square, ...]] = _from_state(first_ids)
    _allow: Allow | None = attrs.field(default=None, alias="_allow", eq=False, repr=False)

    @property
    def winners(self) -> tuple[Color, ...]:
        """The colours of the side in first place, or an empty tuple if there is none yet."""
        return next(iter(self.places), ())

    def next_steps(self, done: Iterable[Step | StepJson] = ()) -> tuple[NextStep, ...]:
        """Returns the viewer's choices after the steps `done`. See the function `next_steps`.

        `done` may contain steps in their JSON form, as a client sends them back.
        """
        return self._clicks(read_done(done), self._allowed())

    def to_json(self, *, steps: bool = False, done: Iterable[Step | StepJson] = ()) -> ViewJson:
        """Returns the view as JSON data, to send to the viewer.

        If `steps` is true, or `done` has any steps, the result includes a tree of the choices that
        follow `done`. Each choice has either the `move` that it completes or a list `then` of
        further choices. Under `any-split` the tree would be too large, so every `then` is empty,
        and the client asks again with a longer `done`.
        """
        data: ViewJson = {
            "color": self.color and str(self.color),
            "state": state_to_json(self.state),
            "winners": list(map(str, self.winners)),
            "ply": self.ply,
            "cards": list(map(str, self.cards)),
            "legal_moves": list(map(move_to_json, self.legal_moves)),
            "hand_sizes": {str(color): size for color, size in self.hand_sizes.items()},
            "pile_size": self.pile_size,
            "discards": list(map(str, self.discards)),
            "last_move": move_to_json(self.last_move) if self.last_move else None,
            "events": [event.to_json() for event in self.events],
            "version": self.version,
            "is_over": self.is_over,
            "places": [list(map(str, side)) for side in self.places],
            "needs_card": self.needs_card and str(self.needs_card),
            "pawn_ids": {str(c): list(map(str, squares)) for c, squares in self.pawn_ids.items()},
        }
        chosen = read_done(done)
        if steps or chosen:
            data["steps"] = self._steps_json(chosen, self._allowed())
        return data

    @staticmethod
    def from_json(data: Mapping[str, object]) -> "View":
        """Returns the view for data from `to_json`, for example in a bot that plays remotely.

        Events of unknown kinds are dropped. Raises `NotationError` if the data is malformed.
        """
        return View(**view_fields(data))

    def __reduce__(self) -> tuple[Callable[..., "View"], tuple[Any, ...]]:
        return View.from_json, (self.to_json(),)  # the host's `allow` may not be picklable

    def _allowed(self) -> Allow:
        is_listed, allow = like_one_of(self.state, self.legal_moves), self._allow
        return is_listed if allow is None else (lambda move: is_listed(move) and allow(move))

    def _clicks(self, done: tuple[Step, ...], allow: Allow) -> tuple[NextStep, ...]:
        cards = (move.card for move in self.legal_moves)
        return clicks(self.state, cards, self.pawn_ids, done, allow)

    def _steps_json(self, done: tuple[Step, ...], allow: Allow) -> list[dict[str, Any]]:
        options = []
        for option in self._clicks(done, allow):
            data: dict[str, Any] = {
                "step": option.step and step_to_json(option.step),
                "card": str(option.card),
                "kind": str(option.kind),
                "saved": option.saved,
                "events": [event.to_json() for event in option.events],
            }
            if option.move or not option.step:
                data["move"] = str(option.move)
            else:
                is_too_large = self.state.rules.any_split
                data["then"] = [] if is_too_large else self._steps_json((*done, option.step), allow)
            options.append(data)
        return options
