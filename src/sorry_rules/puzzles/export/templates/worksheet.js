// Follows the precomputed steps. An area is [x, y, reach], and an option has `from` and `to`
// areas, and then either more `options` or a verdict.
"use strict";

const within = ([x, y, reach], point) =>
  Math.abs(point.x - x) <= reach && Math.abs(point.y - y) <= reach;

function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

const ring = ([cx, cy, r], kind) => shape("circle", { cx, cy, r, class: `ring ${kind}` });

function setUp(section, { kind, stages }) {
  const board = section.querySelector("svg");
  const listsAll = kind === "moves"; // so the targets are not shown: they are the answer
  const found = new Map();
  let stage, pawns, options, lifted;

  function draw(message, mood = "", rivals = []) {
    const targets = listsAll ? [] : options.filter((option) => String(option.from) === String(lifted));
    board.querySelector(".live").replaceChildren(
      ...pawns.map(([color, x, y]) => shape("use", { href: `#pawn-${color}`, x, y })),
      ...(lifted ? [ring(lifted, ""), ...targets.map((option) => ring(option.to, "target"))] : []),
    );
    section.className = `puzzle ${mood} ${lifted || pawns !== stages[0].pawns ? "playing" : ""}`;
    board.querySelector(".live").style.visibility = section.matches(".playing") ? "" : "hidden";
    section.querySelector(".say").textContent = message;
    const buttons = (rivals.length ? rivals : options.filter((option) => !option.from)).map(
      (option) => [option.label, () => choose(option)],
    );
    if (listsAll && !buttons.length && options.length && options === stages[0].options) {
      buttons.push(["pass", () => begin(0, "A pass is not legal here.", "wrong")]);
    }
    buttons.push(["start over", () => (found.clear(), begin(0, ""))]);
    section.querySelector(".buttons").replaceChildren(
      ...buttons.map(([textContent, onclick]) =>
        Object.assign(document.createElement("button"), { textContent, onclick }),
      ),
    );
  }

  function begin(number, message, mood) {
    stage = number;
    ({ pawns, options } = stages[stage]);
    lifted = null;
    draw(message, mood);
  }

  function choose(option) {
    [pawns, options, lifted] = [option.pawns, option.options ?? [], null];
    if (option.options) {
      draw("Now the next part.");
    } else if (!option.right) {
      begin(stage, `Not that. ${option.say}`, "wrong");
    } else if (listsAll) {
      if (!found.has(option.outcome)) found.set(option.outcome, option.move);
      const total = stages[0].outcomes;
      const count = found.size < total ? `Found ${found.size} of ${total}:` : "Solved!";
      begin(0, `${count} ${[...found.values()].join("; ")}`, found.size < total ? "" : "solved");
    } else if (stage + 1 < stages.length) {
      begin(stage + 1, `Right. ${stages[stage + 1].prompt}`);
    } else {
      draw(`Solved! ${option.say}`, "solved");
    }
  }

  board.addEventListener("click", (event) => {
    if (!options.length) return;
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
    const steps = options.filter((option) => option.from);
    const meant = steps.filter((option) => String(option.from) === String(lifted) && within(option.to, point));
    if (meant.length === 1) return choose(meant[0]);
    if (meant.length) return draw("Which do you mean?", "", meant);
    const missed = lifted;
    lifted = steps.find((option) => within(option.from, point))?.from ?? null;
    if (lifted) draw("Where does it land?");
    else draw(missed ? "It cannot land there." : "No pawn can move from there.", "wrong");
  });
  begin(0, stages[0].options.length ? "" : "Solve this one on paper.");
}

const steps = JSON.parse(document.getElementById("steps").textContent);
document.querySelectorAll(".puzzle").forEach((section, index) => setUp(section, steps[index]));
document.getElementById("show-key").onclick = () => document.querySelector(".key").classList.toggle("shown");
