"""What the sockets send, and to whom."""

import asyncio
import json
import re
from datetime import timedelta

import pytest

from accounts import friends
from engine import DECK, KlondikeRules
from games import access, log, starting
from games.models import Game
from realtime.broadcast import layer
from realtime.database import in_thread
from tests.support.games import make_daily, make_deal, make_player, play, win
from tests.support.sockets import open_socket, sit
from tests.support.together import (
    make_challenge,
    make_friends,
    make_lobby,
    make_race,
    own_deal,
    skip_countdown,
)
from together import challenges, limits, presence, watching
from together.clubs import membership
from together.live import race as race_socket
from together.live.audience import Audience
from together.races import lobby

pytestmark = pytest.mark.django_db(transaction=True)


def cards_in(messages):
    return set(re.findall(r"\w+", json.dumps(messages))) & set(DECK)


async def until(socket, wanted):
    """Every message up to the first that is wanted."""
    heard = [await socket.receive()]
    while not wanted(heard[-1]):
        heard.append(await socket.receive())
    return heard


async def reply(socket, kind, **fields):
    await socket.post(kind, **fields)
    return (await until(socket, lambda message: "id" in message))[-1]


async def closed_with(socket):
    while (event := await socket.receive_output(20))["type"] != "websocket.close":
        pass
    return event["code"]


def in_phase(phase):
    return lambda message: message["type"] == "race" and message["race"]["phase"] == phase


def follow(race, player):
    return open_socket(f"/ws/races/{race.pk}/", player)


def watch(game, player):
    return open_socket(f"/ws/watch/{game.pk}/", player)


async def is_let_in(opening):
    async with opening as socket:
        return socket.accepted


async def test_through_a_whole_race_a_rival_and_an_onlooker_get_progress_and_no_card(
    monkeypatch, players
):
    monkeypatch.setattr(lobby, "COUNTDOWN", timedelta(hours=1))  # However slow the machine.
    ada, ben, cleo = players
    race = await in_thread(make_lobby, ada, ben, watchable=True)
    async with (
        follow(race, ada) as host,
        follow(race, ben) as rival,
        follow(race, cleo) as onlooker,
    ):
        assert (await reply(host, "start"))["message"] == "Still waiting for ben."
        await rival.post("ready")
        await until(host, lambda m: m["type"] == "race" and m["race"]["racers"][1]["ready"])
        assert (await reply(host, "start"))["type"] == "done"
        heard = [await until(each, in_phase("racing")) for each in (rival, onlooker)]
        game = await Game.objects.select_related("player").aget(player=ada)
        assert not await is_let_in(open_socket(f"/ws/games/{game.pk}/", ada))
        await in_thread(skip_countdown, race.pk)
        async with sit(game) as table:
            assert cards_in(table.first)
            assert (await table.ask("hint"))["type"] == "error"
            for command, move in [("move", "d"), ("undo", None)]:
                await table.ask(command, move=move)
            for move in race.deal.par_line:
                await table.ask("move", move=str(move))
        await rival.post("leave")
        for messages, socket in zip(heard, (rival, onlooker), strict=True):
            messages += await until(socket, in_phase("over"))
            steps = [(m["cards_left"], m["strokes"]) for m in messages if m["type"] == "progress"]
            assert steps[:4] == [(35, 1), (35, 1), (34, 2), (33, 3)]
            assert not cards_in(messages)
    assert heard[0][-1]["race"] == heard[1][-1]["race"]
    assert [row["place"] for row in heard[0][-1]["race"]["racers"]] == [1, 2]


async def test_a_racer_who_comes_back_is_told_where_everyone_stands(players):
    race, games = await in_thread(make_race, *players)
    await in_thread(play, games[0], race.deal.par_line[:6])
    async with follow(race, players[1]) as socket:
        greeting = await socket.receive()
    assert greeting["you"] == 1
    assert [row["cards_left"] for row in greeting["race"]["racers"]] == [29, 35, 35]


async def test_a_change_whose_event_was_lost_still_arrives(monkeypatch, players):
    monkeypatch.setattr(race_socket.ticker, "seconds", 0.05)
    race, games = await in_thread(make_race, *players[:2])
    async with follow(race, players[0]) as socket:
        monkeypatch.setattr(layer(), "publish", lambda group, event: None)
        for game in games:
            await in_thread(win, game)
        heard = await until(socket, in_phase("over"))
    assert [row["place"] for row in heard[-1]["race"]["racers"]] == [1, 2]


async def test_reactions_are_presets_at_a_gentle_pace_and_stop_at_a_block(players):
    ada, ben, cleo = players
    race = await in_thread(make_lobby, *players)
    await in_thread(friends.block, cleo, ada)
    async with (
        follow(race, ada) as sender,
        follow(race, ben) as rival,
        follow(race, cleo) as blocker,
    ):
        assert (await reply(sender, "react", reaction="hello"))["code"] == "malformed"
        assert (await reply(sender, "chat", text="hello"))["code"] == "malformed"
        assert (await reply(sender, "react", reaction="luck", text="hello"))["type"] == "done"
        assert (await reply(sender, "react", reaction="luck"))["code"] == "limit"
        heard = await until(rival, lambda message: message["type"] == "reaction")
        assert heard[-1] == {"type": "reaction", "lane": 0, "text": "Good luck!"}
        await rival.post("react", reaction="nice")
        heard = await until(blocker, lambda message: message["type"] == "reaction")
        assert heard[-1]["lane"] == 1


