"""The kind `moves`: list every legal move."""

import random
from collections.abc import Iterator, Sequence

from sorry_rules.core.messages import counted, join_words
from sorry_rules.core.move import SPLIT
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, outcomes
from sorry_rules.core.state import State
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.explaining.quiz import Choice, Explanation, Mark, QuizTurn
from sorry_rules.puzzles.explaining.refusals import about_partner, obstacles
from sorry_rules.puzzles.explaining.scene import Scene, face, sentence
from sorry_rules.puzzles.grading import level, themes_of
from sorry_rules.puzzles.kinds.answers import alike_moves, legal_answer, you_draw
from sorry_rules.puzzles.kinds.kind import Candidate, KeyLine, Limit, PuzzleKind
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.surprises import lures, surprises

_TRIES = 40  # positions to sample from each game
_LONGEST_LIST = 12


class Moves(PuzzleKind):
    name = "moves"
    heading = "Find every move"
    lists_answers = True

    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        for state in rng.choices(game, k=_TRIES):
            card = rng.choice(state.rules.cards)
            if len(legal_moves(state, card)) <= 2 * _LONGEST_LIST:
                yield Candidate(state, (card,))

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        return (Candidate(given.state, (card,)) for card in given.first_cards)

    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        state, (card,) = candidate.state, candidate.cards
        moves = legal_moves(state, card)
        points = sum(surprise.points for surprise in surprises(state, *moves))
        points += len(lures(state, card)) + any(move.kind is SPLIT for move in moves)
        return Puzzle(
            kind="moves",
            state=state,
            cards=(card,),
            solution=moves,
            themes=themes_of((state, move) for move in moves),
            difficulty=level(points),
        )

    def flaw(self, puzzle: Puzzle) -> str:
        count = len(outcomes(puzzle.state, puzzle.cards[0]))
        if count > _LONGEST_LIST:
            return f"a list of {count:,} moves is tedious"
        return "its one move holds no surprise" if count == puzzle.difficulty == 1 else ""

    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        yield Limit(puzzle.cards[0], 1 / 5)
        yield Limit(tuple(surprises(puzzle.state, *puzzle.solution)[:1]), 1 / 5)

    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        asked = f"{you_draw(scene, puzzle.cards[0])} Find every legal move."
        if len(self.key(puzzle, scene)) < len(puzzle.solution):
            return f"{asked} Moves that end in the same position count as one."
        return asked

    def key(self, puzzle: Puzzle, scene: Scene) -> list[KeyLine]:
        return [(scene, moves) for moves in alike_moves(puzzle.state, puzzle.cards[0])]

    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        return ["Your moves:", "", "", "", ""]  # a line for each move would give their number away

    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        state, (card,) = puzzle.state, puzzle.cards
        groups = alike_moves(state, card)
        count = f"There {'is' if len(groups) == 1 else 'are'} {counted(len(groups), 'legal move')}."
        allowed = sorted({about_partner(state, move) for move in puzzle.solution} - {""})
        allowed += (surprise.rule for surprise in surprises(state, *puzzle.solution))
        forbidden = obstacles(scene, card)
        first_hint = f"Try the {face(card)} with each of your pawns in turn."
        # If the answer is to pass, a hint with that rule would give it away.
        if puzzle.solution[0].steps:
            first_hint = next(iter([*allowed, *forbidden]), first_hint)
        hardest, *_ = max(groups, key=lambda g: sum(s.points for s in surprises(state, g[0])))
        example = f"{'The' if len(groups) == 1 else 'One'} move is this: {scene.tell(hardest)}."
        pawns = dict.fromkeys(
            scene.name(s.color, s.source) for m in puzzle.solution for s in m.steps
        )
        second_hint = f"{count[:-1]}, with {join_words(pawns)}." if pawns else count
        reasons = [*forbidden, *allowed[:2]]
        if not reasons and len(groups) > 1 and len(pawns) > 1:
            reasons = ["You choose which pawn uses the card."]
        return Explanation(
            hints=(first_hint, second_hint, example), why=" ".join([count, *reasons])
        )

    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        state, (card,) = puzzle.state, puzzle.cards
        reached = {apply(state, legal_answer(state, card, answer)) for answer in answers}
        missed = [
            move for move, *_ in alike_moves(state, card) if apply(state, move) not in reached
        ]
        if not missed:
            return Mark(correct=True, message="Right: those are all the moves.")
        move = max(missed, key=lambda each: len(surprises(state, each)))
        found = f"You have {len(reached)} of the {len(reached) + len(missed)} moves"
        told = (
            f"{found}, and there is more: {move}, for one. {sentence(Scene.of(state).tell(move))}"
        )
        rules = [surprise.rule for surprise in surprises(state, move)]
        return Mark(correct=False, message=" ".join([told, *rules[:1]] if move.steps else [told]))

    def quiz(self, puzzle: Puzzle, scene: Scene) -> QuizTurn:
        choices = []
        for moves in alike_moves(puzzle.state, puzzle.cards[0]):
            told = sentence(scene.tell(moves[0]))
            line = [(scene, moves[0])]
            choices.append(Choice(label=told, correct=True, message=told, moves=moves, line=line))
        prompt = "Find every legal move."
        return QuizTurn(
            scene=scene, prompt=prompt, choices=choices, find_all=True, card=puzzle.cards[0]
        )
