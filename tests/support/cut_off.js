// Translated text that runs off the screen, out of its button or panel, or out of a box that clips it.
(() => {
  const HOLDERS = "button, a.button, nav a, label, dt, .panel";
  const found = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: holder } = walker.currentNode;
    const isShown = holder.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!/[\u00c0-\u024f]/.test(data) || !isShown) continue;
    if (holder.closest(".visually-hidden, .skip-link, svg")) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const text = range.getBoundingClientRect();
    const juts = (box) => text.left < box.left - 1 || text.right > box.right + 1;
    let isCut = juts({ left: 0, right: innerWidth });
    for (let around = holder; around !== document.body; around = around.parentElement) {
      const { overflowX } = getComputedStyle(around);
      const box = around.getBoundingClientRect();
      if (box.width <= 1 || ["auto", "scroll"].includes(overflowX)) {
        isCut = false; // It is for screen readers, or can be scrolled to.
        break;
      }
      const holds = overflowX !== "visible" || around.matches(HOLDERS);
      if (holds && juts(box)) {
        isCut = true;
        break;
      }
    }
    if (isCut) found.push(`${holder.tagName}.${holder.className}: ${data.trim().slice(0, 40)}`);
  }
  // These can be cut off, or lie under a neighbour, while their words are whole.
  for (const part of document.querySelectorAll(".panel :is(.button, .badge)")) {
    const inner = part.getBoundingClientRect();
    const outer = part.parentElement.closest(".panel, .grow").getBoundingClientRect();
    const juts = inner.left < outer.left - 1 || inner.right > outer.right + 1;
    if (juts && part.checkVisibility() && !part.closest(".table-wrap")) {
      found.push(`${part.className}: ${part.ariaLabel ?? part.textContent}`);
    }
  }
  return found;
})();
