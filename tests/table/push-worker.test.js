import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SCRIPT = new URL("../../leaderboards/static/leaderboards/push-worker.js", import.meta.url);
const MESSAGE = { title: "Title", body: "Body", url: "/play", stop: "/stop", stop_label: "Stop" };

/** Pushes a message to the worker and taps its notification. Returns all that the worker did. */
async function pushAndTap(action, answer) {
  const handlers = {};
  const done = [];
  const notification = { close: () => done.push("closed") };
  const self = {
    addEventListener: (name, handler) => (handlers[name] = handler),
    clients: { openWindow: async (path) => done.push(`opened ${path}`) },
    registration: {
      async showNotification(title, { body, data, actions: [button] }) {
        notification.data = data;
        done.push(`${title}, ${body}, ${button.action}: ${button.title}`);
      },
    },
  };
  const fetch = async (path, { method }) => (done.push(`${method} ${path}`), answer());
  runInNewContext(readFileSync(SCRIPT, "utf8"), { self, fetch });
  const send = (name, event) => new Promise((waitUntil) => handlers[name]({ ...event, waitUntil }));
  await send("push", { data: { json: () => MESSAGE } });
  await send("notificationclick", { action, notification });
  return done;
}

test("a push is shown, and a tap opens its page", async () => {
  assert.deepEqual(await pushAndTap(""), ["Title, Body, stop: Stop", "closed", "opened /play"]);
});

test("its button stops reminders without opening anything", async () => {
  const done = await pushAndTap("stop", () => ({ ok: true }));
  assert.deepEqual(done.slice(1), ["closed", "POST /stop"]);
});

test("if that fails, the page that stops them opens", async () => {
  for (const answer of [() => ({ ok: false }), () => Promise.reject(new Error("No signal"))]) {
    assert.equal((await pushAndTap("stop", answer)).at(-1), "opened /stop");
  }
});
