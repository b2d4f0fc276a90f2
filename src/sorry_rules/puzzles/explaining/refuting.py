"""Explains why a move fails when the coming cards are known.

The explanation is a refutation, which is the sequence of moves that follows, and a cause in words.
The refutation ends on the board that the words describe. An opponent's move is named as the cause
only if the solver would have succeeded without it. A second, passive search, in which the opponents
only pass, decides that.
"""

from collections.abc import Sequence

from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.events import events
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import PASS, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.puzzles.explaining.distances import cannot_bump, cannot_get_home, from_home
from sorry_rules.puzzles.explaining.quiz import Line
from sorry_rules.puzzles.explaining.scene import DEEDS, Scene, face, sentence
from sorry_rules.puzzles.forcing import Aim, ForcedSearch
from sorry_rules.puzzles.grading import gain


class Refuter:
    """Refutes the wrong moves of one puzzle."""

    def __init__(self, state: State, cards: Sequence[Card], aim: Aim) -> None:
        self.real = ForcedSearch(state, cards, aim)
        self.passive = ForcedSearch(state, cards, aim, opponents_pass=True)
        self._needs_their_moves = not self.passive.holds(state, 0)

    def refute(self, scene: Scene, move: Move, played: int) -> tuple[Line, str]:
        """Returns the line that refutes `move`, starting with that move, and the cause in words."""
        line, culprit, now = [(scene, move)], 0, scene.after(move)
        for index in range(played + 1, len(self.real.cards)):
            if now.state.is_over:
                break
            reply = self._next_move(now.state, index)
            had_a_way = self.passive.holds(now.state, index)
            if had_a_way and not self.passive.keeps(now.state, reply, index):
                culprit = culprit or len(line)
            line.append((now, reply))
            now = now.after(reply)
        own = [index for index, (_, each) in enumerate(line) if each.player in scene.side]
        if now.state.is_over and now.state.winners != scene.side:
            return line, self._defeat(line, own[-1])
        if own == [0]:
            return line[:1], f"That does not {DEEDS[self.real.aim]}, and you have no turn left."
        end = own[-1] if self._needs_their_moves else culprit + 1
        cards = [line[index][1].card for index in own if index >= end]
        return line[:end], " ".join([*_told(line[1:end]), self._shortfall(line[end][0], cards)])

    def _next_move(self, state: State, played: int) -> Move:
        """Returns the solver's best attempt, or the opponent's clearest way to prevent the aim."""
        moves = legal_moves(state, self.real.cards[played])

        def leaves_a_way(move: Move) -> bool:
            return self.passive.keeps(state, move, played)

        if state.turn in self.real.side:
            return max(moves, key=lambda move: (leaves_a_way(move), gain(state, move)))
        refuting = [move for move in moves if not self.real.keeps(state, move, played)]
        if self.passive.holds(state, played):
            return max(
                refuting,
                key=lambda m: (apply(state, m).is_over, not leaves_a_way(m), gain(state, m)),
            )
        # The solver fails even without a defence, so pick the least eventful reply, which will not
        # look like the cause.
        return min(refuting, key=lambda move: (leaves_a_way(move), len(events(state, move))))

    def _defeat(self, line: Line, last_turn: int) -> str:
        """Tells how the opponents win. `last_turn` is the index of the solver's last move."""
        if self.real.aim != "stop" or not last_turn:
            return " ".join(_told(line[1:]))
        scene, move = line[last_turn]
        no_help = f"Your {face(move.card)} cannot stop the win.{_saved_card(scene)}"
        return " ".join([*_told(line[1:last_turn]), no_help, *_told(line[last_turn + 1 :])])

    def _shortfall(self, scene: Scene, cards: Sequence[Card]) -> str:
        """Says that the solver's remaining `cards` fail on the board of `scene`, and why."""
        aim = self.real.aim
        told = f"Now you cannot {DEEDS[aim]} with your {join_words(map(face, cards))}"
        if aim == "bump":
            cause = cannot_bump(scene, cards[0]) if len(cards) == 1 else ""
            return sentence(f"{told}: {cause}" if cause else told) + _saved_card(scene)
        if aim == "home" and len(cards) == 1:
            return f"{told}: {cannot_get_home(scene, cards[0])}."
        return f"{told}: {from_home(scene, all_pawns=aim == 'win')}."


def _told(line: Line) -> list[str]:
    return [sentence(scene.tell_card(move)) for scene, move in line if move.kind is not PASS]


def _saved_card(scene: Scene) -> str:
    """Returns a sentence on why the solver's saved Sorry! card is no use, if there is one."""
    if not any(map(scene.state.saved, scene.side)):
        return ""
    cause = cannot_bump(scene, SORRY)
    return f" Your saved Sorry! card does not help{f', because {cause}' if cause else ''}."
