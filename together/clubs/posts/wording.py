"""What a club's posts say. They give totals and places, and nothing of a deal's cards or moves."""

from collections.abc import Iterator
from datetime import date

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common import formats
from engine import SOLITAIRES
from leaderboards.boards import Row
from leaderboards.models import Result
from together.clubs import days, seasons
from together.clubs.posts.models import Webhook
from together.clubs.posts.services import Post, Section

# With names of 40 characters, these keep a post within Discord's 6,000, which is the least.
MOST_LINES = 10
_MOST_SEASONS = 2
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def test_post(webhook: Webhook) -> Post:
    with translation.override(webhook.language):
        line = _("The club’s results and its seasons’ winners will be posted here.")
        return _post(webhook, webhook.club.name, [Section(_("This is a test"), [line])])


def results_post(webhook: Webhook, day: date | None, closed: range) -> Post | None:
    """Of a day and of the seasons that have closed. None if there is nothing to tell."""
    with translation.override(webhook.language):
        played = [each for each in days.results_on(webhook.club, day) if each.rows] if day else []
        sections = [*map(_day_section, played), *_winners(webhook, closed[-_MOST_SEASONS:])]
        title = webhook.club.name
        if day and played:
            title = _("%(club)s: results of %(date)s") % {
                "club": title,
                "date": formats.day(day, "weekday"),
            }
        return _post(webhook, title, sections) if sections else None


def _post(webhook: Webhook, title: str, sections: list[Section]) -> Post:
    link = (settings.SITE_URL or webhook.site_url) + webhook.club.get_absolute_url()
    return Post(title, sections, _("Open the club"), link)


def _day_section(board: days.DayBoard) -> Section:
    assert board.deal
    facts = {"game": _(SOLITAIRES[board.solitaire].title), "par": board.deal.par}
    heading = _("%(game)s · par %(par)s") % facts
    return Section(heading, _first_few([_line(row) for row in board.rows]))


def _line(row: Row[Result]) -> str:
    facts = {"place": _MEDALS.get(row.rank, f"{row.rank}."), "name": row.name}
    if not row.entry.won:
        return _("%(place)s %(name)s: resigned") % (facts | {"place": f"{row.rank}."})
    return _("%(place)s %(name)s: %(total)s") % (facts | {"total": row.entry.total})


def _winners(webhook: Webhook, closed: range) -> Iterator[Section]:
    for season in closed:
        cards = seasons.winners(webhook.club).filter(season=season)
        if lines := [f"🏆 {card.player.username}" for card in cards]:
            heading = ngettext(
                "Winner of season %(season)s", "Winners of season %(season)s", len(lines)
            )
            yield Section(heading % {"season": season}, _first_few(lines))


def _first_few(lines: list[str]) -> list[str]:
    if (more := len(lines) - MOST_LINES) <= 0:
        return lines
    rest = ngettext("And %(count)s more player", "And %(count)s more players", more)
    return [*lines[:MOST_LINES], rest % {"count": more}]
