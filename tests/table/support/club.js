/** The server's side of a game's socket, as docs/api.md has it, and the tabs that talk to it. */

import { browser } from "./browser.js";
import { load } from "./folder.js";

const { Session } = await load("state/session.js");
const { Turns } = await load("state/turns.js");
const { History } = await load("state/history.js");
const { Hand } = await load("input/hand.js");
const { predict } = await load("state/prediction.js");

export class Club {
  /** The commands that have been stored. */
  log = [];
  locked = false;
  #greeted = new WeakSet();

  /** `unseen` are the cards to turn up, in the order in which they are wanted. */
  constructor(view, unseen = []) {
    browser.reset();
    this.state = { view, before: null };
    this.unseen = [...unseen];
  }

  get moves() {
    return this.log.map(({ type, move }) => move ?? type);
  }

  get now() {
    return { type: "state", version: this.log.length, view: this.state.view };
  }

  store(command) {
    const { view, before } = predict(this.state, command);
    const face = (card) => (card === "??" ? this.unseen.shift() : card);
    const piles = view.piles.map((pile) => [...pile.slice(0, -1), ...pile.slice(-1).map(face)]);
    this.state = { view: { ...view, piles, waste: view.waste.map(face) }, before };
    this.log.push(command);
  }

  reply(message) {
    const { type, id, version, after } = message;
    const error = (code) => ({ ...this.now, type: "error", id, code, message: `It was ${code}.` });
    if (type === "ping") return { type: "pong", id };
    if (this.log[version]?.id === id) return { ...this.now, id };
    if (version !== this.log.length || (after && after !== this.log.at(-1)?.id)) return error("stale");
    if (type === "hint") return { type, id, version, move: "d" };
    if (!predict(this.state, message)) return error("illegal");
    if (this.locked) return error("busy");
    this.store(message);
    return { ...this.now, id };
  }

  /** The greeting that a socket is owed, or the reply to its next message, if any. */
  next(socket) {
    if (!this.#greeted.has(socket)) return this.#greeted.add(socket) && this.now;
    return socket.sent.length ? this.reply(socket.sent.shift()) : null;
  }

  /** Answer everything at once, while some time passes. */
  async serve(ms = 100) {
    for (let passed = 0; passed < ms; passed += 50) {
      await browser.pass(50);
      for (const socket of browser.sockets) {
        for (let reply; socket.open && (reply = this.next(socket)); ) await socket.say(reply);
      }
    }
  }

  async sit() {
    const tab = await Tab.open();
    await this.serve();
    return tab;
  }
}

export class Tab {
  /** The refusals that the player has been shown. */
  told = [];

  static async open(gameId = "game") {
    const tab = new Tab();
    await tab.do(() => {
      const session = new Session(gameId);
      const turns = new Turns(session);
      const notices = { refuse: (why) => tab.told.push(why), say() {}, show() {} };
      const hand = new Hand(session, turns, { mark() {}, shake() {} }, notices);
      Object.assign(tab, { session, turns, hand, history: new History(session, turns) });
      session.on("refused", notices.refuse);
      session.open();
    });
    return tab;
  }

  get socket() {
    return browser.sockets.findLast(({ tab }) => tab === this);
  }

  do(work) {
    return browser.inTab(this, work);
  }

  play(...moves) {
    return this.do(() => moves.forEach((move) => this.turns.move(move)));
  }

  tap(...places) {
    return this.do(() => places.forEach((place) => this.hand.tap({ place, depth: 0 })));
  }

  close() {
    browser.closeTab(this);
  }
}
