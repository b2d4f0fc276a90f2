// CSS cannot say on which page a part begins. So this breaks the pages itself, at a height that fits
// both A4 and Letter, and writes the numbers into the contents.
const PAGE_HEIGHT = 252 * 96 / 25.4; // Letter has 255 mm between the margins
const BLOCKS = ".part > :is(h1, h3, p, svg, .beside, .answer), .row, tr, .rules li";
const entries = document.querySelectorAll(".cover td:last-child");
let page = 0, isCertain = true;
document.querySelectorAll(".part").forEach((part, index) => {
  page += 1;
  if (index > 0 && isCertain) entries[index - 1].textContent = `page ${page}`;
  let top = part.getBoundingClientRect().top;
  for (const block of part.querySelectorAll(BLOCKS)) {
    const box = block.getBoundingClientRect();
    const opensChapter = block.matches(".row:first-child"); // it stays with its heading
    const isForced = getComputedStyle(block).breakBefore === "page";
    if (isForced || (box.bottom - top > PAGE_HEIGHT && !opensChapter)) {
      block.style.breakBefore = "page";
      page += 1;
      top = box.top;
    }
    // The browser will break a block that is taller than a page, so later numbers are unknown.
    if (box.bottom - top > PAGE_HEIGHT) isCertain = false;
  }
});
