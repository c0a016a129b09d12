/** The table's modules, wherever they are kept. */

import "./browser.js";

const TABLE = new URL("../../../games/static/table/", import.meta.url);

export const load = (path) => import(new URL(path, TABLE));
