// Parts of a page are swapped for newer ones, so listeners are on the document.

export const UNREACHABLE = "movesmith is not answering. Start it again, and this page will carry on.";

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Call `handle(event, element)` for events inside any element that matches. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(event, element);
  });
}

/** Fetch, and fail with words that are fit to show. The error has any status that came. */
export async function ask(address, options = {}) {
  const response = await fetch(address, { ...options, headers: { Accept: "text/plain" } }).catch(
    () => Promise.reject(new Error(UNREACHABLE)),
  );
  if (response.ok) return response;
  throw Object.assign(new Error(await response.text()), { status: response.status });
}

/** Replace what a status area says. Words are only ever set as text. */
export function tell(area, tone, ...messages) {
  const paragraph = (textContent) =>
    Object.assign(document.createElement("p"), { className: tone, textContent });
  area.replaceChildren(...messages.map(paragraph));
}

/** Have every part of the page that follows the server ask for news. */
export const refresh = () => document.body.dispatchEvent(new Event("refresh"));

// A link marked data-reveals leads to a box, which may be folded away.
on("click", "a[data-reveals]", (event, link) => {
  const box = document.getElementById(link.hash.slice(1));
  if (!box) return;
  event.preventDefault();
  unfold(box);
  box.focus();
});

// An address may lead to a control in the same way.
const linked = document.getElementById(location.hash.slice(1));
if (linked?.matches("select, button")) {
  unfold(linked);
  linked.focus();
  linked.scrollIntoView({ block: "center" });
  history.replaceState(null, "", location.pathname + location.search);
}

/** Open every fold that hides the element. */
export function unfold(element) {
  for (const fold of all("details")) if (fold.contains(element)) fold.open = true;
}

const unreached = () => document.getElementById("unreached");
document.addEventListener("htmx:sendError", () => {
  if (unreached().textContent !== UNREACHABLE) tell(unreached(), "trouble", UNREACHABLE);
});
document.addEventListener("htmx:afterOnLoad", () => {
  if (unreached().textContent === UNREACHABLE) tell(unreached(), "");
});

// The server has the only state, so a page that the browser has kept must not be shown again.
addEventListener("pageshow", (event) => event.persisted && location.reload());
