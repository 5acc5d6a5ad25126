// The room plan's controls. The server draws each view, and the address remembers which it is.

import { on } from "./common.js";

const PHONE = matchMedia("(max-width: 36rem)");

const controls = () => document.getElementById("viewing");

export const redraw = () => controls()?.dispatchEvent(new Event("redraw"));

on("htmx:configRequest", "#viewing", ({ detail }) => {
  if (PHONE.matches) detail.parameters.narrow = "on";
});

on("htmx:afterSwap", "#plan", () => {
  const round = controls().elements.round.selectedOptions[0].text;
  const notes = document.getElementById("plan-notes").innerText;
  document.getElementById("announced").textContent = `${round}. ${notes}`;
});

function view() {
  const address = new URL(location.href);
  for (const [name, value] of new FormData(controls())) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  redraw();
}

on("change", "#viewing", (event, form) => {
  if (event.target.name === "arrows") form.elements.who.value = ""; // a route hides those arrows
  view();
});

on("click", "[data-step]", (event, button) => {
  const rounds = controls().elements.round;
  const wanted = rounds.selectedIndex + Number(button.dataset.step);
  rounds.selectedIndex = Math.max(0, Math.min(wanted, rounds.length - 1));
  view();
});

// The rest of the page has changed, or has just arrived, and so may the plan have.
on("htmx:load", "#live", () => {
  const address = document.querySelector("[data-plan]")?.dataset.plan;
  if (address && address !== controls()?.getAttribute("hx-get")) location.reload();
  else redraw();
});
// A new plan is loaded within the answer too, and must not ask for yet another.
on("htmx:load", "#answer", ({ target }, answer) => target === answer && PHONE.matches && redraw());
PHONE.addEventListener("change", redraw);
addEventListener("load", () => PHONE.matches && redraw());
