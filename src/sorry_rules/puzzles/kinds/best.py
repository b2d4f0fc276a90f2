"""The kind `best`: find the move with the best chance to win soon."""

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from sorry_rules.bots.ranking import rank_moves
from sorry_rules.core.cards import Card
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.explaining.distances import from_home
from sorry_rules.puzzles.explaining.odds import Odds, percent
from sorry_rules.puzzles.explaining.quiz import Choice, Explanation, Mark, QuizTurn
from sorry_rules.puzzles.explaining.scene import Scene, sentence
from sorry_rules.puzzles.grading import choice_difficulty, is_trap, themes_of
from sorry_rules.puzzles.kinds.answers import alike_moves, legal_answer, play_it, room_for, you_draw
from sorry_rules.puzzles.kinds.kind import Candidate, Limit, NoPuzzleError, PuzzleKind
from sorry_rules.puzzles.kinds.sampling import choices_in, may_win, repetition_limits
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import ChanceSearch

# The best move's chance must exceed the second best by at least this much.
LEAST_LEAD = Fraction(1, 20)
# A generated puzzle is rejected if the learned evaluator, which judges the whole game, rates
# another move higher than the answer by more than this.
MOST_REGRET = 0.02

# A rival is a wrong move that still has some chance. A puzzle without one is easy.
_HARDEST_WITHOUT_A_RIVAL = 2
# Hard puzzles need a rival, which is rare if the solver has only one more turn.
_HORIZON_FOR_RIVALS = 4
_TRIES_IN_A_GAME = 60


class Best(PuzzleKind):
    name = "best"
    heading = "Give yourself the best chance"
    options = ("horizon",)
    turns_on_any_card = True
    budget = 30_000
    patience = 40

    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        horizon = criteria.horizon or _round_of(game[0])
        if not criteria.horizon and min(criteria.difficulties) > _HARDEST_WITHOUT_A_RIVAL:
            horizon = _HORIZON_FOR_RIVALS
        endings = [state for state in dict.fromkeys(game) if may_win(state, 2)]
        starts = dict.fromkeys(choices_in(rng, endings, _TRIES_IN_A_GAME))
        # A long horizon is slow to search, so try one position per game, and mostly traps.
        most, share = (8, 1.0) if horizon <= 2 else (1, 0.1)
        promising = (start for start in starts if _promises(*start, rng.random() < share))
        return (Candidate(state, (card,), horizon) for state, card in islice(promising, most))

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        horizon = given.horizon or _round_of(given.state)
        return (Candidate(given.state, (card,), horizon) for card in given.first_cards)

    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        state, (card,), horizon = candidate.state, candidate.cards, candidate.horizon
        assert horizon
        ways = {move: apply(state, move) for move in legal_moves(state, card)}
        distinct = set(ways.values())
        if len(distinct) < 2:
            raise NoPuzzleError("the card leaves no choice")
        if any(after.is_over for after in distinct):
            raise NoPuzzleError("a move wins at once")
        search = ChanceSearch(state, budget)
        chances = {move: search.chance(after, horizon) for move, after in ways.items()}
        best = max(chances, key=chances.__getitem__)
        second = max(chances[move] for move in ways if ways[move] != ways[best])
        if not chances[best]:
            raise NoPuzzleError("no move has a chance to win within the horizon")
        if (lead := chances[best] - second) < LEAST_LEAD:
            raise NoPuzzleError(f"the best move's chance leads by less than {LEAST_LEAD}")
        trap, is_close = is_trap(state, best), lead < 2 * LEAST_LEAD
        difficulty = choice_difficulty(
            len(distinct), trap + is_close + (horizon > _round_of(state))
        )
        return Puzzle(
            kind="best",
            state=state,
            cards=(card,),
            solution=(best,),
            themes=themes_of([(state, best)], trap=trap),
            difficulty=difficulty if second else min(difficulty, _HARDEST_WITHOUT_A_RIVAL),
            horizon=horizon,
            chances=chances,
        )

    def flaw(self, puzzle: Puzzle) -> str:
        ranked = rank_moves(puzzle.state, puzzle.cards[0])
        answer = next(each for each in ranked if each.move == puzzle.solution[0])
        if ranked[0].chance - answer.chance <= MOST_REGRET:
            return ""
        chances = f"{ranked[0].chance:.0%} against {answer.chance:.0%}"
        return f"for the whole game, the evaluator prefers {ranked[0].move}, by {chances}"

    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        return repetition_limits(puzzle, most_obvious=0.3)

    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        cards = f"within the next {puzzle.horizon} cards"
        soon = "with the very next card" if puzzle.horizon == 1 else cards
        asked = f"Which move gives you the best chance to win {soon}?"
        return f"{you_draw(scene, puzzle.cards[0])} {asked} Count every player's cards."

    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        return room_for("Your move:", puzzle.state, puzzle.cards[0])

    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        best, odds = puzzle.solution[0], _odds(puzzle)
        after, chance = scene.after(best), _chance_of(puzzle, best)
        reasons = [sentence(scene.tell(best)), odds.words(after, chance)]
        rivals = {move: each for move, each in puzzle.chances.items() if each < chance}
        if any(rivals.values()):
            rival = max(rivals, key=rivals.__getitem__)
            reasons.append(f"The next best gives {percent(rivals[rival])}: {scene.tell(rival)}.")
        else:
            reasons.append("No other move can win in time.")
        hints = (
            "For each move, count how far you would be from Home, and which cards go that far.",
            f"After the best move, {from_home(after, all_pawns=True)}.",
            f"The best move is this: {scene.tell(best)}.",
        )
        return Explanation(hints=hints, why=" ".join(reasons))

    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        scene = Scene.of(puzzle.state)
        move = legal_answer(puzzle.state, puzzle.cards[0], answers[0])
        if not _is_best(puzzle, move):
            verdict = _verdict(puzzle, scene, move, _odds(puzzle))
            return Mark(correct=False, message=f"{sentence(scene.tell(move))} {verdict}")
        if len(answers) > 1:
            return Mark(correct=False, message="The answer has too many moves.")
        return Mark(correct=True, message="Right.")

    def quiz(self, puzzle: Puzzle, scene: Scene) -> QuizTurn:
        card, odds = puzzle.cards[0], _odds(puzzle)
        choices = [
            Choice(
                label=sentence(scene.tell(moves[0])),
                correct=_is_best(puzzle, moves[0]),
                message=_verdict(puzzle, scene, moves[0], odds),
                moves=moves,
                line=[(scene, moves[0])],
            )
            for moves in alike_moves(puzzle.state, card)
        ]
        return QuizTurn(scene=scene, prompt=play_it(scene, card), choices=choices, card=card)


