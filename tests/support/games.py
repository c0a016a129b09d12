"""Players, deals and games made straight in the test database, with no solver."""

import itertools
import secrets
import uuid

from django.utils import timezone

from accounts import zones
from accounts.models import Player
from engine import (
    DECK,
    FOUNDATION,
    Action,
    Entry,
    GolfRules,
    KlondikeRules,
    Move,
    format_deal,
    format_line,
)
from games import dailies, log, ranked_runs
from games.models import Deal, Round


def open_golf(rules=None):
    """A Golf deal that is won by one unbroken chain, and that chain."""
    ranks = "23456789TJQ" + "JT98765432" + "A23456789TJQK" + "Q"
    spare = list(DECK)

    def take(face):
        return spare.pop(next(at for at, card in enumerate(spare) if card[0] == face))

    start, chain = take("A"), [take(face) for face in ranks]
    cards = (*reversed(chain), start, *spare)
    return rules or GolfRules(), cards, tuple(map(Move, chain))


def open_klondike(rules=None):
    """A Klondike deal that is won by sending each card home as it comes, and that line."""
    rules = rules or KlondikeRules()
    line = [Move(card, FOUNDATION) for card in DECK[:28]]
    stock = []
    for start in range(28, 52, rules.draw):
        turned = DECK[start : start + rules.draw]
        stock += reversed(turned)
        line += [Move(), *(Move(card, FOUNDATION) for card in turned)]
    return rules, (*reversed(DECK[:28]), *stock), tuple(line)


def make_player(name=None, **fields):
    return Player.objects.create_user(name or f"p{secrets.token_hex(6)}", **fields)


def make_deal(rules=None, **fields):
    rules = rules or GolfRules()
    rules, cards, line = {"golf": open_golf, "klondike": open_klondike}[rules.game](rules)
    proven = {"verdict": "winnable", "line": format_line(line), "par": len(line), "level": "medium"}
    return Deal.objects.create(rules_key=rules.key, cards=format_deal(cards), **proven | fields)


def make_daily(solitaire="golf", day=None):
    day = day or zones.today(None)
    return dailies.find_daily(solitaire, day) or Round.objects.create(
        deal=make_deal(dailies.daily_rules(solitaire, day)),
        solitaire=solitaire,
        day=day,
        salt=secrets.token_hex(16),
        opens_at=dailies.opens_at(day),
        closes_at=dailies.closes_at(day),
    )


def _entry(command, ms):
    text = str(command)
    return Entry(Action(text), ms) if text in list(Action) else Entry(Action.MOVE, ms, text)


def offline_game(loan, commands, **fields):
    """A body for POST /api/offline/games, with a second between commands."""
    entries = map(_entry, commands, itertools.count(1000, 1000))
    return {
        "id": str(uuid.uuid4()),
        "loan": str(loan),
        "began_at": timezone.now().isoformat(),
        "commands": [entry._asdict() for entry in entries],
        **fields,
    }


def play(game, commands, ms_each=1000):
    """Store moves, and words such as "undo" or "resign", each `ms_each` after the last."""
    ranked_runs.start_clock(game)
    began = log.ms_since_start(game, timezone.now())

    times = itertools.count(began + ms_each, ms_each)
    log.extend(game, map(_entry, commands, times))
    return game


def win(game, ms_each=1000):
    return play(game, game.deal.par_line, ms_each)
