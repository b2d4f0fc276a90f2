"""The facts of the board and the cards, written out again for the properties to rely on.

Nothing here asks the library what a rule is, so a mistake in its tables cannot hide itself.
A rule option is read in one place: here, or in the one property that it changes.
"""

from collections import Counter, namedtuple
from functools import cache, lru_cache
from itertools import permutations, product

from sorry_rules import Move, Step

# The board. Colours are in turn order, and a slide is given by its first and last squares.

COLORS = ("red", "blue", "yellow", "green")
PARTNER = {"red": "yellow", "blue": "green", "yellow": "red", "green": "blue"}
SAFETY_ENTRY = {"red": 2, "blue": 17, "yellow": 32, "green": 47}
START_CIRCLE = {"red": 4, "blue": 19, "yellow": 34, "green": 49}
SLIDES = {
    "red": {1: 4, 9: 13},
    "blue": {16: 19, 24: 28},
    "yellow": {31: 34, 39: 43},
    "green": {46: 49, 54: 58},
}
SAFETY = ("safe1", "safe2", "safe3", "safe4", "safe5")

# Each colour's way forward: once round the track to its Safety entry, then Safety, then Home.
ROUTE = {
    color: (*range(entry + 1, 60), *range(entry + 1), *SAFETY, "home")
    for color, entry in SAFETY_ENTRY.items()
}

# Where a pawn in Safety may land by a backward count, for each value of `safety`.
BACKS_FROM_SAFETY_TO = {"open": (*range(60), *SAFETY), "closed": SAFETY, "forward": ()}

# The printed cards, in the words of the option `card-N`.

PRINTED = {
    "1": "1/start",
    "2": "2/start/again",
    "3": "3",
    "4": "back4",
    "5": "5",
    "7": "7/split",
    "8": "8",
    "10": "10/back1",
    "11": "11/switch",
    "12": "12",
}


@lru_cache
def deck(rules):
    """Each card of a rule set, with the words for its powers."""
    cards = PRINTED | ({"2": "2/start"} if rules.no_redraw else {})
    for option in str(rules).split("+card-")[1:]:
        card, powers = option.split(":")
        cards[card] = powers
    cards = {card: cards[card].split("/") for card in sorted(cards, key=int)}
    return {card: words for card, words in cards.items() if words != ["none"]} | {"sorry": []}


def has(rules, card, power):
    return power in deck(rules)[card]


def forward_counts(rules, card):
    return [int(word) for word in deck(rules)[card] if word.isdigit()]


def backward_counts(rules, card):
    return [-int(word[4:]) for word in deck(rules)[card] if word.startswith("back")]


def sizes_of_a_split(rules):
    """How many pawns may share a split."""
    return range(2, 8) if rules.any_split else [2]


@cache
def shares_of(whole, size):
    """The ways to give each of `size` pawns at least one of `whole` steps, and use them all."""
    each = range(1, whole + 2 - size)
    return [shares for shares in product(each, repeat=size) if sum(shares) == whole]


def parts(move):
    """The steps of a move in no order. Under `any-split` two of them can be alike."""
    return frozenset(Counter(move.steps).items())


def card_played(move):
    """The card whose rules a move follows: Sorry! if a saved one replaces the drawn card."""
    return "sorry" if move.saved else move.card


def counts(state, card):
    """The counts by which `card` may move one pawn. A negative count goes backward."""
    if card == "sorry" and state.rules.sorry_four:
        return [] if state.rules.bump_first and sorry_bumps(state) else [4]
    return forward_counts(state.rules, card) + backward_counts(state.rules, card)


def can_keep(rules):
    """Whether a player may save a Sorry! card for a later turn."""
    return rules.keep_sorry and not rules.hand


# Who and what is on the board. A pawn is a pair of a colour and a square.


def on_track(square):
    return isinstance(square, int)


def side(state, color):
    """The colours that `color` moves and wins with."""
    return {color, PARTNER[color]} if state.rules.teams else {color}


@lru_cache
def pawns(state):
    return tuple((color, square) for color in state.players for square in state.pawns(color))


def our_pawns(state):
    """The pawns that the player to move may move."""
    ours = side(state, state.turn)
    return [(color, square) for color, square in pawns(state) if color in ours]


def opponents_on_track(state):
    ours = side(state, state.turn)
    return [(c, square) for c, square in pawns(state) if c not in ours and on_track(square)]


