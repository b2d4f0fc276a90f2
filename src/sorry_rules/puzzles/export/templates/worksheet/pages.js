// The entry point. Shows one puzzle at a time: the one in the URL's hash, or else the first
// unsolved one.

const links = [...document.querySelectorAll(".screen nav a")];
const pages = [...document.querySelectorAll(".screen .puzzle")].map((section) => {
  const puzzle = JSON.parse(section.querySelector("script").textContent);
  const progress = new Progress(puzzle, `sorry-rules:${document.title}:${section.id}`);
  return { section, puzzle, progress };
});
let shown = pages.find(({ progress }) => !progress.solved) ?? pages[0];

function showScore() {
  pages.forEach(({ progress: { solved } }, at) => {
    links[at].classList.toggle("right", solved);
    links[at].setAttribute("aria-label", `Puzzle ${at + 1}${solved ? ", solved" : ""}`);
  });
  const count = pages.filter(({ progress }) => progress.solved).length;
  const praise = count === pages.length ? " Well done!" : "";
  document.querySelector(".screen .score").textContent =
    `You have solved ${count} of ${pages.length}.${praise}`;
}

// Measures where the question ends, so that the style sheet can fit the board below it.
function fitBoard() {
  const above = shown.section.querySelector(".asked").getBoundingClientRect().bottom + scrollY;
  shown.section.style.setProperty("--above", `${above}px`);
}

function showPage() {
  shown = pages.find(({ section }) => `#${section.id}` === location.hash) ?? shown;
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
  history.replaceState(null, "", `${address}#${shown.section.id}`);
  addEventListener("resize", fitBoard);
  addEventListener("hashchange", () => {
    showPage();
    shown.section.querySelector("h2").focus();
    scrollTo(0, 0);
  });
}
