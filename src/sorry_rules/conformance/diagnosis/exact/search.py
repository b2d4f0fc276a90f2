"""Searches for the model that explains an engine: first its board, and then its options."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sorry_rules.conformance.diagnosis.exact.model import Model, count_votes, vote
from sorry_rules.conformance.diagnosis.exact.sightings import Sightings
from sorry_rules.conformance.diagnosis.exact.slips import read_board
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.board import Geometry
from sorry_rules.core.cards import Card
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.rulebook import setting_of, settings
from sorry_rules.core.rules import OPTIONS, OptionValue, Rules, with_options

_LEAST_VOTES = 3  # fewer may be chance
# The votes that a change needs for each vote against it: first to be adopted, and then to be kept
# once all the changes are known. A slip of the board was observed directly, so it only has to pass
# the second test.
_ODDS_TO_TAKE, _ODDS_TO_KEEP = 10, 2
_THINNING = 5  # when deciding to keep a change, only every fifth right answer is counted
_SAMPLE = 60  # wrong cases of each card, on which every option is tried first

Change = dict[str, OptionValue]


def explain(
    declared: Rules, seen: Sightings, wrong: Sequence[Trial], right: Sequence[Trial]
) -> Model:
    """Returns the model whose changes explain far more of the answers than they contradict."""
    if len(wrong) < _LEAST_VOTES:
        return Model(declared)
    model = read_board(seen, declared)
    trials = _with_working_cards([*wrong, *right])
    tried: set[tuple[Rules, Geometry]] = set()
    while True:
        model = _with_options(model, trials, tried)
        doubtful = (
            without
            for without in _without_one_change(model, declared)
            if not _is_needed(without, model, wrong, right)
        )
        simpler = next(doubtful, None)
        if not simpler:
            return model
        model = simpler


def _with_working_cards(trials: list[Trial]) -> list[Trial]:
    """Drops the trials of cards whose moves are nearly all missing.

    Such a card would seem to support any option that forbids some moves.
    """
    moves: Counter[Card] = Counter()
    given: Counter[Card] = Counter()
    for trial in trials:
        boards = {board.pawns for board in trial.boards}
        for each in trial.given if trial.played else trial.expected:
            if any(move.steps for move in each.moves):
                moves[trial.case.card] += 1
                given[trial.case.card] += each.outcome.pawns in boards
    return [t for t in trials if _ODDS_TO_TAKE * given[t.case.card] >= moves[t.case.card]]


def _holds_up(old: Model, new: Model, trials: Sequence[Trial]) -> bool:
    """Returns whether the answers that are wrong under `old` support `new`, and few oppose it."""
    in_favour, against, mixed = count_votes((t for t in trials if old.judge(t).differs), old, new)
    if in_favour < max(_LEAST_VOTES, 2 * mixed):
        return False
    for trial in trials:
        against += not old.judge(trial).differs and vote(trial, old, new) == "against"
        if in_favour < _ODDS_TO_TAKE * against:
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


def _with_options(
    model: Model, trials: Sequence[Trial], tried: set[tuple[Rules, Geometry]]
) -> Model:
    """Tries each option on a sample, adopts those that hold up, and repeats until none does."""
    tried.add((model.rules, model.geometry))
    while sample := _sample([trial for trial in trials if model.judge(trial).differs]):
        promising = []
        for change in _changes(model.rules):
            votes = count_votes(sample, model, model.with_options(change))
            if votes.in_favour > 2 * votes.against:
                promising.append((votes.in_favour, change))
        before = model
        for _, change in sorted(promising, key=lambda each: -each[0]):
            new = model.with_options(change)
            is_new = (new.rules, new.geometry) not in tried
            tried.add((new.rules, new.geometry))
            if is_new and _holds_up(model, new, trials):
                model = new
        if model is before:
            break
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


def _changes(rules: Rules) -> Iterator[Change]:
    """Yields each change of a single option that could affect a move."""
    for option in OPTIONS.values():
        if not any(setting_of(option, value).overrules for value in option.changes):
            continue
        for value in option.values:
            # A hand shows only in the turn after a 2, which is too little to claim one.
            if option.name == "hand" and value:
                continue
            with suppress(InvalidStateError):  # any-split does not go with every card
                if settings(with_options(rules, {option.field: value})) != settings(rules):
                    yield {option.field: value}


def _without_one_change(model: Model, declared: Rules) -> Iterator[Model]:
    yield from map(model.without_slip, model.slips)
    for option in OPTIONS.values():
        if option.differs(model.rules, declared):
            yield model.without_option(option, declared)
