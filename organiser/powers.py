"""What an admin may do to a player. Pages, Django's admin and commands all come here.

Each is logged in its own transaction, and one that would change nothing is not logged.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext

from accounts import deletion, moderation, notices, passwords, renaming
from accounts.models import NameReport, Player
from coach.models import Flag
from common.errors import ForbiddenError
from games.models import Game
from leaderboards import rebuilding
from leaderboards.models import Strike
from organiser.log import Kind, record


def _not_oneself(admin: Player, player: Player) -> None:
    if admin == player:
        raise ForbiddenError(gettext("That is your own account. Change it from its own page."))


@transaction.atomic
def rename(admin: Player, player: Player, name: str | None = None) -> None:
    """To a name that has been checked, or else to a neutral one."""
    old = player.username
    if name == old:
        return
    if name is None:
        renaming.take_name_away(player)
    else:
        renaming.rename(player, name)
        player.name_reports.update(handled=True)
        notices.notify(player, "given_a_name", None, reverse("accounts:account"), key=name)
    record(admin, Kind.RENAMED, player, f"{old} → {player.username}")


@transaction.atomic
def settle_report(admin: Player, report: NameReport, *, replace: bool) -> None:
    """With every other report of the same name. A name since given up needs no ruling."""
    player = Player.objects.get(pk=report.player_id)
    was_open = player.name_reports.filter(name=report.name, handled=False).update(handled=True)
    if report.name != player.username:
        return
    if replace:
        rename(admin, player)
    elif was_open:
        record(admin, Kind.NAME_KEPT, player, report.name)


@transaction.atomic
def give_way_back(admin: Player, player: Player) -> str:
    """A new recovery code. Their password works until the code is spent."""
    _not_oneself(admin, player)
    code = passwords.new_recovery_code(player)
    notices.withdraw(player, "way_back", None)
    notices.notify(player, "way_back", None, reverse("accounts:recovery_code"))
    record(admin, Kind.WAY_BACK, player)
    return code


@transaction.atomic
def set_banned(admin: Player, player: Player, banned: bool) -> None:
    _not_oneself(admin, player)
    if player.is_active == banned and not player.leaving:
        (moderation.ban if banned else moderation.unban)(player)
        record(admin, Kind.BANNED if banned else Kind.UNBANNED, player)


@transaction.atomic
def set_bot(admin: Player, player: Player, is_bot: bool) -> None:
    _not_oneself(admin, player)
    if player.is_bot != is_bot:
        moderation.mark_as_bot(player, is_bot)
        record(admin, Kind.MARKED_AS_BOT if is_bot else Kind.MARKED_AS_HUMAN, player)


@transaction.atomic
def make_admin(player: Player) -> None:
    if not (player.is_staff and player.is_superuser):
        player.is_staff = player.is_superuser = True
        player.save(update_fields=["is_staff", "is_superuser"])
        record(None, Kind.MADE_ADMIN, player)


def delete(admin: Player, player: Player) -> None:
    """This line of the log is the only one that keeps the name, or it would say nothing."""
    _not_oneself(admin, player)
    with transaction.atomic():
        record(admin, Kind.DELETED, None, player.username)
        moderation.close_account(player)
    deletion.finish(player)


def set_struck(admin: Player, games: Iterable[Game], struck: bool) -> None:
    by_player = defaultdict(list)
    for game in games:
        by_player[game.player].append(game)
    for player, own in by_player.items():
        with transaction.atomic():
            already = set(Strike.objects.filter(game__player=player).values_list("game", flat=True))
            if changed := [game for game in own if (game.pk in already) != struck]:
                rebuilding.set_struck(changed, struck)
                record(admin, Kind.STRUCK if struck else Kind.RESTORED, player, _rounds(changed))


@transaction.atomic
def settle_flag(admin: Player, flag: Flag, *, strike: bool) -> None:
    was_open = Flag.objects.filter(pk=flag.pk, handled=False).update(handled=True)
    if strike:
        set_struck(admin, flag.runs, True)
    elif was_open:
        record(admin, Kind.RUNS_KEPT, flag.game.player, _rounds(flag.runs))


def _rounds(games: Iterable[Game]) -> str:
    return ", ".join(str(game.round).capitalize() for game in games)
