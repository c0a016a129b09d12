/** Which shortcut a key is, whatever the keyboard's layout. */

const OTHER_SCRIPT = /^[^\p{ASCII}\p{Script=Latin}]+$/u;

/** A Latin letter goes by its label; digits and other scripts' letters go by their place.
 * @param {{key: string, code: string}} event */
export function keyOf({ key, code }) {
  if (key === "?" || key === "؟") return "?"; // On the digit row, in some layouts.
  const [, digit, letter] = code.match(/^Digit(\d)$|^Key([A-Z])$/) ?? [];
  if (digit && !/^\d$/.test(key)) return digit;
  if (letter && OTHER_SCRIPT.test(key)) return letter.toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}
