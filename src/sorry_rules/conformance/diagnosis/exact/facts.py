"""Lists each difference between an engine's model and the declared game, with its cases."""

from collections.abc import Iterator, Sequence

import attrs

from sorry_rules.conformance.diagnosis.exact.cards import changes_made
from sorry_rules.conformance.diagnosis.exact.model import Model, vote
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.card_options import PREFIX
from sorry_rules.core.messages import join_words
from sorry_rules.core.rulebook import first_sentence, setting_of, text_of
from sorry_rules.core.rules import CLASSIC, OPTIONS, Option, Rules, with_options


@attrs.define(eq=False)
class Fact:
    """One difference from the declared game: a slip of the board, an option, or a card's power.

    `without` is the engine's model without this difference. `alone` is the declared game with only
    this difference. `trials` are the wrong answers that show it. `added` is the name of an
    option that the engine plays without declaring it.
    """

    id: str
    title: str
    words: str
    without: Model
    alone: Model
    added: str = ""
    trials: list[Trial] = attrs.field(factory=list)


def facts_of(model: Model, declared: Rules, wrong: Sequence[Trial]) -> list[Fact]:
    """Returns the facts that some wrong answer shows: slips, then options, then cards."""
    facts = list(differences(model, declared))
    plain = Model(declared)
    for trial in wrong if facts else ():
        shown = [fact for fact in facts if vote(trial, fact.without, model) == "for"]
        if not shown and not model.judge(trial).differs:  # two differences each explain it
            shown = [fact for fact in facts if vote(trial, plain, fact.alone) != "silent"]
        for fact in shown:
            fact.trials.append(trial)
    return [fact for fact in facts if fact.trials]


def differences(model: Model, declared: Rules) -> Iterator[Fact]:
    """Yields a fact, as yet with no trials, for each difference of `model` from `declared`."""
    played = model.rules
    for slip in model.slips:
        title = slip.title or first_sentence(slip.words.partition(":")[0])
        yield Fact(slip.id, title, slip.words, model.without_slip(slip), Model(declared, [slip]))
    for option in (option for option in OPTIONS.values() if option.differs(declared, played)):
        without = model.with_rules(with_options(played, {option.field: option.of(declared)}))
        alone = Model(with_options(declared, {option.field: option.of(played)}))
        added = "" if option.differs(declared, CLASSIC) else option.name
        yield Fact(*_option(option, declared, played), without, alone, added)
    for change in changes_made(played, declared):
        id, title = change.described(declared)
        defined = [
            o
            for o in played.card_options
            if o.partition(":")[0].removeprefix(PREFIX) in change.cards
        ]
        words = f"The engine plays {join_words(defined or ['the printed card'])}."
        alone = Model(with_options(declared, {"card_options": played.card_options}))
        yield Fact(id, title, words, model.with_rules(change.undone(played, declared)), alone)


def _option(option: Option, declared: Rules, played: Rules) -> tuple[str, str, str]:
    """Returns the id, the title and the words for an option that the engine plays differently."""
    value, text = option.of(played), option.text(option.of(played))
    if option.differs(declared, CLASSIC):
        title = f"The engine does not play {option.text(option.of(declared))}"
        title += f", but {text}." if option.differs(played, CLASSIC) else "."
        says = first_sentence(text_of(option.name, declared))
        return f"{option.name}/not-played", title, f"The declared option says: {says}"
    setting = setting_of(option, value)
    rule = "any-start" if option.name == "start" and declared.any_start else setting.overrules
    id = setting.finding or f"{rule}/plays-{text}"
    if text == "no-sorry-slide" and declared.any_start:  # other moves leave Start for a slide too
        id = "slide/any/sorry-card"
    return id, first_sentence(text_of(option.name, played)), f"The engine plays the option {text}."
