"""What today can still do to a player's streak. The card and the reminder both say it from here."""

from datetime import date
from typing import NamedTuple

from accounts import zones
from accounts.models import Player
from engine import SOLITAIRES
from leaderboards import streaks
from leaderboards.models import EITHER, Streak
from leaderboards.streak_rules import BLANK, FROZEN, OPEN, WON, History


class StreakToday(NamedTuple):
    streak: Streak
    today: date
    left: list[str]  # The titles of today's dailies that the player has not ended.
    histories: list[History]  # One for each solitaire.

    @property
    def won_today(self) -> bool:
        return self.streak.history.on(self.today) == WON

    @property
    def needs_a_win(self) -> bool:
        """A streak hangs on today, and there is still a daily that can keep it."""
        return bool(self.streak.current and self.left) and not self.won_today

    @property
    def sentence(self) -> str:
        if self.won_today:
            return "Safe for today."
        return self._what_to_win() if self.left else f"No daily is left today. {self._fate()}"

    def _what_to_win(self) -> str:
        which = f"today’s {self.left[0]}" if len(self.left) == 1 else "either daily today"
        if not self.streak.current:
            return f"Win {which}."
        saved = self.streak.calendar.on(self.today - zones.DAY) == FROZEN
        stake = ", or it will cost a freeze" if self.streak.freezes else " to keep it"
        return f"{'A freeze saved it yesterday. ' * saved}Win {which}{stake}."

    def _fate(self) -> str:
        if not self.streak.current:
            return "Win one tomorrow."
        if not self.streak.freezes:
            return "It ends at midnight."
        if self.streak.freezes <= self.streak.marks.count(OPEN):
            return "Win the run that you left open, and a freeze will keep it."
        return "A freeze will keep it."


def streak_today(player: Player) -> StreakToday:
    own, today = streaks.streaks_of([player])[player.pk], zones.today(player)
    left = [each.title for name, each in SOLITAIRES.items() if own[name].history.on(today) == BLANK]
    return StreakToday(own[EITHER], today, left, [own[name].history for name in SOLITAIRES])
