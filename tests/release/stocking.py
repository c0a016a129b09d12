"""Fills an empty site with players, and games of every kind. Django must have been set up."""

from datetime import timedelta

import time_machine
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts import friends, renaming, zones
from accounts.models import Player
from coach import day_study, reviews
from games import dailies, hints, log, ranked_runs, starting
from leaderboards import nudges, rebuilding, reminders
from tests.support.bot import PASSWORD
from tests.support.coaching import BLUNDER, casual_game, coached_daily, daily_run
from tests.support.games import make_daily, make_player, play, win
from tests.support.together import make_challenge, make_lobby, make_race, own_deal
from tests.support.world import make_world
from together import challenges, ghosts
from together.clubs import membership, seasons
from together.models import Club
from together.races import lobby


def _a_past_season(veteran):
    with time_machine.travel(timezone.now() - timedelta(days=20)):
        membership.found(veteran, "Élan & <Co>", "golf")
        coached_daily()
        daily_run(veteran, [*BLUNDER, "resign"])
    ranked_runs.settle_closed()
    seasons.close_due(Club.objects.all())


def _an_account_with_everything(owner, stranger, rival):
    owner.set_password(PASSWORD)
    owner.email, owner.preferences = "owner@example.org", {"sound": True}
    owner.save(update_fields=["password", "email", "preferences"])
    EmailAddress.objects.create(user=owner, email=owner.email, verified=True, primary=True)
    owner.groups.create(name="Moderators")
    owner.user_permissions.add(Permission.objects.get(codename="view_namereport"))
    reminders.turn_on(owner, "https://cards.example.org")
    friends.ask(stranger, owner)
    friends.block(owner, rival)
    renaming.report_name(owner, rival, "Rude.")
    zones.change_zone(rival, "Asia/Kolkata")


def live_in():
    for solitaire, day in dailies.missing_dailies(dailies.open_days()):
        make_daily(solitaire, day)
    world, rival = make_world(), make_player("Zoë")
    owner, friend = world.owner, world.friend
    _a_past_season(friend)
    rebuilding.set_struck([win(starting.start_daily(rival, "golf"), ms_each=1)], struck=True)
    _an_account_with_everything(owner, world.stranger, Player.objects.get(pk=rival.pk))
    nudges.nudge(owner, friend)

    daily = play(starting.start_daily(owner, "klondike"), ["d", "d", "undo"])
    hints.charge(daily, 3, log.replay(daily).run.position.key, "", "hint")
    play(starting.start_casual(world.guest, own_deal()), ["d", "restart", "pause"])
    ghosts.start_against(owner, world.closed)
    lost = casual_game(owner)
    reviews.open_review(lost)
    day_study.study(dailies.find_daily("golf", world.past))
    while reviews.take_a_turn() or day_study.take_a_turn():
        pass

    win(challenges.enter(owner, make_challenge(friend)))
    _, (winner, loser) = make_race(owner, friend)
    win(winner)
    play(loser, ["d", "resign"])
    crowded = make_lobby(friend, world.stranger)
    lobby.remove(friend, crowded.pk, crowded.racers.get(player=world.stranger).lane)
    club = membership.found(friend, "The Attic", "klondike")
    membership.join(world.stranger, club.invite_key)
    membership.remove(friend, club, world.stranger.pk)
    return world
