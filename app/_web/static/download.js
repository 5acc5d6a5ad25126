// Fetch a file, so that its notices, or why there is none, appear beside the button.

import { all, ask, on, tell } from "./common.js";

const KEPT = 60_000; // milliseconds for which the browser may go on saving it

let busy = false;

function save(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

// Once anything is changed, a file that was made before is no longer the one to print.
on("input", "[data-saves]", () => {
  if (!busy) for (const status of all("[data-download] .status")) tell(status, "");
});

on("submit", "[data-download]", async (event, form) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  // The form may be swapped for a newer one meanwhile, so its status is found afresh.
  const status = () => document.getElementById(form.dataset.download);
  tell(status(), "note", "Making the file...");
  try {
    const body = new FormData(form, event.submitter);
    const response = await ask(form.action, { method: "POST", body });
    const { name, notices } = JSON.parse(response.headers.get("Movesmith-File"));
    save(await response.blob(), name);
    const next = name.endsWith(".pdf") ? " Open it, and print it." : "";
    tell(status(), "note", `${name} is in your downloads.${next}`, ...notices);
  } catch (error) {
    tell(status(), "trouble", error.message);
  }
  status().scrollIntoView({ block: "nearest" });
  busy = false;
});
