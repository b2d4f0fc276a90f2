"""The positions in which the properties are checked, and the decorators that check them.

Drawing a position costs more than checking it, so Hypothesis draws one sample for all the
properties, and each drawn position is used with every player to move.
"""

import random
from functools import cache, lru_cache
from itertools import permutations

import attrs
from hypothesis import Phase, given, settings

from sorry_rules import apply, is_legal, legal_moves, parse_state
from sorry_rules.strategies import played_states, rule_sets, states
from tests.properties.rulebook import deck, parts, sharers

# Under `any-split`, a 7 has up to 5,220 splits among five pawns, and 19,860 among six.
MOST_SHARERS = 5

# Situations that are too rare to leave to chance.
RARE = [
    # A 4 backs on to a slide that returns the pawn to where it was.
    "red=28 yellow=start rules=classic",
    # Each player is one move from winning, one of them with a 2.
    "red=safe4,home,home,home yellow=safe3,safe2,home,home rules=classic",
    # Red cannot use a 2.
    "red=safe5,home,home,home yellow=start rules=classic",
    # One colour of a team has finished, and the other is about to.
    "red=home,home,home,home blue=20 yellow=safe5,home,home,home green=start rules=classic+teams",
    # No opponent is on the track, without a forward 11 and then with one.
    "red=59 blue=start yellow=29 green=start rules=family+teams",
    "red=20 blue=start yellow=29 green=start rules=family+teams",
    # After a switch, both pawns stand on the first square of a slide.
    "red=9,39 yellow=11,24 rules=classic",
    "red=9,39 yellow=11,24 rules=classic+both-slide",
    # One part of a split slides over the pawn that was to take the other.
    "red=21,26 yellow=start rules=classic",
    # Blue backs from the corner past 0, and red lands on a pawn that stands on 0.
    "red=57 blue=0 rules=classic",
    # Red's own pawns stand on its start circle and at a slide's end, and a 4 bumps on 19.
    "red=4,23,28 blue=19 rules=classic",
    # Red has a saved Sorry! to play, with cards that it can use and cards that it cannot.
    "red=safe3 yellow=20 saved=red rules=family",
    # Sorry! lands where a slide would begin, were there any.
    "red=start yellow=24 rules=classic+slides:none",
    # Red can land on a slide of its own and on one of blue's.
    "red=8,21 yellow=11 rules=classic+slides:own",
    # One part of a split slides over the pawn that was to take the other, on red's own slide.
    "red=6,11 yellow=start rules=classic+slides:own",
    "red=6,11 yellow=start rules=classic+slides:own+own-blocks-slide",
    # Red can leave Start. Its pawn on 4 stands in the way of a 1, but not of a counted 2.
    "red=4 yellow=start rules=classic+start:count",
    "red=20 yellow=start rules=modern+start:count",
    "red=20 yellow=start rules=modern+start:circle",
    # Only `start:circle` gives the team a forward 11, which rules out a pass and a partner switch.
    "red=14,start,home blue=start yellow=25,safe4,home green=start"
    " rules=modern+teams+partner-switch+start:circle+partners-block",
    # A backward count takes one pawn out of Safety, and leaves the other in.
    "red=safe1,safe5 yellow=safe3 rules=classic+safety:closed",
    "red=safe1,safe5 yellow=safe3 rules=classic+safety:forward",
    # A 4, a 10, a switch and Sorry! each reach a slide, and so does the four of Sorry!.
    "red=25,43 yellow=26 rules=classic+no-back-slide",
    "red=9 yellow=24 rules=classic+both-slide+no-switch-slide",
    "red=20 yellow=16,26 saved=red rules=family+sorry-four+no-sorry-slide",
    # A pawn stands on a slide that its own colour, or its partner, reaches in each of those ways.
    "red=21,26 yellow=24,28 rules=classic+own-blocks-slide",
    "red=21,28 yellow=start rules=classic+own-blocks-slide",
    "red=21 blue=24 yellow=26 green=start rules=classic+teams+own-blocks-slide",
    "red=21 blue=24 yellow=26 green=start rules=classic+teams+own-blocks-slide+partners-block",
    # The partner stands on red's start circle, a count away, and where only Sorry! can go.
    "red=1 blue=start yellow=4,31 green=start rules=family+teams+partners-block",
    # There is no forward 11, but a switch with an opponent, and then only with the partner.
    "red=0 yellow=20 rules=classic+must-switch",
    "red=59 blue=start yellow=29 green=start rules=family+teams+must-switch",
    # Sorry! can bump or count four, and then its only bump is blocked.
    "red=10 yellow=22 saved=red rules=family+sorry-four+bump-first",
    "red=26 yellow=24 rules=modern+own-blocks-slide+bump-first",
    # Red cannot use a 2, and yellow can.
    "red=safe5,home,home,home yellow=start rules=classic+no-idle-redraw",
    # Only three pawns together can use a 7, and they win.
    "red=safe4,safe5,home,home blue=home,home,home,20 yellow=safe2,home,home,home green=start"
    " rules=classic+teams+any-split",
    # Five pawns share a 7, in orders that block one another.
    "red=safe1,safe3,safe4,safe5 blue=start yellow=safe5 green=start rules=classic+teams+any-split",
    # A slide sweeps off a pawn that has taken its part of a 7, or that was still to take it.
    "red=22,25,40 yellow=26 rules=classic+any-split",
    # Two parts of a split are alike, as the partner bumps the first pawn out of Start.
    "red=start blue=home,20 yellow=3,home green=home,40"
    " rules=classic+teams+any-start+pawns:2+any-split",
    # Two counts give one move: Home under overshoot, and the start circle.
    "red=safe4 yellow=start rules=classic+overshoot+card-6:3/5/start",
    # Either count leads out of Start, and a card without one goes to the start circle.
    "red=20 yellow=5 rules=classic+start:count+card-6:2/6/back3/start+card-9:back9/start",
    "red=20 yellow=4 rules=modern+card-6:start/switch/again",
    # Two pawns in Start share a 12 equally, and the second slides into the first.
    "red=start yellow=start rules=modern+slides:all+card-12:12/split",
    # Only a split rules out the partner switch and the pass.
    "red=1 blue=start yellow=31 green=start rules=family+teams+card-9:9/split/switch",
    # A card that is defined to draw again does so in spite of `no-redraw`.
    "red=safe5 yellow=30 saved=red rules=family+no-redraw+card-2:2/again+card-1:none",
]


