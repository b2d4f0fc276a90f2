"""What a picture shows of a `State`, a `Game` or a `View`."""

from typing import TypeAlias

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.errors import wrong_type
from sorry_rules.core.events import Event
from sorry_rules.core.messages import join_words
from sorry_rules.core.state import State
from sorry_rules.game.entries import Resigned
from sorry_rules.game.game import Game
from sorry_rules.game.view import View
from sorry_rules.render.caption import saved_line, status

Drawable: TypeAlias = State | Game | View


@attrs.frozen
class Scene:
    """A position, with the face-up card and the events that led to it. It never holds a hand.

    `result` says who won or who is to move, and `notes` are the sentences that follow it.
    """

    state: State
    result: str
    notes: tuple[str, ...]
    drawn: Card | None = None
    events: tuple[Event, ...] = ()


def scene_of(subject: Drawable) -> Scene:
    if isinstance(subject, State):
        return Scene(subject, status(subject), _notes(subject))
    if not isinstance(subject, Game | View):
        expected = "a State (parse_state reads one from text), a Game or a View"
        raise wrong_type("state", expected, subject)
    view = subject.view(None) if isinstance(subject, Game) else subject
    result, *more = _result(view)
    notes = _notes(view.state, *more, _latest(view))
    return Scene(view.state, result, notes, view.drawn, view.events)


def _notes(state: State, *sentences: str) -> tuple[str, ...]:
    return tuple(filter(None, [*sentences, saved_line(state)]))


def _result(view: View) -> list[str]:
    """Returns how a game stands. Its position knows nothing of places or resignations."""
    if not view.winners:
        return [status(view.state)]
    won = f"{join_words(view.winners).capitalize()} won"
    if view.winners[0] in view.state.players:
        return [won if view.state.is_over else f"{won}: the others resigned"]
    places = f"The places: {join_words(color for side in view.places for color in side)}"
    return [won, places] if view.is_over else [won, places, status(view.state)]


def _latest(view: View) -> str:
    """Names the last move, or a resignation that the game went on after, or else returns ""."""
    if move := view.last_move:
        return f"Last move: {move.player} {move}"
    resigned = [event.player for event in view.events if isinstance(event, Resigned)]
    return f"{join_words(resigned).capitalize()} resigned" if resigned and not view.is_over else ""
