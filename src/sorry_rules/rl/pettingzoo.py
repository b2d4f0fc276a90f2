"""A PettingZoo AEC environment (extra `pettingzoo`)."""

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
from sorry_rules.rl.encoding import (
    ACTIONS,
    MAX_MOVES,
    OBSERVATION_SIZE,
    action_of,
    chosen_move,
    legal_actions,
    observation,
    read_max_moves,
    read_opening,
    rewards,
)

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.env_logger import EnvLogger

__all__ = ["SorryEnv", "env", "raw_env"]


class SorryEnv(AECEnv):  # type: ignore[misc]
    """The agents are the colours' names. A new environment is ready to use without a `reset`."""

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
        self.render_mode, self._max_moves = render_mode, read_max_moves(max_moves)
        self._opening = read_opening(players, rules)
        self.possible_agents = list(map(str, self._opening.players))
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self._seeded = False
        self._seat_agents()

    @cached_property
    def game(self) -> Game:
        """The whole `Game`, hidden cards included."""
        # Dealt on first use, so that copies of a new environment do not share their cards.
        return Game.from_state(self._opening, seed=read_seed(None))

    @cached_property
    def _actions(self) -> dict[int, Move]:
        return self._legal_actions()

    def _legal_actions(self) -> dict[int, Move]:
        moves = self.game.legal_moves() if self.game.ply < self._max_moves else ()
        return legal_actions(self.game.state, moves)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. Once a seed has been given, later games follow from it."""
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
        """Play an action. Once every agent has left, this only warns, as PettingZoo's games do."""
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._go_on(self.game.play(chosen_move(self._actions, action)))
        if self.game.state.is_over:  # until then every reward is 0, and there is none to add up
            self.rewards = {str(color): r for color, r in rewards(self.game.state).items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif not self._actions:
            self.truncations = dict.fromkeys(self.agents, True)

    def observe(self, agent: str) -> dict[str, Any]:
        color, game = read_color(agent, "agent"), self.game
        seen = observation(game.state, color, *cards_seen(game, color))
        mask = bytearray(ACTIONS)
        for action in self._actions if color is game.state.turn else ():
            mask[action] = 1
        return {
            "observation": np.frombuffer(seen, np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def view(self, agent: str) -> View:
        """What an agent may know, as one of our bots takes it."""
        return self.game.view(agent)

    def action_of(self, move: Move) -> int:
        """The action of one of the view's `legal_moves`."""
        return action_of(self._actions, move)

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(text(self.game.state))
        return text(self.game.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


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
    """An environment, in which a game is truncated after `max_moves`."""
    return SorryEnv(players, rules, render_mode=render_mode, max_moves=max_moves)


# PettingZoo's name for an environment without wrappers. `env` adds none either.
raw_env = SorryEnv
