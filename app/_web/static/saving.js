// A form marked data-saves is saved as it is typed. It sends only the boxes that have changed, each
// with what it held before, so that the server can tell if another page has changed one meanwhile.

import { all, ask, on, refresh, tell } from "./common.js";

const PAUSE = 400; // milliseconds after the last key
const RETRY = 2000;
const NO_NEWS = 204;
const MUST_ASK = 409;

const form = document.querySelector("[data-saves]");
const seen = form ? JSON.parse(form.elements.seen.value) : {};
const boxesNamed = (name) => [...form.elements].filter((box) => box.name === name);
const isTick = (box) => ["checkbox", "radio"].includes(box.type);
const tidy = (text) => (text.trimEnd().includes("\n") ? text.trimEnd() : text.trim());

let sending = Promise.resolve();
let timer;
let savedAt = 0;
let isUnreached = false; // the last save found no server
let onItsWay = {}; // what has been sent, and not yet answered

function valueOf(name) {
  const filled = boxesNamed(name).filter((box) => box.checked || !isTick(box));
  const values = filled.map((box) => box.value);
  // Ticks keep the order in which they were made.
  const earlier = seen[name].split("\n").filter((each) => values.includes(each));
  return tidy((filled.some(isTick) ? [...new Set([...earlier, ...values])] : values).join("\n"));
}

function changed() {
  const names = Object.keys(seen).filter((name) => boxesNamed(name).length);
  return names.map((name) => [name, valueOf(name)]).filter(([name, now]) => now !== seen[name]);
}

function seenBefore(changes) {
  return Object.fromEntries(changes.map(([name]) => [name, onItsWay[name] ?? seen[name]]));
}

function bodyFor(changes) {
  return new URLSearchParams([...changes, ["seen", JSON.stringify(seenBefore(changes))]]);
}

function show(name, value) {
  for (const box of boxesNamed(name)) {
    if (isTick(box)) box.checked = value.split("\n").includes(box.value);
    else box.value = value;
  }
}

/** Send the changes as a page would, so that the server's question about them is shown. */
function showTheQuestion(changes) {
  const plain = Object.assign(document.createElement("form"), { method: "post", action: form.dataset.saves });
  const others = [...form.elements].filter((box) => box.type === "hidden" && box.name !== "seen");
  for (const [name, value] of [...bodyFor(changes), ...others.map((box) => [box.name, box.value])]) {
    plain.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  remember(changes); // so that they are not sent again on leaving
  document.body.appendChild(plain).submit();
}

/** Send what is not yet saved, and keep it too, since a reload can overtake it or find no server. */
function sendOnLeaving() {
  const changes = changed();
  if (!changes.length) return;
  navigator.sendBeacon(form.dataset.saves, bodyFor(changes));
  sessionStorage.setItem(form.dataset.saves, JSON.stringify({ changes, before: seenBefore(changes), isUnreached }));
}

function typeAgainAfterReload() {
  const kept = JSON.parse(sessionStorage.getItem(form.dataset.saves));
  sessionStorage.removeItem(form.dataset.saves);
  const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!kept || !(isReloaded || kept.isUnreached)) return;
  for (const [name, value] of kept.changes.filter(([name, value]) => name in seen && seen[name] !== value)) {
    show(name, value);
    seen[name] = kept.before[name];
  }
  save();
}

function remember(changes) {
  Object.assign(seen, Object.fromEntries(changes));
  form.elements.seen.value = JSON.stringify(seen);
}

/** This page's buttons are still up to date after a change that it has made itself. */
export function followVersion({ before, after }) {
  for (const box of all("[name=version]")) if (box.value === String(before)) box.value = after;
}

/** Settles when the server has heard, or has been found not to be there. */
export function save() {
  clearTimeout(timer);
  return (sending = sending.then(send));
}

async function send() {
  const changes = changed();
  if (!changes.length) return;
  const status = document.getElementById("unreached");
  const body = bodyFor(changes);
  onItsWay = Object.fromEntries(changes);
  try {
    const response = await ask(form.dataset.saves, { method: "POST", body }).finally(() => (onItsWay = {}));
    followVersion(await response.json());
  } catch (error) {
    if (error.status === MUST_ASK) {
      showTheQuestion(changes);
      return new Promise(() => {});
    }
    isUnreached = !error.status;
    if (isUnreached) timer = setTimeout(save, RETRY);
    return tell(status, "trouble", error.message);
  }
  remember(changes);
  isUnreached = false;
  savedAt = performance.now();
  tell(status, "");
  // An address that holds a request no longer describes this page.
  if (form.dataset.address) history.replaceState(null, "", form.dataset.address);
  document.getElementById("live")?.classList.add("stale");
  refresh();
}

