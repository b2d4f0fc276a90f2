"""Checks every sentence of a puzzle's `app` data against the board that is on show with it.

A sentence must be a move that can be made there, a rule in force, or match one of the patterns
below, whose function tests it. Distances are counted here, and verdicts come from brute force.
"""

import re
from fractions import Fraction
from functools import cache

import attrs

from sorry_rules import Card, State, apply, legal_moves, parse_card, parse_move, why_illegal
from sorry_rules.core.rulebook import card_words, gist, in_force, partner_words
from sorry_rules.puzzles.surprises import Surprise

COLORS = ["red", "blue", "yellow", "green"]
PAWN = r"(?:[Pp]awn |[A-Za-z]+'s )?([A-R])\b"
CARD = r"(\d+|Sorry!)(?: card)?"
CHECKS = {}


def route(color):
    """The places of a colour's way round, from the square after its Safety entry to Home."""
    entry = 15 * COLORS.index(color) + 2
    track = [str((entry + n) % 60) for n in range(1, 61)]
    return [*track, *(f"{color}/safe{n}" for n in range(1, 6)), f"{color}/home"]


@attrs.frozen
class Board:
    """What is on show: the pawns' `places`, the position, and the cards still to be played."""

    puzzle: object
    data: dict
    places: list
    state: State
    cards: tuple = ()
    tap: tuple = ()  # a refused tap: the pawn's number, the place, and the steps already used

    @property
    def side(self):
        solver = COLORS.index(self.data["solver"])
        return {COLORS[solver], COLORS[solver - 2]} if self.state.rules.teams else {COLORS[solver]}

    def number(self, letter):
        return [pawn["letter"] for pawn in self.data["pawns"]].index(letter)

    def color(self, number):
        return self.data["pawns"][number]["color"]

    def steps(self, number, place):
        """The steps forward from a pawn to a place, or None if that is not on its way."""
        color, source = self.color(number), self.places[number]
        way = route(color)
        at = 0 if source.endswith("start") else way.index(source)
        return way.index(place) - at if place in way[at + 1 :] else None

    def from_home(self, letter):
        number = self.number(letter)
        assert not self.places[number].endswith("start")
        return self.steps(number, f"{self.color(number)}/home")

    def own(self):
        return [at for n, at in enumerate(self.places) if self.color(n) in self.side]

    def our_turn(self):
        is_ours = self.state.turn in self.side
        return self.state if is_ours else self.state.replace(turn=self.data["solver"])


def claim(pattern):
    def add(check):
        CHECKS[re.compile(pattern)] = check
        return check

    return add


def sentences(text):
    return re.split(r"(?<=[.?]) (?=[A-Z])", text) if text else []


def check(text, board, moves=()):
    """Asserts each sentence of `text`. `moves` has the words of the moves that it may tell."""
    for sentence in sentences(text):
        told = re.sub(rf"^({'|'.join(LEADS)})?([Ww]ith the \d+, )?", "", sentence)
        if told.lower() in map(str.lower, moves) or sentence in rule_sentences(board.state.rules):
            continue
        matches = [(m, test) for each, test in CHECKS.items() if (m := each.fullmatch(sentence))]
        assert matches, f"no check for {sentence!r} in {board.data['state']}"
        match, test = matches[0]
        assert test(board, *match.groups()), (
            f"{sentence!r} is false of {board.state} {board.cards} {board.tap}"
        )


LEADS = [
    *("Begin like this: ", "Go on like this: ", "It can end like this: ", "Suppose instead that "),
    *("For example, in the end ", "For example, ", "Then ", r"One is the [\w! ]+: "),
    *(r"(?:The best|The|One) move is this: ", r"The next best gives [\d.]+%: "),
]


@cache
def rule_sentences(rules):
    """The rules that may be quoted anywhere, because they are in force and nothing undoes them."""
    undone = {"exact-home"} if rules.overshoot else set()
    told = {gist(rule, rules) for rule in set(in_force(rules)) - undone}
    for card in rules.cards:
        name = "a Sorry! card" if card is Card.SORRY else f"a{'n' * (card in ('8', '11'))} {card}"
        told |= {f"With {name}, {who} {card_words(card, rules)}." for who in WHO}
        told.add(partner_words(card, rules))
    false = {
        Surprise.PARTNER: not rules.teams,
        Surprise.SAVED_CARD: not rules.can_keep,
        Surprise.KEEP_IT: not rules.can_keep,
        Surprise.BACK_IN_SAFETY: rules.safety == "forward",
    }
    return told | {each.rule for each in Surprise if not false.get(each)}


