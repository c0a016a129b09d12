/** Text in the page's language. `update_catalogues` finds the calls by these names. */

/**
 * What a page gives as JSON in its `#catalogue`. An English page gives none.
 * @typedef {object} Catalogue
 * @property {Record<string, string | string[]>} [catalog] As Django's `JSONCatalog` has it.
 * @property {number[]} [forms] The plural form of each count under 200; the last hundred repeat.
 *   The catalogue's own formula would need `eval`, which the content security policy forbids.
 */

/** @type {Catalogue} */
const { catalog = {}, forms = [] } = JSON.parse(
  globalThis.document?.getElementById("catalogue")?.textContent ?? "{}",
);

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/** Such as `gettext("%(name)s has won.", { name })`. @param {string} text @param {Values} values */
export const gettext = (text, values = {}) => fill([catalog[text]].flat()[0] || text, values);

/** The count is also the value of `%(count)s`.
 * @param {string} one @param {string} many @param {number} count @param {Values} values */
export function ngettext(one, many, count, values = {}) {
  const translated = [catalog[one]].flat()[forms[count < 100 ? count : 100 + (count % 100)]];
  return fill(translated || (count === 1 ? one : many), { count, ...values });
}

/** For a word that has more than one meaning.
 * @param {string} context @param {string} text @param {Values} values */
export const pgettext = (context, text, values = {}) =>
  fill([catalog[`${context}\x04${text}`]].flat()[0] || text, values);

export const language = globalThis.document?.documentElement?.lang || "en-GB";

/** Such as 1,234. @param {number} value */
export const number = (value) => value.toLocaleString(language, { useGrouping: true });

/** Such as "Ann, Bo and Cy". @param {string[]} things */
export const allOf = (things) => new Intl.ListFormat(language).format(things);

/** Such as "Ann, Bo or Cy". @param {string[]} things */
export const oneOf = (things) =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(things);

/** Such as 3rd. @param {number} place */
export function nth(place) {
  const form = new Intl.PluralRules(language, { type: "ordinal" }).select(place);
  const values = { number: number(place) };
  if (form === "one") return pgettext("ordinal: one", "%(number)sst", values);
  if (form === "two") return pgettext("ordinal: two", "%(number)snd", values);
  if (form === "few") return pgettext("ordinal: few", "%(number)srd", values);
  return pgettext("ordinal: other", "%(number)sth", values);
}
