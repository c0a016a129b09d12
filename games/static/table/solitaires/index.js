/** The one place that knows the games by name. */

/** @import {Layout, Rules, View} from "../types.js" */
import { golfLayout } from "./golf-layout.js";
import { golfRules } from "./golf-rules.js";
import { klondikeLayout } from "./klondike-layout.js";
import { klondikeRules } from "./klondike-rules.js";

/** @type {Record<string, {rules: Rules, layout: Layout}>} */
const SOLITAIRES = {
  golf: { rules: golfRules, layout: golfLayout },
  klondike: { rules: klondikeRules, layout: klondikeLayout },
};

/** @param {View} view */
export const rulesOf = (view) => SOLITAIRES[view.rules.game].rules;

/** @param {View} view */
export const layoutOf = (view) => SOLITAIRES[view.rules.game].layout;