WHO = ("you can", "a player may")


def reaches(board, aim, before, after):
    if aim == "win":
        return set(after.winners) == board.side
    square, is_ours = ("home", True) if "Home" in aim else ("start", False)
    colors = [color for color in before.players if (color in board.side) == is_ours]
    gained = sum(after.pawns(c).count(square) - before.pawns(c).count(square) for c in colors)
    return before.turn in board.side and gained > 0


def can_force(board, aim, state, cards):
    """Whether the solver can force the aim, or for `stop`, keep the opponents from winning."""
    if state.is_over or not cards:
        return aim == "stop" and (not state.is_over or set(state.winners) == board.side)
    results = (
        (aim != "stop" and reaches(board, aim, state, after))
        or can_force(board, aim, after, cards[1:])
        for after in {apply(state, move) for move in legal_moves(state, cards[0])}
    )
    return any(results) if state.turn in board.side else all(results)


# Where the pawns are


@claim(r"(?:Now |After the best move, )?(.* steps? from Home.*|you have (?:a|no) pawn .*?)\.")
def facts(board, clauses):
    clauses, _, card = clauses.partition(", and your next card is ")
    if card and str(board.cards[-1]) != re.match(rf"an? {CARD}", card)[1].lower().strip("!"):
        return False
    cause, _, clauses = clauses.rpartition(": ")
    if cause:
        return verdict(board, f"{cause}: {clauses}")
    return all(fact(board, each) for each in re.split(r", but |, and |, | and ", clauses))


def fact(board, clause):
    if match := re.fullmatch(rf"{PAWN} is (\d+)(?: steps? from Home)?", clause):
        return board.from_home(match[1]) == int(match[2])
    if match := re.fullmatch(rf"{PAWN} is (\d+) (ahead of|behind) {PAWN}", clause):
        target, own = board.places[board.number(match[1])], board.number(match[4])
        if match[3] == "ahead of":
            return board.steps(own, target) == int(match[2])
        way = route(board.color(own))
        return (way.index(board.places[own]) - way.index(target)) % 60 == int(match[2])
    if match := re.fullmatch(r"no other pawn can use the rest of the (\d+)", clause):
        state, aim = board.our_turn(), board.puzzle.goal.replace("home", "Home")
        splits = [move for move in legal_moves(state, match[1]) if move.kind == "split"]
        return not any(reaches(board, aim, state, apply(state, move)) for move in splits)
    opposing = [at for n, at in enumerate(board.places) if board.color(n) not in board.side]
    in_start = any(at.endswith("start") for at in board.own())
    return {
        "you have a pawn in Start": in_start,
        "you have no pawn in Start": not in_start,
        "you have no pawn on its way Home": all(re.search("start|home", a) for a in board.own()),
        "no opposing pawn is on the track": not any(map(str.isdigit, opposing)),
        "a switch alone bumps nobody": True,
    }[clause]


@claim(r"(?:Now )?(you cannot .* with your .*|An? .* does not do it.*)\.")
def verdict(board, sentence):
    said, _, cause = sentence.partition(": ")
    if cause and not facts(board, cause):
        return False
    if match := re.fullmatch(rf"An? {CARD} does not do it", said):
        return parse_card(match[1]) not in board.puzzle.cards
    aim, named = re.fullmatch("you cannot (.*) with your (.*)", said).groups()
    coming = iter(board.cards)
    are_coming = all(parse_card(card) in coming for card in re.findall(CARD, named))
    return are_coming and not can_force(board, aim, board.state, board.cards)


@claim(r"Your saved Sorry! card does not help(?:, because (.*))?\.")
def saved_card(board, cause):
    return any(map(board.state.saved, board.side)) and (not cause or fact(board, cause))


@claim(rf"Your {CARD} cannot stop the win\.")
def cannot_stop(board, card):
    is_its_card = parse_card(card) is board.cards[0]
    return is_its_card and not can_force(board, "stop", board.state, board.cards)


@claim(r"That does not (.*), and you have no turn left\.")
def no_turn_left(board, aim):
    return not can_force(board, aim, board.state, board.cards)


@claim(r"However .* then plays?, you can (.*?)(?: the win)?\.")
def can_still(board, aim):
    return can_force(board, aim, board.state, board.cards)