async def test_a_race_is_closed_to_outsiders_and_to_a_player_once_removed(players):
    ada, ben, cleo = players
    race = await in_thread(make_lobby, ada, ben)
    assert not await is_let_in(follow(race, cleo))
    assert not await is_let_in(follow(race, None))
    async with follow(race, ben) as socket:
        await in_thread(lobby.remove, ada, race.pk, 1)
        assert await closed_with(socket) == 4403


async def test_an_onlooker_cannot_take_part_and_is_cut_off_by_a_block(players):
    ada, ben, cleo = players
    race = await in_thread(make_lobby, ada, ben, watchable=True)
    async with follow(race, cleo) as socket:
        for command in ("ready", "start", "react"):
            assert (await reply(socket, command, reaction="luck"))["code"] == "forbidden"
        await in_thread(friends.block, ben, cleo)
        assert await closed_with(socket) == 4403
    assert not await is_let_in(follow(race, cleo))


def watched_game(deal=None):
    player, friend = make_friends()
    watching.set_watchable(player, True)
    game = starting.start_casual(player, deal or own_deal())
    return access.own_game(player, play(game, []).pk), friend


async def test_a_watcher_sees_no_card_that_the_player_has_not_seen():
    deal = await in_thread(make_deal, KlondikeRules())
    game, friend = await in_thread(watched_game, deal)
    async with sit(game) as table, watch(game, friend) as watcher:
        seen = cards_in(table.first)
        assert cards_in(await watcher.receive()) == seen
        for move in [*deal.par_line[:5], "d", "d"]:
            seen |= cards_in(await table.ask("move", move=str(move)))
            message = await watcher.receive()
            assert message["view"] == table.view
            assert cards_in(message) <= seen
        assert len(seen) < 20
        assert (await watcher.ask("move", move="d"))["type"] == "error"
        await in_thread(log.resign, game)
        last = await watcher.receive()
        assert last["view"]["status"] == "resigned"
        assert cards_in(last) <= seen
    assert not Audience._open


@pytest.mark.parametrize(
    "withdraw",
    [friends.block, friends.remove, lambda player, _: watching.set_watchable(player, False)],
)
async def test_a_watcher_is_cut_off_as_soon_as_leave_is_withdrawn(withdraw):
    game, friend = await in_thread(watched_game)
    async with watch(game, friend) as watcher:
        await watcher.receive()
        await in_thread(withdraw, game.player, friend)
        assert await closed_with(watcher) == 4403
    assert not await is_let_in(watch(game, friend))


async def test_nobody_watches_a_daily_that_they_may_still_play():
    player, friend = await in_thread(make_friends)
    await in_thread(watching.set_watchable, player, True)
    await in_thread(make_daily)
    game = await in_thread(lambda: play(starting.start_daily(player, "golf"), ["d"]))
    assert not await is_let_in(watch(game, friend))
    own = await in_thread(lambda: play(starting.start_daily(friend, "golf"), ["d"]))
    assert not await is_let_in(watch(game, friend))
    await in_thread(play, own, ["resign"])
    assert await is_let_in(watch(game, friend))


async def test_a_game_takes_only_so_many_watchers(monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS_A_GAME", 1)
    game, friend = await in_thread(watched_game)
    async with watch(game, friend) as first:
        assert first.accepted
        assert not await is_let_in(watch(game, friend))


async def test_an_open_page_shows_a_friend_as_online_and_brings_them_an_invitation():
    host, friend = await in_thread(make_friends)
    race = await in_thread(make_lobby, host)
    async with open_socket("/ws/presence/", friend) as socket:
        await socket.receive()
        assert await in_thread(list, presence.online_friends(host)) == [friend]
        await in_thread(lobby.invite, host, race, friend)
        invitation = await asyncio.wait_for(socket.receive(), 20)
    assert invitation["text"] == f"{host} invites you to a Golf race."
    assert invitation["url"] == race.get_absolute_url()


async def test_a_player_with_no_friends_keeps_no_presence_socket():
    async with open_socket("/ws/presence/", await in_thread(make_player)) as socket:
        assert await closed_with(socket) == 4410


async def test_a_club_hears_of_its_members_runs_and_shuts_out_one_who_is_removed():
    owner, member, outsider = await in_thread(make_friends, 3)
    club = await in_thread(membership.found, owner, "The Attic", "golf")
    await in_thread(membership.join, member, club.invite_key)
    await in_thread(make_daily)
    async with open_socket(f"/ws/clubs/{club.pk}/", member) as socket:
        if not await socket.receive_nothing(0.3):
            await socket.receive()  # A new link to Redis has every socket catch up.
        await in_thread(lambda: win(starting.start_daily(outsider, "golf")))
        assert await socket.receive_nothing()
        await in_thread(lambda: win(starting.start_daily(owner, "golf")))
        assert await socket.receive() == {"type": "changed"}
        await in_thread(membership.remove, owner, club, member.pk)
        assert await closed_with(socket) == 4403


async def test_a_challenges_board_hears_of_each_run():
    challenge = await in_thread(make_challenge)
    async with open_socket(f"/ws/challenges/{challenge.pk}/", challenge.creator) as socket:
        await in_thread(lambda: win(challenges.enter(make_player(), challenge)))
        assert await socket.receive() == {"type": "changed"}
