from datetime import date
from typing import Annotated

from django.db.models import Q
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts import zones
from accounts.api_access import READ
from accounts.sessions import signed_in_player
from common import cursors
from leaderboards import periods, streaks
from leaderboards.models import EITHER, Result
from leaderboards.standings_api import DailyResult, StreakHeld
from together.clubs import membership, seasons
from together.clubs.scoring import Mark
from together.models import Card, Club

router = Router(tags=["clubs"])


class ClubRow(BaseModel):
    id: str
    name: str
    url: str
    owner: str | None

    @classmethod
    def of(cls, club: Club) -> "ClubRow":
        owner = club.owner.username if club.owner else None
        return cls(id=club.pk, name=club.name, url=club.get_absolute_url(), owner=owner)


class Clubs(BaseModel):
    rows: list[ClubRow]


class Member(StreakHeld):
    player: str


class Hole(BaseModel):
    day: date
    game: str
    par: int | None = Field(description="Null until its daily opens.")


class HoleScore(BaseModel):
    mark: Mark
    over_par: int
    dropped: bool


class SeasonCard(BaseModel):
    rank: int | None = Field(description="Null with no hole played.")
    player: str
    score: int = Field(description="Strokes over par, less any handicaps and dropped holes.")
    handicaps: dict[str, float] = Field(description="By game, in a net season.")
    holes: list[HoleScore] = Field(description="In the order of the season's.")

    @classmethod
    def of(cls, card: Card) -> "SeasonCard":
        holes = [
            HoleScore(mark=mark, over_par=over_par, dropped=at in card.dropped)
            for at, (mark, over_par) in enumerate(card.holes)
        ]
        figures = {"rank": card.rank, "score": card.score, "handicaps": card.handicaps}
        return cls(player=card.player.username, holes=holes, **figures)


class Season(BaseModel):
    number: int
    final: bool
    net: bool
    dropped: int = Field(description="How many of each player's worst holes do not count.")
    holes: list[Hole]
    cards: list[SeasonCard] = Field(description="Best first.")

    @classmethod
    def of(cls, sheet: seasons.Scorecard) -> "Season":
        return cls(
            number=sheet.season,
            final=sheet.final,
            net=sheet.rules.net,
            dropped=sheet.rules.dropped,
            holes=[Hole(day=tee.day, game=tee.solitaire, par=tee.par) for tee in sheet.tees],
            cards=list(map(SeasonCard.of, sheet.cards)),
        )


class WholeClub(ClubRow):
    members: list[Member]
    season: Season


class MembersResult(DailyResult):
    player: str


class ResultsChoice(cursors.Paging):
    period: str = Field("month", description="As for the points boards.", examples=["month"])


class ClubResults(BaseModel):
    period: str
    rows: list[MembersResult]
    next: str | None


@router.get("/clubs", response=Clubs, auth=READ)
def list_clubs(request: HttpRequest) -> Clubs:
    """The clubs that you are in."""
    clubs = signed_in_player(request).clubs.select_related("owner").order_by("name", "pk")
    return Clubs(rows=list(map(ClubRow.of, clubs)))


@router.get("/clubs/{club_id}", response=WholeClub, auth=READ)
def get_club(request: HttpRequest, club_id: str) -> WholeClub:
    """One of your clubs, with its members and its latest season."""
    player = signed_in_player(request)
    club = membership.own_club_up_to_date(player, club_id)
    everyone = list(membership.members_of(club).order_by("name_key"))
    held = streaks.streaks_of(everyone, [EITHER])
    members = [
        Member(player=each.username, **dict(StreakHeld.of(held[each.pk][EITHER])))
        for each in everyone
    ]
    season = Season.of(seasons.find(club, zones.today(player)))
    return WholeClub(**dict(ClubRow.of(club)), members=members, season=season)


@router.get("/clubs/{club_id}/seasons/{int:number}", response=Season, auth=READ)
def get_season(request: HttpRequest, club_id: str, number: int) -> Season:
    player = signed_in_player(request)
    club = membership.own_club_up_to_date(player, club_id)
    return Season.of(seasons.find(club, zones.today(player), number))


@router.get("/clubs/{club_id}/results", response=ClubResults, auth=READ)
def list_club_results(
    request: HttpRequest, club_id: str, view: Annotated[ResultsChoice, Query(...)]
) -> ClubResults:
    """The members' ranked dailies in a period, oldest first."""
    player = signed_in_player(request)
    members = membership.member_ids(membership.own_club(player, club_id))
    period = periods.find(view.period, zones.today(player))
    ranked = Result.objects.filter(
        player__in=members, day__range=(period.first, period.last), by_total__isnull=False
    )
    if after := view.after("results"):
        day, game, player_id = after
        same_day = Q(solitaire__gt=game) | Q(solitaire=game, player__gt=player_id)
        ranked = ranked.filter(Q(day__gt=day) | same_day, day__gte=day)
    in_order = ranked.select_related("player", "round__deal").order_by(
        "day", "solitaire", "player_id"
    )
    found, following = list(in_order[: view.limit + 1]), None
    if len(found) > view.limit:
        last = found[view.limit - 1]
        key = str(last.day), last.solitaire, last.player_id
        following = cursors.next_page(request, "results", key, period=period.name)
    rows = [MembersResult.of(each, player=each.player.username) for each in found[: view.limit]]
    return ClubResults(period=period.name, rows=rows, next=following)
