// A small engine for the classic rules of Sorry!, which knows nothing of the adapter protocol.
//
// A game is {pawns, turn}, and a pawn is {seat, at}. Seats are 0 to 3, clockwise. Each seat
// numbers the squares for itself: 0 is the square after its Safety entry, 1 its start circle,
// 59 its Safety entry, 60 to 64 its Safety zone and 65 its Home. So a move is an addition.
"use strict";

const START = -1;
const CIRCLE = 1;
const TRACK = 60;
const HOME = 65;
const SIDE = 15;
// Maps the first square of each slide to its last. A seat slides only on the other three seats'
// slides.
const SLIDES = new Map([[13, 16], [21, 25], [28, 31], [36, 40], [43, 46], [51, 55]]);
const COUNTS = { 4: [-4], 10: [10, -1] };

const wrap = (square) => (square + TRACK) % TRACK;
const onTrack = (pawn) => pawn.at >= 0 && pawn.at < TRACK;
const put = (pawns, index, at) => pawns.with(index, { ...pawns[index], at });
const indexes = (pawns, test) => [...pawns.keys()].filter((index) => test(pawns[index]));

/** The square of a pawn on the track, in the numbers of another seat. */
const seenFrom = (seat, pawn) => wrap(pawn.at + SIDE * (pawn.seat - seat));

const isOver = (pawns) =>
  pawns.some(({ seat }) => pawns.every((pawn) => pawn.seat !== seat || pawn.at === HOME));

/** Puts a pawn on a square, slides it, and sends every pawn in its way to Start. */
function land(pawns, index, first) {
  const { seat } = pawns[index];
  const last = SLIDES.get(first) ?? first;
  const isHit = (pawn) =>
    onTrack(pawn) && seenFrom(seat, pawn) >= first && seenFrom(seat, pawn) <= last;
  return put(pawns.map((pawn) => (isHit(pawn) ? { ...pawn, at: START } : pawn)), index, last);
}

// Each function from here to `boardsAfter` returns a list of boards, empty if there is no move.

function moveTo(pawns, index, target) {
  const { seat } = pawns[index];
  const isTaken = pawns.some((pawn) => pawn.seat === seat && pawn.at === target);
  return isTaken && target !== HOME ? [] : [land(pawns, index, target)];
}

function moveBy(pawns, index, count) {
  const { at } = pawns[index];
  const target = at + count;
  if (at === START || at === HOME || target > HOME) return [];
  return moveTo(pawns, index, target < 0 ? wrap(target) : target);
}

function splits(pawns, own) {
  return own.flatMap((first) =>
    [1, 2, 3, 4, 5, 6]
      .flatMap((count) => moveBy(pawns, first, count).map((midway) => [midway, 7 - count]))
      .flatMap(([midway, rest]) =>
        own.filter((second) => second !== first).flatMap((second) => moveBy(midway, second, rest)),
      ),
  );
}

function switches(pawns, own, targets) {
  return own
    .filter((index) => onTrack(pawns[index]))
    .flatMap((index) =>
      targets.map((other) => {
        const [mine, theirs] = [pawns[index], pawns[other]];
        const midway = put(pawns, other, seenFrom(theirs.seat, mine));
        return land(midway, index, seenFrom(mine.seat, theirs));
      }),
    );
}

function boardsAfter({ pawns, turn }, card) {
  const own = indexes(pawns, (pawn) => pawn.seat === turn);
  const targets = indexes(pawns, (pawn) => pawn.seat !== turn && onTrack(pawn));
  const waiting = own.find((index) => pawns[index].at === START);
  const enter = (square) => (waiting === undefined ? [] : moveTo(pawns, waiting, square));
  const boards = [];
  if (card === "sorry") {
    boards.push(...targets.flatMap((other) => enter(seenFrom(turn, pawns[other]))));
  } else {
    for (const count of COUNTS[card] ?? [Number(card)]) {
      boards.push(...own.flatMap((index) => moveBy(pawns, index, count)));
    }
  }
  if (card === "1" || card === "2") boards.push(...enter(CIRCLE));
  if (card === "7") boards.push(...splits(pawns, own));
  // Pass, which is allowed even if a switch is possible.
  if (boards.length === 0) boards.push(pawns);
  if (card === "11") boards.push(...switches(pawns, own, targets));
  return boards;
}

/** Every game that a card ("1" to "12", or "sorry") can lead to, perhaps with repeats. */
function nextGames(game, card) {
  if (isOver(game.pawns)) return [];
  const next = [1, 2, 3]
    .map((offset) => (game.turn + offset) % 4)
    .find((seat) => game.pawns.some((pawn) => pawn.seat === seat));
  return boardsAfter(game, card).map((pawns) => ({
    pawns,
    turn: card === "2" || isOver(pawns) ? game.turn : next,
  }));
}

module.exports = { nextGames };
