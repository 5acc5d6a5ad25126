// What is typed on the checking page and not yet sent is kept, so that Back and reload lose none
// of it. A verdict says when there are changes that it does not take into account.

import { on, unfold } from "./common.js";

const form = document.getElementById("check");
const DRAFTED = "[data-draft], #check :is(input, select, textarea)[id]:not([type=file])";
const controls = () => [...document.querySelectorAll(DRAFTED)];
const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);

function startingValue(control) {
  if (control.type === "checkbox") return control.defaultChecked;
  if (!control.options) return control.defaultValue;
  return (control.querySelector("[selected]") ?? control.options[0]).value;
}

function put(control, value) {
  control[control.type === "checkbox" ? "checked" : "value"] = value;
}

/** Each document, and each part of a long one, has a draft of its own. */
function draftName() {
  const { again, first_line, columns_shown } = form.elements;
  return ["check", again?.value, first_line?.value, columns_shown?.value].join(" ");
}

function keepDraft() {
  const changed = controls().filter((control) => valueOf(control) !== startingValue(control));
  const notice = document.getElementById("unchecked");
  if (notice) notice.hidden = !changed.length;
  try {
    const draft = Object.fromEntries(changed.map((control) => [control.id, valueOf(control)]));
    sessionStorage.setItem(draftName(), JSON.stringify(draft));
  } catch {
    // The browser has no room for it, or keeps nothing.
  }
}

function restoreDraft() {
  let draft = {};
  try {
    draft = JSON.parse(sessionStorage.getItem(draftName())) ?? {};
  } catch {
    // The browser keeps nothing.
  }
  for (const control of controls().filter(({ id }) => id in draft)) {
    put(control, draft[control.id]);
    unfold(control);
  }
  keepDraft();
}

function prepare() {
  restoreDraft();
  for (const button of document.querySelectorAll("[data-untick]")) button.hidden = false;
  const lines = document.querySelector(".lines");
  const first = lines && document.getElementById(`line-${lines.dataset.opensAt}`);
  if (first && !location.hash.startsWith("#line-")) lines.scrollTop = first.offsetTop - 80;
}

on("input", DRAFTED, keepDraft);

on("click", "[data-discard]", () => {
  for (const control of controls()) put(control, startingValue(control));
  keepDraft();
  document.querySelector(".headline")?.focus();
});

on("click", "[data-untick]", () => {
  for (const tick of document.querySelectorAll("[name=division]")) tick.checked = false;
  keepDraft();
});

// A double click on a line opens the box at that line.
on("dblclick", ".lines code", (event, code) => {
  const { text, first_line } = form.elements;
  if (!text) return;
  const index = Number(code.parentElement.id.replace("line-", "")) - Number(first_line.value);
  const lines = text.value.split("\n");
  const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
  text.closest("details").open = true;
  text.setSelectionRange(start, start);
  text.focus();
  text.scrollTop = (text.scrollHeight * (index - 3)) / lines.length;
});

if (form) {
  prepare();
  on("htmx:load", "#answer", ({ target }, answer) => target === answer && prepare());
}
