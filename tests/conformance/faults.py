"""Engines that each make one mistake, for the validator to find and to name.

Each fault is a subclass of the plain engine's `Position`, and its name in `FAULTS` is the class's
in kebab case. Nothing here imports `sorry_rules`. The rules of the deck and of the opening
position (`drawn-card`, `quick-start`, `deck`) have no fault, since no outcome can show one.
"""

import re
from copy import copy
from dataclasses import dataclass

from tests.conformance.plain_engine import (
    COLORS,
    COUNTS,
    LANE,
    SAFETY_ENTRY,
    SLIDES,
    START_CIRCLE,
    TRACK,
    Engine,
    Move,
    Position,
    Step,
)

PASS = Move("pass")
KEEP = Move("keep")


@dataclass(frozen=True)
class Fault:
    position_class: type
    rules: str  # the rule set under which to check it
    blames: tuple  # the rule ids that a fair report could name, the most fitting first
    ruling: bool  # whether it only decides a ruling differently

    def engine(self):
        # Moves on a finished board are a fault only in an engine that reports winners.
        return Engine(self.position_class, winners="game-over" in self.blames)


FAULTS = {}


def fault(*blames, rules="classic", ruling=False):
    def register(position_class):
        name = re.sub(r"(?<!^)(?=[A-Z])", "-", position_class.__name__).lower()
        FAULTS[name] = Fault(position_class, rules, blames, ruling)
        return position_class

    return register


def altered(position, *, add=(), drop=(), **attributes):
    """A correct view of the position, but for the options and the attributes given."""
    other = copy(position)
    other.__class__ = Position
    other.rules = {name: value for name, value in position.rules.items() if name not in drop}
    other.rules.update(add)
    vars(other).update(attributes)
    return other


def without(moves, unwanted):
    return {move: result for move, result in moves.items() if not unwanted(move)}


def opponents_on(position, squares):
    return [
        pawn
        for pawn, square in position.board.items()
        if pawn not in position.ours and square in squares
    ]


def squares_passed(position, color, source, count):
    """The squares strictly between the two ends of a count."""
    sign = 1 if count > 0 else -1
    return [position.count_out(color, source, n, False) for n in range(sign, count, sign)]


# Turns, and the end of the game.


@fault("turn-order")
class TurnGoesAnticlockwise(Position):
    def next_player(self, card, move, board):
        return altered(self, seats=self.seats[::-1]).next_player(card, move, board)


@fault("turn-order")
class TurnGoesToEmptySeat(Position):
    def next_player(self, card, move, board):
        if super().next_player(card, move, board) == self.player:
            return self.player
        return COLORS[(COLORS.index(self.player) + 1) % len(COLORS)]


@fault("draw-again", "turn-order")
class OneDrawsAgain(Position):
    def draws_again(self, card, move):
        return card == "1" or super().draws_again(card, move)


@fault("draw-again")
class TwoNeverDrawsAgain(Position):
    def draws_again(self, card, move):
        return False


@fault("draw-again")
class UnusedTwoEndsTurn(Position):
    def draws_again(self, card, move):
        return move != PASS and super().draws_again(card, move)


@fault("own-pawns")
class FourMovesAnyPawn(Position):
    def counted(self, count, may_start=False):
        movers = list(self.board) if count == -4 else self.ours
        return altered(self, ours=movers).counted(count, may_start)


@fault("must-move")
class MayAlwaysPass(Position):
    def drawn_number(self, card):
        return super().drawn_number(card) | {PASS: self.board}


@fault("must-move")
class SorryIsOptional(Position):
    def drawn_sorry(self):
        return super().drawn_sorry() | {PASS: self.board}


@fault("must-move", "card-distance")
class BackOneIsOptional(Position):
    def drawn_number(self, card):
        boards = super().drawn_number(card)
        return boards | {PASS: self.board} if card == "10" and not self.counted(10) else boards


@fault("game-over")
class PlaysOnAfterWin(Position):
    def is_over(self, board):
        return False


@fault("game-over")
class ThreeHomeWins(Position):
    def is_over(self, board):
        home = [pawn.color for pawn, square in board.items() if square == "home"]
        return any(home.count(color) >= 3 for color in self.seats)


# Leaving Start, and counting.


@fault("leave-start")
class OnlyOneStarts(Position):
    starting_cards = ("1",)


@fault("leave-start")
class TwelveStarts(Position):
    starting_cards = ("1", "2", "12")


