import gzip
import hashlib
import html
import json
import os
import re
import subprocess
import sys
import zlib
from datetime import timedelta

import pytest
import time_machine
from asgiref.sync import async_to_sync

from accounts import moderation, zones
from accounts.models import Player
from coach import frames, tasks
from coach.audit import downloads, publishing
from coach.models import Download, Flag
from config import cli
from games import hints, log
from leaderboards import rebuilding
from tests.support import coaching
from tests.support.coaching import BLUNDER, CARDS, SOUND_MOVES, WINNING_MOVES, daily_run
from tests.support.games import make_player, play


@async_to_sync
async def read(response):
    return b"".join([piece async for piece in response])


@pytest.fixture
def daily(db):
    return coaching.coached_daily()


@pytest.fixture
def close(daily):
    traveller = time_machine.travel(daily.closes_at + timedelta(seconds=1))
    yield traveller.start
    if time_machine.escape_hatch.is_travelling():
        traveller.stop()


@pytest.fixture
def day(client, daily, close, monkeypatch):
    """The download of a closed day with a tie, an undo, a hint, and a run left open."""
    monkeypatch.setattr(downloads, "_RUNS_AT_A_TIME", 2)
    with time_machine.travel(daily.opens_at + timedelta(hours=20), tick=False):
        for name in ("anna", "bert"):
            daily_run(make_player(name), WINNING_MOVES)
        game = daily_run(make_player("cora"), [*BLUNDER, "undo"])
        hints.charge(game, len(BLUNDER) + 1, log.replay(game).run.position.key, "")
        play(game, WINNING_MOVES[len(SOUND_MOVES) :])
        daily_run(make_player("dora"), ["d"])
        rebuilding.set_struck([daily_run(make_player("struck"), WINNING_MOVES)], True)
    close()
    return json.loads(read(client.get(f"/audit/golf/{daily.day}.json")))


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "day.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return cli.main(["verify", str(path), *options]), "".join(capsys.readouterr())

    return run


def test_a_hash_is_public_before_the_day_opens_and_the_deal_only_after_it_closes(client, db):
    daily = coaching.coached_daily(zones.today(None) + timedelta(days=3))
    path, secrets = f"/api/dailies/golf/{daily.day}", (CARDS[:20], daily.salt)
    promised = client.get(path).json()["hash"]
    for moment in (daily.opens_at, daily.closes_at):
        with time_machine.travel(moment - timedelta(seconds=5)):
            for page in (path, "/api/dailies", "/audit/"):
                text = client.get(page).text
                assert promised in text
                assert not any(secret in text for secret in secrets)
            assert client.get(f"/audit/golf/{daily.day}.json").status_code == 403
    with time_machine.travel(daily.closes_at):
        seal = client.get(path).json()
        assert daily.salt in checked(client, daily.day)
    text = "{salt} {day} {rules_key} {deal}".format(**seal)
    assert hashlib.sha256(text.encode()).hexdigest() == promised


def test_the_api_finds_todays_daily_and_gives_its_rules_as_a_game_does(client, daily):
    today = client.get("/api/dailies/golf/today").json()
    assert today["rules"] == {"game": "golf", "wrap": False}
    assert client.get("/api/dailies").json() == {"rows": [today]}


def checked(client, day):
    """The page that a board's "Check this board" leads to."""
    link = re.search(r'href="(/audit/\?[^"]+)"', client.get(f"/boards/golf/{day}/").text)
    return client.get(html.unescape(link[1])).text


@pytest.mark.parametrize(("query", "status"), [("day=soon", 400), ("day=2001-01-01", 404)])
def test_the_audit_page_refuses_a_day_that_has_no_daily(client, daily, query, status):
    assert client.get(f"/audit/?{query}").status_code == status


def test_an_open_board_leads_to_the_hash_and_no_more(client, daily):
    assert publishing.seal_of(daily).hash not in client.get(f"/boards/golf/{daily.day}/").text
    text = checked(client, daily.day)
    assert publishing.seal_of(daily).hash in text
    assert daily.salt not in text


