// Fit a Swiss's draw to the screen: in the largest type, in columns, and if need be in pages.

import { on } from "./common.js";

const PAGE_SECONDS = 10;
const MOST_COLUMNS = 5;
const GAP = 1.5; // ems between columns, as in the style sheet
const TRIAL_SIZE = 20; // pixels
// These are sizes of type, as parts of the screen's height.
const SMALLEST = 0.024;
const LARGEST = 0.07;

let whole; // the table as the server sent it
let layout;
let page = 0;

const area = () => document.getElementById("columns");

/** Return the fewest pages on which the type is large enough, each with its best columns. */
function bestLayout() {
  area().classList.add("measuring");
  area().style.fontSize = `${TRIAL_SIZE}px`;
  area().replaceChildren(whole);
  const { width, height } = whole.getBoundingClientRect();
  area().classList.remove("measuring");
  const count = whole.tBodies[0].rows.length;
  const [wide, high] = [width / TRIAL_SIZE, height / TRIAL_SIZE / (count + 0.75)]; // in ems
  const smallest = Math.min(SMALLEST * innerHeight, area().clientWidth / wide);
  for (let pages = 1; ; pages++) {
    let best = { size: -1 };
    for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
      const rows = Math.ceil(count / pages / columns);
      const across = area().clientWidth / (columns * wide + (columns - 1) * GAP);
      const size = Math.min(across, area().clientHeight / ((rows + 1) * high), LARGEST * innerHeight);
      if (size > best.size) best = { size, columns, rows, pages: Math.ceil(count / rows / columns) };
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
