// What is typed for the pack outlives a reload, another choice of movement, and a re-plan.

import { on } from "./common.js";

const ANY_EVENT = ["title", "club", "paper"];
const BOXES = "#take :is(textarea, select, input:not([type]))";

const keyOf = (box) =>
  ANY_EVENT.includes(box.name) ? box.name : `${box.name} ${box.form.dataset.event}`;

function restore() {
  for (const box of document.querySelectorAll(BOXES)) {
    const typed = sessionStorage.getItem(keyOf(box));
    if (typed && typed !== box.value) {
      box.value = typed;
      box.closest("details").open = true; // so that nothing is printed unseen
    }
  }
}

on("input", BOXES, (event, box) => sessionStorage.setItem(keyOf(box), box.value));

on("submit", "#replan form", (event, form) => {
  form.elements.names.value = document.getElementById("names")?.value ?? "";
});

document.addEventListener("answered", restore);
restore();