@cache
def sample():
    """The rare positions, and a draw of crowded and of played ones under any rule set."""
    drawn, wide = [parse_state(text) for text in RARE], []

    @given(states() | played_states())
    @settings(phases=[Phase.generate])
    def collect(state):
        drawn.append(state)

    # Fewer, and with one player to move, since each can have as many moves as fifty others.
    @given(states(rules=rule_sets().map(lambda rules: attrs.evolve(rules, any_split=True))))
    @settings(phases=[Phase.generate], max_examples=settings().max_examples // 15)
    def collect_with_any_split(state):
        wide.append(state)

    # As many again in which the rule set defines some cards.
    @given(states(rules=rule_sets(any_split=True, defined_cards=True).filter(defines_a_card)))
    @settings(phases=[Phase.generate])
    def collect_with_defined_cards(state):
        wide.append(state)

    collect()
    collect_with_any_split()
    collect_with_defined_cards()
    turns = [state.replace(turn=color) for state in drawn for color in state.players]
    return list(filter(has_few_splits, dict.fromkeys(turns + wide)))


def defines_a_card(rules):
    return "+card-" in str(rules)


def has_few_splits(state):
    return not state.rules.any_split or len(sharers(state)) <= MOST_SHARERS


def orders(move):
    """The move with its steps in each order, legal or not."""
    _, *others = dict.fromkeys(permutations(move.steps))
    return [move, *(attrs.evolve(move, steps=steps) for steps in others)]


def playable_moves(state, card):
    """The listed moves, and every other order of a split that is legal too."""
    listed = legal_moves(state, card)
    splits = {parts(move): move for move in listed if move.kind == "split"}
    turned = [order for split in splits.values() for order in orders(split)]
    return list(dict.fromkeys([*listed, *(move for move in turned if is_legal(state, move))]))


@lru_cache(maxsize=1000)
def plays(state):
    """Every playable move of every card, with the position after it."""
    return [
        (move, apply(state, move))
        for card in deck(state.rules)
        for move in playable_moves(state, card)
    ]


def for_every_card(statement):
    """Make a test of `statement(state, card, moves)`, where `moves` are the card's legal moves."""

    def check_card(state, card):
        check(statement, state, card, legal_moves(state, card))

    def check_position(state):
        for card in deck(state.rules):
            check_card(state, card)

    return as_test(check_position, lambda state, move: check_card(state, move.card))


def for_every_move(statement):
    """Make a test of `statement(before, move, after)`, for every legal move of every card."""

    def check_move(state, move):
        check(statement, state, move, apply(state, move))

    def check_position(state):
        for move, after in plays(state):
            check(statement, state, move, after)

    return as_test(check_position, check_move)


def for_one_move(statement):
    """Like `for_every_move`, but with one move of each position, for a costly statement."""
    check_move = for_every_move(statement).check_move

    def check_position(state):
        moves = [move for card in deck(state.rules) for move in legal_moves(state, card)]
        check_move(state, random.Random(str(state)).choice(moves))

    return as_test(check_position, check_move)


def check(statement, state, played, result):
    try:
        statement(state, played, result)
    except AssertionError as error:
        error.add_note(f"with {played} in {state}")
        raise


def as_test(check_position, check_move):
    """A test of the whole sample. Whole games and seeded faults use its two attributes."""

    def test():
        for state in sample():
            try:
                check_position(state)
            except AssertionError:
                look_for_a_simpler_failure(check_position, state.rules)
                raise

    test.check_position, test.check_move = check_position, check_move
    return test


def look_for_a_simpler_failure(check_position, rules):
    """If Hypothesis finds a failure under `rules`, it shrinks the position and raises."""

    @given(states(rules=rules))
    def search(state):
        if has_few_splits(state):
            check_position(state)

    search()
