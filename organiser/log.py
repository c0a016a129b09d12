"""The log of what admins have done."""

from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_noop

from accounts.models import Player
from organiser.models import Deed

Kind = Deed.Kind

_SENTENCES: dict[str, str] = {
    Kind.RENAMED: gettext_noop("%(admin)s renamed %(player)s."),
    Kind.NAME_KEPT: gettext_noop("%(admin)s let the name of %(player)s stand."),
    Kind.WAY_BACK: gettext_noop("%(admin)s gave %(player)s a way back in."),
    Kind.PASSWORD_SET: gettext_noop("%(admin)s set a new password for %(player)s."),
    Kind.SIGN_IN_EDITED: gettext_noop("%(admin)s changed how %(player)s signs in."),
    Kind.BANNED: gettext_noop("%(admin)s banned %(player)s."),
    Kind.UNBANNED: gettext_noop("%(admin)s lifted the ban on %(player)s."),
    Kind.MARKED_AS_BOT: gettext_noop("%(admin)s marked %(player)s as a bot."),
    Kind.MARKED_AS_HUMAN: gettext_noop("%(admin)s took the bot mark off %(player)s."),
    Kind.MADE_ADMIN: gettext_noop("%(admin)s made %(player)s an organiser."),
    Kind.DELETED: gettext_noop("%(admin)s deleted an account."),
    Kind.STRUCK: gettext_noop("%(admin)s struck results of %(player)s."),
    Kind.RESTORED: gettext_noop("%(admin)s restored results of %(player)s."),
    Kind.RUNS_KEPT: gettext_noop("%(admin)s let flagged runs of %(player)s stand."),
    Kind.CLUB_EDITED: gettext_noop("%(admin)s renamed or deleted a club of %(player)s."),
    Kind.BACKED_UP: gettext_noop("%(admin)s downloaded a backup."),
}


def record(admin: Player | None, kind: Kind, player: Player | None, detail: str = "") -> None:
    """A command has no admin."""
    Deed.objects.create(admin=admin, by_command=not admin, kind=kind, player=player, detail=detail)


def newest_first() -> QuerySet[Deed]:
    return Deed.objects.select_related("admin", "player").order_by("-pk")


def sentence(deed: Deed) -> str:
    nameless = gettext("A command") if deed.by_command else gettext("A former organiser")
    names = {"admin": deed.admin or nameless, "player": deed.player or gettext("a former member")}
    return gettext(_SENTENCES[deed.kind]) % names
