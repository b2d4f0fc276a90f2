"""The `View` class: the part of a game that one player is allowed to see."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.board import Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import ByColor, Color
from sorry_rules.core.events import Event
from sorry_rules.core.move import MOST_PARTS, SPLIT, Move, Step, make_split
from sorry_rules.core.next_steps import NextStep, next_steps_among
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.core.value import Value
from sorry_rules.game.history import Moment
from sorry_rules.game.house_rules import Choices
from sorry_rules.game.pawn_ids import numbered
from sorry_rules.game.view_json import NextStepJson, ViewJson, view_fields
from sorry_rules.notation.json_forms import (
    StepJson,
    move_to_json,
    state_to_json,
    step_from_json,
    step_to_json,
)

Allow: TypeAlias = Callable[[Move], object]


@attrs.frozen(kw_only=True, getstate_setstate=False)
class View(Value):
    """A game as one player or a spectator sees it. `Game.view` returns one.

    - `color` is the viewer, or `None` for a spectator.
    - `cards` is the viewer's own drawn card or hand.
    - `drawn` is the card that lies face up for the player to move, if any. A hand stays secret.
    - `legal_moves` holds the viewer's moves, and is empty unless it is their turn.
    - `hand_sizes` is the number of cards that each colour holds, not counting saved cards.
    - `pile_size` is the number of cards left to draw.
    - `discards` lists the cards discarded since the last shuffle, in order.
    - `events` holds the events that led to this `version`. They do not show another's hand.
    - `state`, `ply`, `last_move`, `version`, `is_over`, `places`, `needs_card` and `pawn_ids` are
      as in `Game`.
    """

    color: Color | None
    state: State
    ply: int
    cards: tuple[Card, ...]
    drawn: Card | None
    legal_moves: tuple[Move, ...]
    hand_sizes: ByColor[int] = attrs.field(hash=False)
    pile_size: int
    discards: tuple[Card, ...]
    last_move: Move | None
    events: tuple[Event, ...]
    version: int
    is_over: bool
    places: tuple[tuple[Color, ...], ...]
    needs_card: Color | None
    pawn_ids: ByColor[tuple[Square, ...]] = attrs.field(hash=False)
    _forbidden_orders: tuple[Move, ...] = attrs.field(
        default=(), alias="_forbidden_orders", repr=False
    )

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
            "drawn": self.drawn and str(self.drawn),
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
        if self._forbidden_orders:
            data["forbidden_orders"] = list(map(move_to_json, self._forbidden_orders))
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
        return View.from_json, (self.to_json(),)

    def _allowed(self) -> Allow:
        """Returns a function that tests whether a legal move is one of the viewer's.

        A split is one of them in any order that leads to the same position as the listed order.
        """
        state, listed = self.state, set(self.legal_moves)

        def ending(split: Move) -> object:
            return split.card, frozenset(split.steps), apply(state, split)

        endings = cache(lambda: {ending(move) for move in listed if move.kind is SPLIT})
        return lambda move: (
            move in listed
            or (
                move.kind is SPLIT
                and move not in self._forbidden_orders
                and ending(move) in endings()
            )
        )

    def _clicks(self, done: tuple[Step, ...], allow: Allow) -> tuple[NextStep, ...]:
        def with_ids(events: list[Event]) -> tuple[Event, ...]:
            return numbered(self.pawn_ids, events)[0]

        cards = dict.fromkeys(move.card for move in self.legal_moves)
        options = (next_steps_among(self.state, card, done, allow, with_ids) for card in cards)
        return tuple(option for some in options for option in some)

    def _steps_json(self, done: tuple[Step, ...], allow: Allow) -> list[NextStepJson]:
        options = []
        for option in self._clicks(done, allow):
            data: NextStepJson = {
                "step": step_to_json(option.step) if option.step else None,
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


def view_at(moment: Moment, viewer: Color | None) -> View:
    """Returns what `viewer` may see at `moment`."""
    table, pawn_ids = moment.table, moment.tell()[1]
    state, hands, deck = table.state, table.deal.hands, table.deal.deck
    moves, forbidden = moment.choices() if viewer is state.turn else Choices((), {})
    splits = (move for move in moves if len(move.steps) == 2) if forbidden else ()
    turned = (make_split(move.player, move.card, move.steps[::-1]) for move in splits)
    return View(
        color=viewer,
        state=state,
        ply=moment.ply,
        cards=hands.get(viewer, ()) if viewer else (),
        drawn=None if state.rules.hand else next(iter(moment.cards), None),
        legal_moves=moves,
        hand_sizes=ByColor({holder: len(cards) for holder, cards in hands.items()}),
        pile_size=len(deck.pile),
        discards=deck.discards,
        last_move=moment.last_move,
        events=moment.events_for(viewer),
        version=moment.version,
        is_over=table.is_over,
        places=table.places,
        needs_card=moment.needs_card,
        pawn_ids=pawn_ids,
        _forbidden_orders=tuple(move for move in turned if move in forbidden),
    )


def read_done(done: Iterable[Step | StepJson]) -> tuple[Step, ...]:
    """Reads the steps chosen so far, which a client may send back in their JSON form."""
    given = islice(read_list(done, "done", "Step"), MOST_PARTS + 1)
    return tuple(step if isinstance(step, Step) else step_from_json(step) for step in given)