/** Give a list box these choices, each a value with its words. What it has chosen stays chosen. */
function offer(box, choices) {
  const had = [...box.options].map((each) => [each.value, each.textContent]);
  if (JSON.stringify(had) === JSON.stringify(choices)) return;
  const chosen = box.selectedOptions[0];
  box.replaceChildren(...choices.map(([value, words]) => new Option(words, value)));
  if (!choices.some(([value]) => value === chosen.value)) box.append(chosen);
  box.value = chosen.value;
}

/** Make the boxes as the server has them, but for any that is being typed in. */
function follow({ values, hidden = [], locked = [], wrong = [], unoffered = {}, choices = {}, layout }) {
  if (layout !== form.querySelector("[data-layout]")?.dataset.layout) return save().then(() => location.reload());
  for (const [name, options] of Object.entries(choices)) offer(boxesNamed(name)[0], options);
  const isUnlocked = (name) => !(name in seen) && !locked.includes(name) && boxesNamed(name)[0]?.disabled;
  if (Object.keys(values).some(isUnlocked)) return location.reload();
  for (const name of Object.keys(seen).filter((each) => each in values)) {
    const boxes = boxesNamed(name);
    if (values[name] !== seen[name] && boxes.length && valueOf(name) === seen[name]) {
      show(name, values[name]);
      remember([[name, valueOf(name)]]); // so that what is shown is never taken for typing
      if (values[name] !== seen[name]) return location.reload(); // it needs a choice that it lacks
    }
    for (const box of boxes) {
      box.disabled = locked.includes(name);
      if (name in unoffered) for (const each of box.options) each.hidden = each.disabled = unoffered[name].includes(each.value);
      box.ariaInvalid = wrong.includes(name) ? "true" : null;
      if (wrong.includes(name)) box.closest("details")?.setAttribute("open", "");
      box.closest("[data-box]")?.toggleAttribute("hidden", hidden.includes(name));
    }
  }
}

/** Let an event happen only once what has been typed is saved. */
function afterSaving(type, selector, repeat) {
  let repeating = false;
  const hold = async (event) => {
    const element = event.target.closest(selector);
    if (!element || repeating || !changed().length) return;
    event.preventDefault();
    event.stopPropagation();
    await save();
    await new Promise((resolve) => setTimeout(resolve)); // a form cannot be sent from its own event
    repeating = true;
    repeat(element, event);
    repeating = false;
  };
  document.addEventListener(type, hold, { capture: true });
}

if (form) {
  document.addEventListener("input", ({ target }) => {
    if (target.form !== form) return;
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  });
  document.addEventListener("change", ({ target }) => target.form === form && save());

  // A form whose only work is to be saved has nothing more to send.
  on("submit", "[data-saves]", (event) => {
    const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    if (action !== form.dataset.saves) return;
    event.preventDefault();
    // On a phone the answer is below the names, and may be out of sight.
    const answer = document.querySelector(".before #live");
    if (answer?.getBoundingClientRect().top > innerHeight / 2) answer.scrollIntoView();
  });
  afterSaving("submit", "form", (sent, { submitter }) => {
    const again = sent.isConnected ? sent : document.getElementById(sent.getAttribute("id"));
    again?.requestSubmit(submitter?.isConnected ? submitter : document.getElementById(submitter?.id));
  });
  afterSaving("click", "a[href^='/'], a[href^='?']", (link) => location.assign(link.href));

  // News that was asked for before the last save is older than the boxes.
  // It is followed only once the server has said that there is nothing newer.
  let askedAt = 0;
  let isUnfollowed = false;
  const followNews = (live) => {
    isUnfollowed = askedAt < savedAt;
    if (isUnfollowed) refresh();
    else if (askedAt && live.dataset.boxes) follow(JSON.parse(live.dataset.boxes));
  };
  on("htmx:beforeRequest", "#live", () => (askedAt = performance.now()));
  on("htmx:afterOnLoad", "body", ({ detail }) => {
    const live = document.getElementById("live");
    live?.classList.toggle("stale", askedAt < savedAt);
    if (isUnfollowed && detail.xhr.status === NO_NEWS) followNews(live);
  });
  on("htmx:load", "#live", (event, live) => followNews(live));

  typeAgainAfterReload();
  addEventListener("pagehide", sendOnLeaving);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
