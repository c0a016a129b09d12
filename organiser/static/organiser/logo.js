/** A request may hold 2 MB, and the server draws no SVG. So the browser redraws such a logo as a
 * small PNG before it is sent. Any other file goes as it is. */

import { gettext } from "../site/js/gettext.js";
import { toast } from "../site/js/toast.js";

const MOST_BYTES = 1_800_000;
const SIDE = 640; // Even noise of this size is a PNG that fits.
const REDRAWN = /\.(svg|hei[cf])$/i;

/** The page's policy allows pictures from `data:` and not from `blob:`. @param {File} file */
const dataUrl = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

/** @param {File} file */
async function redrawn(file) {
  const picture = new Image();
  picture.src = await dataUrl(file);
  await picture.decode();
  // An SVG need not say how large it is.
  const [width, height] = [picture.naturalWidth || SIDE, picture.naturalHeight || SIDE];
  const scale = SIDE / Math.max(width, height);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([png], file.name.replace(/\.\w+$/, ".png"), { type: "image/png" });
}

const field = /** @type {HTMLInputElement} */ (document.querySelector("[name=picture]"));
const save = /** @type {HTMLButtonElement} */ (field.form?.querySelector("button"));

field.addEventListener("change", async () => {
  const file = field.files?.[0];
  if (!file || (file.size <= MOST_BYTES && !REDRAWN.test(file.name))) return;
  save.disabled = true;
  try {
    const replacement = new DataTransfer();
    replacement.items.add(await redrawn(file));
    field.files = replacement.files;
  } catch {
    field.value = "";
    toast(gettext("That file cannot be read as a picture. Save it as a PNG or a JPEG."));
  }
  save.disabled = false;
});
