/** Which shortcut a key is, whatever the keyboard's layout. */

const OTHER_SCRIPT = /^[^\p{ASCII}\p{Script=Latin}]+$/u;
const FULL_WIDTH = /[\u3000\uff01-\uff5e]/;
const HELD_BACK = new Set(["Process", "Unidentified"]);

const narrow = (/** @type {string} */ letter) => letter.normalize("NFKC");
const labelAt = (/** @type {string} */ code) =>
  code === "Space" ? " " : code.replace(/^(Key|Digit|Numpad)/, "");

/** A Latin letter goes by its label; digits and other scripts' letters go by their place.
 * @param {{key: string, code: string}} event */
export function keyOf({ key: typed, code }) {
  // An input method gives full-width letters, or keeps the key to itself.
  const key = HELD_BACK.has(typed) ? labelAt(code) : typed.replace(FULL_WIDTH, narrow);
  if (key === "?" || key === "؟") return "?"; // On the digit row, in some layouts.
  const [, digit, letter] = code.match(/^Digit(\d)$|^Key([A-Z])$/) ?? [];
  if (digit && !/^\d$/.test(key)) return digit;
  if (letter && OTHER_SCRIPT.test(key)) return letter.toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}
