/** Subscribes this browser as its form is sent, or says why it cannot be. */

const form = /** @type {HTMLFormElement} */ (document.getElementById("push"));
const WORKER_PATIENCE_MS = 20_000;

/** @param {string} reason */
function explain(reason) {
  for (const line of document.querySelectorAll("[data-reason]")) {
    line.toggleAttribute("hidden", line.getAttribute("data-reason") !== reason);
  }
  form.hidden = reason !== "" && reason !== "failed";
  document.getElementById("no-push")?.toggleAttribute("hidden", reason === "");
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Safari has `standalone`, and on an iPhone it pushes only to a site that is installed.
  if (!("PushManager" in window)) return "standalone" in navigator ? "install" : "unsupported";
  return Notification.permission === "denied" ? "refused" : "";
}

async function subscribe() {
  // Asked before anything is awaited, or Safari would not count it as the player's tap.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("Not allowed");
  /** @type {Promise<never>} */
  const tooSlow = new Promise((_, fail) => setTimeout(fail, WORKER_PATIENCE_MS));
  const { pushManager } = await Promise.race([navigator.serviceWorker.ready, tooSlow]);
  // One that the server does not hold may be dead, or bound to other keys.
  if (!form.hasAttribute("data-on")) await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: form.dataset.key };
  const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form[name].value = value;
}

form.addEventListener("submit", async (event) => {
  if (!form.querySelector(":checked")) return; // Wanting nothing needs no permission.
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  button.disabled = true;
  try {
    await subscribe();
    form.submit();
  } catch {
    explain(obstacle() || "failed");
    button.disabled = false;
  }
});

explain(obstacle());
