"""Lists each difference between an engine's model and the declared game, with its cases."""

from collections.abc import Iterator, Sequence

import attrs

from sorry_rules.conformance.diagnosis.exact.model import Model, vote
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.rulebook import first_sentence, setting_of, text_of
from sorry_rules.core.rules import CLASSIC, OPTIONS, Option, Rules, with_options


@attrs.define(eq=False)
class Fact:
    """One difference from the declared game: a slip of the board, or an option.

    `without` is the engine's model without this difference. `alone` is the declared game with only
    this difference. `trials` are the wrong answers that show it.
    """

    id: str
    words: str
    without: Model
    alone: Model
    trials: list[Trial] = attrs.field(factory=list)


def facts_of(model: Model, declared: Rules, wrong: Sequence[Trial]) -> list[Fact]:
    """Returns the facts that some wrong answer shows: first the slips, and then the options."""
    facts = list(_differences(model, declared))
    plain = Model(declared)
    for trial in wrong if facts else ():
        shown = [fact for fact in facts if vote(trial, fact.without, model) == "for"]
        if not shown and not model.judge(trial).differs:  # two differences each explain it
            shown = [fact for fact in facts if vote(trial, plain, fact.alone) != "silent"]
        for fact in shown:
            fact.trials.append(trial)
    return [fact for fact in facts if fact.trials]


def _differences(model: Model, declared: Rules) -> Iterator[Fact]:
    for slip in model.slips:
        yield Fact(slip.id, slip.words, model.without_slip(slip), Model(declared, [slip]))
    for option in OPTIONS.values():
        if option.differs(declared, model.rules):
            alone = Model(with_options(declared, {option.field: option.of(model.rules)}))
            id, words = _option(option, declared, model.rules)
            yield Fact(id, words, model.without_option(option, declared), alone)


def _option(option: Option, declared: Rules, played: Rules) -> tuple[str, str]:
    value, text = option.of(played), option.text(option.of(played))
    if option.differs(declared, CLASSIC):
        words = f"The engine does not play {option.text(option.of(declared))}"
        instead = f", but {text}." if option.differs(played, CLASSIC) else "."
        return f"{option.name}/not-played", words + instead
    setting = setting_of(option, value)
    rule = "any-start" if option.name == "start" and declared.any_start else setting.overrules
    id = setting.finding or f"{rule}/plays-{text}"
    if text == "no-sorry-slide" and declared.any_start:  # other moves leave Start for a slide too
        id = "slide/any/sorry-card"
    says = first_sentence(text_of(option.name, played))
    return id, f"The engine plays the option {text}, which says: {says}"
