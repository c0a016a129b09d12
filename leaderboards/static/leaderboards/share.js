/** Sharing a result, and the countdown. Both are elements, so they wake wherever they are put. */

class ShareResult extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("click", () => this.share());
  }

  /** The text is always shown, as plain HTTP has neither a share sheet nor a clipboard. */
  share() {
    const box = document.getElementById("share-box");
    if (!box) return;
    box.hidden = false;
    box.scrollIntoView({ block: "nearest" });
    this.querySelector("button")?.setAttribute("aria-expanded", "true");
    const copy = () => box.querySelector("button")?.click();
    if (!navigator.share) return copy();
    navigator.share({ text: box.querySelector("textarea")?.value }).catch((error) => {
      if (error.name !== "AbortError") copy();
    });
  }
}

/** The server says how long is left, so it does not matter what time the device thinks it is. */
class DailyCountdown extends HTMLElement {
  ends = 0;
  timer = 0;

  connectedCallback() {
    this.ends ||= Date.now() + Number(this.dataset.ms);
    this.timer = window.setInterval(() => this.tick(), 1000);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  tick() {
    const seconds = Math.ceil((this.ends - Date.now()) / 1000);
    const [waiting, clock, ready] = /** @type {NodeListOf<HTMLElement>} */ (
      this.querySelectorAll("span, b, a")
    );
    if (!waiting || !clock || !ready) return;
    waiting.hidden = seconds <= 0;
    ready.hidden = seconds > 0;
    const two = (/** @type {number} */ count) => String(Math.floor(count) % 60).padStart(2, "0");
    clock.textContent = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
  }
}

customElements.define("share-result", ShareResult);
customElements.define("daily-countdown", DailyCountdown);
