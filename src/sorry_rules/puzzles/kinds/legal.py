"""The kind `legal`: is this move legal, and if not, which rule does it break?"""

import random
from collections.abc import Iterator, Sequence

from sorry_rules.core.board import HOME, SAFETY, START, TRACK, Square
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.messages import quote
from sorry_rules.core.move import SPLIT, SWITCH, Move, Step, played_card
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import why_illegal
from sorry_rules.core.rulebook import (
    RULE_IDS,
    card_words,
    exceptions_to,
    gist,
    in_force,
    partner_words,
)
from sorry_rules.core.state import State, powers_in
from sorry_rules.near_misses import likely_targets, near_misses_of, rule_against
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.explaining.proposals import aimed_at, proposal
from sorry_rules.puzzles.explaining.quiz import Choice, Explanation, Mark, QuizTurn
from sorry_rules.puzzles.explaining.refusals import (
    about_partner,
    broken_rule,
    obstacles,
    what_is_wrong,
)
from sorry_rules.puzzles.explaining.scene import Scene, a_card, sentence
from sorry_rules.puzzles.grading import level, themes_of
from sorry_rules.puzzles.kinds.answers import UnreadableAnswerError, you_draw
from sorry_rules.puzzles.kinds.kind import Candidate, KeyLine, Limit, PuzzleKind
from sorry_rules.puzzles.kinds.moves import Moves
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.surprises import Surprise, surprises

_TRIES_IN_A_GAME = 20
_MOST_LISTED = 40  # skip a card with more legal moves: a 7 under any-split can have thousands
_THOROUGH = 0.5  # the share of tries that also consider the many wrong counts and splits
_MOST_LOOKED_AT = 12  # the sample size for legal moves, and for near misses (almost legal moves)

# Difficulty points for noticing that a move breaks each rule. Any other rule scores 2.
_POINTS = {
    **dict.fromkeys(
        ["own-pawns", "home-is-final", "leave-start", "own-square", "card-distance"], 0
    ),
    **dict.fromkeys(
        ["exact-home", "sorry-card", "eleven-switch", "must-move", "safety-protects"], 1
    ),
    "split-order": 3,
}
_YES, _NO = ("legal", "yes", "true"), ("illegal", "not legal", "no", "false")


class Legal(PuzzleKind):
    name = "legal"
    heading = "Is it legal?"
    options = ("move",)
    no_answer = "No answer is given."

    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        for state in rng.choices(game, k=_TRIES_IN_A_GAME):
            card = rng.choice(state.rules.cards)
            if len(legal_moves(state, card)) <= _MOST_LISTED:
                yield from _candidates(rng, state, card)

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        if given.move:
            yield Candidate(given.state, (given.move.card,), move=given.move)
            return
        for card in given.first_cards:
            yield from _candidates(rng, given.state, card)

    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        state, move = candidate.state, candidate.move
        assert move
        if reason := why_illegal(state, move):
            points = _POINTS.get(reason.rule, 2)
        else:
            points = sum(surprise.points for surprise in surprises(state, move))
        return Puzzle(
            kind="legal",
            state=state,
            cards=(move.card,),
            solution=legal_moves(state, move.card),
            themes=_attempted(move) if reason else themes_of([(state, move)]),
            difficulty=level(points + (move.kind is SPLIT)),
            move=move,
            rule=reason.rule if reason else None,
        )

    def answer(self, puzzle: Puzzle) -> object:
        return puzzle.rule

    def flaw(self, puzzle: Puzzle) -> str:
        if puzzle.rule is None:
            found = set(surprises(puzzle.state, _move(puzzle))) - {Surprise.KEEP_IT}
            return "" if found else "the move is plainly legal"
        if puzzle.rule == "own-pawns":
            return "the move is plainly illegal"
        is_clear = _has_one_fault(puzzle.state, _move(puzzle), puzzle.rule)
        return "" if is_clear else "the move may break a second rule"

    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        if puzzle.rule is None:
            yield Limit("legal", 1 / 3)
            yield Limit(tuple(surprises(puzzle.state, _move(puzzle))[:1]), 1 / 4, among="legal")
        else:
            yield Limit("illegal", 2 / 3)
            is_dull = puzzle.rule == "home-is-final"
            yield Limit(puzzle.rule, 1 / 30 if is_dull else 1 / 8, among="illegal")

    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        return (
            f"{you_draw(scene, puzzle.cards[0])} You want to {proposal(scene, _move(puzzle))}."
            " Is that legal? If not, which rule does it break?"
        )

    def key(self, puzzle: Puzzle, scene: Scene) -> list[KeyLine]:
        return [] if puzzle.rule else [(scene, (_move(puzzle),))]

    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        return ["Is it legal?", "Why?", ""]

    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        state, move = puzzle.state, _move(puzzle)
        if puzzle.rule:
            rule, fact = broken_rule(state, move, puzzle.rule), what_is_wrong(scene, move)
            why = ["It is not legal.", rule, fact]
        else:
            rules = [surprise.rule for surprise in surprises(state, move)]
            rules = list(filter(None, [about_partner(state, move), *rules]))
            rule, fact = next(iter(rules), "The card allows it."), sentence(scene.tell(move))
            why = [
                "It is legal.",
                *rules[:2],
                *([fact] if move.steps else obstacles(scene, move.card)),
            ]
        card = f"With {a_card(move.card)}, you can {card_words(move.card, state.rules)}."
        card = f"{card} {partner_words(move.card, state.rules)}".strip()
        if not move.steps:
            fact = "Try the card with each of your pawns."
        elif not fact:
            fact = "Look closely at where the pawn begins, and where it would end."
        return Explanation(hints=(card, fact, rule), why=" ".join(filter(None, why)))

    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        if all(isinstance(answer, Move) or ":" in str(answer) for answer in answers):
            # A complete list of the legal moves is accepted too.
            return Moves().mark(puzzle, answers)
        why = self.explain(puzzle, Scene.of(puzzle.state)).why
        why += f" The rule is {puzzle.rule}." if puzzle.rule else ""
        right = {"illegal", puzzle.rule} if puzzle.rule else {"legal"}
        correct = right.issuperset(map(_verdict, answers))
        return Mark(correct=correct, message=f"{'Right' if correct else 'No'}. {why}")

    def quiz(self, puzzle: Puzzle, scene: Scene) -> QuizTurn:
        why, move = self.explain(puzzle, scene).why, _move(puzzle)
        if puzzle.rule:
            # The rule itself is the next question, so it is not given away here.
            look_again = f"It is not legal. {what_is_wrong(scene, move)}".strip()
            yes = Choice(label="Legal", texts=_YES, correct=False, message=look_again)
            then = _rule_turn(puzzle, scene, puzzle.rule, why)
            no = Choice(
                label="Not legal", texts=_NO, correct=True, message="It is not legal.", then=then
            )
        else:
            yes = Choice(label="Legal", texts=_YES, correct=True, message=why, line=[(scene, move)])
            no = Choice(label="Not legal", texts=_NO, correct=False, message=why)
        otherwise = "Answer legal or illegal."
        return QuizTurn(
            scene=scene, prompt="Is that legal?", choices=[yes, no], otherwise=otherwise
        )


