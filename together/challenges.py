"""Challenges: a link to a secret deal, one run each, and a board of its own."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import notices
from accounts.models import Notice, Player
from common.errors import ForbiddenError
from engine import Rules, Status
from games import ranked_runs
from games.models import Deal, Game, Mode, Round
from solver import Level
from together import contests, limits, lookup
from together.models import Challenge

OPEN_FOR = timedelta(days=7)
TOLD_OF_A_REMATCH = 50


def find(key: str) -> Challenge:
    challenges = Challenge.objects.select_related("round__deal", "creator")
    return lookup.by_key(challenges, key, _("There is no such challenge."))


def create(player: Player, rules: Rules, level: Level | None) -> Challenge:
    _check_limit(player)
    with contests.fresh_deal(rules, level) as deal:
        return _make(player, deal)


def _check_limit(player: Player) -> None:
    most = limits.CHALLENGES_A_DAY
    refusal = ngettext(
        "You have made %(count)d challenge in a day. Try again tomorrow.",
        "You have made %(count)d challenges in a day. Try again tomorrow.",
        most,
    )
    limits.check_daily_limit(player.challenges.all(), most, refusal % {"count": most})


def _make(player: Player, deal: Deal, rematch_of: Challenge | None = None) -> Challenge:
    lookup.take_turn(player)
    _check_limit(player)
    round_ = contests.open_round(deal, timezone.now(), OPEN_FOR, hints=True)
    return Challenge.objects.create(round=round_, creator=player, rematch_of=rematch_of)


def run_of(player: Player | None, challenge: Challenge) -> Game | None:
    return challenge.round.games.filter(player=player).first() if player else None


def check_may_enter(player: Player, challenge: Challenge) -> None:
    """A run that began before a block can still be finished."""
    creator = [challenge.creator_id] if challenge.creator_id else []
    if lookup.blocked_with_any(player, creator) and not run_of(player, challenge):
        raise ForbiddenError(_("You cannot join this challenge."))


def enter(player: Player, challenge: Challenge) -> Game:
    check_may_enter(player, challenge)
    return ranked_runs.enter(player, challenge.round)


def round_to_enter(player: Player, key: str) -> Round:
    challenge = find(key)
    check_may_enter(lookup.member(player), challenge)
    return challenge.round


def check_may_rematch(player: Player, challenge: Challenge) -> None:
    run = run_of(player, challenge)
    if not (run and run.ended):
        raise ForbiddenError(_("Finish your run before you ask for a rematch."))
    if not open_rematch(player, challenge):
        _check_limit(player)


def rematch(player: Player, challenge: Challenge) -> Challenge:
    """A new deal of the same kind. All who ask while it is open are given the same one."""
    check_may_rematch(player, challenge)
    if made := open_rematch(player, challenge):
        return made
    with contests.fresh_deal(*contests.kind_of(challenge.round.deal)) as deal:
        Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)
        if made := open_rematch(player, challenge):
            contests.put_back(deal)
            return made
        made = _make(player, deal, challenge)
        rivals = Player.objects.members().filter(games__round=challenge.round).exclude(pk=player.pk)
        for rival in rivals[:TOLD_OF_A_REMATCH]:
            url = made.get_absolute_url()
            notices.notify(rival, "rematch", player, url, key=made.pk)
        return made


def open_rematch(player: Player, challenge: Challenge) -> Challenge | None:
    still_open = challenge.rematches.filter(round__closes_at__gt=timezone.now())
    return still_open.exclude(creator__in=lookup.parted_from(player)).order_by("created_at").first()


def tell_creator(game: Game) -> None:
    challenge = game.mode is Mode.CONTEST and Challenge.objects.filter(round=game.round).first()
    if challenge and challenge.creator and challenge.creator != game.player and not game.by_bot:
        run = {"won": game.status == Status.WON, "total": game.total}
        url = challenge.get_absolute_url()
        notices.notify(
            challenge.creator, "challenge_run", game.player, url, key=challenge.pk, **run
        )


def challenges_of(player: Player) -> QuerySet[Challenge]:
    """Those that the player made or entered, newest first."""
    entered = player.games.filter(round__isnull=False, round__day=None).values("round")
    mine = Challenge.objects.filter(Q(creator=player) | Q(round__in=entered))
    return mine.select_related("round__deal", "creator").order_by("-created_at")


def waiting_first(player: Player) -> QuerySet[Challenge]:
    """As `challenges_of`, but those that the player can still play lead."""
    ended = player.games.filter(round=OuterRef("round")).exclude(status=Status.PLAYING)
    past = Q(Exists(ended)) | Q(round__closes_at__lte=timezone.now())
    return challenges_of(player).alias(past=past).order_by("past", "-created_at")


def turns_of(player: Player) -> QuerySet[Notice]:
    """Word of a rematch, or of a rival's run, in each challenge that still awaits the player's."""
    told = notices.inbox(player.pk).filter(kind__in=("rematch", "challenge_run"))
    keys = {key.rpartition(":")[2] for key in told.values_list("key", flat=True)}
    still_open = Challenge.objects.filter(pk__in=keys, round__closes_at__gt=timezone.now())
    unplayed = still_open.exclude(round__games__player=player)
    return told.filter(url__in=[challenge.get_absolute_url() for challenge in unplayed])
