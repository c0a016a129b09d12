"""An offline table's rules, penalties, scores and clock, held to the engine."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from engine import (
    DECK,
    FOUNDATION,
    RULE_SETS,
    Action,
    Attempt,
    Entry,
    IllegalError,
    Move,
    Status,
    format_deal,
    shuffled,
)
from games.models import Deal, Loan
from games.offline.api import LentDeal
from tests.support.games import open_golf, open_klondike
from tests.table.test_modules import find_node

POSITIONS = 10_000
OTHER_ACTIONS = [action for action in Action if action is not Action.MOVE]


def allows(attempt, entry):
    try:
        attempt.would_end(entry)
    except IllegalError:
        return False
    return True


def any_move(rules, chance):
    target = chance.choice([FOUNDATION, *range(7)]) if rules.game == "klondike" else None
    return Move(chance.choice(DECK), target)


def next_entry(attempt, ms, chance, line):
    """Along the line, if there is one, with detours that are undone."""
    position, roll = attempt.run.position, chance.random()
    if attempt.paused or roll < 0.02:
        return Entry(Action.RESUME if attempt.paused else Action.PAUSE, ms)
    moves = [line[len(attempt.run.steps)]] if line else list(position.legal_moves())
    if attempt.run.steps and (roll < 0.12 or not moves):
        return Entry(Action.UNDO, ms)
    if not line and roll > 0.992:
        return Entry(Action.RESTART if roll < 0.998 else Action.RESIGN, ms)
    move = chance.choice(moves)
    return Entry(Action.MOVE, ms, str(move), position.is_safe(move) and chance.random() < 0.5)


def generate(rules, cards, chance, line=()):
    """A game for the browser, and what the engine makes of each of its steps."""
    attempt, ms, hinted_keys, steps, truths = Attempt(rules, cards), 0, set(), [], []
    longest_pause = chance.choice([200, 9000])  # A win in under 30 seconds scores as one in 30.
    while attempt.status is Status.PLAYING and len(steps) < 200:
        if hinted := chance.random() < 0.2:
            hinted_keys.add(attempt.run.position.key)
            attempt.run.hints = len(hinted_keys)
        ms += chance.randrange(longest_pause)
        attempt.apply(entry := next_entry(attempt, ms, chance, line))
        legal = list(attempt.run.position.legal_moves())
        moves = [*legal, Move(), *(any_move(rules, chance) for _ in range(4))]
        tries = [Entry(Action.MOVE, ms, str(move)) for move in moves]
        tries.append(Entry(chance.choice(OTHER_ACTIONS), ms))
        steps.append(
            {"entry": entry._asdict(), "hinted": hinted, "tries": [*map(Entry._asdict, tries)]}
        )
        allowed = [allows(attempt, each) for each in tries]
        truths.append({"view": attempt.view(ms + 500), "allowed": allowed, "stuck": not legal})
    deal = LentDeal.of(Loan(deal=Deal(rules_key=rules.key, cards=format_deal(cards))))
    return {"deal": deal.model_dump(mode="json"), "steps": steps}, truths


@pytest.mark.thorough
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_offline_table_agrees_with_the_engine_on_generated_positions(rules):
    chance = random.Random(rules.key)
    _, cards, line = {"golf": open_golf, "klondike": open_klondike}[rules.game](rules)
    games = [generate(rules, cards, chance, line) for _ in range(4)]
    assert any(truths[-1]["view"]["status"] == "won" for _, truths in games)
    while sum(len(truths) for _, truths in games) < POSITIONS / len(RULE_SETS):
        games.append(generate(rules, shuffled(chance), chance))
    script = Path(__file__).parent / "support" / "replay-offline.js"
    sent = json.dumps([game for game, _ in games])
    done = subprocess.run([find_node(), script], input=sent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for (_, truths), answers in zip(games, json.loads(done.stdout), strict=True):
        for truth, answer in zip(truths, answers, strict=True):
            answer["view"] = {name: answer["view"][name] for name in truth["view"]}
            assert answer == truth
