// Draws one board, with its pawns, rings, marks and cards, and animates moves on it.

// The offsets of the four pawns from the centre of Start or Home.
const SEATS = [[-21, -18], [21, -18], [-21, 19], [21, 19]];
const MS_PER_SQUARE = 110;
const MS_PER_MOVE = 900; // the pause after a move, in which to read its caption

class Board {
  constructor(section, puzzle) {
    this.section = section;
    this.puzzle = puzzle;
    this.element = section.querySelector(".board");
    this.pawns = [...section.querySelectorAll(".pawn")];
    this.film = 0; // incremented by `show`, so that a running `play` knows to stop

    const isInPlay = (place) =>
      !place.includes("/") || puzzle.pawns.some(({ color }) => place.startsWith(color));
    this.places = [...CENTRES.keys()].filter(isInPlay);
    this.buttons = new Map(this.places.map((place) => [place, placeButton(place)]));
    section.querySelector(".places").append(...this.buttons.values());
    section.querySelector(".marks").append(...puzzle.marks.map(mark));
  }

  // Puts the pawns on their places at once, and stops any running animation.
  show({ places, played, current, caption }) {
    this.film += 1;
    this.pawns.forEach((pawn, number) => {
      for (const animation of pawn.getAnimations()) animation.cancel();
      pawn.style.transform = this.transform(number, places[number]);
    });
    const cards = this.puzzle.cards.map((card, at) => cardFace(card, at < played, at === current));
    this.section.querySelector(".cards").replaceChildren(...cards);
    this.section.querySelector(".caption").textContent = caption;
  }

  // Animates each scene's `hops` in turn, starting from the places `from`, and then shows the scene
  // `rest`. A hop is one pawn's number and the path of places that it moves along.
  async play(from, scenes, rest) {
    for (const scene of scenes) {
      this.show({ ...scene, places: from });
      const film = this.film;
      for (const hop of scene.hops) {
        await this.hop(hop);
        if (film !== this.film) return;
      }
      await new Promise((resume) => setTimeout(resume, scene.pause ?? MS_PER_MOVE));
      if (film !== this.film) return;
      from = scene.places;
    }
    this.show(rest);
  }

  async hop({ pawn: number, path }) {
    const pawn = this.pawns[number];
    const stops = [pawn.style.transform, ...path.map((place) => this.transform(number, place))];
    pawn.style.transform = stops.at(-1);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    pawn.parentNode.append(pawn); // draw it on top of the pawns that it passes
    const frames = stops.map((transform) => ({ transform, easing: "ease-in-out" }));
    const animation = pawn.animate(frames, Math.max(400, MS_PER_SQUARE * path.length));
    await animation.finished.catch(() => {}); // rejects if `show` cancels the animation
  }

  transform(number, place) {
    const [x, y] = CENTRES.get(place);
    const [dx, dy] = isLarge(place) ? SEATS[number % SEATS.length] : [0, 0];
    return `translate(${x + dx}px, ${y + dy}px) scale(${isLarge(place) ? 0.9 : 1})`;
  }

  // Updates the rings on the places, and their tab stops and screen reader labels.
  annotate({ places, lifted, movable, targets, refused }) {
    const names = this.puzzle.pawns.map(pawnName);
    const { marks } = this.puzzle;
    this.pawns.forEach((pawn, number) => pawn.classList.toggle("lifted", number === lifted));
    for (const [place, button] of this.buttons) {
      const words = [capital(placeName(place)), ...names.filter((_, at) => places[at] === place)];
      if (marks.includes(place)) words.push(markName(place, marks));
      if (targets.includes(place)) words.push("can land here");
      button.setAttribute("aria-label", words.join(", "));
      button.setAttribute("tabindex", [...movable, ...targets].includes(place) ? 0 : -1);
      if (movable.includes(place)) button.setAttribute("aria-pressed", place === places[lifted]);
      else button.removeAttribute("aria-pressed");
      button.classList.toggle("target", targets.includes(place));
      button.classList.toggle("refused", place === refused);
    }
    const pawns = names.map((name, number) => `${name}, ${placeName(places[number])}`);
    const marked = marks.map(
      (place) => ` ${capital(placeName(place))} is ${markName(place, marks)}.`,
    );
    this.section.querySelector(".position").textContent =
      `The pawns: ${pawns.join("; ")}.${marked.join("")}`;
  }
}

function placeButton(place) {
  const [cx, cy] = CENTRES.get(place);
  const r = radiusOf(place) + (isLarge(place) ? 2 : 4);
  return svg("circle", { class: "place", role: "button", "data-place": place, cx, cy, r });
}

// Returns "1st", "2nd" and so on for the mark on a place. A lone mark has no number.
function ordinal(place, marks) {
  const at = marks.indexOf(place);
  return marks.length > 1 ? (["1st", "2nd", "3rd"][at] ?? `${at + 1}th`) : "";
}

const markName = (place, marks) =>
  ["the", ordinal(place, marks), "marked square"].filter(Boolean).join(" ");

// Returns a ring and its label. The label lies across the track or the Safety zone, toward the
// middle of the board, so that it covers no neighbouring square.
function mark(place, _, marks) {
  const [cx, cy] = CENTRES.get(place);
  const ring = svg("circle", { class: "ring", cx, cy, r: radiusOf(place) + 2 });
  const [right, down] = [cx, cy].map((at) => 8 * CELL - at);
  const isCorner = Math.abs(right) === Math.abs(down);
  const isBeside = place.includes("/")
    ? /red|yellow/.test(place) // these two Safety zones run up and down
    : Math.abs(right) > Math.abs(down);
  const x = cx + (isBeside || isCorner ? Math.sign(right) * CELL : 0);
  const y = cy + (isBeside ? 0 : Math.sign(down) * 42);
  return svg("g", {}, ring, svg("text", { x, y: y + 9 }, ordinal(place, marks)));
}

function cardFace({ card, player }, isPlayed, isCurrent) {
  const face = card === "sorry" ? html("b", { class: "word" }, "Sorry!") : html("b", {}, card);
  const stage = isCurrent ? "current" : isPlayed ? "played" : "";
  const aloud = html("span", { class: "unseen" }, ` ${stage}`);
  return html("li", { class: `card ${player} ${stage}` }, face, html("small", {}, player), aloud);
}
