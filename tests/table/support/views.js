/** Views and dice for the tests. */

export const cards = (text) => text.split(" ").filter(Boolean);

const START = {
  status: "playing",
  mode: "daily",
  paused: false,
  passes_left: null,
  moves: 0,
  strokes: 0,
  hints: 0,
  undos: 0,
  total: 0,
  undo_moves: [],
  costs: { hint: 5, undo: 0, restart: 0 },
  elapsed_ms: 0,
};

/** Piles are split by commas, and the stock has its next card first. */
function lay(piles, stock, waste) {
  const laid = piles.split(",").map(cards);
  while (laid.length < 7) laid.push([]);
  return { ...START, piles: laid, stock: cards(stock).length, stock_seen: cards(stock), waste: cards(waste) };
}

export function golf({ piles, stock = "", waste, wrap = false, ...rest }) {
  const view = lay(piles, stock, waste);
  return { ...view, rules: { game: "golf", wrap }, cards_left: view.piles.flat().length, ...rest };
}

export function klondike({ piles = "", stock = "", waste = "", draw = 1, home = {}, ...rest }) {
  const foundations = { C: 0, D: 0, H: 0, S: 0, ...home };
  const cards_left = 52 - Object.values(foundations).reduce((sum, height) => sum + height);
  const rules = { game: "klondike", draw, passes: null };
  return { ...lay(piles, stock, waste), rules, foundations, cards_left, score: 0, brought_down: [], ...rest };
}

/** Numbers from 0 up to 1, the same for the same seed (Park and Miller's generator). */
export function dice(seed) {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