def _round_of(state: State) -> int:
    """Returns the number of cards up to the side's next draw, inclusive, if nobody draws again."""
    return 2 if state.rules.teams else len(state.players)


def _promises(state: State, card: Card, even_if_obvious: bool) -> bool:
    """A quick filter: tests whether a move could win next turn if the opponents did not move."""
    search = ChanceSearch(state)
    chances = {
        move: search.chance(apply(state, move).replace(turn=state.turn), 1)
        for move in legal_moves(state, card)
    }
    best = max(chances, key=chances.__getitem__)
    # If many moves have a chance, the full search is slow and seldom finds a clear best one.
    is_promising = LEAST_LEAD <= chances[best] < 1 and sum(map(bool, chances.values())) <= 3
    return is_promising and (even_if_obvious or is_trap(state, best))


def _odds(puzzle: Puzzle) -> Odds:
    assert puzzle.horizon
    return Odds(puzzle.state, puzzle.horizon)


def _is_best(puzzle: Puzzle, move: Move) -> bool:
    return apply(puzzle.state, move) == apply(puzzle.state, puzzle.solution[0])


def _chance_of(puzzle: Puzzle, move: Move) -> Fraction:
    """Returns the chance after a legal move, even a split in an order that `chances` lacks."""
    after = apply(puzzle.state, move)
    return next(c for each, c in puzzle.chances.items() if apply(puzzle.state, each) == after)


def _verdict(puzzle: Puzzle, scene: Scene, move: Move, odds: Odds) -> str:
    chance = _chance_of(puzzle, move)
    told = odds.words(scene.after(move), chance)
    if _is_best(puzzle, move):
        return told
    return f"{told} The best move gives {percent(max(puzzle.chances.values()))}."
