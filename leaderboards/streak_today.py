"""What today can still do to a player's streak. The card and the reminder both say it from here."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext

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
            return gettext("Safe for today.")
        if not self.left:
            return self._fate()
        task = self._to_win_either() if self.left[1:] else self._to_win(gettext(self.left[0]))
        if self.streak.current and self.streak.calendar.on(self.today - zones.DAY) == FROZEN:
            # Translators: The task is a whole sentence, such as "Win today’s Golf to keep it."
            return gettext("A freeze saved it yesterday. %(task)s") % {"task": task}
        return task

    def _to_win_either(self) -> str:
        if not self.streak.current:
            return gettext("Win either daily today.")
        if self.streak.freezes:
            return gettext("Win either daily today, or it will cost a freeze.")
        # Translators: "It" is the streak.
        return gettext("Win either daily today to keep it.")

    def _to_win(self, game: str) -> str:
        if not self.streak.current:
            return gettext("Win today’s %(game)s.") % {"game": game}
        if self.streak.freezes:
            return gettext("Win today’s %(game)s, or it will cost a freeze.") % {"game": game}
        # Translators: "It" is the streak.
        return gettext("Win today’s %(game)s to keep it.") % {"game": game}

    def _fate(self) -> str:
        if not self.streak.current:
            return gettext("No daily is left today. Win one tomorrow.")
        if not self.streak.freezes:
            # Translators: "It" is the streak.
            return gettext("No daily is left today. It ends at midnight.")
        if self.streak.freezes <= self.streak.marks.count(OPEN):
            return gettext(
                "No daily is left today. Win the run that you left open, and a freeze will keep it."
            )
        return gettext("No daily is left today. A freeze will keep it.")


def streak_today(player: Player) -> StreakToday:
    own, today = streaks.streaks_of([player])[player.pk], zones.today(player)
    left = [each.title for name, each in SOLITAIRES.items() if own[name].history.on(today) == BLANK]
    return StreakToday(own[EITHER], today, left, [own[name].history for name in SOLITAIRES])
