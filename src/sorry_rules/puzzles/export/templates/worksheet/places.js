// The positions and names of the board's places. A place is a string such as "12" or "red/safe2".

const CELL = LAYOUT.cell;
const CENTRES = new Map(LAYOUT.centres);

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const isLarge = (place) => /start|home/.test(place);
const radiusOf = (place) => (isLarge(place) ? LAYOUT.zone_radius : CELL / 2);

function placeName(place) {
  const [color, square] = place.split("/");
  return square ? `${color}'s ${isLarge(place) ? capital(square) : square}` : `square ${place}`;
}

const pawnName = ({ color, letter }) => `${color} ${letter || "pawn"}`;

// Returns the distance from a point to the edge of a place, which is negative inside it.
function gap(place, point) {
  const [x, y] = CENTRES.get(place);
  const [across, down] = [Math.abs(point.x - x), Math.abs(point.y - y)];
  return (isLarge(place) ? Math.hypot(across, down) : Math.max(across, down)) - radiusOf(place);
}

const least = (items, cost) =>
  items.length ? items.reduce((best, item) => (cost(item) < cost(best) ? item : best)) : null;

// Returns the place that a tap was aimed at, or null. A `likely` place also gets a tap on the edge
// of its neighbour, or on the bare board nearby. The middle of a square always selects that square.
function tappedPlace(places, likely, point) {
  const away = (place) => gap(place, point);
  const [nearest, guess] = [least(places, away), least(likely, away)];
  const tolerance = away(nearest) > 0 ? CELL : 0.3 * CELL;
  if (guess && away(guess) <= tolerance) return guess;
  return away(nearest) <= 1.5 * CELL ? nearest : null;
}

// Returns the next place in a direction such as [1, 0], or null at the edge of the board.
function placeToward(places, from, [right, down]) {
  const offset = (place) => CENTRES.get(place).map((at, axis) => at - CENTRES.get(from)[axis]);
  const along = (place) => offset(place)[0] * right + offset(place)[1] * down;
  const aside = (place) => Math.abs(offset(place)[0] * down + offset(place)[1] * right);
  const ahead = places.filter((place) => along(place) > 0);
  return least(ahead, (place) => along(place) + 3 * aside(place));
}
