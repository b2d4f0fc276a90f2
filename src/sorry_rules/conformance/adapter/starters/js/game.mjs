// The types that the engine works with. There are no rules here.

/** @typedef {"red" | "blue" | "yellow" | "green"} Color */
/** @typedef {"1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "11" | "12" | "sorry"} Card */

/**
 * A square of the track is a number from 0 to 59. The others belong to the pawn's own colour.
 * @typedef {number | "start" | "safe1" | "safe2" | "safe3" | "safe4" | "safe5" | "home"} Square
 */

/**
 * The board after a move. A field that is left out is not checked.
 * @typedef {object} Board
 * @property {Record<string, Square[]>} pawns
 * @property {Color} [turn]
 * @property {Color[]} [saved]
 * @property {Color[]} [winners]
 */

/** @type {Record<Color, Color>} */
export const PARTNER = { red: "yellow", blue: "green", yellow: "red", green: "blue" };

export class Position {
  /**
   * @param {Record<string, Square[]>} pawns only the colours that are playing, in the order of play
   * @param {Color} turn
   * @param {Color[]} saved a colour for each Sorry! card that is being kept
   * @param {string} rules such as "classic" or "classic+teams"
   */
  constructor(pawns, turn, saved, rules) {
    this.pawns = pawns;
    this.turn = turn;
    this.saved = saved;
    this.rules = rules;
  }

  /** @returns {Board} a copy of the pawns, for you to move */
  board() {
    return { pawns: structuredClone(this.pawns) };
  }

  /**
   * Returns whether `rules` has this option after a +, as in classic+teams.
   * @param {string} option
   */
  hasOption(option) {
    return this.rules.split("+").slice(1).includes(option);
  }
}

/** Throw this for a case that the engine does not handle yet. */
export class Unsupported extends Error {}
