/** Tells the sign-up and time zone forms which zone this device is in. */

import { gettext } from "../site/js/gettext.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const hidden = document.querySelector("input[data-device-zone]");
if (hidden instanceof HTMLInputElement && zone) hidden.value = zone;

const toProvider = document.querySelector("a[data-device-zone]");
if (toProvider instanceof HTMLAnchorElement && zone) {
  const address = new URL(toProvider.href);
  address.searchParams.set("time_zone", zone);
  toProvider.href = address.href;
}

const offer = document.getElementById("use-device-zone");
const list = document.getElementById("id_time_zone");
if (offer && list instanceof HTMLSelectElement && list.value !== zone) {
  const option = [...list.options].find(({ value }) => value === zone);
  if (option) {
    offer.textContent = gettext("Use this device’s zone: %(zone)s", { zone: option.text });
    offer.hidden = false;
    offer.addEventListener("click", () => {
      option.selected = true;
      list.focus();
    });
  }
}
