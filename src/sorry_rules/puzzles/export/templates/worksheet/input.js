// Turns taps, clicks and key presses on the board into calls to the `Solver`.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function listen(board, solver) {
  // Keep a tap from focusing a square, because the focus ring would look like a selection.
  board.element.addEventListener("mousedown", (event) => event.preventDefault());

  // A phone shifts a click toward the nearest button, so use the position of the pointerdown.
  let finger = null;
  board.element.addEventListener("pointerdown", (event) => (finger = event));
  board.element.addEventListener("click", (event) => {
    const { clientX, clientY } = finger ?? event;
    finger = null;
    const toBoard = board.element.getScreenCTM().inverse();
    const point = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const isFromScreenReader = event.detail === 0;
    const place = isFromScreenReader
      ? event.target.dataset.place
      : tappedPlace(board.places, solver.likelyPlaces(), point);
    if (place) solver.tap(place);
  });

  board.element.addEventListener("keydown", (event) => {
    const place = event.target.dataset.place;
    if (!place || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in DIRECTIONS) {
      board.buttons.get(placeToward(board.places, place, DIRECTIONS[event.key]))?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      const before = solver.lifted;
      solver.tap(place);
      if (solver.lifted !== before) board.buttons.get(solver.targets()[0])?.focus();
      if (solver.rivals.length) solver.panel.part(".choices p + button").focus();
    } else {
      return;
    }
    event.preventDefault();
  });

  // After a click, nothing in the puzzle has the focus, so listen on the whole document.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !board.section.hidden) solver.undo();
  });
}
