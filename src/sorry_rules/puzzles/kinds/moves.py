"""The kind `moves`: list every legal move."""

from sorry_rules.core.cards import Card
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.state import State
from sorry_rules.puzzles.grading import listing_difficulty, themes_of
from sorry_rules.puzzles.puzzle import Puzzle


def moves_puzzle(state: State, card: Card) -> Puzzle | None:
    moves = legal_moves(state, card)
    if not moves:
        return None
    return Puzzle(
        kind="moves",
        state=state,
        cards=(card,),
        solution=moves,
        themes=themes_of((state, move) for move in moves),
        difficulty=listing_difficulty(len(moves)),
    )
