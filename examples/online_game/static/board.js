// Draws the board that the server describes, animates the pawns, and finds what a tap means.
const HOP_MS = 100;
const REACH = 44; // a tap counts for the nearest choice within this many pixels
const CORNERS = [[-0.7, -0.75], [0.7, -0.75], [-0.7, 0.75], [0.7, 0.75]];

export const $ = (id) => document.getElementById(id);
export const add = (parent, tag, properties) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

let board;
const pawns = {}; // for each colour, its elements in the order of `pawn_ids`
let taps = []; // the elements that can be tapped, each with its action

function put(element, color, square, [dx, dy] = [0, 0]) {
  const [x, y] = board.track[square] ?? board.colors[color].cells[square];
  element.style.cssText = `--x: ${x + dx}; --y: ${y + dy}`;
  element.dataset.square = square;
  return element;
}

function putPawn(color, id, square) {
  const isShared = square === "start" || square === "home";
  put(pawns[color][id], color, square, isShared ? CORNERS[id] : undefined);
}

export function drawBoard(description) {
  board = description;
  $("board").style.setProperty("--size", board.size);
  const cell = (color, square, textContent) =>
    put(add($("board"), "div", { className: `cell ${color} ${square}`, textContent }), color, square);
  const track = {};
  for (const square in board.track) track[square] = cell("", square, square);
  for (const [color, { cells, slides }] of Object.entries(board.colors)) {
    for (const square in cells) cell(color, square, square.replace("safe", ""));
    for (const slide of slides) {
      for (const square of slide.squares) track[square].classList.add(slide.color);
      track[slide.squares[0]].classList.add("slide-head");
    }
  }
}

export function placePawns(pawnIds) {
  for (const [color, squares] of Object.entries(pawnIds)) {
    if (!pawns[color]) pawns[color] = squares.map(() => add($("board"), "div", { className: `pawn ${color}` }));
    squares.forEach((square, id) => putPawn(color, id, square));
  }
  for (const color in pawns) for (const pawn of pawns[color]) pawn.hidden = !pawnIds[color];
}

export async function animate(events) {
  for (const event of events) {
    if (!pawns[event.color]) continue;
    if (event.kind === "bumped") putPawn(event.color, event.pawn, "start");
    if (event.kind === "switched") {
      putPawn(event.color, event.pawn, event.target);
      putPawn(event.other, event.other_pawn, event.source);
    }
    for (const square of event.path ?? []) {
      putPawn(event.color, event.pawn, square);
      if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, HOP_MS));
    }
  }
}

export function clearMarks() {
  taps = [];
  for (const target of document.querySelectorAll(".target")) target.remove();
  for (const pawn of document.querySelectorAll(".pawn")) pawn.classList.remove("movable", "chosen");
}

export function markPawn({ color, source }, isChosen, action) {
  for (const pawn of pawns[color].filter((each) => each.dataset.square === source)) {
    pawn.classList.add(isChosen ? "chosen" : "movable");
    taps.push([pawn, action]);
  }
}

// A target goes first in `taps`, so that it wins over a movable pawn on the same square.
export function markTarget({ color, target }, action) {
  taps.unshift([put(add($("board"), "div", { className: "target" }), color, target), action]);
}

$("board").onclick = ({ clientX, clientY }) => {
  let nearest, least = REACH;
  for (const [element, action] of taps) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (distance < least - 0.5) [nearest, least] = [action, distance];
  }
  nearest?.();
};
