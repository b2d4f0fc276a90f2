// The entry point. Shows one puzzle at a time: the one in the URL's hash, or else the first
// unsolved one.

const links = [...document.querySelectorAll(".screen nav a")];
const pages = [...document.querySelectorAll(".screen .puzzle")].map((section) => {
  const puzzle = JSON.parse(section.querySelector("script").textContent);
  const { id } = section.dataset; // not the element's id, to which the browser would scroll
  const progress = new Progress(puzzle, `sorry-rules:${document.title}:${id}`);
  return { id, section, puzzle, progress };
});
let shown = pages.find(({ progress }) => !progress.solved) ?? pages[0];

function showScore() {
  pages.forEach(({ progress: { solved } }, at) => {
    links[at].classList.toggle("right", solved);
    links[at].setAttribute("aria-label", `Puzzle ${at + 1}${solved ? ", solved" : ""}`);
  });
  const count = pages.filter(({ progress }) => progress.solved).length;
  document.querySelector(".screen .score").textContent = `${count} of ${pages.length} solved`;
}

// Measures the question, so that the style sheet can fit the board below it.
function fitBoard() {
  const { offsetHeight } = shown.section.querySelector(".asked");
  shown.section.style.setProperty("--asked", `${offsetHeight}px`);
}

// Stops a tap from shortening the panel or the page, which would pull a control under the finger.
function holdHeights() {
  for (const box of [shown.section.querySelector(".panel"), document.body]) {
    box.style.minHeight = getComputedStyle(box).height;
  }
}

// Catches up with another tab, so that this one never saves older progress over it.
function catchUp() {
  for (const { progress, solver } of pages) if (progress.load()) solver?.resume();
  showScore();
}

function showPage() {
  shown = pages.find(({ id }) => `#${id}` === location.hash) ?? shown;
  pages.forEach((page, at) => {
    page.section.hidden = page !== shown;
    if (page === shown) links[at].setAttribute("aria-current", "page");
    else links[at].removeAttribute("aria-current");
  });
  shown.solver ??= new Solver(shown.section, shown.puzzle, shown.progress, showScore);
  fitBoard();
}

if (shown) {
  showPage();
  // In a frame made with `srcdoc`, as in a notebook, a bare "#id" would refer to the outer page.
  const address = location.href.split("#")[0];
  for (const link of document.querySelectorAll('.screen a[href^="#"]')) {
    link.href = address + link.hash;
  }
  // Put the puzzle in the URL, so that Back and reload return to it.
  history.replaceState(null, "", `${address}#${shown.id}`);
  addEventListener("resize", fitBoard);
  addEventListener("click", holdHeights, { capture: true });
  addEventListener("storage", catchUp);
  addEventListener("pageshow", catchUp); // a page that Back returns to has missed those events
  addEventListener("hashchange", () => {
    showPage();
    shown.section.querySelector("h2").focus({ preventScroll: true });
    // Scroll up to the question, but no further, so that the toolbar stays where it is.
    scrollBy(0, Math.min(0, shown.section.getBoundingClientRect().top));
  });
}
