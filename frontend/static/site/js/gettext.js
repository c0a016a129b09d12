/** Text in the page's language. `makemessages -d djangojs` finds the calls by these names. */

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
