"""The pro as a rival: its run of a fair deal, and how a total compares with it."""

from django.utils.translation import gettext, ngettext

from engine import Action, Entry
from games.models import Deal

MS_A_MOVE = 3000  # The program takes no time, so it is given a thoughtful person's.


def entries(deal: Deal) -> list[Entry]:
    moves = enumerate(deal.pro_moves, 1)
    return [Entry(Action.MOVE, at * MS_A_MOVE, str(move)) for at, move in moves]


def against_pro(total: int, deal: Deal) -> str:
    """How a win compares. Nothing, if the pro never played the deal."""
    if deal.pro_total is None:
        return ""
    if total == deal.pro_total:
        return gettext("Level with the pro")
    gap = abs(total - deal.pro_total)
    if total < deal.pro_total:
        words = ngettext("Beat the pro by %(count)s", "Beat the pro by %(count)s", gap)
    else:
        words = ngettext("%(count)s behind the pro", "%(count)s behind the pro", gap)
    return words % {"count": gap}
