"""Describes an entry of a game's history: a move, a skip, a resignation and so on."""

from collections.abc import Iterator, Sequence

from sorry_rules.core.colors import Color
from sorry_rules.core.describe import Wording, clauses_of, sentence_of
from sorry_rules.core.events import Event, Moved, Started, Won
from sorry_rules.game.entries import Edited, PlayOn, Resigned, Skipped
from sorry_rules.game.history import Moment


def describe_moment(say: Wording, moment: Moment, name_card: bool) -> str:
    """Returns the sentences for the entry that led to `moment`."""
    finished = moment.table.finished
    if isinstance(moment.entry, PlayOn):
        return say("play-on", player=say.name(finished[-1][0]))
    if finished:
        say.call_a_win_a_finish()
    happened, move = moment.tell()[0], moment.last_move
    if not move:
        return " ".join(_sentences(say, happened))
    edit = happened.index(Edited()) if Edited() in happened else len(happened)
    first = sentence_of(say, moment.table.state.rules, move, happened[:edit], name_card)
    return " ".join([first, *_sentences(say, happened[edit:])])


def _sentences(say: Wording, happened: Sequence[Event]) -> Iterator[str]:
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
