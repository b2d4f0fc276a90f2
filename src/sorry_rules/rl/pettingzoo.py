"""Sorry! as a PettingZoo AEC (turn-based) environment. Needs the extra `pettingzoo`."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from sorry_rules.core.colors import ColorLike, read_color
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import quote
from sorry_rules.core.move import Move
from sorry_rules.core.rules import RulesLike
from sorry_rules.extras import needs_extra
from sorry_rules.game.game import Game, cards_seen
from sorry_rules.game.shuffler import derive, read_seed
from sorry_rules.game.view import View
from sorry_rules.render import text
from sorry_rules.rl import encoding
from sorry_rules.rl.encoding import ACTIONS, MAX_MOVES, OBSERVATION_SIZE

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.env_logger import EnvLogger

__all__ = ["SorryEnv", "env", "raw_env"]


class SorryEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment whose agents are named after the colours, such as `"red"`.

    It takes the same arguments as `env`, and is ready to use without a `reset`. `metadata` holds
    the environment's name and render modes, as PettingZoo requires.
    """

    metadata = {"name": "sorry_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        players: int | Iterable[ColorLike] = 4,
        rules: RulesLike = "family",
        *,
        render_mode: str | None = None,
        max_moves: int = MAX_MOVES,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise SorryError(f"the render modes are ansi and human, not {quote(str(render_mode))}")
        self.render_mode, self._max_moves = render_mode, encoding.read_max_moves(max_moves)
        self._opening = encoding.read_opening(players, rules)
        self.possible_agents = list(map(str, self._opening.players))
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._seeded = False
        self._seat_agents()

    @cached_property
    def game(self) -> Game:
        """The underlying `Game`, including the cards that are hidden from the agents."""
        # Dealt on first use, so that copies of a new environment do not share their cards.
        return Game.from_state(self._opening, seed=read_seed(None))

    @cached_property
    def _actions(self) -> dict[int, Move]:
        return self._legal_actions()

    def _legal_actions(self) -> dict[int, Move]:
        moves = self.game.legal_moves() if self.game.ply < self._max_moves else ()
        return encoding.legal_actions(self.game.state, moves)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Returns the space of the dicts that `observe` returns."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Returns the agent's `Discrete` action space, which has the same size under all rules."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. `options` is ignored.

        After a reset with a `seed`, later resets without one derive their seeds from it, so the
        whole series of games is repeatable.
        """
        if seed is None and self._seeded:
            seed = derive(self.game.seed, "next game") % 2**128
        self._go_on(Game.from_state(self._opening, seed=read_seed(seed)))
        self._seeded = seed is not None
        self._seat_agents()

    def _seat_agents(self) -> None:
        self.agents = list(self.possible_agents)
        self.agent_selection = str(self._opening.turn)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def _go_on(self, game: Game) -> None:
        self.game = game
        self.agent_selection = str(game.state.turn)
        self._actions = self._legal_actions()
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        """Plays an action for the current agent, or raises `SorryError` if it is not legal.

        An agent that is terminated or truncated must pass None, and then leaves. Once every agent
        has left, this only logs a warning, as PettingZoo's own games do.
        """
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._go_on(self.game.play(encoding.chosen_move(self._actions, action)))
        if self.game.state.is_over:  # every earlier reward is 0, so only these need accumulating
            self.rewards = {str(color): r for color, r in encoding.rewards(self.game.state).items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif not self._actions:
            self.truncations = dict.fromkeys(self.agents, True)

    def observe(self, agent: str) -> dict[str, Any]:
        """Returns a dict of the agent's `observation` vector and its `action_mask`.

        The mask has a 1 for each legal action, and is all 0 when it is not the agent's turn.
        """
        color, game = read_color(agent, "agent"), self.game
        seen = encoding.observation(game.state, color, *cards_seen(game, color))
        mask = bytearray(ACTIONS)
        for action in self._actions if color is game.state.turn else ():
            mask[action] = 1
        return {
            "observation": np.frombuffer(seen, np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def view(self, agent: str) -> View:
        """Returns the agent's `View` of the game, to pass to a bot."""
        return self.game.view(agent)

    def action_of(self, move: Move) -> int:
        """Returns the action for one of the view's `legal_moves`, or raises `SorryError`."""
        return encoding.action_of(self._actions, move)

    def render(self) -> str | None:
        """Returns the board as text in the render mode `ansi`, or prints it in the mode `human`."""
        if self.render_mode == "human":
            print(text(self.game.state))
        return text(self.game.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Does nothing, since the environment holds no resources."""


def _observation_space() -> spaces.Dict:
    vector = spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32)
    return spaces.Dict(
        {"observation": vector, "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8)}
    )


def env(
    players: int | Iterable[ColorLike] = 4,
    rules: RulesLike = "family",
    *,
    render_mode: str | None = None,
    max_moves: int = MAX_MOVES,
) -> SorryEnv:
    """Returns a new `SorryEnv`, without wrappers.

    `players` is a number of players or a list of colours, and `rules` is a rule set or its name.
    `render_mode` is None, `"ansi"` or `"human"`. A game that nobody has won after `max_moves` moves
    is truncated.

    Raises `SorryError` if an argument is not valid, or if the rules have `any-split`.
    """
    return SorryEnv(players, rules, render_mode=render_mode, max_moves=max_moves)


# PettingZoo's name for an environment without wrappers. `env` adds none either.
raw_env = SorryEnv