def test_a_download_has_the_boards_ranks_and_verifies_with_no_django(client, day, tmp_path):
    board = client.get(f"/api/leaderboards/golf/{day['day']}").json()["rows"]
    ranks = [(run["rank"], run["player"]) for run in day["runs"]]
    assert ranks == [(row["rank"], row["player"]) for row in board]
    assert ranks == [(1, "anna"), (1, "bert"), (3, "cora"), (4, "dora")]
    program = (
        "import sys; sys.modules['django'] = sys.modules['numba'] = None; "
        "from config.cli import main; sys.exit(main(['verify', '-']))"
    )
    environment = {**os.environ, "PATIENCE_DATA": str(tmp_path / "unused")}
    options = {"input": json.dumps(day), "text": True, "capture_output": True, "env": environment}
    result = subprocess.run([sys.executable, "-c", program], check=True, **options)
    assert "Runs replayed: 4." in result.stdout
    assert not (tmp_path / "unused").exists()


def test_a_compressed_download_is_one_stream_since_clients_read_no_further(client, day):
    response = client.get(f"/audit/golf/{day['day']}.json", headers={"Accept-Encoding": "gzip"})
    assert json.loads(zlib.decompressobj(wbits=31).decompress(read(response))) == day


def test_verify_names_each_kind_of_tampering(day, verify):
    swapped = CARDS[:-5] + "TC QH"
    changes = [
        (lambda it: it.update(deal=swapped), "The deal was changed"),
        (lambda it: it.update(deal="QD QD"), "The deal or its par line cannot be read"),
        (lambda it: it.update(rules="chess"), "There is no rule set 'chess'"),
        (lambda it: it.update(par=49), "The par line is not a win in 49 moves"),
        (lambda it: it["runs"][0]["log"][0].__setitem__(1, "KC"), "'anna': illegal move 'KC' at"),
        (lambda it: it["runs"][0]["log"][0].__setitem__(1, "zz"), "'anna': illegal move 'zz' at"),
        (lambda it: it["runs"][0]["log"].pop(), "'anna': the run is neither won nor resigned"),
        (
            lambda it: it["runs"][2].update(rank=1),
            "'cora': rank 1 does not follow. The run ranks 3",
        ),
        (lambda it: it["runs"][2].update(total=46), "'cora': total is given as 46"),
        (lambda it: it["runs"][2].update(points=100), "'cora': points is given as 100"),
        (lambda it: it["runs"].append(it["runs"][3]), "'dora' has 2 runs"),
    ]
    for change, complaint in changes:
        tampered = json.loads(json.dumps(day))
        change(tampered)
        status, said = verify(tampered)
        assert (status, complaint in said) == (1, True), said
    assert verify(day, "--hash", day["hash"])[0] == 0
    assert "not to the published hash" in verify(day, "--hash", "0" * 64)[1]


def swap_names(day):
    first, last = day["runs"][0], day["runs"][-1]
    first["player"], last["player"] = last["player"], first["player"]


@pytest.mark.parametrize("change", [swap_names, lambda day: day["runs"].pop()])
def test_verify_finds_swapped_names_and_removed_runs(client, day, verify, change):
    published = client.get(f"/api/dailies/golf/{day['day']}").json()["digest"]
    assert published in client.get("/audit/").text
    assert published in checked(client, day["day"])
    status, said = verify(day, "--hash", day["hash"], "--digest", published)
    assert (status, "Not checked" in said) == (0, False)
    change(day)
    status, said = verify(day)
    assert (status, "The file was changed after it was made" in said) == (1, True)
    del day["digest"]
    status, said = verify(day, "--digest", published)
    assert (status, "This is not the published file" in said) == (1, True)


def test_a_file_with_no_digest_verifies_and_is_told_what_was_not_checked(day, verify):
    published = day.pop("digest")
    status, said = verify(day)
    assert status == 0
    assert "Not checked: that the names are right and no run is missing." in said
    assert "Not checked: that this deal is the one promised beforehand." in said
    assert verify(day, "--digest", published)[0] == 0


