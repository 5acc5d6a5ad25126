// Fit a Swiss's draw to the screen: in the largest type, in columns, and if need be in pages.

import { on } from "./common.js";

const PAGE_SECONDS = 10;
const MOST_COLUMNS = 5;
const GAP = 1.5; // ems between columns, as in the style sheet
const TALLEST_ROW = 2; // ems
const TRIAL_SIZE = 20; // pixels
// These are sizes of type, as parts of the screen's height.
const SMALLEST = 0.024;
const SMALLEST_ON_ONE_PAGE = 0.02;
const LARGEST = 0.07;

let whole; // the table as the server sent it
let layout;
let page = 0;

const area = () => document.getElementById("columns");

/** Return the fewest pages on which the type is large enough, each with its best columns. */
function bestLayout() {
  area().classList.add("measuring");
  area().style.fontSize = `${TRIAL_SIZE}px`;
  area().style.removeProperty("--row");
  area().replaceChildren(whole);
  const count = whole.tBodies[0].rows.length;
  // These are in ems.
  const wide = whole.offsetWidth / TRIAL_SIZE;
  const head = whole.tHead.offsetHeight / TRIAL_SIZE;
  const high = whole.tBodies[0].offsetHeight / TRIAL_SIZE / count;
  area().classList.remove("measuring");
  for (let pages = 1; ; pages++) {
    const wanted = (pages > 1 ? SMALLEST : SMALLEST_ON_ONE_PAGE) * innerHeight;
    const smallest = Math.min(wanted, area().clientWidth / wide);
    let best = { size: -1 };
    for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
      const rows = Math.ceil(count / pages / columns);
      const across = area().clientWidth / (columns * wide + (columns - 1) * GAP);
      const size = Math.min(across, area().clientHeight / (rows * high + head), LARGEST * innerHeight);
      if (size > best.size) best = { size, head, columns, rows, pages: Math.ceil(count / rows / columns) };
    }
    if (best.size >= smallest || pages >= count) return best;
  }
}

function showPage() {
  if (!layout) return;
  const { columns, rows, pages } = layout;
  page %= pages;
  const tables = [];
  for (let column = 0; column < columns; column++) {
    const first = (page * columns + column) * rows;
    const part = [...whole.tBodies[0].rows].slice(first, first + rows);
    if (!part.length) break;
    const table = whole.cloneNode(false);
    table.append(whole.tHead.cloneNode(true));
    table.createTBody().append(...part.map((row) => row.cloneNode(true)));
    tables.push(table);
  }
  document.getElementById("page-number").textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
  area().replaceChildren(...tables);
  // Any height to spare goes between the lines.
  const spread = Math.min((area().clientHeight / layout.size - layout.head) / rows, TALLEST_ROW);
  area().style.setProperty("--row", `${spread}em`);
  // Type does not scale quite evenly, so the last step is by trial.
  const room = area().getBoundingClientRect();
  const fits = (table) => {
    const { right, bottom } = table.getBoundingClientRect();
    return right <= room.right + 0.5 && bottom <= room.bottom + 0.5;
  };
  for (let size = layout.size; size > 1; size *= 0.98) {
    area().style.fontSize = `${size}px`;
    if (tables.every(fits)) break;
  }
}

function fit() {
  layout = whole && bestLayout();
  showPage();
}

function takeTheDraw() {
  if (area().dataset.taken) return;
  area().dataset.taken = "yes";
  whole = area().querySelector("table");
  fit();
}

takeTheDraw();
on("htmx:load", "#projected-draw", takeTheDraw);
addEventListener("resize", fit);
on("click", "#fill-the-screen", () => document.documentElement.requestFullscreen());
setInterval(() => {
  if (!(layout?.pages > 1)) return;
  page++;
  showPage();
}, PAGE_SECONDS * 1000);
