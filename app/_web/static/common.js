// Answers are swapped into the page, so listeners are on the document.

const UNREACHABLE = "movesmith is not answering. Start it again, then reload this page.";

/** Call `handle(event, element)` for events inside any element that matches. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(event, element);
  });
}

/** Fetch, and fail with words that are fit to show. */
export async function ask(address, options = {}) {
  const response = await fetch(address, { ...options, headers: { Accept: "text/plain" } }).catch(
    () => Promise.reject(new Error(UNREACHABLE)),
  );
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Replace what a status area says. Words are only ever set as text. */
export function tell(area, tone, ...messages) {
  const paragraph = (textContent) =>
    Object.assign(document.createElement("p"), { className: tone, textContent });
  area.replaceChildren(...messages.map(paragraph));
}