@claim(r"Now .* cannot win with .*\.")
def cannot_win(board):
    return can_force(board, "stop", board.state, board.cards)


# Chances. `test_explaining` adds up the arithmetic.


@claim(r"(.*) would win(, but an opponent plays first, and can prevent it)?\.")
def would_win(board, named, but):
    state = board.state.replace(turn=board.data["solver"])
    wins = [c for c in state.rules.cards if can_force(board, "win", state, [c])]
    is_first = not but or board.state.turn not in board.side
    return is_first and wins == list(map(parse_card, re.findall(CARD, named)))


def chance_on(board):
    chances = board.puzzle.chances.items()
    return next(chance for m, chance in chances if apply(board.puzzle.state, m) == board.state)


@claim(r"You cannot win in time\.")
def no_chance(board):
    return not chance_on(board)


@claim(r"(?:That is .*= [\d/]+,|The ways to win .*) or ([\d.]+)%\.")
def chance(board, percent):
    return abs(chance_on(board) * 100 - Fraction(percent)) <= 0.05


@claim(r"The best move gives ([\d.]+)%\.")
def best_chance(board, percent):
    return abs(max(board.puzzle.chances.values()) * 100 - Fraction(percent)) <= 0.05


@claim(r"No other move can win in time\.")
def only_chance(board):
    return len(set(board.puzzle.chances.values()) - {0}) == 1


@claim(r"You win if (.*)\.")
def draws(board, told):
    deck = board.state.rules.deck
    for but, named, count in re.findall(r"draws? (anything but )?(.*?) \((\d+) of", told):
        total = sum(deck[card] for card in re.findall(CARD, named))
        assert int(count) == (deck.total() - total if but or named == "any card" else total)
    return True


@claim(r"That is (?:.* = )?(\d+) of the (\d+) cards: .*")
def share(board, count, size):
    deck = board.state.rules.deck
    return (int(count), int(size)) == (sum(deck[c] for c in board.puzzle.cards), deck.total())


@claim(r"You can (.*) with (.*)\.")
def cards_that_do_it(board, aim, named):
    state = board.state.replace(saved=())
    right = [card for card in state.rules.cards if can_force(board, aim, state, [card])]
    return right == list(map(parse_card, re.findall(CARD, named)))


@claim(r"You are looking for (\d+) different cards?\.")
def number_of_cards(board, count):
    return int(count) == len(board.puzzle.cards)


@claim(r"The deck has (five 1s and )?four of (?:every other|each) card\.")
def copies(board, five_ones):
    deck = dict(board.state.rules.deck)
    return deck == dict.fromkeys(deck, 4) | ({Card.ONE: 5} if five_ones else {})


# Legal and illegal moves


@claim(r"There (?:is|are) (\d+) legal moves?(?:, with (.*))?\.")
def number_of_moves(board, count, named):
    moves = legal_moves(board.state, board.cards[0])
    sources = {str(step.source) for move in moves for step in move.steps}
    places = {board.places[board.number(each)] for each in re.findall(PAWN, named or "")}
    are_named = not named or sources == {place.split("/")[-1] for place in places}
    return are_named and int(count) == len({apply(board.state, move) for move in moves})


@claim(r"It is (not )?legal\.")
def legality(board, is_not):
    return bool(is_not) == bool(why_illegal(board.state, board.puzzle.move))


@claim(r"This move goes (.*)\.")
def lengths(board, told):
    steps = board.puzzle.move.steps
    for step, (way, count) in zip(steps, re.findall(r"(forward|back) (\d+)", told), strict=True):
        squares = [place.split("/")[-1] for place in route(step.color)]
        gone = squares.index(str(step.target)) - squares.index(str(step.source))
        assert int(count) == (gone if way == "forward" else -gone % 60)
    return True


@claim(rf"{PAWN} is in the way of {PAWN}\.")
def in_the_way(board, letter, mover):
    if board.tap and board.places[board.number(mover)] != board.places[board.tap[0]]:
        return False
    place = board.places[board.number(letter)]
    if board.color(board.number(letter)) not in board.side:
        return False
    if board.state.rules.own_blocks_slide:  # it may stand anywhere on a slide
        return not re.search("start|home", place)
    if board.tap:
        return place == board.tap[1]
    return any(
        (reason := why_illegal(board.state, move))
        and reason.params.get("square") == place.split("/")[-1]
        for move in tried(board)
    )


