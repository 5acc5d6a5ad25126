// The screens of a Swiss: moving from box to box, the remarks beside the totals, and printing.

import { all, on } from "./common.js";

on("click", "#print-draw", () => window.print());

// Enter goes to the next box of its kind, and never to a button, which a second Enter would press.
on("keydown", "#swiss input:not([type=file])", (event, box) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const boxes = all("input:not([type])", box.form).filter((each) => each.checkVisibility());
  if (!boxes.includes(box)) return;
  const next = boxes[boxes.indexOf(box) + (event.shiftKey ? -1 : 1)];
  const emptyTotal = boxes.find((each) => each.closest(".totals") && !each.value);
  (next ?? emptyTotal)?.focus();
  (next ?? emptyTotal)?.select();
});

// The server would refuse the second click of a double click, but would have to say so.
on("click", "#swiss button", (event) => event.detail > 1 && event.preventDefault());

// While a button's answer is on its way, news of the same change must not load this page instead.
let isLeaving = false;
addEventListener("submit", (event) => (isLeaving ||= !event.defaultPrevented));
on("htmx:beforeOnLoad", ".swiss #live", (event) => isLeaving && event.preventDefault());

on("htmx:load", ".swiss #live", (event, live) => {
  for (const { id, text, doubt } of JSON.parse(live.dataset.rows)) {
    const element = document.getElementById(id);
    if (!element) continue;
    element.textContent = text;
    element.classList.toggle("doubt", Boolean(doubt));
  }
});

// After a refusal, the first box that needs attention is ready for typing.
if (document.querySelector("[role=alert]")) {
  document.querySelector("#swiss [aria-invalid]")?.focus({ preventScroll: true });
}
