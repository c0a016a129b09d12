"""The browser's copy of the rules, held to the engine."""

import json
import random

import pytest

from engine import DECK, DRAW, FOUNDATION, HIDDEN, RULE_SETS, IllegalError, Move, Run, shuffled

POSITIONS = 10_200

COMPARE = """async (text) => {
  const { rulesOf } = await import("/static/table/solitaires/index.js");
  const { predict } = await import("/static/table/state/prediction.js");
  const { reasonInWords } = await import("/static/table/page/refusals.js");
  const faults = [];
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  // A prediction leaves a face out where it cannot know it, but never gets one wrong.
  const fits = (mine, theirs, known) => typeof theirs === "object" && theirs
    ? same(Object.keys(mine).sort(), Object.keys(theirs).sort())
      && Object.keys(theirs).every((key) => fits(mine[key], theirs[key], known))
    : mine === theirs || (mine === "??" && !known.includes(theirs));
  let compared = 0;
  for (const steps of JSON.parse(text)) {
    let before = null;
    steps.forEach(({ view, legal, safe, reasons, command }, at) => {
      const rules = rulesOf(view);
      const check = (what, ok) => ok || faults.push({ what, view, command });
      const cards = rules.places(view).flatMap((place) => place.cards).filter((c) => c !== "??");
      const moves = cards.flatMap((card) => rules.movesOf(view, card));
      if (!rules.refusal(view, "d")) moves.push("d");
      check("legal moves", same(moves.sort(), legal));
      check("safe move", safe.length ? safe.includes(rules.safeMove(view)) : !rules.safeMove(view));
      for (const [move, why] of reasons) {
        const mine = rules.refusal(view, move);
        check(move, same(mine, why));
        if (mine) check(mine.code, !reasonInWords(mine).includes("undefined"));
      }
      compared += 1;
      if (!command) return;
      const next = predict({ view, before }, command);
      const truth = steps[at + 1].view;
      // Only the server knows whether a card was uncovered once before, and then undone.
      const costs = view.undos ? truth.costs : next.view.costs;
      const known = command.type === "move" ? cards : [];
      check("prediction", fits({ ...next.view, costs }, truth, known));
      before = next.before;
    });
  }
  return { compared, faults: faults.slice(0, 3) };
}"""


def reason(position, move):
    try:
        position.play(move)
    except IllegalError as error:
        return error.reason
    return None


def step(run, chance, last):
    """What the engine says of the position, and a random command, which it then carries out."""
    position, view = run.position, run.view()
    legal = list(position.legal_moves())
    safe = [move for move in legal if position.is_safe(move)]
    targets = range(FOUNDATION + 1) if "foundations" in view else [None]
    shown = [card for pile in view["piles"] for card in pile if card != HIDDEN] or DECK
    tried = [Move(chance.choice(cards), chance.choice(targets)) for cards in (DECK, shown, shown)]
    facts = {
        "view": view,
        "legal": sorted(map(str, legal)),
        "safe": list(map(str, safe)),
        "reasons": [(str(move), reason(position, move)) for move in (DRAW, *tried)],
    }
    return facts | {"command": None if last or position.won else command(run, chance, legal, safe)}


def command(run, chance, legal, safe):
    luck = chance.random()
    if run.steps and (not legal or luck < 0.08):
        kind = "restart" if luck < 0.003 else "undo"
        getattr(run, kind)()
        return {"type": kind}
    auto = bool(safe) and luck > 0.5
    move = chance.choice(safe if auto else legal)
    run.play(move, auto=auto)
    return {"type": "move", "move": str(move), "auto": auto}


def random_game(rules, chance, length):
    run, steps = Run(rules, shuffled(chance)), []
    while not steps or steps[-1]["command"]:
        steps.append(step(run, chance, last=len(steps) == length - 1))
    return steps


@pytest.mark.thorough
def test_the_browser_agrees_with_the_engine_on_ten_thousand_positions(new_page):
    chance, games = random.Random(4), []
    while sum(map(len, games)) < POSITIONS:
        for rules in RULE_SETS.values():
            games.append(random_game(rules, chance, {"golf": 60, "klondike": 250}[rules.game]))
    page = new_page()
    page.goto("/healthz")
    found = page.evaluate(COMPARE, json.dumps(games))
    assert found["faults"] == []
    assert found["compared"] >= POSITIONS
