/** The review page: its viewer, and the parts that fill in while the workers analyse. */

import { find, mayAnimate } from "../table/drawing/elements.js";
import { Viewer } from "./viewer.js";

const OWN_GAME = "played/0";
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

const url = find("#review").dataset.url;
const viewer = new Viewer();
let watching = OWN_GAME;

/** @param {string} line @param {boolean} autoplay */
async function watch(line, autoplay) {
  if (!(await viewer.load(`${url}lines/${line}/`))) return;
  watching = line;
  viewer.touched = true;
  find("#viewer-back").hidden = line === OWN_GAME;
  viewer.element.focus({ preventScroll: true });
  viewer.element.scrollIntoView({ block: "nearest", behavior: mayAnimate() ? "smooth" : "instant" });
  if (autoplay) viewer.play();
}

/** What the server last sent for each part, so that one that is being read is left alone. */
const sent = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.outerHTML]));

/** @param {string} html */
function fillIn(html) {
  for (const part of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-part]")) {
    if (sent.get(part.id) === part.outerHTML) continue;
    sent.set(part.id, part.outerHTML);
    const shown = find(`#${part.id}`);
    if (shown.querySelector("details[open]")) part.querySelector("details")?.toggleAttribute("open", true);
    shown.replaceWith(part);
  }
}

async function followTheWork() {
  const progress = () => find("#progress").dataset;
  // The replay opens at the losing move once that is proven, and then at the lesson.
  const stage = () => Number(progress().proofs !== "0") + Number("taught" in progress());
  for (let wait = FIRST_WAIT_MS; "working" in progress(); wait = Math.min(wait * 1.2, LONGEST_WAIT_MS)) {
    await new Promise((resume) => setTimeout(resume, wait));
    const response = await fetch(`${url}parts/`).catch(() => null);
    if (response && [403, 404].includes(response.status)) return;
    const before = stage();
    if (response?.ok) fillIn(await response.text().catch(() => ""));
    if (stage() !== before && watching === OWN_GAME) {
      viewer.load(`${url}lines/${OWN_GAME}/`, { keepPlace: true });
    }
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-watch]") : null;
  if (button) watch(button.getAttribute("data-watch") ?? "", button.hasAttribute("data-autoplay"));
});
viewer.load(`${url}lines/${OWN_GAME}/`);
followTheWork();
