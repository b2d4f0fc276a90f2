// Puts the server's cards, squares and choices into a player's words.
export const cardName = (card) => (card === "sorry" ? "Sorry!" : card);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const place = (square) => capital(square).replace("Safe", "Safety ");

export const pawnLabel = ({ color, source }) =>
  `${capital(color)} pawn ${source === "start" ? "in" : "on"} ${place(source)}`;

// `hasHand` says that the player holds several cards, so that the label must name one.
export function choiceLabel({ kind, card, saved, step, events }, hasHand) {
  if (kind === "keep") return "Save this card for later";
  if (kind === "pass") return hasHand ? `Discard the ${cardName(card)}` : "Pass";
  let label = `Move to ${place(step.target)}`;
  if (kind === "switch") label = `Switch with the pawn on ${step.target}`;
  if (kind === "split") label = `${count(events[0].path.length, "step")} to ${place(step.target)}`;
  if (saved) label += " with your saved Sorry!";
  else if (hasHand) label += ` with the ${cardName(card)}`;
  const slide = events.find((event) => event.kind === "slid" && event.color === step.color);
  if (slide) label += `, slide to ${slide.target}`;
  const bumped = new Set(events.filter((event) => event.kind === "bumped").map((event) => event.color));
  return bumped.size ? `${label}, bump ${[...bumped].join(" and ")}` : label;
}

// Returns headings with their paragraphs, from the output of `sorry-rules rules --json`.
export function ruleSections({ cards, differences, in_force }) {
  const plain = (text) => text.replace(/ (This is changed by|It has no effect) .*?\.(?= |$)|Ruling: |`/g, "");
  const special = Object.entries(differences).map(([option, text]) => {
    const defined = option.match(/^card-(\d+)/);
    return (defined ? `The card ${defined[1]}: ` : "") + plain(text);
  });
  return [
    ["Special rules, which come before the basic ones", special],
    ["The cards", Object.entries(cards).map(([card, text]) => `${cardName(card)}: ${text}`)],
    ["The basic rules", Object.values(in_force).map(plain)],
  ].filter(([, paragraphs]) => paragraphs.length);
}