@fault("leave-start")
class TwoStartsOneFurther(Position):
    def count_out(self, color, square, count, may_start):
        if square == "start" and count == 2 and may_start:
            return START_CIRCLE[color] + 1
        return super().count_out(color, square, count, may_start)


@fault("leave-start")
class GreenCircleMisplaced(Position):
    def count_out(self, color, square, count, may_start):
        if (color, square) == ("green", "start") and may_start:
            return 48
        return super().count_out(color, square, count, may_start)


@fault("leave-start", "seven-split")
class SplitStartsPawn(Position):
    def walk(self, board, pawn, count, may_start=False):
        return super().walk(board, pawn, count, may_start or count in (1, 2))


@fault("card-distance")
class FourGoesForward(Position):
    counts = COUNTS | {"4": [4]}


@fault("card-distance")
class TenCannotGoBack(Position):
    counts = COUNTS | {"10": [10]}


@fault("card-distance")
class EightMovesNine(Position):
    counts = COUNTS | {"8": [9]}


@fault("card-distance", "backward")
class BackwardWrapSkipsSquare(Position):
    def behind(self, color, square):
        return 58 if square == 0 else super().behind(color, square)


@fault("jump")
class CannotJumpOwnPawn(Position):
    def walk(self, board, pawn, count, may_start=False):
        passed = squares_passed(self, pawn.color, board[pawn], count)
        if any(self.is_blocked(board, pawn, square) for square in passed):
            return None
        return super().walk(board, pawn, count, may_start)


@fault("jump")
class CannotJumpInSafety(Position):
    def walk(self, board, pawn, count, may_start=False):
        passed = squares_passed(self, pawn.color, board[pawn], count)
        if any(square in LANE and self.is_blocked(board, pawn, square) for square in passed):
            return None
        return super().walk(board, pawn, count, may_start)


@fault("jump", "bump")
class JumpedOpponentIsBumped(Position):
    def walk(self, board, pawn, count, may_start=False):
        passed = squares_passed(self, pawn.color, board[pawn], count)
        jumped = [other for other in self.opponents_on_track if board[other] in passed]
        return super().walk(board | dict.fromkeys(jumped, "start"), pawn, count, may_start)


# Landing.


@fault("own-square")
class BumpsOwnPawn(Position):
    def is_blocked(self, board, pawn, target):
        return target in LANE and super().is_blocked(board, pawn, target)


@fault("own-square", "one-per-square")
class StacksInSafety(Position):
    def is_blocked(self, board, pawn, target):
        return target in TRACK and super().is_blocked(board, pawn, target)


@fault("own-square", "leave-start")
class StartingIgnoresOwnPawn(Position):
    def is_blocked(self, board, pawn, target):
        return board[pawn] != "start" and super().is_blocked(board, pawn, target)


@fault("bump", "one-per-square")
class BackwardDoesNotBump(Position):
    def walk(self, board, pawn, count, may_start=False):
        walked = super().walk(board, pawn, count, may_start)
        if walked and count < 0:
            step, _ = walked
            return step, self.slide(board | {pawn: step.target}, pawn)
        return walked


@fault("bump", "one-per-square")
class SquareZeroDoesNotBump(Position):
    def land(self, board, pawn, target):
        return super().land(board, pawn, target) if target else board | {pawn: target}


@fault("bump")
class StartCircleProtects(Position):
    def is_blocked(self, board, pawn, target):
        guarded = any(board[other] == target == START_CIRCLE[other.color] for other in board)
        return guarded or super().is_blocked(board, pawn, target)


# Slides.


@fault("slide")
class GreenLongSlideMissing(Position):
    slides = without(SLIDES, lambda first: first == 54)


@fault("slide")
class BlueLongSlideTooShort(Position):
    slides = SLIDES | {24: ("blue", 27)}


@fault("slide")
class EmptySeatsHaveNoSlides(Position):
    @property
    def slides(self):
        return without(SLIDES, lambda first: SLIDES[first][0] not in self.seats)


@fault("slide")
class SlidesFromTheMiddle(Position):
    @property
    def slides(self):
        return {at: slide for first, slide in SLIDES.items() for at in range(first, slide[1])}


@fault("slide")
class NoSlideBackward(Position):
    def counted(self, count, may_start=False):
        return altered(self, add={"slides": "none"} if count < 0 else {}).counted(count, may_start)


