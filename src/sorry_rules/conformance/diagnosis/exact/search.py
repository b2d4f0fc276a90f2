"""Searches for the model that explains an engine: its board, then its options and cards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sorry_rules.conformance.diagnosis.exact.cards import card_changes
from sorry_rules.conformance.diagnosis.exact.facts import differences
from sorry_rules.conformance.diagnosis.exact.model import Model, count_votes, vote
from sorry_rules.conformance.diagnosis.exact.sightings import Sightings
from sorry_rules.conformance.diagnosis.exact.slips import read_board
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.board import Geometry
from sorry_rules.core.cards import Card
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.rulebook import setting_of, settings
from sorry_rules.core.rules import OPTIONS, Rules, card_powers, with_options

_LEAST_VOTES = 3  # fewer may be chance
# The votes that a change needs for each vote against it: first to be adopted, and then to be kept
# once all the changes are known. A slip of the board was observed directly, so it only has to pass
# the second test.
_ODDS_TO_TAKE, _ODDS_TO_KEEP = 10, 2
_ODDS_FOR_A_LOST_POWER = 50  # a card that sometimes shows a power has not lost it
_THINNING = 5  # when deciding to keep a change, only every fifth right answer is counted
_SAMPLE = 60  # wrong cases of each card, on which every option is tried first


class _Change(NamedTuple):
    """A change of the rules, the trials that can show it, and the odds that it needs."""

    applied: Callable[[Rules], Rules]
    trials: Sequence[Trial]
    odds: int = _ODDS_TO_TAKE


def explain(
    declared: Rules, seen: Sightings, wrong: Sequence[Trial], right: Sequence[Trial]
) -> Model:
    """Returns the model whose changes explain far more of the answers than they contradict."""
    if len(wrong) < _LEAST_VOTES:
        return Model(declared)
    model = read_board(seen, declared)
    tried: set[tuple[Rules, Geometry]] = set()
    while True:
        model = _with_changes(model, [*wrong, *right], tried)
        others = (fact.without for fact in differences(model, declared))
        simpler = next((each for each in others if not _is_needed(each, model, wrong, right)), None)
        if not simpler:
            return model
        model = simpler


def _with_working_cards(model: Model, trials: Sequence[Trial]) -> list[Trial]:
    """Drops the trials of cards whose moves are nearly all missing.

    Such a card would seem to support any option that forbids some moves.
    """
    moves: Counter[Card] = Counter()
    given: Counter[Card] = Counter()
    for trial in map(model.judge, trials):
        boards = {board.pawns for board in trial.boards}
        for each in trial.given if trial.played else trial.expected:
            if any(move.steps for move in each.moves):
                moves[trial.case.card] += 1
                given[trial.case.card] += each.outcome.pawns in boards
    return [t for t in trials if _ODDS_TO_TAKE * given[t.case.card] >= moves[t.case.card]]


def _holds_up(old: Model, new: Model, trials: Sequence[Trial], odds: int) -> bool:
    """Returns whether the answers that are wrong under `old` support `new`, and few oppose it."""
    in_favour, against, mixed = count_votes((t for t in trials if old.judge(t).differs), old, new)
    if in_favour < max(_LEAST_VOTES, 2 * mixed):
        return False
    for trial in trials:
        against += not old.judge(trial).differs and vote(trial, old, new) == "against"
        if in_favour < odds * against:
            return False
    return True


def _is_needed(
    without: Model, model: Model, wrong: Sequence[Trial], right: Sequence[Trial]
) -> bool:
    """Returns whether the one change that `without` lacks is still justified, given the others."""
    in_favour, against, _ = count_votes(wrong, without, model)
    more = count_votes(right[:: 1 if in_favour < _LEAST_VOTES else _THINNING], without, model)
    in_favour, against = in_favour + more.in_favour, against + _THINNING * more.against
    return in_favour >= max(_LEAST_VOTES, _ODDS_TO_KEEP * against)


def _with_changes(
    model: Model, trials: Sequence[Trial], tried: set[tuple[Rules, Geometry]]
) -> Model:
    """Tries each change on a sample, adopts those that hold up, and repeats until none does."""
    tried.add((model.rules, model.geometry))
    while sample := set(_sample([trial for trial in trials if model.judge(trial).differs])):
        promising = []
        for change in _changes(model, trials, {trial.case.card for trial in sample}):
            new = _changed(model, change)
            votes = count_votes(sample.intersection(change.trials), model, new)
            if votes.in_favour > 2 * votes.against:
                promising.append((votes.in_favour, change))
        before = model
        for _, change in sorted(promising, key=lambda each: -each[0]):
            new = _changed(model, change)
            is_new = (new.rules, new.geometry) not in tried
            tried.add((new.rules, new.geometry))
            if is_new and _holds_up(model, new, change.trials, change.odds):
                model = new
        if model is before:
            break
    return model


def _changed(model: Model, change: _Change) -> Model:
    """Returns the model with the change, unless no rule set can have it or it has no effect."""
    with suppress(InvalidStateError):
        rules = change.applied(model.rules)
        if settings(rules) != settings(model.rules) or card_powers(rules) != card_powers(
            model.rules
        ):
            return model.with_rules(rules)
    return model


def _sample(wrong: list[Trial]) -> list[Trial]:
    """Returns a sample with one colour for each card, since each such pair needs its own table."""
    if len(wrong) <= _SAMPLE:
        return wrong
    by_card: dict[Card, list[Trial]] = defaultdict(list)
    for trial in sorted(wrong, key=lambda trial: trial.case.size()):
        by_card[trial.case.card].append(trial)
    order = [color for color, _ in Counter(t.case.state.turn for t in wrong).most_common()]
    sample = []
    for some in by_card.values():
        color = min((trial.case.state.turn for trial in some), key=order.index)
        sample += [trial for trial in some if trial.case.state.turn is color][:_SAMPLE]
    return sample


def _changes(model: Model, trials: Sequence[Trial], cards: set[Card]) -> Iterator[_Change]:
    """Yields each change of one option that could affect a move, then of one power of `cards`."""
    working = _with_working_cards(model, trials)
    for option in OPTIONS.values():
        if any(setting_of(option, value).overrules for value in option.changes):
            # A hand shows only in the turn after a 2, which is too little to claim one.
            for value in (0,) if option.name == "hand" else option.values:
                yield _Change(partial(with_options, values={option.field: value}), working)
    for card in (card for card in model.rules.cards if card in cards):
        own = [trial for trial in trials if trial.case.card is card]
        for change in card_changes(model.rules, model.geometry, card, own):
            is_gain = change.value is True or (
                isinstance(change.value, tuple)
                and not set(change.value) <= set(card_powers(model.rules)[card].counts)
            )
            yield _Change(change.applied, own, _ODDS_TO_TAKE if is_gain else _ODDS_FOR_A_LOST_POWER)
