/** Shows the field that a way of dealing needs, and keeps the level and the rules in step. */

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-game"));

/** @param {string} name */
const radios = (name) => [...form.querySelectorAll("input")].filter((input) => input.name === name);
const [ruleSets, deals] = [radios("rules"), radios("deal")];

/**
 * @param {HTMLInputElement} rules
 * @param {HTMLInputElement} deal
 */
const hasLevel = (rules, deal) => (rules.dataset.levels ?? "").split(" ").includes(deal.value);

form.addEventListener("change", ({ target }) => {
  const way = deals.find((input) => input === target)?.value;
  if (way) form.querySelector(`.for-${way}`)?.scrollIntoView({ block: "nearest" });
});

form.addEventListener("change", ({ target }) => {
  const rules = ruleSets.find((input) => input.checked);
  const deal = deals.find((input) => input.checked);
  if (!rules || !deal || hasLevel(rules, deal)) return;
  const rulesWithLevel = ruleSets.find((other) => hasLevel(other, deal));
  if (!rulesWithLevel) return; // Not a level, so any rules will do.
  const follower = target === deal ? rulesWithLevel : deals.find((other) => hasLevel(rules, other));
  if (follower) follower.checked = true;
});
