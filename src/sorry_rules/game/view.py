"""The `View` class: the part of a game that one player is allowed to see."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.board import Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import ByColor, Color
from sorry_rules.core.events import Event
from sorry_rules.core.move import MOST_PARTS, PASS, SPLIT, Move, Step, make_split
from sorry_rules.core.next_steps import NextStep, next_steps_among
from sorry_rules.core.play import apply, is_legal
from sorry_rules.core.state import State
from sorry_rules.core.value import Value
from sorry_rules.game.dealing import Drew
from sorry_rules.game.hand import may_discard
from sorry_rules.game.history import Moment
from sorry_rules.game.pawn_ids import PawnIds, numbered
from sorry_rules.game.view_json import ViewJson, view_fields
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
    version: int
    is_over: bool
    places: tuple[tuple[Color, ...], ...]
    needs_card: Color | None
    pawn_ids: ByColor[tuple[Square, ...]] = attrs.field(hash=False)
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
        is_listed, allow = _like_one_of(self.state, self.legal_moves), self._allow
        return is_listed if allow is None else (lambda move: is_listed(move) and allow(move))

    def _clicks(self, done: tuple[Step, ...], allow: Allow) -> tuple[NextStep, ...]:
        cards = (move.card for move in self.legal_moves)
        return _clicks(self.state, cards, self.pawn_ids, done, allow)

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


def view_at(moment: Moment, viewer: Color | None, allow: Allow | None = None) -> View:
    """Returns what `viewer` may see at `moment`."""
    table, (events, pawn_ids) = moment.table, moment.tell()
    hands, deck = table.deal.hands, table.deal.deck
    moves = moment.legal_moves() if viewer is table.state.turn else ()
    return View(
        color=viewer,
        state=table.state,
        ply=moment.ply,
        cards=hands.get(viewer, ()) if viewer else (),
        legal_moves=moves if allow is None else _allowed_moves(table.state, moves, allow),
        hand_sizes=ByColor({holder: len(cards) for holder, cards in hands.items()}),
        pile_size=len(deck.pile),
        discards=deck.discards,
        last_move=moment.last_move,
        events=tuple(
            Drew(e.player, None) if isinstance(e, Drew) and e.player is not viewer else e
            for e in events
        ),
        version=moment.version,
        is_over=table.is_over,
        places=table.places,
        needs_card=moment.needs_card,
        pawn_ids=pawn_ids,
        _allow=allow,
    )


def next_steps_at(moment: Moment, done: tuple[Step, ...]) -> tuple[NextStep, ...]:
    """Returns the choices of the player to move after the steps `done`."""
    state, cards = moment.table.state, () if moment.needs_card else moment.cards
    may_pass = may_discard(state, cards)
    return _clicks(state, cards, moment.tell()[1], done, lambda m: may_pass or m.kind is not PASS)


def _clicks(
    state: State, cards: Iterable[Card], ids: PawnIds, done: tuple[Step, ...], allow: Allow
) -> tuple[NextStep, ...]:
    """Returns the allowed choices after `done` for all of `cards`, with pawn ids in the events."""

    def with_ids(events: list[Event]) -> tuple[Event, ...]:
        return numbered(ids, events)[0]

    options = (
        next_steps_among(state, card, done, allow, with_ids) for card in dict.fromkeys(cards)
    )
    return tuple(option for some in options for option in some)


def _allowed_moves(state: State, moves: Sequence[Move], allow: Allow) -> tuple[Move, ...]:
    """Returns the `moves` that `allow` accepts.

    If it rejects a split but accepts the equivalent reversed order, that order is returned instead.
    """
    kept, listed = [], set(moves)
    for move in moves:
        if allow(move):
            kept.append(move)
        elif move.kind is SPLIT:
            turned = make_split(move.player, move.card, move.steps[::-1])
            is_alike = is_legal(state, turned) and apply(state, turned) == apply(state, move)
            if turned not in listed and is_alike and allow(turned):
                kept.append(turned)
    return tuple(kept)


def _like_one_of(state: State, moves: Sequence[Move]) -> Allow:
    """Returns a function that tests whether a legal move is equivalent to one of `moves`.

    A split is equivalent to another order of the same parts that leads to the same position.
    """
    listed = set(moves)

    @cache
    def splits() -> set[tuple[frozenset[Step], State]]:
        return {(frozenset(m.steps), apply(state, m)) for m in moves if m.kind is SPLIT}

    def is_like(move: Move) -> bool:
        return move in listed or (
            move.kind is SPLIT and (frozenset(move.steps), apply(state, move)) in splits()
        )

    return is_like


def read_done(done: Iterable[Step | StepJson]) -> tuple[Step, ...]:
    """Reads the steps chosen so far, which a client may send back in their JSON form."""
    given = islice(read_list(done, "done", "Step"), MOST_PARTS + 1)
    return tuple(step if isinstance(step, Step) else step_from_json(step) for step in given)