def _move(puzzle: Puzzle) -> Move:
    assert puzzle.move
    return puzzle.move


def _candidates(rng: random.Random, state: State, card: Card) -> Iterator[Candidate]:
    """Samples moves, and returns a candidate for each surprise and each broken rule among them."""

    def sample(moves: Sequence[Move]) -> list[Move]:
        return rng.sample(moves, min(len(moves), _MOST_LOOKED_AT))

    found: dict[object, Move] = {}
    for move in sample(legal_moves(state, card)):
        found.setdefault(tuple(surprises(state, move)[:1]), move)
    for move in sample(near_misses_of(state, card, thorough=rng.random() < _THOROUGH)):
        rule = rule_against(state, move)
        if rule not in found and _has_one_fault(state, move, rule):
            found[rule] = move
    return (Candidate(state, (card,), move=move) for move in found.values())


def _attempted(move: Move) -> tuple[str, ...]:
    """Returns the themes of an illegal move, taken from the kind of move that it attempts."""
    return (str(move.kind),) if move.kind in ("split", "switch", "pass", "keep") else ()


def _has_one_fault(state: State, move: Move, rule: str) -> bool:
    """Returns whether an illegal move clearly breaks only `rule`, so that the answer is unique."""
    if move.saved:
        return False
    if move.kind is SPLIT and rule not in ("seven-split", "split-order", "own-square"):
        return False
    for step in move.steps:
        if rule in ("exact-home", "safety") and step.target not in _counted(state, move.card, step):
            return False  # the count or the direction is wrong too
        meets_its_own = step.target is not HOME and step.target in state.pawns(step.color)
        if meets_its_own and rule not in ("own-square", "eleven-switch", "split-order"):
            return False
        if move.kind is SPLIT and step.source in (START, HOME):
            return False
        if step.target not in TRACK and aimed_at(state, move) and rule != "safety-protects":
            return False
    return True


def _counted(state: State, card: Card, step: Step) -> list[Square]:
    """Returns where the card's counts would take the step's pawn, if no rule forbade it."""
    return [likely_targets(step.color, step.source, n)[0] for n in powers_in(state, card).counts]


def _rule_turn(puzzle: Puzzle, scene: Scene, rule: str, why: str) -> QuizTurn:
    """Returns the quiz's turn on which rule is broken. Its wrong choices clearly do not apply."""
    move, rules = _move(puzzle), puzzle.state.rules
    sources, targets = [s.source for s in move.steps], [s.target for s in move.steps]
    may_apply = {
        "own-square": any(s.target in puzzle.state.pawns(s.color) for s in move.steps),
        "exact-home": HOME in targets or any(square in SAFETY for square in sources),
        "leave-start": START in sources,
        "safety-protects": move.kind is SWITCH or played_card(move) is SORRY,
        "backward": any(square in SAFETY for square in targets),
        "must-move": not move.steps,
        "home-is-final": HOME in sources,
    }
    as_printed = (r for r in in_force(rules) if not exceptions_to(r, rules))
    wrong = [r for r in as_printed if r != rule and may_apply.get(r) is False]
    rng = random.Random(puzzle.id)
    offered = [rule, *rng.sample(wrong, min(3, len(wrong)))]
    rng.shuffle(offered)
    other = "That is not the rule that this move breaks."
    choices = [
        Choice(
            label=broken_rule(puzzle.state, move, each) if each == rule else gist(each, rules),
            texts=(each,),
            correct=each == rule,
            message=why if each == rule else other,
        )
        for each in offered
    ]
    return QuizTurn(
        scene=scene, prompt="Which rule does it break?", choices=choices, otherwise=other
    )


def _verdict(answer: object) -> str:
    """Normalises an answer to `legal`, `illegal` or a rule's id.

    None means that no rule is broken, as in `Puzzle.rule`.
    """
    word = "legal" if answer is None else str(answer).strip(" .!").lower()
    if word in _YES + _NO:
        return "legal" if word in _YES else "illegal"
    if word not in RULE_IDS:
        raise UnreadableAnswerError(
            f"{quote(word)} is not an answer: give legal, illegal, or a rule's id."
        )
    return word
