/** A resolver for Node: as on the site, every app's `static` folder is one and the same. */

import { existsSync, readdirSync } from "node:fs";

const PROJECT = new URL("../../../", import.meta.url);

export function resolve(specifier, context, next) {
  const [, path] = new URL(specifier, context.parentURL).pathname.split(/.*\/static\//);
  const places = path ? readdirSync(PROJECT).map((app) => new URL(`${app}/static/${path}`, PROJECT)) : [];
  return next(places.find((place) => existsSync(place))?.href ?? specifier, context);
}
