import assert from "node:assert/strict";
import { test } from "node:test";

let pages = 0;

/** The module afresh, in a page that gives this catalogue. */
function inPage(catalogue) {
  const element = catalogue && { textContent: JSON.stringify(catalogue) };
  globalThis.document = { getElementById: (id) => (id === "catalogue" ? element : null) };
  return import(`../../frontend/static/site/js/gettext.js?page=${++pages}`);
}

const cards = (ngettext, counts) => counts.map((n) => ngettext("%(count)s card", "%(count)s cards", n));

test("a page with no catalogue is in English", async () => {
  const { gettext, ngettext } = await inPage(null);
  assert.equal(gettext("%(name)s won in %(total)s.", { total: 0, name: "ada" }), "ada won in 0.");
  assert.deepEqual(cards(ngettext, [0, 1, 101]), ["0 cards", "1 card", "101 cards"]);
});

test("a player's text is never read as a pattern", async () => {
  const { gettext } = await inPage(null);
  assert.equal(gettext("%(name)s won.", { name: "$& %(name)s" }), "$& %(name)s won.");
});

test("a catalogue gives its sentences and plurals, and English where it has none", async () => {
  const few = (n) => n % 10 >= 2 && n % 10 <= 4 && Math.floor(n / 10) % 10 !== 1;
  const { gettext, ngettext } = await inPage({
    catalog: {
      "%(name)s won.": "Wygrywa %(name)s.",
      "%(count)s card": ["%(count)s karta", "%(count)s karty", "%(count)s kart"],
    },
    forms: Array.from({ length: 200 }, (_, n) => (n === 1 ? 0 : few(n) ? 1 : 2)),
  });
  assert.equal(gettext("%(name)s won.", { name: "ada" }), "Wygrywa ada.");
  assert.deepEqual(cards(ngettext, [1, 12, 1001, 1022]), ["1 karta", "12 kart", "1001 kart", "1022 karty"]);
  assert.equal(gettext("Undo"), "Undo");
  assert.equal(ngettext("%(count)s hint", "%(count)s hints", 2), "2 hints");
});
