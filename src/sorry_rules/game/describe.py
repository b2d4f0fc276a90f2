"""Describes history entries that are not moves, such as skips and resignations."""

from collections.abc import Iterator, Sequence

from sorry_rules.core.colors import Color
from sorry_rules.core.describe import Wording, clauses_of
from sorry_rules.core.events import Event, Moved, Started, Won
from sorry_rules.game.entries import Resigned, Skipped


def sentences(say: Wording, happened: Sequence[Event]) -> Iterator[str]:
    def sentence(player: Color, clauses: str) -> str:
        return say("sentence", player=say.subject(player), clauses=clauses)

    for event in happened:
        match event:
            case Started(color) | Moved(color):  # a bonus move: one sentence covers all its events
                yield sentence(color, clauses_of(say, happened, color, [color]))
                return
            case Skipped(player):
                yield sentence(player, say("skip"))
            case Resigned(player):
                yield sentence(player, say("resign"))
            case Won(winners):
                yield sentence(winners[0], clauses_of(say, [event], winners[0], []))