def test_a_day_is_made_once_and_not_sent_to_one_who_has_it(client, day, monkeypatch):
    monkeypatch.delattr(downloads, "_runs")
    path = f"/audit/golf/{day['day']}.json"
    again = client.get(path)
    assert json.loads(read(again)) == day
    assert client.get(path, headers={"If-None-Match": again["ETag"]}).status_code == 304


def rename(player):
    Player.objects.filter(pk=player.pk).update(username="hanna")


def strike(player):
    rebuilding.set_struck(list(player.games.all()), True)


@pytest.mark.parametrize("change", [rename, strike, moderation.ban, moderation.delete_account])
def test_a_download_follows_its_board(client, day, verify, change):
    path = f"/audit/golf/{day['day']}.json"
    had = {"If-None-Match": client.get(path)["ETag"]}
    change(Player.objects.get(username="anna"))
    changed = read(client.get(path, headers=had))
    assert b'"anna"' not in changed
    published = client.get(f"/api/dailies/golf/{day['day']}").json()["digest"]
    assert verify(changed, "--digest", published)[0] == 0


def test_a_deleted_players_runs_are_kept_in_no_file_and_a_worker_makes_it_again(day):
    moderation.delete_account(Player.objects.get(username="anna"))
    assert not Download.objects.exists()
    tasks.publish_closed_days()
    runs = json.loads(gzip.decompress(Download.objects.get().gzipped))["runs"]
    assert [run["player"] for run in runs] == ["bert", "cora", "dora"]


def test_a_replay_is_made_once_and_still_only_for_those_who_may_see_it(client, player, monkeypatch):
    path = f"/games/{coaching.casual_game(player).pk}/replay/frames/"
    first = client.get(path)
    monkeypatch.delattr(frames, "of_log")
    packed = client.get(path, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.content) == first.content
    had = {"If-None-Match": first["ETag"]}
    assert client.get(path, headers=had).status_code == 304
    assert "private" in first["Cache-Control"]
    client.logout()
    assert client.get(path, headers=had).status_code == 404


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"[]", b'{"day": 3}', b"[" * 100_000])
def test_verify_says_why_it_cannot_read_a_file(verify, content):
    status, said = verify(content)
    assert status == 2
    assert "day.json is not a day's download: " in said


def test_a_run_is_secret_until_ones_own_has_ended_or_the_day_closes(client, player, daily, close):
    game = daily_run(make_player(), [*BLUNDER, "undo", "resign"])
    paths = [f"/games/{game.pk}/replay/", f"/games/{game.pk}/replay/frames/"]
    own = daily_run(player, ["d"])
    assert [client.get(path).status_code for path in paths] == [403, 403]
    play(own, ["resign"])
    assert [client.get(path).status_code for path in paths] == [200, 200]
    client.logout()
    assert client.get(paths[1]).status_code == 403
    close()
    assert paths[0] in client.get(f"/boards/golf/{daily.day}/").text
    labels = [frame["label"] for frame in client.get(paths[1]).json()["frames"]]
    assert labels[-4:] == ["Draw", "Draw", "Undo", "Resign"]


def test_casual_games_and_unfinished_runs_of_others_have_no_replay(client, player, daily):
    daily_run(player)
    rival = make_player()
    playing = daily_run(rival, ["d"])
    finished = daily_run(make_player()).player
    for game in (playing, coaching.casual_game(finished)):
        assert client.get(f"/games/{game.pk}/replay/frames/").status_code == 404


def test_a_run_faster_than_any_person_is_flagged_and_keeps_its_rank(
    admin_client, daily, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        fast = daily_run(make_player(), WINNING_MOVES, ms_each=40)
        daily_run(make_player(), WINNING_MOVES, ms_each=400)
        daily_run(make_player(), [*["d"] * 16, "restart"] * 3 + ["resign"], ms_each=30)
    assert [flag.game for flag in Flag.objects.all()] == [fast]
    assert not fast.result.struck
    assert f"/games/{fast.pk}/replay/" in admin_client.get("/admin/coach/flag/").text
    admin_client.post("/admin/coach/flag/", {"action": "strike", "_selected_action": fast.pk})
    assert daily.results.get(game=fast).struck
    assert Flag.objects.get().handled
