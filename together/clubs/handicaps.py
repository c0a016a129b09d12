"""A player's handicap: how far their better dailies have lately been behind the pro's."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from django.db.models import OuterRef, Q, Subquery

from accounts.models import Player
from engine import Outcome
from games.models import Round
from leaderboards.models import Result
from together.clubs.scoring import score_hole

FEWEST_DAILIES = 5
LATEST_DAILIES = 20
_TENTH = Decimal("0.1")


def handicap(over_the_pro: Collection[int]) -> Decimal | None:
    """Of a player's latest dailies, the best two in five count."""
    if len(over_the_pro) < FEWEST_DAILIES:
        return None
    best = sorted(over_the_pro)[: len(over_the_pro) * 2 // 5]
    return (Decimal(max(0, sum(best))) / len(best)).quantize(_TENTH, ROUND_HALF_UP)


def before(day: date, solitaire: str, players: Collection[int]) -> dict[int, Decimal]:
    """By the dailies before that date, for those of the players who have played enough."""
    margins = defaultdict(list)
    for player_id, margin in _latest_margins(day, solitaire, players):
        margins[player_id].append(margin)
    found = {player_id: handicap(each) for player_id, each in margins.items()}
    return {player_id: each for player_id, each in found.items() if each is not None}


def _latest_margins(
    day: date, solitaire: str, players: Collection[int]
) -> Iterator[tuple[int, int]]:
    """Reads no further back than it must, however long the players' histories are."""
    counted = Result.objects.filter(solitaire=solitaire, day__lt=day, struck=False).exclude(
        round__deal__pro_line=""
    )
    newest_first = counted.filter(player=OuterRef("pk")).order_by("-day").values("day")
    oldest = Subquery(newest_first[LATEST_DAILIES - 1 : LATEST_DAILIES])
    sharing_a_start = defaultdict(list)
    for player_id, since in Player.objects.filter(pk__in=players).values_list("pk", oldest):
        sharing_a_start[since or date.min].append(player_id)
    latest = Q(pk__in=[])
    for since, ids in sharing_a_start.items():
        latest |= Q(player__in=ids, day__gte=since)
    runs = list(counted.filter(latest).values_list("player", "round", *Outcome._fields))
    rounds = Round.objects.select_related("deal").in_bulk({run[1] for run in runs})
    marks = {pk: (each.deal.par or 0, each.deal.pro_total or 0) for pk, each in rounds.items()}
    for player_id, round_id, *figures in runs:
        par, pro = marks[round_id]
        yield player_id, par + score_hole(Outcome(*figures), par, closed=True).over_par - pro
