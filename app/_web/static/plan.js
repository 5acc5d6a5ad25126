// The room plan's controls. The server draws each view; the address remembers which it is.

import { ask, on, tell } from "./common.js";

let latest = 0;

export const controls = () => document.getElementById("viewing").elements;

export const draggedRoom = () => document.getElementById("viewing")?.elements.at.value ?? "";

export async function redraw() {
  const form = document.getElementById("viewing");
  const status = document.querySelector("#room .status");
  const view = new URLSearchParams(new FormData(form));
  const turn = ++latest;
  try {
    const drawing = await (await ask(`${form.action}?${view}`)).text();
    if (turn !== latest) return;
    show(drawing);
    remember(view);
    tell(status, "");
  } catch (error) {
    tell(status, "trouble", error.message);
  }
}

/** Keep a drawing that is on its way from replacing the table in the hand. */
export function hold() {
  latest++;
}

function show(drawing) {
  const plan = document.getElementById("plan");
  const focused = plan.contains(document.activeElement) && document.activeElement.id;
  const scrolled = plan.querySelector(".scroll").scrollLeft;
  plan.innerHTML = drawing;
  plan.querySelector(".scroll").scrollLeft = scrolled;
  if (focused) document.getElementById(focused).focus({ preventScroll: true });
  document.getElementById("dragged").hidden = !controls().at.value;
  const round = controls().round.selectedOptions[0].text;
  const notes = document.getElementById("plan-notes").innerText;
  document.getElementById("announced").textContent = `${round}. ${notes}`;
}

function remember(view) {
  const address = new URL(location.href);
  for (const [name, value] of view) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

on("change", "#viewing", (event) => {
  if (event.target.name === "arrows") controls().who.value = ""; // a route hides those arrows
  redraw();
});

on("submit", "#viewing", (event) => event.preventDefault());

on("click", "[data-step]", (event, button) => {
  const rounds = controls().round;
  const wanted = rounds.selectedIndex + Number(button.dataset.step);
  rounds.selectedIndex = Math.max(0, Math.min(wanted, rounds.length - 1));
  redraw();
});

on("click", "#put-back", () => {
  controls().at.value = "";
  document.getElementById("room").focus({ preventScroll: true });
  redraw();
});

on("click", "#use-room", () => {
  const rooms = document.getElementById("design-room");
  rooms.querySelector("[value^='at:']")?.remove();
  rooms.add(new Option("as on the plan", controls().at.value, false, true));
  document.getElementById("design-more").open = true;
  document.getElementById("room-chosen").hidden = false;
  document.getElementById("design-max_walk").focus();
  document.getElementById("room-chosen").scrollIntoView({ block: "center" });
});

// A new design, a re-plan, or another choice of movement, is shown in the room as it now stands.
on("formdata", "#design", ({ formData }, form) => {
  const sameRoom = form.elements.room.selectedOptions[0].defaultSelected;
  if (sameRoom && draggedRoom()) formData.set("at", draggedRoom());
});

on("submit", "#replan form", (event, form) => (form.elements.at.value = draggedRoom()));

on("click", ".choice a[href*='?']", (event, link) => {
  const address = new URL(link.href);
  if (draggedRoom()) address.searchParams.set("at", draggedRoom());
  link.href = address;
});
