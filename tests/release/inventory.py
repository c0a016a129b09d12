"""What a site stores that no answer of the API shows. Django must have been set up."""

from hashlib import sha256

from allauth.socialaccount.models import SocialAccount
from django.apps import apps

from accounts import held_names, invitations
from accounts.models import Letter, Player
from coach.models import Flag, Scrutiny
from common import identity
from games import log
from games.models import Game, Loan
from leaderboards.models import Device, Push, PushKeys
from organiser.models import Deed
from tests.support.server import PROJECT
from together.clubs.posts.models import Webhook
from together.clubs.schedule import Schedule
from together.models import Club

ONLY_WITH_REDIS = {"leaderboards.RankIndex", "leaderboards.IndexChange"}
GIVEN_UP_NAME = "Robin"


def count_rows():
    ours = (app for app in apps.get_app_configs() if (PROJECT / app.name).is_dir())
    models = (model for app in ours for model in app.get_models(include_auto_created=True))
    return {model._meta.label: model._base_manager.count() for model in models}


def _rows(model, fields):
    return [
        list(map(str, row)) for row in model.objects.order_by("pk").values_list(*fields.split())
    ]


def _logs():
    for game in Game.objects.all():
        yield (
            str(game.pk),
            " ".join(f"{each.move or each.action}@{each.ms}" for each in log.entries(game)),
        )


def unshown():
    site = identity.refresh()
    return {
        "logs": dict(_logs()),
        "loans": _rows(Loan, "pk player__username deal__cards"),
        "languages": _rows(Player, "username language browsed_language"),
        "held name": str(held_names.held_until(GIVEN_UP_NAME, None)),
        "provider links": _rows(SocialAccount, "user__username provider uid"),
        "invitations": [
            [invitations.link(each, ""), each.uses, each.used, each.note, each.club_key]
            for each in invitations.usable().order_by("pk")
        ],
        "club rules": {
            club.name: [Schedule(club).rules_of(season) for season in (1, 2)]
            for club in Club.objects.all()
        },
        "webhooks": _rows(Webhook, "club address hour time_zone language due_at"),
        "letters": _rows(Letter, "address subject body due_at"),
        "devices": _rows(Device, "player__username endpoint p256dh auth topics"),
        "pushes": _rows(Push, "device topic due_at"),
        "push keys": _rows(PushKeys, "private for_browsers"),
        "identity": [site.name, site.contact, site.privacy, site.announcement],
        "logo": sha256(site.logo).hexdigest(),
        "deeds": _rows(Deed, "kind admin__username player__username detail done_at"),
        "evidence": [sorted(each.found) for each in Scrutiny.objects.order_by("pk")],
        "flags": _rows(Flag, "game earlier handled"),
    }