# Where a count takes a pawn. Other pawns do not matter, since a pawn jumps over them.


def steps_out_of_start(rules, card, count):
    """How many steps a count takes a pawn from Start, the start circle being the first, or 0."""
    if count < 0 or not (rules.any_start or has(rules, card, "start")):
        return 0
    is_whole = count in forward_counts(rules, card)  # not a part of a split, or the four of Sorry!
    if rules.start == "usual":
        return count if rules.any_start else int(is_whole)
    return {"count": count, "circle": 1}[rules.start] if is_whole else 0


def ways_out(state, card, color):
    """The squares to which `card` may take a pawn of `color` from Start."""
    rules = state.rules
    if has(rules, card, "start") and not forward_counts(rules, card):
        return [START_CIRCLE[color]]
    targets = (destination(rules, card, color, "start", count) for count in counts(state, card))
    return [target for target in targets if target is not None]


def destination(rules, card, color, source, count):
    """The square on which a count of `card` lands a pawn, or None if the pawn cannot take it."""
    route = ROUTE[color]
    if source == "home":
        return None
    if source == "start":
        steps = steps_out_of_start(rules, card, count)
        return (START_CIRCLE[color] + steps - 1) % 60 if steps else None
    if count < 0 and on_track(source):
        return (source + count) % 60
    place = route.index(source) + count
    if count < 0 and route[place] not in BACKS_FROM_SAFETY_TO[rules.safety]:
        return None
    if place >= len(route):
        return "home" if rules.overshoot else None
    return route[place]


def sharers(state):
    """The pawns that could take a part of a split, were nothing in their way."""
    starts = state.rules.any_start and state.rules.start == "usual"
    idle = ["home"] if starts else ["home", "start"]
    return [(color, square) for color, square in our_pawns(state) if square not in idle]


# What happens where it lands.


def may_slide(rules, move):
    """Whether a pawn that reaches a slide in the way that `move` does may take it."""
    if move.kind == "switch":
        return not rules.no_switch_slide
    step = move.steps[0]
    if card_played(move) == "sorry":  # a four out of Start never reaches a slide
        return not (rules.no_sorry_slide and step.source == "start")
    backward = move.kind == "step" and any(
        destination(rules, move.card, step.color, step.source, count) == step.target
        for count in backward_counts(rules, move.card)
    )
    return not (rules.no_back_slide and backward)


def slide_taken(rules, move, color, landing):
    """The squares of the slide taken by a pawn that `move` puts on `landing`. Often none."""
    for owner, slides in SLIDES.items():
        if landing in slides:
            works = {"others": owner != color, "own": owner == color, "all": True, "none": False}
            if works[rules.slides] and may_slide(rules, move):
                return range(landing, slides[landing] + 1)
    return ()


class Trip(namedtuple("Trip", "color source landing slide")):
    """One pawn's part in a move: it leaves `source`, lands, and then takes `slide`, if any."""

    @property
    def end(self):
        return self.slide[-1] if self.slide else self.landing


def trips(state, move):
    """The trips of a move, in the order played. The other pawn of a switch makes one too."""
    rules = state.rules
    made = [
        Trip(s.color, s.source, s.target, slide_taken(rules, move, s.color, s.target))
        for s in move.steps
    ]
    if move.kind == "switch":
        (ours,) = made
        color = state.occupant(ours.landing)
        slide = slide_taken(rules, move, color, ours.source) if rules.both_slide else ()
        other = Trip(color, ours.landing, ours.source, slide)
        # The other pawn is put down before the player's pawn slides, but would slide after it.
        return [ours, other] if slide else [other, ours]
    return made


def bystanders(state, made):
    """The pawns that make none of the trips `made`."""
    others = list(pawns(state))
    for trip in made:
        assert (trip.color, trip.source) in others, f"no {trip.color} pawn is on {trip.source}"
        others.remove((trip.color, trip.source))
    return others


def squares_hit(made):
    """The track squares that the trips `made` land on or slide over."""
    return {square for trip in made for square in (trip.landing, *trip.slide) if on_track(square)}


def undisturbed(made):
    """The trips whose pawn no later trip of the same move lands on or slides over."""
    return [trip for n, trip in enumerate(made) if trip.end not in squares_hit(made[n + 1 :])]


