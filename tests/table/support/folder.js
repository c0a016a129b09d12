/** The table's modules, wherever they are kept. */

import { register } from "node:module";
import "./browser.js";

register("./static.js", import.meta.url);

const TABLE = new URL("../../../games/static/table/", import.meta.url);

export const load = (path) => import(new URL(path, TABLE));
