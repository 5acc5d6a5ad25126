// The Entrants box. A file is turned into text and put in the box, where it can be corrected.

import { ask, on, tell } from "./common.js";

// A list gives the turnout, so that need not be typed.
on("input", "#entry-list", (event, box) => {
  const turnout = box.form.elements.turnout;
  if (turnout) turnout.required = !box.value.trim();
});

on("change", "[data-entry-list]", async (event, chooser) => {
  const [file] = chooser.files;
  if (!file) return;
  const body = new FormData();
  body.set("file", file);
  const box = document.getElementById("entry-list");
  const status = chooser.parentElement.querySelector(".status");
  try {
    const response = await ask(chooser.dataset.entryList, { method: "POST", body });
    box.value = await response.text();
    box.dispatchEvent(new Event("input", { bubbles: true }));
    tell(status, "note", `The box now holds ${file.name}.`);
  } catch (error) {
    tell(status, "trouble", error.message);
  }
  chooser.value = ""; // so that a corrected file can be chosen again
});
