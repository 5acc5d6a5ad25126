// Follow a running job, and show its answer without disturbing what is being typed.

import { ask, on, tell } from "./common.js";

const PAUSE = 400; // milliseconds

async function follow(panel) {
  const job = await (await ask(panel.dataset.job)).json();
  if (!job.running || String(job.answered) !== panel.dataset.answered) return showAnswer();
  panel.querySelector("progress").value = job.seconds;
  panel.querySelector("[data-seconds]").textContent = job.seconds;
  panel.querySelector("[data-doing]").textContent = job.doing && `Now: ${job.doing}.`;
}

async function showAnswer() {
  const response = await fetch(location.href);
  if (!response.ok) return location.reload(); // the problem is shown with the form
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const typing = document.activeElement.matches("input, select, textarea");
  document.getElementById("answer").replaceWith(fresh.getElementById("answer"));
  document.dispatchEvent(new Event("answered"));
  if (!typing) document.querySelector("#answer [autofocus]")?.focus();
}

// The loop below shows what comes of it.
on("submit", "[data-job] form", (event, form) => {
  event.preventDefault();
  fetch(form.action, { method: "POST", redirect: "manual" }).catch(() => {});
});

for (let panel; (panel = document.querySelector("[data-job]")); ) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  await follow(panel).catch((error) => {
    delete panel.dataset.job;
    tell(panel, "trouble", error.message);
  });
}
