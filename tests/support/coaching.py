"""Games for the coach to look at."""

import random
from functools import cache

import solver
from engine import Action, Attempt, Entry, GolfRules, shuffled
from games import starting
from games.models import Deal
from solver.judging import _choices as choices
from solver.judging import honest_odds
from tests.support.games import make_daily, play

# Classic Golf's deal 16, and a win. After SOUND_MOVES a chain is in sight, so a draw is a BLUNDER.
CARDS = (
    "TH TD AH 6C 4C QC TS 9C 7H 9H AS 5D 7C 6D 8D KD AD KS 8C 7D 5C 6S 6H 2D 3D 5H QD KH 3H 7S "
    "2C 8S 3C 2S 2H JC 9S 3S 8H JH KC JS 4D 9D 4H QS JD 4S AC 5S QH TC"
)
WIN = (
    "d 8D 7S 6D d 4C 3H d 7C 6C 5D d d d d 3D 2H AS 2S 3C 2D AH d TD 9H 8S 7D 6H 7H 8C 9C TS d d "
    "KH QD KS QC d TH d 5H 6S 5C d 2C AD d d KD"
)
WINNING_MOVES = WIN.split()
SOUND_MOVES = WINNING_MOVES[:45]
BLUNDER = [*SOUND_MOVES, "d"]


def entries_of(commands):
    words = {action.value: action for action in Action}
    return [
        Entry(words[text], 1) if text in words else Entry(Action.MOVE, 1, text)
        for text in map(str, commands)
    ]


def idle_game(rules, seed, moves):
    """A shuffle, and the attempt and log of a player who mostly makes an obvious move."""
    chance = random.Random(seed)
    deal, log = shuffled(chance), []
    attempt = Attempt(rules, deal)
    run = attempt.run
    while len(log) < moves and (useful := solver.useful_move(run.position, run.unseen)):
        move = useful if chance.random() < 0.8 else chance.choice(list(run.position.legal_moves()))
        log += entries_of([move])
        attempt.apply(log[-1])
    return deal, attempt, log


def with_unseen_shuffled(deal, unseen, seed=0):
    spare = sorted(unseen)
    random.Random(seed).shuffle(spare)
    return tuple(spare.pop() if card in unseen else card for card in deal)


_odds = cache(honest_odds)


def remember_odds(monkeypatch):
    """Most tests review the same game, so each position's odds are worked out once."""
    monkeypatch.setattr(
        choices,
        "honest_odds",
        lambda sight, plans, *more, **named: _odds(sight, tuple(plans), *more, **named),
    )


def coached_deal():
    known = {"line": WIN, "par": len(WINNING_MOVES), "plain_win_rate": 0.11, "level": "medium"}
    return Deal.objects.create(rules_key=GolfRules().key, cards=CARDS, verdict="winnable", **known)


def coached_daily(day=None):
    daily = make_daily("golf", day)
    daily.deal = coached_deal()
    daily.save()
    return daily


def casual_game(player, commands=(*BLUNDER, "resign")):
    return play(starting.start_casual(player, coached_deal()), commands)


def daily_run(player, commands=(*BLUNDER, "resign"), ms_each=1000):
    return play(starting.start_daily(player, "golf"), commands, ms_each)
