"""Ranks a position's moves, and reviews a game's, by the evaluator's chances to win."""

from collections.abc import Iterable
from itertools import pairwise

import attrs

from sorry_rules.bots.network import win_chances
from sorry_rules.core.cards import CardLike
from sorry_rules.core.errors import wrong_type
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.game.game import Game


@attrs.frozen(kw_only=True)
class RankedMove:
    """A legal `move`, and the estimated `chance`, from 0 to 1, that its side wins after it."""

    move: Move
    chance: float


def ranked(state: State, moves: Iterable[Move]) -> tuple[RankedMove, ...]:
    """Returns the given legal moves with their chances, best first."""
    afters = {move: apply(state, move) for move in moves}
    chances = {after: win_chances(after)[state.turn] for after in set(afters.values())}
    order = sorted(afters, key=lambda move: (not afters[move].is_over, -chances[afters[move]]))
    return tuple(RankedMove(move=move, chance=chances[afters[move]]) for move in order)


def rank_moves(state: State, card: CardLike) -> tuple[RankedMove, ...]:
    """Returns every legal move with `card` as a `RankedMove`, best first.

    The chances are those of `win_chances`. A move that wins at once always comes first.

    >>> from sorry_rules import parse_state
    >>> print(rank_moves(parse_state("red=4,30 yellow=start"), 4)[0].move)
    4:4-0
    """
    return ranked(state, legal_moves(state, card))


@attrs.frozen(kw_only=True)
class ReviewedMove:
    """One move of a reviewed game, with the estimated chances that the mover's side wins.

    `move` was played in `state`, and `ply` is the game's `ply` after it. `chance_before` is the
    chance before the card was drawn, and `chance_after` is the chance after the move. `best` is the
    move that the evaluator would have played, with its chance.
    """

    ply: int
    state: State
    move: Move
    chance_before: float
    chance_after: float
    best: RankedMove

    @property
    def cost(self) -> float:
        """The chance to win that was lost by playing this move instead of `best`."""
        return self.best.chance - self.chance_after

    @property
    def swing(self) -> float:
        """The change in the chance to win over the turn, from both the card and the move."""
        return self.chance_after - self.chance_before


def review(game: Game) -> tuple[ReviewedMove, ...]:
    """Returns a `ReviewedMove` for each move played so far, in order.

    Each compares the move with the best one that was available, as judged by `win_chances`.
    The estimates ignore house rules.
    """
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    reviewed = []
    for old, new in pairwise(game.timeline()):
        if move := new.last_move:
            best = ranked(old.state, old.legal_moves())[0]
            states = old.state, apply(old.state, move)
            before, after = (win_chances(state)[move.player] for state in states)
            reviewed.append(
                ReviewedMove(
                    ply=new.ply,
                    state=old.state,
                    move=move,
                    chance_before=before,
                    chance_after=after,
                    best=best,
                )
            )
    return tuple(reviewed)
