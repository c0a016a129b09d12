"""One demo run: the par line with a human share of wrong turns, each checked by the engine."""

import random
from datetime import datetime

from accounts.models import Player
from engine import Action, Attempt, Entry
from games import log
from games.models import Game, Hint, Round


class _Run:
    def __init__(self, game: Game, pace_ms: int, chance: random.Random) -> None:
        self.game, self.pace_ms, self.chance = game, pace_ms, chance
        self.attempt = Attempt(game.deal.rules, game.deal.deck)
        self.records: list[log.Record] = []
        self.hints: dict[str, Hint] = {}
        self.ms = 0

    def do(self, action: Action, move: object = "") -> None:
        self.ms += int(self.pace_ms * self.chance.uniform(0.4, 1.6))
        entry = Entry(action, self.ms, str(move))
        ends, first = self.attempt.would_end(entry), log.is_first_move(self.attempt, entry)
        self.attempt.apply(entry)
        self.records.append(log.Record(self.game.pk, self.attempt.version, entry, "", first, ends))

    def wander(self, most: int) -> int:
        """Make some moves at random, stopping short of a win. Answers how many."""
        for made in range(most):
            position = self.attempt.run.position
            moves = list(position.legal_moves())
            if not moves or position.cards_left <= 1:
                return made
            self.do(Action.MOVE, self.chance.choice(moves))
        return most

    def take_hint(self) -> None:
        key = self.attempt.run.position.key
        self.hints[key] = Hint(game=self.game, position=key, version=self.attempt.version)


def play(
    player: Player, daily: Round, began: datetime, skill: float, wins: bool, chance: random.Random
) -> None:
    game = Game.objects.create(
        player=player, deal=daily.deal, round=daily, created_at=began, started_at=began
    )
    run = _Run(game, int(chance.uniform(1300, 2300) * (2 - skill)), chance)
    line = daily.deal.par_line
    slips = (1 - skill) * chance.uniform(0, 0.2)
    for move in line if wins else line[: chance.randrange(len(line) // 4, len(line) * 3 // 4)]:
        if chance.random() < slips:
            for _ in range(run.wander(chance.randint(1, 3))):
                run.do(Action.UNDO)
        if chance.random() < slips / 8:
            run.take_hint()
        run.do(Action.MOVE, move)
    if not wins:
        run.wander(12)
        run.do(Action.RESIGN)
    Hint.objects.bulk_create(run.hints.values())
    for start in range(0, len(run.records), log.BATCH_SIZE):
        log.append(run.records[start : start + log.BATCH_SIZE])
