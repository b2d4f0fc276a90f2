"""Engines that are wrong in several ways at once, as real ones are."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from unittest.mock import patch

from sorry_rules.conformance import check_function, corpus
from tests.conformance import more_faults  # noqa: F401
from tests.conformance import plain_engine as plain
from tests.conformance.faults import FAULTS

# Each option that an engine can play under `classic`, and the rule that it then breaks.
OPTIONS = {
    "both-slide": "switch-slide",
    "overshoot": "exact-home",
    "any-start": "leave-start",
    "no-redraw": "draw-again",
    "sorry-four": "sorry-card",
    "slides:all": "own-slide",
    "slides:own": "slide",
    "start:count": "leave-start",
    "safety:closed": "backward",
    "safety:forward": "backward",
    "no-back-slide": "slide",
    "no-switch-slide": "slide",
    "no-sorry-slide": "slide",
    "own-blocks-slide": "slide-bump",
    "must-switch": "eleven-optional",
    "no-idle-redraw": "draw-again",
    "any-split": "seven-split",
}

# The faults that are neither an option nor a slip of the board, which are drawn apart.
_DRAWN_APART = {
    *("both-pawns-slide", "overshoots-home", "slides-on-own-color", "two-never-draws-again"),
    *("no-slide-after-sorry", "no-slide-after-switch", "no-slide-backward", "switch-is-forced"),
    *("cannot-back-out-of-safety", "unused-two-ends-turn", "two-starts-one-further"),
    *("all-slides-are-long", "blue-enters-safety-early", "blue-long-slide-too-short"),
    *("green-circle-misplaced", "green-long-slide-missing", "yellow-long-slide-is-blue"),
}
POOL = [n for n, fault in FAULTS.items() if fault.rules == "classic" and n not in _DRAWN_APART]


@dataclass(frozen=True)
class Slip:
    """One wrong constant in the board, for one colour or for all."""

    what: str  # entry, circle, short, long, or one of the last two and then end or owner
    by: int
    colors: tuple = plain.COLORS

    @property
    def rule(self):
        return {"entry": "safety-entry", "circle": "leave-start"}.get(self.what, "slide")

    def patches(self):
        for what, table in (("entry", plain.SAFETY_ENTRY), ("circle", plain.START_CIRCLE)):
            if self.what == what:
                return patch.dict(table, {color: table[color] + self.by for color in self.colors})
        slides = dict(map(self._slide, plain.SLIDES.items()))
        return patch.dict(plain.SLIDES, slides, clear=True)

    def _slide(self, slide):
        first, (owner, last) = slide
        length, _, part = self.what.partition("-")
        if owner not in self.colors or (last - first == 3) != (length == "short"):
            return slide
        if part == "owner":
            return first, (plain.COLORS[(plain.COLORS.index(owner) + self.by) % 4], last)
        return first + (0 if part == "end" else self.by), (owner, last + self.by)


SLIPS = ["entry", "circle", "short", "long", "short-end", "long-end", "short-owner", "long-owner"]


@dataclass(frozen=True)
class Mixture:
    """The plain engine, declaring `classic`. A cause is a slip, an option or a fault's name."""

    causes: tuple

    @staticmethod
    def drawn(rng):
        """One slip, up to three options and up to three faults."""
        colors = rng.choice([plain.COLORS, plain.COLORS, (rng.choice(plain.COLORS),)])
        slip = Slip(rng.choice(SLIPS), rng.choice([1, -1]), colors)
        by_name = {
            text.partition(":")[0]: text for text in rng.sample(list(OPTIONS), rng.randint(0, 3))
        }
        return Mixture((slip, *by_name.values(), *rng.sample(POOL, rng.randint(0, 3))))

    def without(self, cause):
        return replace(self, causes=tuple(each for each in self.causes if each != cause))

    @cached_property
    def _engine(self):
        classes = tuple(FAULTS[cause].position_class for cause in self.causes if cause in FAULTS)
        return plain.Engine(type("Mixed", classes or (plain.Position,), {}), winners=True)

    def outcomes(self, state, card):
        rules = "+".join(["classic", *(cause for cause in self.causes if cause in OPTIONS)])
        with ExitStack() as stack:
            for slip in (cause for cause in self.causes if isinstance(cause, Slip)):
                stack.enter_context(slip.patches())
            return self._engine.outcomes(state | {"rules": rules}, card)

    def report(self):
        return check_function(self.outcomes, rules="classic")

    def reduced(self, cases):
        """Less the causes that others mask, so that each one left changes some answer."""

        def answers(mixture, case):
            return sorted(map(str, mixture.outcomes(case["state"], case["card"])))

        mixture = self
        for cause in self.causes:
            fewer = mixture.without(cause)
            if all(answers(mixture, case) == answers(fewer, case) for case in cases):
                mixture = fewer
        return mixture


def default_cases():
    return [{"state": line["state"], "card": line["card"]} for line in corpus("classic")]


def blames(cause):
    """The rules that a fair report could name, the most fitting first."""
    if isinstance(cause, Slip):
        return (cause.rule,)
    return (OPTIONS[cause],) if cause in OPTIONS else FAULTS[cause].blames


def is_ruling(cause):
    return cause == "both-slide" or (cause in FAULTS and FAULTS[cause].ruling)


def falsely_passed(mixture, report):
    broken = (blames(cause)[0] for cause in mixture.causes)
    return [rule for rule in broken if report.rules[rule].status == "passed"]


def is_hidden(mixture, report, cause):
    """Whether accepting the findings of the engine without `cause` lets the one with it pass."""
    known = [finding.id for finding in mixture.without(cause).report().findings]
    return report.judged(known=known, strict=is_ruling(cause)).passed


def findings_of_each(mixture, report):
    """How many findings each cause has, and how many more there are that name no cause's rule."""
    # An impossible board is always a finding, also beside that of its cause, so it is left out.
    left = [finding.rule for finding in report.findings if "/two-pawns" not in finding.id]
    stacks, counts = len(left) < len(report.findings), {}
    for cause in sorted(mixture.causes, key=lambda cause: len(blames(cause))):
        rule = next((rule for rule in blames(cause) if rule in left), None)
        counts[cause] = int(rule is not None or (stacks and "one-per-square" in blames(cause)))
        if rule:
            left.remove(rule)
    for rule in list(left):  # a second finding goes to a fault, since the others are read exactly
        fitting = (c for c in reversed(mixture.causes) if rule in blames(c))
        if cause := next(fitting, None):
            counts[cause] += 1
            left.remove(rule)
    return counts, len(left)
