/** Reads games on stdin, plays them as an offline table would, and prints each view and the moves
 * that it allows. */

import { readFileSync } from "node:fs";
import { load } from "./folder.js";

const { Attempt } = await load("offline/attempt.js");

const results = JSON.parse(readFileSync(0, "utf8")).map(({ deal, steps }) => {
  const attempt = new Attempt(deal);
  return steps.map(({ entry, hinted, tries }) => {
    if (hinted) attempt.payForHint();
    attempt.apply(entry);
    const allowed = tries.map((each) => attempt.allows(each));
    return { view: attempt.view(entry.ms + 500), allowed, stuck: attempt.hasNoMove };
  });
});
process.stdout.write(JSON.stringify(results));
