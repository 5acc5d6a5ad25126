// Keep the keyboard's place when part of the page is swapped, or when a key leads to a new page.

import { all, on } from "./common.js";

const KEPT = "focus"; // in the tab's storage, from one page to the next
const CONTROLS = "a[href], button, summary, input, select, textarea, [tabindex], h1, h2";

const isLost = () => document.activeElement === document.body;
const wordsOf = (control) => `${control.tagName} ${control.ariaLabel ?? control.textContent.trim()}`;
const alike = (words) => all(CONTROLS).filter((each) => wordsOf(each) === words);

/** Describe a control so that its like can be found in a newer copy of the page. */
function describe(control) {
  const words = wordsOf(control);
  return { id: control.id, words, nth: alike(words).indexOf(control) };
}

const find = ({ id, words, nth }) => (id ? document.getElementById(id) : alike(words)[nth]);

function focusOn(element, options) {
  if (element?.matches("h1, h2")) element.tabIndex = -1;
  element?.focus(options);
}

const headingIn = (part) => document.querySelector(`${part} :is(h1, h2)`);

// A swap must neither close a fold that is being read, nor drop the focus.
let before = null;
document.addEventListener("htmx:beforeSwap", () => {
  const focused = isLost() ? null : describe(document.activeElement);
  before = { focused, folds: all("#live details[id][open]").map((fold) => fold.id) };
});
document.addEventListener("htmx:afterSwap", () => {
  if (!before) return;
  for (const id of before.folds) document.getElementById(id)?.setAttribute("open", "");
  if (before.focused && isLost()) focusOn(find(before.focused), { preventScroll: true });
  if (before.focused && isLost()) focusOn(headingIn("#live"), { preventScroll: true });
  before = null;
});

// A button that is still there keeps the focus. Otherwise the next page begins at its heading.
addEventListener("pagehide", () => {
  const control = document.activeElement;
  if (!control.matches(":focus-visible")) return;
  const left = { id: control.id, title: document.title, isLive: Boolean(control.closest("#live")) };
  sessionStorage.setItem(KEPT, JSON.stringify(left));
});
const left = JSON.parse(sessionStorage.getItem(KEPT));
sessionStorage.removeItem(KEPT);
const isFromHere = document.referrer.startsWith(location.origin);
if (left && isFromHere && isLost() && !location.hash && !document.querySelector("[autofocus]")) {
  const isSamePage = left.title === document.title;
  if (isSamePage) focusOn(document.getElementById(left.id));
  if (isLost() && isSamePage && left.isLive) focusOn(headingIn("#live"), { preventScroll: true });
  if (isLost()) focusOn(headingIn("main"), { preventScroll: true });
}

// A key that is held down must not go on pressing a button such as Next round, page after page.
on("keydown", "button", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