def tried(board):
    """The proposed move, or else every move of one pawn onto another of its side."""
    state, pawns = board.state, [(c, s) for c in board.side for s in board.state.pawns(c)]
    texts = [f"{board.cards[0]}:{c}/{source}-{to}" for c, source in pawns for _, to in pawns]
    return [*filter(None, [board.puzzle.move]), *(parse_move(state, text) for text in texts)]


@claim(r"By then, one of your pawns is in the way\.")
def in_the_way_later(board):
    return "blocker" in why_illegal(board.state, board.puzzle.move).params


@claim(r"That pawn is (\w+)'s\.")
def whose_pawn(board, color):
    return color == board.color(board.tap[0]) not in board.side


@claim(r"That leaves (\d+) steps?, which no other pawn can use\.")
def no_rest(board, left):
    number, place, used = board.tap
    whole = max(int(n) for n in re.findall(r"split the (\d+)", words_of(board)))
    is_free = place.endswith("home") or place not in (
        at for n, at in enumerate(board.places) if board.color(n) == board.color(number)
    )
    return is_free and used + board.steps(number, place) + int(left) == whole


def words_of(board):
    return card_words(board.cards[0], board.state.rules)


@claim(r"The parts of a split go forward, and add up to (\d+)\.")
def wrong_rest(board, whole):
    number, place, used = board.tap
    adds_up = used + (board.steps(number, place) or -99) == int(whole)
    return f"split the {whole} " in words_of(board) and not adds_up


@claim(rf"The {CARD} cannot take that pawn there\.")
def refused(board, card):
    return parse_card(card) is board.cards[0] and board.tap


@claim(r"A part of a split cannot take a pawn out of Start\.")
def no_part_from_start(board):
    rules = board.state.rules
    may_leave = rules.any_start and rules.start == "usual"
    return board.places[board.tap[0]].endswith("start") and not may_leave


@claim(r"That pawn has had its part\.")
def has_moved(board):
    return board.tap[2] > 0


@claim(r"A pawn cannot enter another colour's Start, Safety zone or Home\.")
def other_zone(board):
    return "/" in board.tap[1] and not board.tap[1].startswith(board.color(board.tap[0]))


@claim(r"(?:With this card, a pawn from Start (stops)|A pawn that leaves Start counts) .*")
def leaving_start(board, stops):
    state = State.from_pawns({c: [] for c in board.state.players}, rules=board.state.rules)
    targets = {step.target for move in legal_moves(state, board.cards[0]) for step in move.steps}
    return targets and (targets <= {4, 34}) == bool(stops)


@claim(rf"(?:Move|Split the \d+ between) {PAWN}(?: and {PAWN})?(?: with a saved .*)?\.")
def which_pawns(board, *letters):
    named = {board.places[board.number(each)].split("/")[-1] for each in filter(None, letters)}
    aim = {"home": "Home", None: "win"}.get(board.puzzle.goal, board.puzzle.goal)
    for move in legal_moves(board.state, board.cards[0]):
        after = apply(board.state, move)
        is_done = aim != "stop" and reaches(board, aim, board.state, after)
        is_named = {str(step.source) for step in move.steps} == named
        if is_named and (is_done or can_force(board, aim, after, board.cards[1:])):
            return True
    return False


@claim(r"Your (?:very )?first move (?:prepares the way for your (.*)|has to disturb .*)\.")
def first_move(board, card):
    first, *later = board.puzzle.solution
    if card:
        played = [Card.SORRY if move.saved else move.card for move in later]
        return parse_card(card.removesuffix(" card")) in played
    after = apply(board.state, first)
    return any(after.pawns(c) != board.state.pawns(c) for c in set(after.players) - board.side)


@claim(rf"Start from the end: how could your last card, an? {CARD}, .*")
def last_card(board, card):
    last = board.puzzle.solution[-1]
    return last.card is parse_card(card) and not last.saved


@claim(
    r"(?:Try|Look|Count|Think|Add up|After each move,|For each move,) .*"
    r"|You choose which pawn uses the card\.|You need not move a pawn\.|The card allows it\."
    r"|That is not the rule that this move breaks\.|This card can be used, so you cannot pass\."
    r"|Some cards move a pawn backward\.|An? \d+ can be split between two pawns\."
    r"|After a switch, your pawn can still slide\.|A pawn that slides bumps every pawn on .*"
    r"|An opponent's .* draws again, which uses up one more card\."
)
def advice(board):
    """Advice, and general statements that do not depend on where the pawns are."""
    return True