@fault("slide")
class NoSlideAfterSwitch(Position):
    def switches(self, has_forward_eleven):
        return altered(self, slides={}).switches(has_forward_eleven)


@fault("slide")
class NoSlideAfterSorry(Position):
    def sorries(self):
        return altered(self, slides={}).sorries()


@fault("slide", "seven-split")
class NoSlideInSplit(Position):
    def splits(self):
        return altered(self, slides={}).splits()


@fault("own-slide")
class SlidesOnOwnColor(Position):
    def slide(self, board, pawn):
        return altered(self, add={"slides": "all"}).slide(board, pawn)


@fault("own-slide", "slide")
class YellowLongSlideIsBlue(Position):
    slides = SLIDES | {39: ("blue", 43)}


@fault("slide-bump")
class SlideSparesOwnPawns(Position):
    def slide(self, board, pawn):
        after = super().slide(board, pawn)
        spared = [own for own in self.ours if own != pawn and board[own] != after[pawn]]
        return after | {own: board[own] for own in spared}


@fault("slide-bump")
class SlideBumpsOnlyAtItsEnd(Position):
    def slide(self, board, pawn):
        last = super().slide(board, pawn)[pawn]
        return board if last == board[pawn] else altered(self, slides={}).land(board, pawn, last)


@fault("slide-bump", "one-per-square")
class SlideSparesLastSquare(Position):
    def slide(self, board, pawn):
        after = super().slide(board, pawn)
        return after | {other: board[other] for other in board if board[other] == after[pawn]}


@fault("slide-bump", "own-square")
class OwnPawnAtSlideEndBlocks(Position):
    def is_blocked(self, board, pawn, target):
        last = self.slide(board | {pawn: target}, pawn)[pawn]
        others = without(board, lambda other: other == pawn)
        return super().is_blocked(board, pawn, target) or super().is_blocked(others, pawn, last)


# Safety and Home.


@fault("safety-entry")
class BlueEntersSafetyEarly(Position):
    def ahead(self, color, square):
        return "safe1" if (color, square) == ("blue", 16) else super().ahead(color, square)


@fault("safety-entry")
class MissesSafetyFromEntry(Position):
    def count_out(self, color, square, count, may_start):
        if square == SAFETY_ENTRY[color] and count > 0:
            return square + count
        return super().count_out(color, square, count, may_start)


@fault("safety-entry")
class RedMissesSafetyAcrossZero(Position):
    def count_out(self, color, square, count, may_start):
        if color == "red" and square in TRACK and square + count >= len(TRACK):
            return (square + count) % len(TRACK)
        return super().count_out(color, square, count, may_start)


@fault("safety-protects", "bump")
class SafetyZonesAreShared(Position):
    def land(self, board, pawn, target):
        bumped = opponents_on(self, [target]) if target in LANE[:-1] else []
        return super().land(board | dict.fromkeys(bumped, "start"), pawn, target)


@fault("safety-protects", "sorry-card")
class SorryReachesIntoSafety(Position):
    def sorries(self):
        boards = super().sorries()
        for pawn in self.ours:
            for victim in opponents_on(self, LANE[:-1]):
                target = self.board[victim]
                if self.board[pawn] == "start" and not self.is_blocked(self.board, pawn, target):
                    step = Step(pawn.color, "start", target)
                    boards[Move("step", (step,))] = self.board | {pawn: target, victim: "start"}
        return boards


@fault("backward")
class CannotBackOutOfSafety(Position):
    def count_out(self, color, square, count, may_start):
        target = super().count_out(color, square, count, may_start)
        return None if square in LANE and target in TRACK else target


@fault("backward")
class BacksOutOfSafetyPastEntry(Position):
    def behind(self, color, square):
        return SAFETY_ENTRY[color] - 1 if square == "safe1" else super().behind(color, square)


@fault("backward")
class CannotBackPastStartCircle(Position):
    def count_out(self, color, square, count, may_start):
        if square in TRACK and 0 <= square - START_CIRCLE[color] < -count:
            return None
        return super().count_out(color, square, count, may_start)


@fault("exact-home")
class OvershootsHome(Position):
    def count_out(self, *count):
        return altered(self, add={"overshoot": ""}).count_out(*count)


@fault("exact-home", "seven-split")
class SplitOvershootsHome(Position):
    def splits(self):
        return altered(self, add={"overshoot": ""}).splits()


