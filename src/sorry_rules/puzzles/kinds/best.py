"""The kind `best`: find the move with the best chance to win soon."""

from fractions import Fraction

from sorry_rules.core.cards import Card
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply
from sorry_rules.core.state import State
from sorry_rules.puzzles.grading import choice_difficulty, is_trap, themes_of
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import ChanceSearch, SearchTooLargeError

LEAST_LEAD = Fraction(1, 20)

# A candidate that needs more positions than this is passed over, which keeps each job short.
_BEST_BUDGET = 30_000


def best_puzzle(state: State, card: Card, horizon: int) -> Puzzle | None:
    ways = {move: apply(state, move) for move in legal_moves(state, card)}
    distinct = set(ways.values())
    if len(distinct) < 2 or any(after.is_over for after in distinct):
        return None
    search = ChanceSearch(state, _BEST_BUDGET)
    try:
        chances = {move: search.chance(after, horizon) for move, after in ways.items()}
    except SearchTooLargeError:
        return None
    best = max(chances, key=chances.__getitem__)
    lead = chances[best] - max(chances[move] for move in ways if ways[move] != ways[best])
    if lead < LEAST_LEAD:
        return None
    trap, is_close = is_trap(state, best), lead < 2 * LEAST_LEAD
    return Puzzle(
        kind="best",
        state=state,
        cards=(card,),
        solution=(best,),
        themes=themes_of([(state, best)], trap),
        difficulty=choice_difficulty(len(distinct), trap + is_close + (horizon > round_of(state))),
        horizon=horizon,
        chances=chances,
    )


def round_of(state: State) -> int:
    """The number of cards until the mover's side has drawn again, if nobody draws a 2."""
    return 2 if state.rules.teams else len(state.players)
