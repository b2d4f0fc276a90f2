"""Sorry! as an OpenSpiel game. Needs the extra `openspiel`.

Importing this module registers the game, so that `pyspiel.load_game("sorry")` finds it.
"""

from collections import Counter
from typing import Any

from sorry_rules.core.cards import Card
from sorry_rules.core.colors import ByColor
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import quote
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.rules import refuse_options
from sorry_rules.core.state import State
from sorry_rules.extras import needs_extra
from sorry_rules.game.deck import Deck
from sorry_rules.game.pawn_ids import first_ids
from sorry_rules.game.view import View
from sorry_rules.rl import encoding
from sorry_rules.rl.encoding import ACTIONS, CARDS, MAX_MOVES, OBSERVATION_SIZE

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel

__all__ = ["SorryGame", "SorryState"]


_TYPE = pyspiel.GameType(
    short_name="sorry",
    long_name="Sorry!",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"players": 4, "rules": "family", "max_moves": MAX_MOVES},
)


class SorryGame(pyspiel.Game):  # type: ignore[misc]
    """The OpenSpiel game `sorry`.

    `params` can set `players` (4 by default), `rules` (`family` by default) and `max_moves`, the
    number of moves after which the game is a draw (5,000 by default). Raises `SorryError` if the
    rules have `hand` or `any-split`, or define a card.
    """

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _TYPE.parameter_specification | (params or {})
        opening = encoding.read_opening(params["players"], params["rules"])
        refuse_options(opening.rules, "the OpenSpiel game", "hand")
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=len(CARDS),
            num_players=len(opening.players),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=encoding.read_max_moves(params["max_moves"]),
        )
        super().__init__(_TYPE, info, params)
        self._opening = opening

    def __reduce__(self) -> tuple[Any, ...]:
        return SorryGame, (self.get_parameters(),)

    def new_initial_state(self) -> "SorryState":
        """Returns the state at the start of a game: a chance node that draws the first card."""
        return SorryState(self, self._opening)

    def max_chance_nodes_in_history(self) -> int:
        """Returns the most cards that a game can draw, which is one for each move."""
        return int(self.max_game_length())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        """Returns an observer for OpenSpiel's observation strings and tensors.

        If `iig_obs_type` asks for perfect recall, the observer provides only the history, as a
        string. `params` is ignored.
        """
        return _Observer(recalls=bool(getattr(iig_obs_type, "perfect_recall", False)))


class SorryState(pyspiel.State):  # type: ignore[misc]
    """A state of `SorryGame`. Each turn is a chance node that draws a card, and then a move.

    `position` is the `sorry_rules.State`, and `card` is the drawn card, or None at a chance node.
    """

    def __init__(self, game: SorryGame, opening: State) -> None:
        super().__init__(game)
        self.position = opening
        self.card: Card | None = None
        self._deck = Deck.full(self.position.rules)
        self._moves_left: int = game.max_game_length()

    def current_player(self) -> int:
        """Returns the index of the player to move, or OpenSpiel's `CHANCE` or `TERMINAL` id."""
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        if self.card is None:
            return int(pyspiel.PlayerId.CHANCE)
        return self.position.players.index(self.position.turn)

    def is_terminal(self) -> bool:
        """Returns whether the game has been won, or has reached `max_moves`."""
        return self.position.is_over or not self._moves_left

    def returns(self) -> list[float]:
        """Returns each player's reward: 1 for a winner, and an equal negative share for a loser.

        The rewards sum to 0, and are all 0 if nobody has won.
        """
        return list(encoding.rewards(self.position).values())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Returns each card that can be drawn, as its action (0 to 10) and its probability."""
        pile = self._deck.ready().pile
        return [(CARDS.index(card), count / len(pile)) for card, count in Counter(pile).items()]

    def view(self) -> View:
        """Returns the `View` of the player to move, to pass to a bot. It has no events."""
        position, cards = self.position, (self.card,) if self.card else ()
        return View(
            color=position.turn,
            state=position,
            ply=self.move_number() // 2,
            cards=cards,
            drawn=self.card,
            legal_moves=tuple(self._moves().values()),
            hand_sizes=ByColor({c: len(cards) * (c is position.turn) for c in position.players}),
            pile_size=len(self._deck.pile),
            discards=self._deck.discards,
            last_move=None,
            events=(),
            version=self.move_number() // 2,
            is_over=position.is_over,
            places=(position.winners,) if position.is_over else (),
            needs_card=None,
            pawn_ids=first_ids(position),
        )

    def action_of(self, move: Move) -> int:
        """Returns the action for one of the view's `legal_moves`, or raises `SorryError`."""
        return encoding.action_of(self._moves(), move)

    def _moves(self) -> dict[int, Move]:
        moves = legal_moves(self.position, self.card) if self.card else ()
        return encoding.legal_actions(self.position, moves)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._moves())

    def _apply_action(self, action: int) -> None:
        if self.card or self.is_terminal():
            move = encoding.chosen_move(self._moves(), action)
            self.position, self._deck = apply(self.position, move), self._deck.after(move)
            self.card, self._moves_left = None, self._moves_left - 1
        elif action in range(len(CARDS)):
            self._deck = self._deck.take(CARDS[action])
            self.card = CARDS[action]
        else:
            raise SorryError(f"a chance outcome is a card from 0 to 10, not {quote(action)}")

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE and action in range(len(CARDS)):
            return str(CARDS[action])
        return str(self._moves().get(action, f"action {action}"))

    def __str__(self) -> str:
        return f"{self.position} card={self.card or ''} discards={','.join(self._deck.discards)}"


class _Observer:
    def __init__(self, recalls: bool) -> None:
        self._recalls = recalls
        self.tensor = np.zeros(0 if recalls else OBSERVATION_SIZE, np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: SorryState, player: int) -> None:
        if self._recalls:
            return
        position, held = state.position, [state.card] if state.card else []
        seen = encoding.observation(position, position.players[player], held, state._deck.discards)
        self.tensor[:] = np.frombuffer(seen, np.float32)

    def string_from(self, state: SorryState, player: int) -> str:
        return str(state.history_str() if self._recalls else state)


pyspiel.register_game(_TYPE, SorryGame)
