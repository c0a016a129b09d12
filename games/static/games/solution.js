/** For a game begun by the deal page's "Show the solution": plays it as soon as the cards come. */

import { advice, session } from "../table/table.js";

history.replaceState(null, "", location.pathname); // A reload carries on from where it is.

document.addEventListener(
  "table:view",
  () => {
    if (session.view?.status === "playing" && !session.view.strokes) advice.solution();
  },
  { once: true },
);
