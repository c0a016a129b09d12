"""One demo run: a weaker effort of the pro's, with a person's slips, hints and second tries."""

import random
from datetime import datetime

import solver
from accounts.models import Player
from engine import Action, Attempt, Entry, format_line
from games import log
from games.models import Game, Hint, Round
from solver.judging import Effort, Sight, fair_plan

_EFFORTS = (Effort.CARELESS, Effort.QUICK, Effort.QUICK, Effort.STEADY)  # By quarters of skill.


class _Run:
    def __init__(self, game: Game, skill: float, chance: random.Random) -> None:
        self.game, self.skill, self.chance = game, skill, chance
        self.pace_ms = chance.uniform(1300, 2300) * (2 - skill)
        self.slips = (1.1 - skill) * chance.uniform(0.03, 0.35)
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

    @property
    def won(self) -> bool:
        return self.attempt.run.position.won

    def play_out(self) -> None:
        """When stuck, the player goes back some way and tries again, until their patience ends."""
        self._play_until_stuck()
        while not self.won and self.chance.random() < 0.4 + 0.4 * self.skill:
            moves = len(self.attempt.run.line)
            for _ in range(min(moves, self.chance.randint(4, 20))):
                self.do(Action.UNDO)
            if self.chance.random() > self.skill:
                self._take_hint()
            self._play_until_stuck()
        if not self.won:
            self.do(Action.RESIGN)

    def _play_until_stuck(self) -> None:
        run, seed = self.attempt.run, self.chance.getrandbits(32)
        effort = _EFFORTS[int(self.skill * len(_EFFORTS))]
        while plan := fair_plan(Sight.of(run.position, run.unseen), seed=seed, effort=effort):
            if self.chance.random() < self.slips:
                self._slip()
            for move in plan:
                self.do(Action.MOVE, move)

    def _slip(self) -> None:
        """A few wrong turns, stopping short of a win, all taken back."""
        run, made = self.attempt.run, 0
        for _ in range(self.chance.choice((1, 1, 2, 3))):
            if run.position.cards_left > 1 and (moves := list(run.position.legal_moves())):
                self.do(Action.MOVE, self.chance.choice(moves))
                made += 1
        for _ in range(made):
            self.do(Action.UNDO)

    def _take_hint(self) -> None:
        position = self.attempt.run.position
        line = solver.hint(position).line
        self.hints[position.key] = Hint(
            game=self.game,
            position=position.key,
            version=self.attempt.version,
            line=format_line(line),
        )
        if line:
            self.do(Action.MOVE, line[0])


def play(
    player: Player, daily: Round, began: datetime, skill: float, sure: bool, chance: random.Random
) -> None:
    """If the player is `sure` to win, runs that fail are thrown away."""
    game = Game.objects.create(
        player=player, deal=daily.deal, round=daily, created_at=began, started_at=began
    )
    while True:
        run = _Run(game, skill, chance)
        run.play_out()
        if run.won or not sure:
            break
    Hint.objects.bulk_create(run.hints.values())
    for start in range(0, len(run.records), log.BATCH_SIZE):
        log.append(run.records[start : start + log.BATCH_SIZE])