@fault("exact-home")
class BouncesOffHome(Position):
    def count_out(self, color, square, count, may_start):
        for used in range(1, count):
            if super().count_out(color, square, used, False) == "home":
                return super().count_out(color, "safe5", used - count + 1, False)
        return super().count_out(color, square, count, may_start)


@fault("one-per-square", "exact-home")
class HomeHoldsOnePawn(Position):
    def is_blocked(self, board, pawn, target):
        return any(other.color == pawn.color and board[other] == target for other in board)


@fault("home-is-final")
class BacksOutOfHome(Position):
    def count_out(self, color, square, count, may_start):
        if square == "home" and count < 0:
            square, count = "safe5", count + 1
        return super().count_out(color, square, count, may_start)


# The 7, the 11 and Sorry!.


@fault("seven-split")
class SevenCannotSplit(Position):
    def splits(self):
        return {}


@fault("seven-split")
class NoSplitOfOneAndSix(Position):
    def walk(self, board, pawn, count, may_start=False):
        return None if count == 6 else super().walk(board, pawn, count, may_start)


@fault("seven-split", "exact-home")
class SplitMayStopAtHome(Position):
    def splits(self):
        boards = super().splits()
        for count in range(1, 7):
            boards |= without(self.counted(count), lambda move: move.steps[0].target != "home")
        return boards


@fault("eleven-switch")
class ElevenCannotSwitch(Position):
    def switches(self, has_forward_eleven):
        return {}


@fault("eleven-switch", "eleven-optional")
class SwitchOnlyWhenStuck(Position):
    def switches(self, has_forward_eleven):
        return {} if has_forward_eleven else super().switches(has_forward_eleven)


@fault("eleven-switch")
class StartCircleStopsSwitch(Position):
    def switches(self, has_forward_eleven):
        exposed = [p for p in self.opponents_on_track if self.board[p] != START_CIRCLE[p.color]]
        return altered(self, opponents_on_track=exposed).switches(has_forward_eleven)


@fault("eleven-switch", "safety-protects")
class SwitchesOutOfStart(Position):
    def switches(self, has_forward_eleven):
        movers = [pawn for pawn in self.ours if self.board[pawn] not in LANE]
        return altered(self, ours_on_track=movers).switches(has_forward_eleven)


@fault("eleven-optional")
class SwitchIsForced(Position):
    def drawn_number(self, card):
        boards = super().drawn_number(card)
        return without(boards, lambda move: move == PASS) or boards


@fault("eleven-optional", "must-move")
class SwitchExcusesForwardEleven(Position):
    def switches(self, has_forward_eleven):
        boards = super().switches(has_forward_eleven)
        return boards | {PASS: self.board} if boards else boards


@fault("sorry-card")
class SorryTakesOnlyNextPlayer(Position):
    def sorries(self):
        color = self.next_player("sorry", PASS, self.board)
        victims = [pawn for pawn in self.opponents_on_track if pawn.color == color]
        return altered(self, opponents_on_track=victims, ours_on_track=[]).sorries()


@fault("sorry-card")
class SorryFromTheTrack(Position):
    def sorries(self):
        boards = super().sorries()
        for pawn in self.ours_on_track:
            for victim in self.opponents_on_track:
                step = Step(pawn.color, self.board[pawn], self.board[victim])
                boards[Move("step", (step,))] = self.land(self.board, pawn, step.target)
        return boards


# Options.


@fault("teams", rules="classic+teams")
class CannotMovePartner(Position):
    def counted(self, count, may_start=False):
        own = [pawn for pawn in self.ours if pawn.color == self.player]
        return altered(self, ours=own).counted(count, may_start)


@fault("teams", "seven-split", rules="classic+teams")
class NoSplitAcrossTeam(Position):
    def splits(self):
        return without(super().splits(), lambda move: move.steps[0].color != move.steps[1].color)


@fault("teams", "bump", rules="classic+teams")
class PartnerBlocks(Position):
    def is_blocked(self, board, pawn, target):
        taken = target in TRACK and any(board[other] == target for other in self.ours)
        return taken or super().is_blocked(board, pawn, target)


@fault("teams", "game-over", rules="classic+teams")
class OneColorWinsForTeam(Position):
    def is_over(self, board):
        return altered(self, drop=["teams"]).is_over(board)


@fault("teams", "sorry-card", rules="classic+teams")
class SorryNeverTakesPartner(Position):
    def sorries(self):
        return altered(self, ours_on_track=[]).sorries()


