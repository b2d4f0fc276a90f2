"""A plain second implementation of the rules, written from the specification alone.

It shares no code with `sorry_rules`, and favours being obvious over being fast: pawns walk one
square at a time, and a move is legal when it is in the list of all legal moves. Positions and
moves are in their JSON forms, and positions are taken to be valid. Comments name the rule ids.
"""

from collections import namedtuple
from copy import copy
from itertools import permutations

COLORS = ("red", "blue", "yellow", "green")
PARTNER = {"red": "yellow", "yellow": "red", "blue": "green", "green": "blue"}
CORNER = {"red": 0, "blue": 15, "yellow": 30, "green": 45}
SAFETY_ENTRY = {color: corner + 2 for color, corner in CORNER.items()}
START_CIRCLE = {color: corner + 4 for color, corner in CORNER.items()}
# The first square of each slide, to its colour and its last square.
SLIDES = {
    corner + first: (color, corner + last)
    for color, corner in CORNER.items()
    for first, last in ((1, 4), (9, 13))
}
TRACK = range(60)
LANE = ("safe1", "safe2", "safe3", "safe4", "safe5", "home")
SQUARES = ("start", *TRACK, *LANE)

COUNTS = {
    "1": [1],
    "2": [2],
    "3": [3],
    "4": [-4],
    "5": [5],
    "7": [7],
    "8": [8],
    "10": [10, -1],
    "11": [11],
    "12": [12],
}
DEFAULTS = {
    "pawns": "4",
    "slides": "others",
    "hand": "0",
    "deck": "45",
    "start": "usual",
    "safety": "open",
}
PRESETS = {
    "classic": [],
    "family": ["keep-sorry", "partner-switch"],
    "modern": ["any-start", "no-redraw", "sorry-four", "pawns:3"],
}

# A board is a dict from Pawn to square. The number lets a split tell its pawns apart.
Pawn = namedtuple("Pawn", "color number")
Step = namedtuple("Step", "color source target")
Move = namedtuple("Move", "kind steps saved", defaults=((), False))


class Engine:
    """Answers the two questions of the adapter protocol, under any rule set."""

    def __init__(self, position_class=None, winners=False):
        self.gives_winners = winners
        self.position_class = position_class or Position

    def outcomes(self, state_json, card):
        """The distinct positions that `card` can lead to, as `{"pawns", "turn", "saved"}`."""
        distinct = []
        for outcome in self.position_class(state_json).moves(str(card)).values():
            if outcome not in distinct:
                distinct.append(outcome)
        if self.gives_winners:
            return [
                outcome | {"winners": self.winners(state_json | outcome)} for outcome in distinct
            ]
        return distinct

    def winners(self, state_json):
        """The colours of the side that has finished. No fault has a say in this."""
        position = Position(state_json)
        unfinished = {pawn.color for pawn, square in position.board.items() if square != "home"}
        return [color for color in position.seats if unfinished.isdisjoint(position.side(color))]

    def attempt(self, state_json, move_json):
        """The position after the move, or `None` if the move is not legal."""
        position = self.position_class(state_json)
        if move_json["player"] != position.player:  # turn-order
            return None
        after = position.moves(str(move_json["card"])).get(read_move(move_json))
        if after and self.gives_winners:
            return after | {"winners": self.winners(state_json | after)}
        return after


def read_square(square):
    return int(square) if str(square).isdigit() else square


def read_move(move_json):
    steps = tuple(
        Step(step["color"], read_square(step["source"]), read_square(step["target"]))
        for step in move_json["steps"]
    )
    return Move(move_json["kind"], steps, move_json["saved"])


def read_rules(text):
    """A dict from each option in force to its value, which is empty if it takes none."""
    preset, *options = text.split("+")
    rules = dict(DEFAULTS)
    for option in PRESETS[preset] + options:
        name, _, value = option.partition(":")
        rules[name] = value
    return rules


