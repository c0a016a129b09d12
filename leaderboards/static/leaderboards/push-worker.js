/** The service worker's part in reminders: showing one, and what a tap on it does. */

// Scripts that a worker imports share one scope, so this one keeps its names in a block.
{
  const worker = /** @type {any} */ (self); // The type checker knows only pages.

  /** @param {Record<string, string>} message */
  const show = ({ title, body, icon, url, stop, stop_label }) =>
    worker.registration.showNotification(title, {
      body,
      icon,
      tag: "reminder", // It takes the place of yesterday's, or of itself if it is sent again.
      renotify: true,
      data: { url, stop },
      actions: [{ action: "stop", title: stop_label }],
    });

  /** If the post fails, its page opens, so that the player does not think it done.
   * @param {string} path */
  const stopReminders = async (path) => {
    const answer = await fetch(path, { method: "POST" }).catch(() => null);
    if (!answer?.ok) await worker.clients.openWindow(path);
  };

  worker.addEventListener("push", (/** @type {any} */ event) => {
    event.waitUntil(show(event.data.json()));
  });
  worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
    const { url, stop } = event.notification.data;
    event.notification.close();
    event.waitUntil(event.action === "stop" ? stopReminders(stop) : worker.clients.openWindow(url));
  });
}
