"""Dealing games out to threads or to an executor, and adding up the results."""

import math
import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import attrs
import numpy as np

from sorry_rules.bots.network import network_for
from sorry_rules.core.colors import COLORS, ByColor, ColorLike, read_color
from sorry_rules.core.errors import SorryError, join_words, quote
from sorry_rules.core.paths import team
from sorry_rules.core.state import ColorKey, State, read_state, saved_cards
from sorry_rules.core.words import read_number, read_word
from sorry_rules.game.deck import Deck
from sorry_rules.game.shuffler import derive, read_seed
from sorry_rules.shares import Share
from sorry_rules.sim.evaluator import shipped_network
from sorry_rules.sim.memory import POLICIES, memory_for
from sorry_rules.sim.playouts import LEARNED, POLICY_NAMES, play_games
from sorry_rules.workers import in_order

MAX_GAMES = 10**10
MAX_THREADS = 1024

_GAMES_A_JOB = (1000, 500, 50)  # by the slowest policy: short enough for Ctrl-C to be heard
_JOBS_AT_ONCE_AFAR = 20  # an executor's jobs cost more to send


@attrs.frozen
class Simulation:
    """`cards` is all that were drawn, and `wins` is by colour: partners have the same number."""

    games: int
    cards: int
    wins: ByColor[int] = attrs.field(hash=False)
    _squared_cards: int = attrs.field(repr=False)

    def share(self, color: ColorLike) -> Share:
        """The share of the games that a colour's side won, with its interval."""
        return Share(self.wins[read_color(color)], self.games)

    @property
    def cards_error(self) -> float:
        """The standard error of the mean number of cards in a game."""
        spread = self._squared_cards * self.games - self.cards**2
        return math.sqrt(spread / max(self.games - 1, 1)) / self.games


def _job(state: State, policies: list[int], seed: int, games: range) -> list[int]:
    memory, totals = memory_for(state), np.zeros(6, np.int64)
    memory[POLICIES : POLICIES + len(COLORS)] = policies
    network = (
        shipped_network(network_for(state)) if LEARNED in policies else np.zeros(0, np.float32)
    )
    key = np.uint64(derive(seed, "simulation") % 2**64)
    play_games(memory, network, key, games.start, len(games), totals, np.zeros(0, np.int64))
    return list(map(int, totals))


def _policies(state: State, policy: str | Mapping[ColorKey, str]) -> list[int]:
    known, choices = (
        {name: code for code, name in enumerate(POLICY_NAMES)},
        join_words(POLICY_NAMES),
    )
    if isinstance(policy, Mapping):
        named = {read_color(color, "policy"): name for color, name in policy.items()}
    else:
        named = dict.fromkeys(state.players, policy)
    if set(named) != set(state.players):
        raise SorryError(f"name a policy for each of {join_words(state.players)}, and no other")
    return [read_word(named.get(c, "random"), "policy", "player", known, choices) for c in COLORS]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    state: State,
    games: int,
    *,
    policy: str | Mapping[ColorKey, str] = "random",
    seed: int = 0,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Play games out from a position, each with a freshly shuffled deck less the saved cards.

    `policy` is `random`, `greedy` or `learned`, or one of those for each colour. The games run on
    all cores, or on `threads` of them, or on an `executor`; the result is the same. `progress` is
    told the games done, and all.

    >>> from sorry_rules import initial_state
    >>> sum(simulate(initial_state(2), 1000).wins.values())
    1000
    """
    if read_state(state).rules.hand:
        raise SorryError(f"the simulator cannot play the option hand, which {state.rules} has")
    if not 1 <= read_number(games, "games") <= MAX_GAMES:
        raise SorryError(f"the number of games must be 1 to {MAX_GAMES:,}, not {quote(games)}")
    if threads is not None and not 1 <= read_number(threads, "threads") <= MAX_THREADS:
        raise SorryError(f"the number of threads must be 1 to {MAX_THREADS}, not {quote(threads)}")
    Deck.full(state.rules).set_aside(len(saved_cards(state)))
    policies, seed = _policies(state, policy), read_seed(seed)
    if state.is_over:
        return Simulation(
            games, 0, ByColor({c: games * (c in state.winners) for c in state.players}), 0
        )
    size = _GAMES_A_JOB[max(policies)] * (_JOBS_AT_ONCE_AFAR if executor else 1)
    jobs = (range(games)[first : first + size] for first in range(0, games, size))
    work, totals = partial(_job, state, policies, seed), [0] * 6
    with ExitStack() as stack:
        if not executor:
            work(range(0))  # compile here, where Ctrl-C is heard
            executor = stack.enter_context(ThreadPoolExecutor(threads or _cores()))
        for result in stack.enter_context(closing(in_order(work, jobs, executor))):
            totals = [a + b for a, b in zip(totals, result, strict=True)]
            if progress:
                progress(sum(totals[:4]), games)
    won = dict(zip(COLORS, totals, strict=False))
    wins = {color: sum(map(won.__getitem__, team(state.rules, color))) for color in state.players}
    return Simulation(games, totals[4], ByColor(wins), totals[5])