def blockers(state, made, n):
    """The squares of the pawns that may block trip `n` of a step or a split, when it is played."""
    color, earlier, hit = made[n].color, made[:n], squares_hit(made[:n])
    standing = [(c, square) for c, square in bystanders(state, made[: n + 1]) if square not in hit]
    standing += [(each.color, each.end) for each in undisturbed(earlier)]
    return {square for c, square in standing if blocks(state, (c, square), color)}


def blocks(state, pawn, color):
    """Whether `pawn` is one that a pawn of `color` may not land on."""
    its_color, square = pawn
    if on_track(square) and state.rules.partners_block:
        return its_color in side(state, color)
    return its_color == color and square != "home"


def landing_is_blocked(state, move):
    """Whether a pawn would land on one that blocks it. Each part is judged when it is played."""
    if move.kind == "switch":  # the two pawns make room for each other
        return False
    made = trips(state, move)
    return any(trip.landing in blockers(state, made, n) for n, trip in enumerate(made))


def slide_is_blocked(state, move):
    """Whether `own-blocks-slide` forbids a slide that a pawn of the player would take."""
    if not state.rules.own_blocks_slide:
        return False
    made = trips(state, move)
    if move.kind == "switch":  # judged once the two have changed places, for the player's pawn
        ours, other = sorted(made, key=lambda trip: trip.source != move.steps[0].source)
        standing = [*bystanders(state, made), (other.color, other.landing)]
        return any(pawn[1] in ours.slide and blocks(state, pawn, ours.color) for pawn in standing)
    return any(
        trip.slide and not blockers(state, made, n).isdisjoint(trip.slide[1:])
        for n, trip in enumerate(made)
    )


def is_blocked(state, move):
    return landing_is_blocked(state, move) or slide_is_blocked(state, move)


def moves_a_bumped_pawn(state, move):
    """Whether a part of a split is given to a pawn that an earlier part has sent to Start."""
    made = trips(state, move)
    return any(trip.source in squares_hit(made[:n]) for n, trip in enumerate(made))


# The moves of one pawn that a card offers.


def counted_moves(state, card):
    """The moves that take one pawn by a count of `card` to a square where it may land."""

    def targets(color, source):
        if source == "start":
            return ways_out(state, card, color)
        return [destination(state.rules, card, color, source, n) for n in counts(state, card)]

    moves = [
        Move(state.turn, card, "step", [Step(color, source, target)])
        for color, source in set(our_pawns(state))
        for target in targets(color, source)
        if target is not None
    ]
    return {move for move in moves if not is_blocked(state, move)}


def splits(state, card):
    """Every way to share the card's count between different pawns, in every order that works."""
    if not has(state.rules, card, "split"):
        return
    (whole,), movers = forward_counts(state.rules, card), sharers(state)
    for size in sizes_of_a_split(state.rules):
        orders = dict.fromkeys(permutations(movers, size))
        for shares, chosen in product(shares_of(whole, size), orders):
            steps = [
                (color, source, destination(state.rules, card, color, source, count))
                for (color, source), count in zip(chosen, shares, strict=True)
            ]
            if all(target is not None for _, _, target in steps):
                split = Move(state.turn, card, "split", [Step(*step) for step in steps])
                if not is_blocked(state, split) and not moves_a_bumped_pawn(state, split):
                    yield split


def switches(state, card):
    """The moves by which `card` switches two pawns."""
    if not has(state.rules, card, "switch"):
        return set()
    ours = [(color, square) for color, square in our_pawns(state) if on_track(square)]
    others = opponents_on_track(state)
    if (
        state.rules.partner_switch
        and not others
        and not (counted_moves(state, card) or any(splits(state, card)))
    ):
        others = [(color, square) for color, square in ours if color != state.turn]
        ours = [(color, square) for color, square in ours if color == state.turn]
    moves = [
        Move(state.turn, card, "switch", [Step(color, source, target)])
        for color, source in ours
        for _, target in others
    ]
    return {move for move in moves if not is_blocked(state, move)}


def sorry_bumps(state):
    """The moves by which Sorry! puts a pawn from Start in the place of another."""
    ours = our_pawns(state)
    victims = opponents_on_track(state) or [(c, square) for c, square in ours if on_track(square)]
    moves = [
        Move(state.turn, "sorry", "step", [Step(color, source, target)])
        for color, source in set(ours)
        for _, target in victims
        if source == "start"
    ]
    return {move for move in moves if not is_blocked(state, move)}
