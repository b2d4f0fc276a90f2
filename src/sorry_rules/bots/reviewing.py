"""Reviews a game by comparing each move with the evaluator's choice."""

from itertools import pairwise

import attrs

from sorry_rules.bots.network import win_chances
from sorry_rules.bots.ranking import RankedMove, ranked
from sorry_rules.core.errors import wrong_type
from sorry_rules.core.move import Move
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.game.game import Game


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
