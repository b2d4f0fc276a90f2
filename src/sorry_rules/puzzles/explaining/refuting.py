"""Explains why a move fails when the coming cards are known.

The explanation is a refutation, which is the sequence of moves that follows, and a cause in words.
An opponent's move is named as the cause only if the solver would have succeeded without it. A
second, passive search, in which the opponents only pass, decides that.
"""

from collections.abc import Sequence

from sorry_rules.core.cards import Card
from sorry_rules.core.events import Bumped, events
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.puzzles.explaining.distances import nearest_target, needs, next_cards, no_rest
from sorry_rules.puzzles.explaining.quiz import Line
from sorry_rules.puzzles.explaining.scene import Scene, face, sentence
from sorry_rules.puzzles.forcing import Aim, ForcedSearch
from sorry_rules.puzzles.grading import gain

_NOT_REACHED = {
    "win": "That does not bring all your pawns Home",
    "home": "That brings no pawn Home",
    "bump": "That bumps no opposing pawn",
}


class Refuter:
    """Refutes the wrong moves of one puzzle."""

    def __init__(self, state: State, cards: Sequence[Card], aim: Aim) -> None:
        self.real = ForcedSearch(state, cards, aim)
        self.passive = ForcedSearch(state, cards, aim, opponents_pass=True)
        self._needs_their_moves = not self.passive.holds(state, 0)

    def refute(self, scene: Scene, move: Move, played: int) -> tuple[Line, str]:
        """Returns the line that refutes `move`, starting with that move, and the cause in words."""
        line, culprit = [(scene, move)], 0
        now = after_move = scene.after(move)
        for index in range(played + 1, len(self.real.cards)):
            if now.state.is_over:
                break
            reply = self._next_move(now.state, index)
            had_a_way = self.passive.holds(now.state, index)
            if had_a_way and not self.passive.keeps(now.state, reply, index):
                culprit = culprit or len(line)
            line.append((now, reply))
            now = now.after(reply)
        if now.state.is_over and now.state.winners != scene.side:
            return line, self._defeat(line)
        own = [step for step in line[1:] if step[1].player in scene.side]
        if not own:
            return line[:1], f"{_NOT_REACHED[self.real.aim]}, and you have no turn left."
        if self.real.aim == "bump":
            return line, self._no_bump(line, own, bool(culprit) or self._needs_their_moves)
        if culprit:
            return line[: culprit + 1], self._spoiled(line, culprit)
        return line, self._shortfall(after_move, [each.card for _, each in own])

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

    def _defeat(self, line: Line) -> str:
        """Describes the opponents' winning moves, and why the solver's last turn was no help."""
        winners = apply(line[-1][0].state, line[-1][1]).winners
        own = [index for index, (at, move) in enumerate(line) if move.player in at.side]
        told = []
        for index, (scene, move) in enumerate(line):
            if move.player in winners and move.steps:
                told.append(sentence(scene.tell_card(move)))
            elif index == own[-1] > 0:
                gap = nearest_target(scene, move.card)
                told.append(f"Your {face(move.card)} cannot stop the win: {gap}.")
        return " ".join(told)

    def _spoiled(self, line: Line, culprit: int) -> str:
        """Describes the opponent's move at `line[culprit]`, which spoils the solver's way Home."""
        scene, move = line[culprit]
        told = sentence(scene.tell_card(move))
        if any(isinstance(e, Bumped) and e.color in scene.side for e in events(scene.state, move)):
            return f"{told} After that, your cards are not enough."
        cards = [each.card for _, each in line[culprit:] if each.player in scene.side]
        return f"{told} {self._shortfall(scene.after(move), cards)}" if cards else told

    def _shortfall(self, scene: Scene, cards: Sequence[Card]) -> str:
        is_win = self.real.aim == "win"
        told = f"From there {needs(scene, all_pawns=is_win)}, and {next_cards(cards)}"
        if len(cards) > 1:
            return f"{told}, which cannot make that."
        return f"{told}{'' if is_win else no_rest(scene, cards[0])}."

    def _no_bump(self, line: Line, own: Line, do_replies_matter: bool) -> str:
        cards = [move.card for _, move in own]
        if not do_replies_matter and len(own) > 1:
            return f"From there {next_cards(cards)}, and they reach no opposing pawn."
        if not do_replies_matter:
            gap = nearest_target(line[1][0], cards[0])
            return f"From there {next_cards(cards)}, but {gap}."
        scene, last = own[-1]
        before_it = line[1 : line.index(own[-1])]
        told = [sentence(at.tell_card(move)) for at, move in before_it]
        gap = nearest_target(scene, last.card)
        return " ".join([*told, f"Then {next_cards([last.card])}, but {gap}."])
