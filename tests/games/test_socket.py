import json
import random
from datetime import timedelta

import pytest
from django.db import OperationalError

from engine import DECK, KlondikeRules, card_name, format_deal, shuffled
from games import limits, log
from games.models import Deal, Game
from games.ranked_runs import enter
from games.starting import start_casual
from realtime.database import in_thread
from tests.support.games import make_daily, make_deal, make_player
from tests.support.sockets import open_socket, sit

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def game():
    return start_casual(make_player(), make_deal())


@pytest.fixture
def daily_game():
    return enter(make_player(), make_daily())


async def stored(game):
    return await in_thread(lambda: [entry.move or entry.action for entry in log.entries(game)])


async def test_the_server_speaks_first_and_stores_a_move_before_it_replies(game):
    async with sit(game) as socket:
        assert (socket.first["type"], socket.version, socket.view["stock"]) == ("state", 0, 16)
        reply = await socket.ask("move", id="a1", move="d")
        assert (reply["type"], reply["id"], reply["version"]) == ("state", "a1", 1)
        assert await stored(game) == ["d"]


async def test_a_win_is_stored_with_its_outcome_and_ends_the_game(game):
    async with sit(game) as socket:
        for move in game.deal.par_line:
            await socket.ask("move", move=str(move))
        assert socket.view["status"] == "won"
        assert (await socket.ask("undo"))["code"] == "finished"
    ended = await Game.objects.aget(pk=game.pk)
    assert (ended.status, ended.played, ended.total, ended.cards_left) == ("won", True, 35, 0)


