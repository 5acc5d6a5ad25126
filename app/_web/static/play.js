// The round clock is the server's. This only counts on from what the server last said.

import { on } from "./common.js";

const TICK = 200; // milliseconds
const LAST_MINUTES = 3;
const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];

const heardAt = new WeakMap();
const twoDigits = (number) => String(number).padStart(2, "0");

function write(id, text) {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

function stateOf(clock, left) {
  if (!("running" in clock.dataset)) return ["paused", "Paused"];
  if (left <= 0) return ["over", "Over time"];
  const minutes = Math.ceil(left / 60);
  if (minutes > LAST_MINUTES || !("round" in clock.dataset)) return ["", "Minutes left"];
  return ["last", minutes > 1 ? `Last ${minutes} minutes` : "Last minute"];
}

function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  if (!heardAt.has(clock)) heardAt.set(clock, Date.now());
  const gone = "running" in clock.dataset ? (Date.now() - heardAt.get(clock)) / 1000 : 0;
  const left = Math.ceil(clock.dataset.left - gone);
  const size = Math.abs(left);
  write("digits", `${left < 0 ? "+" : ""}${Math.floor(size / 60)}:${twoDigits(size % 60)}`);
  const [state, words] = stateOf(clock, left);
  clock.dataset.state = state;
  write("clock-state", words);
  const finish = new Date(Date.now() + 1000 * (Math.max(left, 0) + Number(clock.dataset.after)));
  write("finish", `${twoDigits(finish.getHours())}:${twoDigits(finish.getMinutes())}`);
}

tick();
setInterval(tick, TICK);
on("htmx:load", "#live", tick);

// The second half of a double click may land on the next page, where the button means more.
on("click", "[data-once]", (event) => event.detail > 1 && event.preventDefault());

// To type a time is to choose that way of finishing.
on("input", "[data-for-way]", (event, boxes) => {
  document.querySelector(`[name=way][value=${boxes.dataset.forWay}]`).checked = true;
});

on("click", "#full-screen", () => document.documentElement.requestFullscreen());
if (document.getElementById("full-screen")) {
  // A browser that will not keep the screen awake still shows the clock.
  const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);

  // Nobody can scroll a projector, so a long call is made smaller until it fits.
  const fit = () => {
    const root = document.documentElement;
    for (const scale of SCALES) {
      root.style.setProperty("--scale", scale);
      if (root.scrollHeight <= innerHeight) break;
    }
  };
  fit();
  addEventListener("resize", fit);
  on("htmx:load", "#live", fit);
}

// The second click of a slow double click lands on the next round's button.
on("click", "#next", (event) => event.detail > 1 && event.preventDefault());
