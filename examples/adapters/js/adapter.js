// An adapter for engine.js. Run it with: sorry-rules check -- node examples/adapters/js/adapter.js
"use strict";

const readline = require("node:readline");
const { nextGames } = require("./engine.js");

const COLORS = ["red", "blue", "yellow", "green"];
// For each seat, the protocol's names of the engine's squares, from -1 (Start) to 65 (Home).
const NAMES = COLORS.map((_, seat) => [
  "start",
  ...Array.from({ length: 60 }, (_, at) => String((at + 15 * seat + 3) % 60)),
  ...["safe1", "safe2", "safe3", "safe4", "safe5", "home"],
]);

function toGame(state) {
  const pawns = COLORS.flatMap((color, seat) =>
    (state.pawns[color] ?? []).map((name) => ({ seat, at: NAMES[seat].indexOf(name) - 1 })),
  );
  return { pawns, turn: COLORS.indexOf(state.turn) };
}

function toOutcome(game) {
  const pawns = {};
  for (const { seat, at } of game.pawns) (pawns[COLORS[seat]] ??= []).push(NAMES[seat][at + 1]);
  return { pawns, turn: COLORS[game.turn] };
}

function answer({ op, id, state, card }) {
  if (op === "hello") return { name: "js-example", rules: "classic" };
  return { id, outcomes: nextGames(toGame(state), card).map(toOutcome) };
}

readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
