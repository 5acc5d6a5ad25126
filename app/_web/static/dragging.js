// Move tables on the plan, by pointer or by arrow key, but only while arranging: otherwise a finger
// scrolls. Lengths are in table spacings.

import { ask, on, refresh, tell } from "./common.js";
import { redraw } from "./plan.js";
import { followVersion } from "./saving.js";

const TABLE = "#room:has([aria-pressed=true]) #plan [data-x]";
const DRAWN = 100; // the drawing's units in one spacing
const KEY_STEP = 0.5;
const LINE_UP = 0.15; // a table this near to another's row or column joins it
const SWAP = 0.5;
const NUDGE = 0.08; // less is a click, not a drag
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let drag = null;
let moves = 0; // that are not yet saved
let sending = Promise.resolve();

const scale = () => Number(document.querySelector("#plan svg").dataset.scale);
const spotOf = (table) => [table.dataset.x / scale(), table.dataset.y / scale()];
const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
const along = ([x, y], [u, v], times = 1) => [x + times * u, y + times * v];
const othersThan = (table) => [...document.querySelectorAll(TABLE)].filter((t) => t !== table);
const isFree = (spot, others) => others.every((other) => apart(spot, spotOf(other)) > 0.999);

function draw(table, [x, y]) {
  table.setAttribute("transform", `translate(${x * DRAWN},${y * DRAWN})`);
}

function place(table, spot) {
  [table.dataset.x, table.dataset.y] = spot.map((each) => each * scale());
  draw(table, spot);
}

function keep() {
  const order = (table) => Number(table.id.replace("table-", ""));
  const plain = (number) => Number(number).toFixed(9).replace(/\.?0+$/, "");
  const tables = [...document.querySelectorAll(TABLE)].sort((a, b) => order(a) - order(b));
  const turned = "turned" in document.querySelector("#plan svg").dataset;
  const points = tables.map(({ dataset: { x, y } }) => (turned ? [y, -x] : [x, y]).map(plain));
  moves++;
  sending = sending.then(() => send(`at:${points.join("/")}`));
}

async function send(at) {
  const version = document.getElementById("room-version").value;
  const address = document.getElementById("arrange").dataset.address;
  const status = document.querySelector("#room .status");
  try {
    const response = await ask(address, { method: "POST", body: new URLSearchParams({ at, version }) });
    followVersion(await response.json());
    tell(status, "");
  } catch (error) {
    const isStale = error.status === 409;
    tell(status, "trouble", isStale ? "The evening has changed on another page. Move the table again." : error.message);
  }
  if (--moves === 0) refresh();
}

// A drawing that was on its way must not replace a table that has just been moved.
on("htmx:beforeSwap", "#plan", ({ detail }) => {
  if (drag || moves) detail.shouldSwap = false;
});

function linedUp(spot, others) {
  return spot.map((value, axis) => {
    const lines = others.map((other) => spotOf(other)[axis]);
    return lines.find((line) => Math.abs(line - value) < LINE_UP) ?? Math.round(value * 10) / 10;
  });
}

function nearestFree(spot, others) {
  for (let reach = 0; ; reach += 0.1) {
    const free = Object.values(KEYS)
      .map((way) => along(spot, way, reach))
      .find((each) => isFree(each, others));
    if (free) return free;
  }
}

function drop(table, spot) {
  const others = othersThan(table);
  const under = others.find((other) => apart(spot, spotOf(other)) < SWAP);
  const target = under ? spotOf(under) : nearestFree(linedUp(spot, others), others);
  if (under) place(under, spotOf(table));
  place(table, target);
  keep();
}

function pointer(event, table) {
  const onPlan = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    table.ownerSVGElement.getScreenCTM().inverse(),
  );
  return [onPlan.x / DRAWN, onPlan.y / DRAWN];
}

on("click", "#arrange", (event, button) => {
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
});

on("pointerdown", TABLE, (event, table) => {
  if (event.button || drag) return;
  const grip = along(spotOf(table), pointer(event, table), -1);
  drag = { table, grip, spot: spotOf(table), finger: event.pointerId };
  table.parentNode.append(table); // on top of the rest
  table.setPointerCapture(event.pointerId);
  table.ownerSVGElement.classList.add("dragging");
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.finger) return;
  drag.spot = along(pointer(event, drag.table), drag.grip);
  draw(drag.table, drag.spot);
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    if (event.pointerId !== drag?.finger) return;
    const { table, spot } = drag;
    drag = null;
    table.ownerSVGElement.classList.remove("dragging");
    if (type === "pointerup" && apart(spot, spotOf(table)) > NUDGE) drop(table, spot);
    else redraw();
  });
}

// Browsers do not all heed touch-action inside a drawing.
document.addEventListener("touchmove", (event) => drag && event.preventDefault(), {
  passive: false,
});

on("keydown", TABLE, (event, table) => {
  const way = KEYS[event.key];
  if (!way || event.altKey || event.metaKey) return;
  event.preventDefault();
  let spot = spotOf(table);
  do spot = along(spot, way, KEY_STEP);
  while (!isFree(spot, othersThan(table)));
  place(table, spot);
  keep();
});
