// Your engine. README.md says what to do, and game.mjs has the types.

import { PARTNER, Unsupported } from "./game.mjs";

export const hello = {
  name: "my-engine",
  rules: "classic",
  // Optional: how many of each card your deck has, and the board on which your game begins.
  // deck: { 1: 5, 2: 4, 3: 4, 4: 4, 5: 4, 7: 4, 8: 4, 10: 4, 11: 4, 12: 4, sorry: 4 },
  // opening: { pawns: { red: Array(4).fill("start"), yellow: Array(4).fill("start") } },

  // Optional: the only seatings and cards that your engine supports.
  // seats: [["red", "yellow"]],
  // cards: ["1", "2"],
};

const START_CIRCLE = { red: 4, blue: 19, yellow: 34, green: 49 };

/**
 * Returns every board that `card` can lead to.
 * @param {import("./game.mjs").Position} position
 * @param {import("./game.mjs").Card} card
 * @returns {import("./game.mjs").Board[]}
 */
export function outcomes(position, card) {
  // A worked case: while every pawn is in Start, a 1 brings one out to its start circle.
  const allInStart = Object.values(position.pawns).flat().every((square) => square === "start");
  if (card === "1" && allInStart && position.saved.length === 0) {
    const movers = [position.turn];
    if (position.hasOption("teams")) movers.push(PARTNER[position.turn]);
    return movers.map((color) => {
      const board = position.board();
      board.pawns[color][0] = START_CIRCLE[color];
      // Set board.turn, board.saved and board.winners to have them checked too.
      return board;
    });
  }

  throw new Unsupported("not written yet");
}
