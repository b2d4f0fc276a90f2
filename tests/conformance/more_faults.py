"""More engines with one mistake each. Importing this module adds them to `FAULTS`."""

from itertools import permutations

from tests.conformance.faults import KEEP, PASS, altered, fault, squares_passed, without
from tests.conformance.plain_engine import (
    COUNTS,
    SAFETY_ENTRY,
    SLIDES,
    START_CIRCLE,
    TRACK,
    Move,
    Position,
    Step,
)

# Turns, and the end of the game.


@fault("turn-order", "seven-split")
class SplitAdvancesTurnTwice(Position):
    def next_player(self, card, move, board):
        player = super().next_player(card, move, board)
        if move.kind == "split":
            return altered(self, player=player).next_player(card, move, board)
        return player


@fault("draw-again")
class StartingTwoEndsTurn(Position):
    def draws_again(self, card, move):
        started = any(step.source == "start" for step in move.steps)
        return not started and super().draws_again(card, move)


@fault("must-move", "seven-split")
class PassIgnoresSplits(Position):
    def drawn_number(self, card):
        boards = super().drawn_number(card)
        return boards | {PASS: self.board} if card == "7" and not self.counted(7) else boards


# Leaving Start, counting and landing.


@fault("card-distance", "leave-start")
class MustStartWhenAble(Position):
    def counted(self, count, may_start=False):
        boards = super().counted(count, may_start)
        return without(boards, lambda move: move.steps[0].source != "start") or boards


@fault("card-distance")
class BackOneOnlyWhenStuck(Position):
    def counted(self, count, may_start=False):
        return {} if count == -1 and super().counted(10) else super().counted(count, may_start)


@fault("bump", "leave-start")
class OpponentOnCircleBlocksStart(Position):
    def is_blocked(self, board, pawn, target):
        taken = board[pawn] == "start" and target in board.values()
        return taken or super().is_blocked(board, pawn, target)


@fault("jump", "backward")
class CannotJumpBackward(Position):
    def walk(self, board, pawn, count, may_start=False):
        passed = squares_passed(self, pawn.color, board[pawn], count) if count < 0 else []
        if any(square in TRACK and square in board.values() for square in passed):
            return None
        return super().walk(board, pawn, count, may_start)


@fault("own-square", "one-per-square", "seven-split")
class SplitChecksBlocksOnOldBoard(Position):
    """Both parts may end on one square, as a square that was empty is taken to be so still."""

    def is_blocked(self, board, pawn, target):
        before = super().is_blocked(self.board, pawn, target)
        return before and super().is_blocked(board, pawn, target)


@fault("card-distance")
class TwelveGoesEleven(Position):
    counts = COUNTS | {"12": [11]}


@fault("own-square")
class LandsOnOwnPawnAtSlideHead(Position):
    def is_blocked(self, board, pawn, target):
        slides = target in SLIDES and SLIDES[target][0] != pawn.color
        return not slides and super().is_blocked(board, pawn, target)


# Slides.


@fault("slide")
class SliderBumpsItself(Position):
    """A slide sweeps the square that the pawn came from, with the pawn still on it."""

    def land(self, board, pawn, target):
        after = super().land(board, pawn, target)
        is_swept = after[pawn] != target and board[pawn] in range(target, after[pawn] + 1)
        return after | {pawn: "start"} if is_swept else after


@fault("null-move")
class CannotSlideBackToItsSquare(Position):
    def walk(self, board, pawn, count, may_start=False):
        walked = super().walk(board, pawn, count, may_start)
        return None if walked and walked[1][pawn] == board[pawn] else walked


@fault("slide")
class AllSlidesAreLong(Position):
    slides = SLIDES | {first: (color, first + 4) for first, (color, _) in SLIDES.items()}


@fault("slide-bump")
class SlideSweepsOneTooFar(Position):
    def slide(self, board, pawn):
        after = super().slide(board, pawn)
        if after[pawn] == board[pawn]:
            return after
        return after | {other: "start" for other in board if board[other] == after[pawn] + 1}


@fault("own-slide", "slide-bump")
class OwnSlideStillSweeps(Position):
    def slide(self, board, pawn):
        swept = altered(self, add={"slides": "all"}).slide(board, pawn)
        return swept | {pawn: super().slide(board, pawn)[pawn]}


