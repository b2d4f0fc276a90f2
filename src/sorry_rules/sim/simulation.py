"""Divides a simulation's games among threads or an executor, and adds up the results."""

import math
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import attrs
import numpy as np

from sorry_rules.bots.network import network_for
from sorry_rules.bots.players import BOT_NAMES
from sorry_rules.core.arguments import read_between, read_name
from sorry_rules.core.colors import COLORS, ByColor, ColorLike, read_color
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import join_words
from sorry_rules.core.rules import nobody_won, refuse_options, team
from sorry_rules.core.state import ColorKey, State, read_state
from sorry_rules.game.dealing import check_deck
from sorry_rules.game.deck import Deck
from sorry_rules.game.shuffler import derive, read_given_seed
from sorry_rules.sim.evaluator import shipped_network
from sorry_rules.sim.memory import POLICIES, memory_for
from sorry_rules.sim.playouts import DRAWN, DRAWN_SQUARED, LEARNED, NOBODY, TOTALS, play_games
from sorry_rules.win_rate import Share
from sorry_rules.workers import ExecutorLike, in_order, read_executor

MAX_GAMES = 10**10
MAX_THREADS = 1024

# Indexed by the slowest policy in the game. Jobs are short so that Ctrl-C takes effect quickly.
_GAMES_A_JOB = (1000, 500, 50)
_JOBS_AT_ONCE_AFAR = 20  # an executor's jobs cost more to send, so they are this much larger


@attrs.frozen(kw_only=True)
class Simulation:
    """The result of `simulate`.

    `games` is the number of games played, and `wins` maps each colour to the number that its side
    won, so partners have the same number. `cards` is the total number of cards drawn in all the
    games, and `cards_stdev` is the standard deviation of the number drawn in one game. `unfinished`
    is the number of games that were stopped after 20,000 cards, and that nobody won.
    """

    games: int
    cards: int
    wins: ByColor[int] = attrs.field(hash=False)
    cards_stdev: float
    unfinished: int = 0

    def share(self, color: ColorLike) -> Share:
        """Returns the share of games that a colour's side won, as a `sorry_rules.bots.Share`."""
        return Share(self.wins[read_color(color)], self.games)


def _job(state: State, policies: list[int], seed: int, games: range) -> list[int]:
    memory, totals = memory_for(state), np.zeros(TOTALS, np.int64)
    memory[POLICIES : POLICIES + len(COLORS)] = policies
    network = (
        shipped_network(network_for(state)) if LEARNED in policies else np.zeros(0, np.float32)
    )
    key = np.uint64(derive(seed, "simulation") % 2**64)
    play_games(memory, network, key, games.start, len(games), totals, np.zeros(0, np.int64))
    return list(map(int, totals))


def _policies(state: State, policy: str | Mapping[ColorKey, str]) -> list[int]:
    if isinstance(policy, Mapping):
        named = {read_color(color, "policy"): name for color, name in policy.items()}
    else:
        named = dict.fromkeys(state.players, policy)
    if set(named) != set(state.players):
        raise SorryError(f"name a policy for each of {join_words(state.players)}, and no other")
    names = (read_name(named.get(color, "random"), "policy", "bot", BOT_NAMES) for color in COLORS)
    return list(map(BOT_NAMES.index, names))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    state: State,
    games: int,
    *,
    policy: str | Mapping[ColorKey, str] = "random",
    seed: int = 0,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Plays `games` games from `state` to the end, and returns the results as a `Simulation`.

    Each game starts with a freshly shuffled deck, without the cards that players have saved.
    `policy` is the bot that chooses the moves: `random`, `greedy` or `learned`, or a mapping from
    each colour in the game to one of those.

    The games run on all cores by default, or on `threads` threads, or on an `executor`. The same
    `seed` gives the same result in each case. `progress` is called with the number of games
    finished and the total.

    Raises `SorryError` if the rules have `hand` or `any-split`, if `policy` does not name a known
    bot for each player, if both `threads` and `executor` are given, or if nobody wins any of the
    first 20 games within 20,000 cards.

    >>> from sorry_rules import initial_state
    >>> sum(simulate(initial_state(2), 1000).wins.values())
    1000
    """
    refuse_options(read_state(state).rules, "the simulator", "hand", "any-split")
    games, seed = read_between(games, "games", 1, MAX_GAMES), read_given_seed(seed)
    executor = read_executor(executor)
    if threads is not None and executor:
        raise SorryError("threads cannot go with an executor, which has its own workers")
    threads = _cores() if threads is None else read_between(threads, "threads", 1, MAX_THREADS)
    Deck.at(state)  # raises an error if more cards are saved than the deck has
    check_deck(state, state.rules.deck)
    policies = _policies(state, policy)
    if state.is_over:
        wins = ByColor({color: games * (color in state.winners) for color in state.players})
        return Simulation(games=games, cards=0, wins=wins, cards_stdev=0.0)
    size = _GAMES_A_JOB[max(policies)] * (_JOBS_AT_ONCE_AFAR if executor else 1)
    jobs = (range(games)[first : first + size] for first in range(0, games, size))
    work, totals = partial(_job, state, policies, seed), [0] * TOTALS
    with ExitStack() as stack:
        if not executor:
            work(range(0))  # compile in this thread, where Ctrl-C can interrupt it
            executor = stack.enter_context(ThreadPoolExecutor(threads))
        for result in stack.enter_context(closing(in_order(work, jobs, executor))):
            totals = [a + b for a, b in zip(totals, result, strict=True)]
            if not any(totals[:NOBODY]):
                raise nobody_won(totals[NOBODY], state.rules)
            if progress:
                progress(sum(totals[:DRAWN]), games)
    return _result(state, games, totals)


def _result(state: State, games: int, totals: list[int]) -> Simulation:
    won = dict(zip(COLORS, totals[:NOBODY], strict=True))
    wins = {color: sum(won[mate] for mate in team(state.rules, color)) for color in state.players}
    spread = totals[DRAWN_SQUARED] * games - totals[DRAWN] ** 2
    stdev = math.sqrt(spread / games / max(games - 1, 1))
    cards, unfinished = totals[DRAWN], totals[NOBODY]
    return Simulation(
        games=games, cards=cards, wins=ByColor(wins), cards_stdev=stdev, unfinished=unfinished
    )
