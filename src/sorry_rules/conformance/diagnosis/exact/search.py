"""The rule set that best explains an engine's answers."""

from collections.abc import Iterator, Sequence

import attrs

from sorry_rules.conformance.trial import Trial
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.options import Option
from sorry_rules.core.rules import HOUSE_RULES, OPTIONS, Rules, with_options

_SAMPLE = 150


def under(trial: Trial, rules: Rules) -> Trial | None:
    """The trial as it would be judged under other rules. None if they do not allow its position."""
    state = trial.case.state
    if not rules.can_keep and state.rules.can_keep:
        boards = tuple(attrs.evolve(board, saved=None) for board in trial.boards)
        trial = attrs.evolve(trial, boards=boards)
    try:
        state = state.replace(rules=rules, saved=None if rules.can_keep else ())
    except InvalidStateError:
        return None
    return attrs.evolve(trial, case=attrs.evolve(trial.case, state=state))


def agrees(trial: Trial, rules: Rules) -> bool:
    other = under(trial, rules)
    return other is not None and not other.differs


def _neighbours(rules: Rules) -> Iterator[Rules]:
    """The rule sets one option away, for the options that a board can show."""
    for option in OPTIONS.values():
        for value in option.values:
            if value != option.of(rules) and _shows(option, value):
                yield with_options(rules, {option.field: value})


def _shows(option: Option, value: object) -> bool:
    if option.name in HOUSE_RULES or value == "own":  # these are only found to be missing
        return value == option.values[0]
    if option.name == "hand":  # a hand shows only in the turn after a 2, which is too little
        return value == 0
    return any(setting.overrules for setting in option.settings.values())


def _spread(trials: Sequence[Trial], count: int) -> Sequence[Trial]:
    return trials[:: len(trials) // count + 1]


def closest_rules(declared: Rules, wrong: Sequence[Trial], right: Sequence[Trial]) -> Rules:
    """Change one option at a time, for as long as that explains answers and spoils hardly any."""
    best = declared
    while wrong:
        sample = _spread(wrong, _SAMPLE)
        gains = {rules: sum(agrees(t, rules) for t in sample) for rules in _neighbours(best)}
        for rules in sorted(filter(gains.get, gains), key=lambda rules: -gains[rules]):
            mended = {trial for trial in wrong if agrees(trial, rules)}
            if _spoils_few(rules, right, len(mended) // 10):
                best, right = rules, [*mended, *right]
                wrong = [trial for trial in wrong if trial not in mended]
                break
        else:
            break
    return best


def _spoils_few(rules: Rules, right: Sequence[Trial], allowed: int) -> bool:
    for trial in right:
        other = under(trial, rules)
        allowed -= other is not None and other.differs
        if allowed < 0:
            return False
    return True


def departures(declared: Rules, closest: Rules) -> Iterator[tuple[str, str, Rules]]:
    """For each option that differs: the rule broken, a name, and `closest` without the change."""
    for option in OPTIONS.values():
        if option.differs(declared, closest):
            undone = with_options(closest, {option.field: option.of(declared)})
            played = option.text(option.of(closest))
            if option.of(declared) == option.values[0]:
                yield (
                    option.settings[option.of(closest)].overrules or option.name,
                    f"plays-{played}",
                    undone,
                )
            else:
                yield option.name, "not-played", undone
