/** As much of a browser as the table's state needs, with time that passes only when told to.
 * Timers, listeners and sockets belong to the tab that made them, and end with it. */

const idle = () => new Promise(setImmediate);

export const browser = {
  tab: null,
  timers: new Map(),
  listeners: [],
  sockets: [],
  awake: 0,
  wall: 0,
  /** What `fetch` gets: a status, or null for no answer. */
  apiStatus: null,

  reset() {
    this.fire("pagehide");
    this.timers.clear();
    this.listeners = this.listeners.filter(({ tab }) => !tab);
    Object.assign(this, { tab: null, sockets: [], apiStatus: null });
    define("localStorage", new Storage());
  },

  /** Do something in a tab, and all that follows from it at once. */
  async inTab(tab, work) {
    this.tab = tab;
    const result = work();
    await idle();
    return result;
  },

  fire(type) {
    for (const { tab, heed } of this.listeners.filter((each) => each.type === type)) {
      this.tab = tab;
      heed({ type });
    }
  },

  closeTab(tab) {
    for (const socket of this.sockets) if (socket.tab === tab) socket.close();
    this.fire("pagehide");
    for (const [id, timer] of this.timers) if (timer.tab === tab) this.timers.delete(id);
    this.listeners = this.listeners.filter((listener) => listener.tab !== tab);
  },

  async pass(ms) {
    const end = this.awake + ms;
    for (;;) {
      const [first] = [...this.timers].sort(([, one], [, other]) => one.due - other.due);
      const until = Math.min(end, first?.[1].due ?? end);
      this.wall += until - this.awake;
      this.awake = until;
      if (!first || first[1].due > end) return;
      this.timers.delete(first[0]);
      await this.inTab(first[1].tab, first[1].job);
    }
  },

  /** Timers and `performance.now()` stand still. */
  sleep(ms) {
    this.wall += ms;
  },
};

class Storage {
  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

class Socket {
  tab = browser.tab;
  open = true;
  /** What the page has sent, and nobody has read. */
  sent = [];

  constructor() {
    browser.sockets.push(this);
  }

  send(text) {
    if (this.open) this.sent.push(JSON.parse(text));
  }

  close() {
    this.open = false;
  }

  say(message) {
    return browser.inTab(this.tab, () => this.onmessage?.({ data: JSON.stringify(message) }));
  }

  cut(code = 1006) {
    this.close();
    return browser.inTab(this.tab, () => this.onclose?.({ code }));
  }
}

function define(name, value) {
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}

let timerIds = 0;
const addEventListener = (type, heed) => browser.listeners.push({ type, heed, tab: browser.tab });

Date.now = () => browser.wall;
Object.entries({
  addEventListener,
  dispatchEvent: ({ type }) => browser.fire(type),
  setTimeout(job, ms = 0) {
    browser.timers.set(++timerIds, { job, due: browser.awake + ms, tab: browser.tab });
    return timerIds;
  },
  clearTimeout: (id) => browser.timers.delete(id),
  requestAnimationFrame: (job) => setTimeout(job, 16),
  cancelAnimationFrame: (id) => clearTimeout(id),
  MessageChannel: class {
    port1 = {};
    port2 = { postMessage: () => this.port1.onmessage() };
  },
  CustomEvent: class extends Event {
    constructor(type, { detail } = {}) {
      super(type);
      this.detail = detail;
    }
  },
  performance: { now: () => browser.awake },
  location: { origin: "http://club.test" },
  document: { hidden: false, cookie: "", addEventListener, getElementById: () => null },
  matchMedia: () => ({ matches: false }),
  localStorage: new Storage(),
  WebSocket: Socket,
  async fetch() {
    const status = browser.apiStatus;
    if (!status) throw new TypeError("Failed to fetch");
    return { status, ok: status === 200, json: async () => (status === 404 ? { code: "not_found" } : {}) };
  },
}).forEach(([name, value]) => define(name, value));
