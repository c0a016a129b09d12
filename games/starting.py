"""Every way to begin a game."""

from datetime import date, timedelta
from typing import Literal
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext
from ninja import Schema
from pydantic import ConfigDict, Field, StrictInt

import solver
from accounts import zones
from accounts.models import Player
from common import formats
from common.errors import BusyError, InvalidError, LimitError, NotFoundError
from engine import Action, Entry, Line, Rules, Status, format_deal, rules_for
from games import access, dailies, deals, limits, log, pools, ranked_runs
from games.models import Deal, Game
from solver import Level


class DealChoice(Schema):
    """A game, its options and a level."""

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"game": "golf"}]})

    game: str | None = Field(None, examples=["golf", "klondike"])
    wrap: bool | None = Field(None, description="Golf: kings and aces join.")
    draw: Literal[1, 3] | None = Field(None, description="Klondike: cards turned at a time.")
    passes: Literal[3] | None = Field(None, description="Klondike: left out, unlimited.")
    level: Level | None = None

    def rules(self) -> Rules:
        if self.game is None:
            raise InvalidError(
                gettext("Name a game, such as %(example)s.") % {"example": '{"game": "golf"}'}
            )
        names = DealChoice.model_fields.keys() - {"game", "level"}
        options = self.model_dump(include=names, exclude_none=True)
        rules = rules_for(self.game, **options)
        if self.level is None:
            return rules
        levelled = solver.rules_for_level(rules, self.level)
        if not options.items() <= levelled.options().items():
            words = {"game": rules.title, "level": self.level.value, "rules": levelled.label}
            refusal = gettext("%(game)s at %(level)s is played by %(rules)s rules.")
            raise InvalidError(refusal % {key: gettext(name) for key, name in words.items()})
        return levelled


class GameRequest(DealChoice):
    """At most one field picks the deal. With none, it is any proven deal."""

    daily: bool = Field(False, description="Today's daily, for rank.")
    day: date | None = Field(None, description="A past daily, as a casual game.")
    winnable: bool = Field(True, description="False deals a random shuffle, unchecked.")
    deal: StrictInt | None = Field(None, description="A PySolFC game number.")
    cards: str | None = Field(None, description="A deal, in any format that `solve` reads.")
    challenge: str | None = Field(None, max_length=64)
    replay: UUID | None = Field(None, description="The deal of one of your games, again.")
    like: UUID | None = Field(None, description="A new deal of the same kind as one of your games.")

    def check_one_deal_is_picked(self) -> None:
        ways = ("daily", "day", "level", "deal", "cards", "challenge", "replay", "like")
        picked = [
            way for way in ways if getattr(self, way) is not type(self).model_fields[way].default
        ]
        if self.level and not self.winnable:
            raise InvalidError(gettext("A deal with a level is always winnable."))
        if len(picked) > 1:
            raise InvalidError(
                gettext("Give only one of %(fields)s.") % {"fields": formats.all_of(picked)}
            )


def start_game(player: Player, request: GameRequest) -> Game:
    request.check_one_deal_is_picked()
    if request.challenge is not None:
        round_ = import_string(settings.CHALLENGE_ROUND)(player, request.challenge)
        return ranked_runs.enter(player, round_)
    if request.daily:
        return start_daily(player, request.rules().game)
    check_room_for_a_game(player)
    return start_casual(player, _pick_deal(player, request))


def start_daily(player: Player, solitaire: str) -> Game:
    daily = dailies.find_daily(solitaire, zones.today(player))
    if daily is None:
        dailies.ask_for_preparing()
        raise BusyError(gettext("Today's deal is still being prepared. Try again in a moment."))
    return ranked_runs.enter(player, daily)


@transaction.atomic
def start_casual(player: Player, deal: Deal, opening: Line = ()) -> Game:
    """A casual game of the deal. One that begins after an opening is practice."""
    check_room_for_a_game(player)
    access.check_may_study_deal(player, deal)
    game = Game.objects.create(player=player, deal=deal, practice=bool(opening))
    if opening:
        log.extend(game, (Entry(Action.MOVE, 0, str(move)) for move in opening))
    return game


def check_room_for_a_game(player: Player) -> None:
    yesterday = timezone.now() - timedelta(days=1)
    open_games = player.games.filter(status=Status.PLAYING, created_at__gt=yesterday)
    if open_games.count() >= limits.OPEN_GAMES_A_DAY:
        raise LimitError(
            gettext("You have left %(limit)s games open today. Finish or resign one first.")
            % {"limit": limits.OPEN_GAMES_A_DAY}
        )


def _pick_deal(player: Player, request: GameRequest) -> Deal:
    if request.replay:
        return access.own_game(player, request.replay).deal
    if request.like:
        return _deal_like(player, access.own_game(player, request.like).deal)
    rules = request.rules()
    if request.day:
        daily = dailies.find_daily(rules.game, request.day)
        if daily is None:
            asked = {"game": gettext(rules.title), "day": request.day}
            raise NotFoundError(gettext("There was no %(game)s daily on %(day)s.") % asked)
        return daily.deal
    if request.deal is not None:
        with limits.solver_time(player.pk):
            return deals.numbered(rules, request.deal)
    if request.cards is not None:
        with limits.solver_time(player.pk):  # A megabyte of nonsense takes a while to read.
            cards = solver.read_deal(request.cards, rules)
            access.check_may_study_cards(player, format_deal(cards))
            return deals.brought(rules, cards)
    if not request.winnable:
        return deals.unchecked(rules)
    return pools.deal_for(player, rules, request.level)


def _deal_like(player: Player, deal: Deal) -> Deal:
    if deal.unchecked:
        return deals.unchecked(deal.rules)
    return pools.deal_for(player, deal.rules, Level(deal.level) if deal.level else None)