# Safety and Home.


@fault("backward", "safety-entry")
class BacksIntoSafety(Position):
    def count_out(self, color, square, count, may_start):
        if square in TRACK and 0 <= square - SAFETY_ENTRY[color] < -count:
            count, square = -count - (square - SAFETY_ENTRY[color]), SAFETY_ENTRY[color]
        return super().count_out(color, square, count, may_start)


@fault("exact-home", "card-distance")
class HomeIsOneStepEarly(Position):
    def ahead(self, color, square):
        return "home" if square == "safe4" else super().ahead(color, square)


@fault("safety-entry")
class MayWalkPastSafety(Position):
    """A count too large for Home carries on round the track."""

    def count_out(self, color, square, count, may_start):
        target = super().count_out(color, square, count, may_start)
        return (square + count) % len(TRACK) if target is None and square in TRACK else target


@fault("backward", "card-distance")
class BackwardStopsAtZero(Position):
    def behind(self, color, square):
        return 0 if square == 0 else super().behind(color, square)


@fault("backward")
class TwoColorsStepForwardOffEntry(Position):
    def behind(self, color, square):
        is_turned = color in ("red", "yellow") and square == SAFETY_ENTRY[color]
        return square + 1 if is_turned else super().behind(color, square)


# The 7, the 11 and Sorry!.


@fault("split-order")
class BumpedPawnLeavesStartInSplit(Position):
    def splits(self):
        boards = super().splits()
        for first, second in permutations(self.ours, 2):
            for count in range(1, 7):
                one = self.walk(self.board, first, count)
                if not one or one[1][second] == self.board[second]:
                    continue
                meant = self.count_out(second.color, self.board[second], 7 - count, False)
                two = self.walk(one[1], second, 7 - count, may_start=True)
                if two and meant is not None:
                    step = Step(second.color, self.board[second], meant)
                    boards[Move("split", (one[0], step))] = two[1]
        return boards


@fault("seven-split", "split-order")
class SplitMayUseOnePawnTwice(Position):
    def splits(self):
        boards = super().splits()
        for pawn in self.ours:
            for count in range(1, 7):
                first = self.walk(self.board, pawn, count)
                if first and (second := self.walk(first[1], pawn, 7 - count)):
                    boards[Move("split", (first[0], second[0]))] = second[1]
        return boards


@fault("eleven-switch")
class SwitchSendsOtherPawnToStart(Position):
    def switches(self, has_forward_eleven):
        return {
            Move("switch", (Step(pawn.color, self.board[pawn], self.board[other]),)): self.land(
                self.board, pawn, self.board[other]
            )
            for pawn in self.ours_on_track
            for other in self.opponents_on_track
        }


@fault("safety-protects", "sorry-card")
class SorryTreatsEntryAsSafe(Position):
    def sorries(self):
        victims = [
            pawn for pawn in self.opponents_on_track if self.board[pawn] != SAFETY_ENTRY[pawn.color]
        ]
        return altered(self, opponents_on_track=victims).sorries()


@fault("sorry-card")
class SorryNeedsFreeStartCircle(Position):
    def sorries(self):
        blocked = self.is_blocked(self.board, self.ours[0], START_CIRCLE[self.player])
        return {} if blocked else super().sorries()


# Options.


@fault("teams", "own-square", rules="classic+teams")
class PlayersColorBlocksPartner(Position):
    def blocking_colors(self, color):
        return (self.player,)

    def sorries(self):
        return altered(self).sorries()


@fault("sorry-card", "teams", rules="classic+teams")
class SorryAlwaysTakesPartner(Position):
    def sorries(self):
        return super().sorries() | altered(self, opponents_on_track=[]).sorries()


@fault("teams", "own-slide", rules="classic+teams")
class PartnerSlidesAsPlayer(Position):
    def slide(self, board, pawn):
        if board[pawn] not in SLIDES or SLIDES[board[pawn]][0] == self.player:
            return board
        return altered(self, add={"slides": "all"}).slide(board, pawn)


@fault("teams", "eleven-switch", rules="classic+teams")
class ElevenTreatsPartnerAsOpponent(Position):
    def switches(self, has_forward_eleven):
        partners = [pawn for pawn in self.ours_on_track if pawn.color != self.player]
        own = [pawn for pawn in self.ours_on_track if pawn.color == self.player]
        view = altered(self, ours_on_track=own, opponents_on_track=partners)
        return super().switches(has_forward_eleven) | view.switches(has_forward_eleven)


