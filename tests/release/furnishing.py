"""Adds to a lived-in site whatever else can be stored. Django must have been set up."""

from datetime import timedelta

import time_machine
from allauth.socialaccount.models import SocialAccount
from django.conf import global_settings
from django.core.mail import EmailMessage
from django.test import Client, override_settings
from django.utils import timezone
from PIL import Image

from accounts import invitations, languages, outbox, tokens
from accounts.settings import OIDC_PROVIDER_ID
from coach import scrutiny
from coach.audit import downloads
from coach.models import Flag
from games import dailies, packing, ranked_runs, starting
from games.models import Game, Loan
from games.offline import uploads
from leaderboards.push import devices, services
from leaderboards.push import outbox as pushes
from organiser import identity, logos, powers
from tests.release.inventory import GIVEN_UP_NAME, ONLY_WITH_REDIS, count_rows
from tests.support.games import make_daily, make_player, offline_game, win
from tests.support.organising import saved
from tests.support.push import PushService
from tests.support.surfing import Surfer
from tests.support.together import own_deal
from tests.support.tokens import make_token
from together.clubs import membership
from together.clubs.posts import choosing
from together.clubs.schedule import Rules

SITE = "https://cards.example.org"
NOWHERE = "https://nowhere.invalid"  # So that nothing is sent if the recorded site is ever served.


def _a_week_of_wins():
    champion = make_player("champion")
    for back in range(12, 5, -1):
        with time_machine.travel(timezone.now() - timedelta(days=back)):
            win(ranked_runs.enter(champion, make_daily("golf")))
    ranked_runs.settle_closed()
    return champion


def _an_organiser(world, champion):
    organiser, member = make_player("organiser"), make_player(GIVEN_UP_NAME)
    powers.make_admin(organiser)
    win(starting.start_daily(member, "golf"))
    powers.rename(organiser, member, "Robyn B")
    site = identity.stored()
    site.name, site.contact = "Élan & <Co>", "desk@example.org"
    site.privacy, site.announcement = "Nothing leaves the building.", "Cake on Friday."
    site.logo = logos.read(saved(Image.new("RGB", (256, 256), "teal")))
    site.save()
    invitations.spend(invitations.make(60, note="Second floor", club_key=world.club))
    invitations.revoke(invitations.make().pk)
    scrutiny.queue_new_runs()
    while scrutiny.take_a_turn():
        pass
    *earlier, last = champion.games.order_by("ended_at")
    Flag.objects.update_or_create(game=last, defaults={"ms_a_move": 80})[0].earlier.set(earlier)
    return organiser


def _a_league(owner, friend):
    rules = Rules(("golf", "klondike"), (0, 2, 4), length=6, dropped=2, net=True)
    club = membership.found(owner, "The League", "golf", rules)
    membership.join(friend, club.invite_key)
    membership.change_rules(owner, club, rules._replace(length=4, dropped=0))
    choosing.choose(owner, club, SITE, f"{NOWHERE}/services/T0/B0/secret", 17, "de")
    return club.pk


def _ways_to_be_told(owner):
    browser = Client()
    browser.force_login(owner)
    with PushService() as service, override_settings(PUSH_SERVICES=[NOWHERE]):
        asked = service.subscription() | {"endpoint": f"{NOWHERE}/phone", "topics": ["streak"]}
        form = devices.SubscriptionForm(asked)
        assert form.is_valid(), form.errors
    devices.subscribe(owner, browser.session.session_key, SITE, form)
    services.keys()
    soon = timezone.now() + timedelta(hours=1)
    pushes.post(owner.devices.get(), "streak", {"title": "Your streak is at risk"}, soon)
    outbox.post(owner, "reminder", EmailMessage("Your streak", "It is at risk.", to=[owner.email]))


def _programs_and_devices(owner, stranger):
    """Returns the secrets of a token that reads, one that cannot, and one that was revoked."""
    secrets = [make_token(owner, scope) for scope in ("read", "play", "read")]
    tokens.revoke(tokens.find(secrets[-1]))
    ranked_runs.mark_as_bots(run := starting.start_daily(stranger, "golf"))
    win(Game.objects.get(pk=run.pk))
    loan = Loan.objects.create(player=owner, deal=own_deal())
    played = offline_game(loan.pk, ["d", "undo", "d", "resign"], hints=[1])
    uploads.store(owner, uploads.OfflineGame(**played))
    return secrets


@override_settings(STORAGES=global_settings.STORAGES)  # With no static files to collect.
def _a_form_just_sent(player):
    surfer = Surfer(player)
    surfer.press(surfer.open("/accounts/visibility/").button("Save"))


def furnish(world):
    owner = world.owner
    world.organiser = _an_organiser(world, _a_week_of_wins())
    world.league = _a_league(owner, world.friend)
    world.secrets = _programs_and_devices(owner, world.stranger)
    _ways_to_be_told(owner)
    languages.choose(world.stranger, "de")
    SocialAccount.objects.create(
        user=owner, provider=OIDC_PROVIDER_ID, uid="4711", extra_data={"sub": "4711"}
    )
    downloads.make(dailies.find_daily("golf", world.past))
    _a_form_just_sent(world.friend)
    Client().get("/healthz")
    # Some logs are packed, and enough are left in rows for a later release to pack.
    packing.pack_some(
        ended_before=Game.objects.get(pk=world.ended).ended_at + timedelta(microseconds=1)
    )
    empty = {label for label, count in count_rows().items() if not count}
    assert empty == ONLY_WITH_REDIS, empty
    return world
