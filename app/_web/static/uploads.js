// A list of names or a room is taken from a file as soon as that is chosen.

import { ask, on, refresh, tell } from "./common.js";

on("change", "[data-upload]", async (event, chooser) => {
  const [file] = chooser.files;
  if (!file) return;
  const body = new FormData();
  body.set("file", file);
  const status = chooser.parentElement.querySelector(".status");
  try {
    const response = await ask(chooser.dataset.upload, { method: "POST", body });
    // A list comes back as text for its box, where it can be corrected.
    const box = document.getElementById(chooser.dataset.fills);
    if (box) {
      box.value = await response.text();
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    tell(status, "note", `${file.name} has been read.`);
    refresh();
  } catch (error) {
    tell(status, "trouble", error.status === 409 ? "This evening is over." : error.message);
  }
  chooser.value = ""; // so that a corrected file can be chosen again
});
