/** The page of one whole run, undos included. */

import { find } from "../table/drawing/elements.js";
import { Viewer } from "./viewer.js";

new Viewer().load(find("#replay").dataset.url ?? "");