@fault("keep-sorry", rules="family")
class KeepsOnlyWhenStuck(Position):
    def drawn_sorry(self):
        return self.sorries() or {KEEP: self.board}


@fault("keep-sorry", rules="family")
class SavedCardIsNotSpent(Position):
    def outcome(self, card, move, board):
        outcome = super().outcome(card, move, board)
        return outcome | {"saved": self.saved} if move.saved else outcome


@fault("partner-switch", rules="family+teams")
class NoPartnerSwitch(Position):
    def switches(self, has_forward_eleven):
        return altered(self, drop=["partner-switch"]).switches(has_forward_eleven)


@fault("partner-switch", rules="family+teams")
class PartnerSwitchDespiteForwardEleven(Position):
    def switches(self, has_forward_eleven):
        return super().switches(has_forward_eleven=False)


@fault("both-slide", rules="classic+both-slide")
class OtherPawnStaysPut(Position):
    def switches(self, has_forward_eleven):
        return altered(self, drop=["both-slide"]).switches(has_forward_eleven)


@fault("overshoot", rules="classic+overshoot")
class SplitNeedsExactCount(Position):
    def splits(self):
        return altered(self, drop=["overshoot"]).splits()


@fault("any-start", rules="modern")
class StartCircleIsNotCounted(Position):
    def count_out(self, color, square, count, may_start):
        if square == "start" and count > 0:
            square = START_CIRCLE[color]
        return super().count_out(color, square, count, may_start)


@fault("any-start", rules="modern")
class SplitCannotStart(Position):
    def splits(self):
        return altered(self, drop=["any-start"]).splits()


@fault("no-redraw", rules="modern")
class TwoStillDrawsAgain(Position):
    def draws_again(self, card, move):
        return card == "2"


@fault("sorry-four", rules="modern")
class SorryFourOnlyWhenStuck(Position):
    def sorries(self):
        return altered(self, drop=["sorry-four"]).sorries() or super().sorries()


@fault("slides", "slide", rules="classic+slides:all")
class OwnShortSlideStaysOff(Position):
    def slide(self, board, pawn):
        at_own_short_slide = board[pawn] == SAFETY_ENTRY[pawn.color] - 1
        return board if at_own_short_slide else super().slide(board, pawn)


@fault("slides", rules="classic+slides:none")
class SorryStillSlides(Position):
    def sorries(self):
        return altered(self, add={"slides": "others"}).sorries()


@fault("hand", "draw-again", rules="classic+hand:5")
class DiscardedTwoDrawsAgain(Position):
    def draws_again(self, card, move):
        return card == "2"


@fault("pawns", "game-over", rules="classic+pawns:2")
class WinNeedsFourHome(Position):
    def is_over(self, board):
        home = [pawn.color for pawn, square in board.items() if square == "home"]
        return any(home.count(color) == 4 for color in self.seats)


# Rulings, decided another way.


@fault("split-order", ruling=True)
class SplitCannotUseVacatedSquare(Position):
    def splits(self):
        return without(super().splits(), lambda move: move.steps[1].target == move.steps[0].source)


@fault("split-order", ruling=True)
class SplitMovesRearPawnFirst(Position):
    """Only one order is played: the pawn further from Home, then the other."""

    def splits(self):
        def steps_to_home(step):
            for count in range(1, 66):
                if self.count_out(step.color, step.source, count, False) == "home":
                    return count
            return 66  # mixed with an option or another fault, no count may end in Home

        return without(
            super().splits(),
            lambda move: steps_to_home(move.steps[0]) < steps_to_home(move.steps[1]),
        )


@fault("switch-slide", ruling=True)
class BothPawnsSlide(Position):
    def switches(self, has_forward_eleven):
        return altered(self, add={"both-slide": ""}).switches(has_forward_eleven)


@fault("null-move", ruling=True)
class NullMoveIsNoMove(Position):
    def counted(self, count, may_start=False):
        boards = super().counted(count, may_start)
        return without(boards, lambda move: boards[move] == self.board)


@fault("keep-sorry", rules="family", ruling=True)
class SavedCardAfterTwoDrawsAgain(Position):
    def draws_again(self, card, move):
        return card == "2"


@fault("keep-sorry", rules="family", ruling=True)
class SavedCardForbidsPass(Position):
    def drawn_number(self, card):
        boards = super().drawn_number(card)
        if any(move.saved for move in boards):
            boards.pop(PASS, None)
        return boards
