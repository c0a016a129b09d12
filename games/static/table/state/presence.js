/** Tells the server whether the table is in view, which is when a casual game's clock runs. */

/** @import {Session} from "./session.js" */

export class Presence {
  #reading = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    document.addEventListener("visibilitychange", () => this.#tell());
    // A new socket is taken to be in view. Its greeting is read in this same turn.
    session.on("online", (online) => online && queueMicrotask(() => this.#tell()));
    session.on("change", ({ command }) => command && this.setReading(false));
  }

  /** A newcomer who is reading the guide is not playing yet. @param {boolean} reading */
  setReading(reading) {
    if (reading === this.#reading) return;
    this.#reading = reading;
    this.#tell();
  }

  #tell() {
    const { view } = this.#session;
    if (view?.mode !== "casual" || view.status !== "playing") return;
    this.#session.tell({ type: "presence", in_view: !document.hidden && !this.#reading });
  }
}