def square_ahead(color, square):
    if square == "start":
        return START_CIRCLE[color]
    if square == SAFETY_ENTRY[color]:  # safety-entry
        return "safe1"
    if square in LANE:
        return LANE[LANE.index(square) + 1]
    return (square + 1) % len(TRACK)


def square_behind(color, square):
    if square == "safe1":  # backward
        return SAFETY_ENTRY[color]
    if square in LANE:
        return LANE[LANE.index(square) - 1]
    return (square - 1) % len(TRACK)


class Position:
    """A position, seen by the player to move. No method changes it or a board passed in."""

    # The cards and the board, named here so that a subclass can get one of them wrong.
    counts = COUNTS
    starting_cards = ("1", "2")
    whole = 7  # the count that `splits` divides
    slides = SLIDES
    ahead = staticmethod(square_ahead)
    behind = staticmethod(square_behind)

    def __init__(self, state_json):
        self.rules = read_rules(state_json["rules"])
        self.defined = {  # the words for the powers of each card that the rule set defines
            name.removeprefix("card-"): powers.split("/")
            for name, powers in self.rules.items()
            if name.startswith("card-")
        }
        self.player = state_json["turn"]
        self.saved = list(state_json["saved"])
        self.seats = [color for color in COLORS if color in state_json["pawns"]]
        self.board = {}
        for color in self.seats:
            squares = [read_square(square) for square in state_json["pawns"][color]]
            squares += ["start"] * (int(self.rules["pawns"]) - len(squares))
            for number, square in enumerate(squares):
                self.board[Pawn(color, number)] = square
        self.ours = [pawn for pawn in self.board if pawn.color in self.side(self.player)]
        self.ours_on_track = [pawn for pawn in self.ours if self.board[pawn] in TRACK]
        self.opponents_on_track = [  # safety-protects
            pawn for pawn in self.board if pawn not in self.ours and self.board[pawn] in TRACK
        ]

    def side(self, color):
        return (color, PARTNER[color]) if "teams" in self.rules else (color,)

    def blocking_colors(self, color):
        """The colours that a pawn of `color` may not land on, on the track."""
        return self.side(color) if "partners-block" in self.rules else (color,)

    def is_over(self, board):
        unfinished = {pawn.color for pawn, square in board.items() if square != "home"}
        return any(unfinished.isdisjoint(self.side(color)) for color in self.seats)

    # What a card allows. Below `moves`, each method gives a dict from Move to the board after it.

    def moves(self, card):
        """Every legal Move, with every order of a split, to its outcome."""
        if self.is_over(self.board):  # game-over
            return {}
        boards = self.drawn_sorry() if card == "sorry" else self.drawn_number(card)
        return {move: self.outcome(card, move, board) for move, board in boards.items()}

    def drawn_sorry(self):
        boards = self.sorries()
        if "keep-sorry" in self.rules and self.rules["hand"] == "0":
            boards[Move("keep")] = self.board
        return boards or {Move("pass"): self.board}  # must-move

    def drawn_number(self, card):
        boards = {}
        counts = self.counts_of(card)
        for count in counts:
            boards |= self.counted(count, may_start=self.may_start(card, count))
        if "start" in self.defined.get(card, ()) and max(counts, default=0) <= 0:
            steps = self.counted(1, may_start=True).items()
            boards |= {move: board for move, board in steps if move.steps[0].source == "start"}
        if self.has(card, "split", printed="7"):
            splitting = copy(self)
            splitting.whole = counts[0] if card in self.defined else self.whole
            boards |= splitting.splits()
        may_pass = not boards  # must-move: it forces neither a switch nor a saved card
        if may_pass:
            boards[Move("pass")] = self.board
        if self.has(card, "switch", printed="11"):
            switches = self.switches(has_forward_eleven=not may_pass)
            boards |= switches
            if "must-switch" in self.rules and switches and self.opponents_on_track:
                boards.pop(Move("pass"), None)
        if self.player in self.saved:  # keep-sorry
            boards |= {move._replace(saved=True): board for move, board in self.sorries().items()}
        return boards

    def has(self, card, power, printed):
        """Whether `card` has a power that belongs to the card `printed` in the printed deck."""
        return power in self.defined[card] if card in self.defined else card == printed

    def counts_of(self, card):
        if card not in self.defined:
            return self.counts[card]
        words = (word.replace("back", "-") for word in self.defined[card])
        return [int(word) for word in words if word[-1].isdigit()]

    def may_start(self, card, count):
        """Whether a whole number card leaves Start. Plain `any-start` is left to `count_out`."""
        if "any-start" in self.rules and self.rules["start"] != "usual":
            return count > 0
        if card in self.defined:
            return count > 0 and "start" in self.defined[card]
        return card in self.starting_cards

    def counted(self, count, may_start=False):
        boards = {}
        for pawn in self.ours:
            if walked := self.walk(self.board, pawn, count, may_start):
                step, board = walked
                boards[Move("step", (step,))] = board
        return boards

    def splits(self):
        if "any-split" in self.rules:
            return self.shared_out(self.whole, self.ours, self.board, steps=())
        boards = {}
        for first, second in permutations(self.ours, 2):
            for count in range(1, self.whole):
                if not (walked := self.walk(self.board, first, count)):
                    continue
                first_step, midway = walked
                if midway[second] != self.board[second]:  # split-order: it was sent to Start
                    continue
                if walked := self.walk(midway, second, self.whole - count):
                    second_step, board = walked
                    boards[Move("split", (first_step, second_step))] = board
        return boards

    def shared_out(self, left, waiting, board, steps):
        """The splits that begin with `steps`, and give the `left` steps to `waiting` pawns."""
        if left == 0:
            return {Move("split", steps): board} if len(steps) > 1 else {}
        boards = {}
        for pawn in waiting:
            if board[pawn] != self.board[pawn]:  # split-order: it was sent to Start
                continue
            others = [other for other in waiting if other != pawn]
            for count in range(1, left + 1):
                if walked := self.walk(board, pawn, count):
                    step, after = walked
                    boards |= self.shared_out(left - count, others, after, (*steps, step))
        return boards

    def switches(self, has_forward_eleven):
        pairs = [(pawn, other) for pawn in self.ours_on_track for other in self.opponents_on_track]
        if "partner-switch" in self.rules and not (has_forward_eleven or self.opponents_on_track):
            pairs = [
                (pawn, other)
                for pawn, other in permutations(self.ours_on_track, 2)
                if pawn.color == self.player != other.color
            ]
        boards = {}
        for pawn, other in pairs:
            source, target = self.board[pawn], self.board[other]
            board = self.board | {pawn: target, other: source}
            if "no-switch-slide" not in self.rules:
                if self.slide_is_blocked(board, pawn):
                    continue
                board = self.slide(board, pawn)  # switch-slide
                if "both-slide" in self.rules:
                    board = self.slide(board, other)
            boards[Move("switch", (Step(pawn.color, source, target),))] = board
        return boards

    def sorries(self):
        bumps = {}
        may_slide = "no-sorry-slide" not in self.rules
        victims = self.opponents_on_track or self.ours_on_track  # teams
        for pawn in self.ours:
            for victim in victims:
                if self.board[pawn] != "start" or victim.color in self.blocking_colors(pawn.color):
                    continue
                step = Step(pawn.color, "start", self.board[victim])
                if board := self.arrive(self.board, pawn, step.target, may_slide):
                    bumps[Move("step", (step,))] = board
        if "sorry-four" not in self.rules or ("bump-first" in self.rules and bumps):
            return bumps
        return self.counted(4) | bumps

    # How one pawn moves.

    def walk(self, board, pawn, count, may_start=False):
        """The Step and the board after a signed count, or `None` if the pawn cannot take it."""
        target = self.count_out(pawn.color, board[pawn], count, may_start)
        if target is None or self.is_blocked(board, pawn, target):
            return None
        may_slide = count > 0 or "no-back-slide" not in self.rules
        after = self.arrive(board, pawn, target, may_slide)
        return (Step(pawn.color, board[pawn], target), after) if after else None

    def is_blocked(self, board, pawn, target):
        colors = self.blocking_colors(pawn.color) if target in TRACK else (pawn.color,)
        return target != "home" and any(  # own-square
            other.color in colors and square == target for other, square in board.items()
        )

    def count_out(self, color, square, count, may_start):
        """The square where a count ends, or `None`. Other pawns do not matter (jump)."""
        if square == "home":  # home-is-final
            return None
        if square == "start" and self.rules["start"] != "usual":
            if not may_start:
                return None
            if self.rules["start"] == "circle":
                return START_CIRCLE[color]
        elif square == "start" and (count < 0 or "any-start" not in self.rules):  # leave-start
            return START_CIRCLE[color] if may_start else None
        backs_in_safety = count < 0 and square in LANE
        if backs_in_safety and self.rules["safety"] == "forward":
            return None
        for _ in range(abs(count)):
            if square == "home":  # exact-home
                return "home" if "overshoot" in self.rules else None
            square = self.ahead(color, square) if count > 0 else self.behind(color, square)
        if backs_in_safety and self.rules["safety"] == "closed" and square not in LANE:
            return None
        return square

    def arrive(self, board, pawn, target, may_slide):
        """The board after the pawn has come to `target`, or `None` if its slide is blocked."""
        landed = self.put(board, pawn, target)
        if not may_slide:
            return landed
        return None if self.slide_is_blocked(landed, pawn) else self.land(board, pawn, target)

    def put(self, board, pawn, target):
        bumped = {other: "start" for other in board if target in TRACK and board[other] == target}
        return board | bumped | {pawn: target}

    def land(self, board, pawn, target):
        return self.slide(self.put(board, pawn, target), pawn)

    def slide_is_blocked(self, board, pawn):
        """Whether `own-blocks-slide` forbids the slide that the pawn stands at the head of."""
        if "own-blocks-slide" not in self.rules:
            return False
        after = self.slide(board, pawn)
        swept = [other for other in board if other != pawn and after[other] != board[other]]
        return any(other.color in self.blocking_colors(pawn.color) for other in swept)

    def slide(self, board, pawn):
        """The board after the pawn has taken the slide that it stands at the head of, if any."""
        first = board[pawn]
        if first not in self.slides or self.rules["slides"] == "none":
            return board
        color, last = self.slides[first]
        if color == pawn.color and self.rules["slides"] == "others":  # own-slide
            return board
        if color != pawn.color and self.rules["slides"] == "own":
            return board
        swept = {other: "start" for other in board if board[other] in range(first, last + 1)}
        return board | swept | {pawn: last}  # slide-bump

    # What follows a move.

    def outcome(self, card, move, board):
        pawns = {color: [] for color in self.seats}
        for pawn in sorted(board, key=lambda pawn: SQUARES.index(board[pawn])):
            pawns[pawn.color].append(str(board[pawn]))
        saved = list(self.saved)
        if move.kind == "keep":
            saved.append(self.player)
        if move.saved:
            saved.remove(self.player)
        saved.sort(key=COLORS.index)
        return {"pawns": pawns, "turn": self.next_player(card, move, board), "saved": saved}

    def next_player(self, card, move, board):
        if self.is_over(board) or self.draws_again(card, move):
            return self.player
        return self.seats[(self.seats.index(self.player) + 1) % len(self.seats)]  # turn-order

    def draws_again(self, card, move):
        if move.kind == "pass" and (self.rules["hand"] != "0" or "no-idle-redraw" in self.rules):
            return False
        usual = None if "no-redraw" in self.rules else "2"
        return self.has(card, "again", printed=usual) and not move.saved