@fault("teams", "turn-order", rules="classic+teams")
class FinishedColorLosesItsTurns(Position):
    def next_player(self, card, move, board):
        playing = {pawn.color for pawn in board if board[pawn] != "home"} | {self.player}
        seats = [color for color in self.seats if color in playing]
        if self.is_over(board):
            return self.player
        return altered(self, seats=seats).next_player(card, move, board)


@fault("keep-sorry", rules="family")
class KeepsAtMostOneCard(Position):
    def outcome(self, card, move, board):
        outcome = super().outcome(card, move, board)
        if move == KEEP and self.player in self.saved:
            outcome["saved"].remove(self.player)
        return outcome


@fault("keep-sorry", "hand", rules="family+hand:5")
class KeepsDespiteHand(Position):
    def drawn_sorry(self):
        return altered(self, add={"hand": "0"}).drawn_sorry()


@fault("partner-switch", "eleven-optional", rules="family+teams")
class PartnerSwitchIsForced(Position):
    def drawn_number(self, card):
        boards = super().drawn_number(card)
        if not self.opponents_on_track and any(move.kind == "switch" for move in boards):
            boards.pop(PASS, None)
        return boards


@fault("both-slide", "own-slide", rules="classic+both-slide")
class OtherPawnSlidesAsPlayer(Position):
    def slide(self, board, pawn):
        if board[pawn] not in SLIDES or SLIDES[board[pawn]][0] == self.player:
            return board
        return altered(self, add={"slides": "all"}).slide(board, pawn)


@fault("overshoot", rules="classic+overshoot")
class OvershootsOnlyFromSafety(Position):
    def count_out(self, color, square, count, may_start):
        view = altered(self, drop=["overshoot"] if square in TRACK else [])
        return view.count_out(color, square, count, may_start)


@fault("any-start", rules="modern")
class BackwardCardLeavesStart(Position):
    def count_out(self, color, square, count, may_start):
        if square == "start" and count == -4:
            square, count = START_CIRCLE[color], count + 1
        return super().count_out(color, square, count, may_start)


@fault("sorry-four", "must-move", rules="modern")
class SorryFourIsOptional(Position):
    def drawn_sorry(self):
        boards = super().drawn_sorry()
        forced = altered(self, drop=["sorry-four"]).sorries()
        return boards if forced else boards | {PASS: self.board}


@fault("slides", "slide-bump", rules="classic+slides:none")
class DisabledSlidesStillSweep(Position):
    def slide(self, board, pawn):
        return altered(self, add={"slides": "others"}).slide(board, pawn) | {pawn: board[pawn]}


@fault("hand", "draw-again", rules="classic+hand:5")
class TwoFromHandEndsTurn(Position):
    def draws_again(self, card, move):
        return self.rules["hand"] == "0" and super().draws_again(card, move)


# Rulings, decided another way.


@fault("split-order", ruling=True)
class SplitSlidesAfterBothParts(Position):
    """Both pawns land, and only then does each take its slide."""

    def splits(self):
        flat = altered(self, slides={})
        boards = {}
        for first, second in permutations(self.ours, 2):
            for count in range(1, 7):
                one = flat.walk(self.board, first, count)
                if one and (two := flat.walk(one[1], second, 7 - count)):
                    board = self.slide(self.slide(two[1], first), second)
                    boards[Move("split", (one[0], two[0]))] = board
        return boards


@fault("switch-slide", ruling=True)
class SwitchedPawnSurvivesSlide(Position):
    """The other pawn is put down after the slide, unless the slider ends on its square."""

    def switches(self, has_forward_eleven):
        boards = super().switches(has_forward_eleven)
        for move, board in boards.items():
            step = move.steps[0]
            other = next(pawn for pawn in board if self.board[pawn] == step.target)
            if step.source not in board.values():
                boards[move] = board | {other: step.source}
        return boards


@fault("keep-sorry", rules="family", ruling=True)
class SavedCardOnlyWhenStuck(Position):
    def drawn_number(self, card):
        boards = super().drawn_number(card)
        return boards if PASS in boards else without(boards, lambda move: move.saved)