@pytest.mark.parametrize(
    ("text", "code", "reply_id"),
    [
        ("{", "malformed", None),
        ("[]", "malformed", None),
        ("[" * 2000, "malformed", None),
        ('{"type": "move", "id": 7, "version": 0, "move": "d"}', "malformed", None),
        (json.dumps({"type": "undo", "id": "x" * 65, "version": 0}), "malformed", None),
        ('{"type": "fly", "id": "a", "version": 0}', "malformed", "a"),
        ('{"type": "move", "id": "a", "version": "0", "move": "d"}', "malformed", "a"),
        ('{"type": "move", "id": "a", "version": 0}', "malformed", "a"),
        ('{"type": "move", "id": "a", "version": 0, "move": "7X"}', "malformed", "a"),
        ('{"type": "move", "id": "a", "version": 0, "move": "KS"}', "illegal", "a"),
        ('{"type": "undo", "id": "a", "version": 0}', "illegal", "a"),
        ('{"type": "resume", "id": "a", "version": 0}', "illegal", "a"),
        ('{"type": "move", "id": "a", "version": 5, "move": "d"}', "stale", "a"),
        ('{"type": "move", "id": "a", "version": -1, "move": "d"}', "stale", "a"),
        ('{"type": "undo", "id": "a", "version": 0, "after": "\\u0000"}', "malformed", "a"),
        (" " * 5000, "limit", None),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_an_error_changes_nothing_and_leaves_the_socket_open(game, text, code, reply_id):
    async with sit(game) as socket:
        await socket.send_to(text)
        error = await socket.receive()
        assert (error["code"], error["id"], error["version"]) == (code, reply_id, 0)
        assert (await socket.ask("move", move="d"))["view"]["strokes"] == 1


async def test_a_refusal_by_the_rules_has_a_reason_and_a_translated_sentence(game, monkeypatch):
    covered = game.deal.cards.split()[0]
    monkeypatch.setattr("games.live.game.gettext", lambda text: f"[{text}]")
    async with sit(game) as socket:
        error = await socket.ask("move", move=covered)
        assert "reason" not in await socket.ask("move", move="7X")
    assert (error["code"], error["reason"]) == ("illegal", {"code": "not_free", "card": covered})
    assert error["message"] == f"[The [{card_name(covered)}] is covered: only the free card plays.]"


async def test_a_command_sent_again_after_a_dropped_connection_is_applied_once(game):
    async with sit(game) as socket:
        await socket.ask("move", id="first", move="d")
        await socket.ask("move", id="second", move="d")
    async with sit(game) as socket:
        again = await socket.ask("move", id="first", version=0, move="d")
        assert (again["type"], again["version"]) == ("state", 2)
        assert (await socket.ask("move", id="other", version=0, move="d"))["code"] == "stale"
        assert (await socket.ask("move", after="second", move="d"))["version"] == 3


async def test_commands_sent_without_waiting_are_answered_in_order(game):
    async with sit(game) as socket:
        for number in range(5):
            after = {"after": f"m{number - 1}"} if number else {}
            await socket.post("move", id=f"m{number}", version=number, move="d", **after)
        assert [(await socket.receive())["id"] for _ in range(5)] == [f"m{n}" for n in range(5)]
        assert socket.version == 5


async def test_two_tabs_show_one_game_and_the_slower_one_is_put_right(game):
    async with sit(game) as quick, sit(game) as slow:
        await quick.ask("move", move="d")
        assert "id" not in await slow.receive()
        refused = await slow.ask("move", id="late", version=0, move=str(game.deal.par_line[0]))
        assert (refused["code"], refused["view"]["waste"]) == ("stale", quick.view["waste"])
        # Its version happens to be right, but it was made against a position that never was.
        assert (await slow.ask("move", version=1, after="late", move="d"))["code"] == "stale"


async def test_of_two_moves_at_the_same_instant_one_is_kept(game):
    async with sit(game) as one, sit(game) as other:
        await one.post("move", id="one", move="d")
        await other.post("move", id="other", move="d")
        kinds = []
        for socket in (one, other):
            while "id" not in (reply := await socket.receive()):
                pass
            kinds.append(reply.get("code", "kept"))
    assert sorted(kinds) == ["kept", "stale"]
    assert await stored(game) == ["d"]


async def test_no_message_holds_a_card_that_the_player_has_not_seen():
    cards = shuffled(random.Random(3))
    deal = await Deal.objects.acreate(rules_key="klondike-draw3", cards=format_deal(cards))
    game = await in_thread(lambda: start_casual(make_player(), deal))
    position = KlondikeRules(3).start(cards)
    async with sit(game) as socket:
        said = [socket.first, await socket.ask("move", move="d"), await socket.ask("undo")]
        said.append(await socket.ask("move", move=f"{position.stock[-1]}>f"))
    unseen = set(position.face_down()) - set(position.stock[:3])
    assert {card for card in DECK if card in json.dumps(said)} == set(DECK) - unseen


async def test_a_time_or_score_from_the_client_is_ignored(game, time_machine):
    time_machine.move_to(game.created_at, tick=False)
    async with sit(game) as socket:
        time_machine.shift(timedelta(seconds=8))
        await socket.ask("move", move="d", elapsed_ms=1, ms=1, total=0, score=999)
        assert (socket.view["elapsed_ms"], socket.view["total"]) == (8000, 1)


async def test_only_a_casual_game_pauses(game, daily_game):
    async with sit(game) as casual, sit(daily_game) as daily:
        assert (await casual.ask("pause"))["view"]["paused"]
        assert (await casual.ask("hint"))["code"] == "illegal"
        assert (await daily.ask("pause"))["code"] == "illegal"


async def test_a_run_still_open_when_its_day_closes_ends_as_resigned(daily_game, time_machine):
    async with sit(daily_game) as socket:
        time_machine.move_to(daily_game.round.closes_at)
        refused = await socket.ask("move", move="d")
        assert (refused["code"], refused["view"]["status"]) == ("finished", "resigned")


async def test_a_daily_asked_for_yesterday_cannot_be_begun_today(daily_game, time_machine):
    time_machine.move_to(daily_game.round.closes_at - timedelta(hours=2))
    async with open_socket(f"/ws/games/{daily_game.pk}/", daily_game.player) as socket:
        assert (await socket.receive_output())["code"] == 4410


async def test_a_move_that_cannot_be_stored_is_not_acknowledged(game, monkeypatch):
    def full_disk(records):
        raise OperationalError("database or disk is full")

    async with sit(game) as socket:
        with monkeypatch.context() as patch:
            patch.setattr(log, "append", full_disk)
            refused = await socket.ask("move", id="a", move="d")
        assert (refused["code"], refused["view"]["strokes"]) == ("busy", 0)
        assert (await socket.ask("move", id="a", move="d"))["version"] == 1


async def test_a_deleted_game_fails_no_other_move_in_its_batch(game, daily_game):
    async with sit(game) as doomed, sit(daily_game) as other:
        await Game.objects.filter(pk=game.pk).adelete()
        await doomed.post("move", move="d")
        await other.post("move", move="d")
        assert (await doomed.receive())["type"] == "error"
        assert (await other.receive())["type"] == "state"


async def test_a_game_at_its_stroke_limit_can_still_be_resigned(game, monkeypatch):
    monkeypatch.setattr(limits, "STROKES_A_GAME", 1)
    async with sit(game) as socket:
        await socket.ask("move", move="d")
        assert (await socket.ask("move", move="d"))["code"] == "limit"
        assert (await socket.ask("resign"))["view"]["status"] == "resigned"
