// Showing one puzzle at a time: the one that the address names, or else the first unsolved one.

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

// The style sheet sizes the board by the room that the question leaves.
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
  history.replaceState(null, "", `#${shown.section.id}`); // for Back, and for a reload
  addEventListener("resize", fitBoard);
  addEventListener("hashchange", () => {
    showPage();
    shown.section.querySelector("h2").focus();
    scrollTo(0, 0);
  });
}
