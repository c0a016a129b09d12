import random
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import connection
from django.utils import timezone

from accounts.moderation import delete_account
from common import exports
from engine import RULE_SETS, Action, Attempt, Entry, IllegalError, Status, format_deal, shuffled
from games import hints, leftovers, log, packing, tasks
from games.models import Command, Deal, Game, Hint, Loan, PackedLog, Round
from games.offline import uploads
from games.starting import start_casual
from realtime.database import in_thread
from tests.support.games import make_daily, make_deal, make_player, offline_game, play, win
from tests.support.sockets import sit
from tests.support.together import make_challenge, make_lobby
from together import contests

pytestmark = pytest.mark.django_db


def wander(rules, chance):
    """A game with every kind of command, and hints."""
    deal = Deal.objects.create(rules_key=rules.key, cards=format_deal(shuffled(chance)))
    game, attempt = start_casual(make_player(), deal), Attempt(rules, deal.deck)
    waiting, ms = [], 0
    while attempt.version < 150 and attempt.status is Status.PLAYING:
        ms += int(chance.lognormvariate(7.3, 1))
        legal = [str(move) for move in attempt.run.position.legal_moves()]
        others = [Action.UNDO, Action.RESTART, Action.PAUSE, Action.RESUME]
        action = chance.choices([Action.MOVE, *others], [40 * bool(legal), 5, 1, 1, 3])[0]
        move = chance.choice(legal) if action is Action.MOVE else ""
        entry = Entry(action, ms, move, move.endswith("f") and chance.random() < 0.5)
        try:
            attempt.apply(entry)
        except IllegalError:
            continue
        waiting.append(entry)
        if chance.random() < 0.01 and attempt.status is Status.PLAYING:
            log.extend(game, waiting)
            waiting.clear()
            hints.charge(game, attempt.version, attempt.run.position.key, "")
    log.extend(game, waiting)
    log.resign(game)
    return game


def all_that_is_read(game):
    whole, part = log.replay(game), log.replay(game, upto=70)
    return (
        (log.read(game), log.read(game, after=70), log.latest(game), log.hinted_positions(game)),
        (whole.outcome(), whole.view(0), part.outcome(), part.view(0)),
        "".join(exports.as_json(game.player)),
    )


def test_packing_loses_nothing_of_games_with_pauses_undos_restarts_and_hints():
    chance = random.Random(18)
    games = [wander(rules, chance) for rules in RULE_SETS.values() for _ in range(2)]
    assert set(Command.objects.values_list("action", flat=True)) == set(Action)
    assert Command.objects.filter(auto=True).exists()
    hinted = [set(game.given_hints.values_list("position", flat=True)) for game in games]
    assert any(hinted)
    before, moves = list(map(all_that_is_read, games)), Command.objects.exclude(move="").count()
    while packing.pack_some():
        pass
    assert not Command.objects.exists()
    assert not Hint.objects.exists()
    assert list(map(all_that_is_read, games)) == before
    assert list(map(log.hinted_positions, games)) == hinted
    assert sum(len(each.data) for each in PackedLog.objects.all()) <= 4 * moves


def test_the_worker_packs_only_games_that_ended_a_while_ago():
    old, fresh, open_ = (start_casual(make_player(), make_deal()) for _ in range(3))
    win(old), win(fresh), play(open_, ["d"])
    Game.objects.filter(pk=old.pk).update(ended_at=timezone.now() - 2 * packing.WAIT)
    tasks.pack_logs()
    assert [each.game for each in PackedLog.objects.all()] == [old]


@pytest.mark.parametrize("query", [0, 1, 2])
def test_a_log_is_read_whole_though_it_is_packed_between_any_two_queries(query):
    game = play(start_casual(make_player(), make_deal()), ["d"])
    hints.charge(game, 1, log.replay(game).run.position.key, "")
    whole, seen = log.read(play(game, ["resign"])), []

    def pack_first(execute, *arguments):
        seen.append(arguments)
        if len(seen) == query + 1:
            packing.pack_some()
        return execute(*arguments)

    with connection.execute_wrapper(pack_first):
        assert log.read(game) == whole


@pytest.mark.django_db(transaction=True)
async def test_a_packed_game_knows_a_late_resend_and_refuses_a_tab_that_missed_its_end():
    game = await in_thread(lambda: start_casual(make_player(), make_deal()))
    card = str(game.deal.par_line[0])
    async with sit(game) as stale, sit(game) as resigning:
        await in_thread(play, game, ["d", "resign"])
        await in_thread(packing.pack_some)
        assert (await stale.ask("move", move=card))["code"] == "finished"
        assert (await resigning.ask("resign"))["code"] == "finished"
        resent = await stale.ask("move", version=0, move="d")
        assert (resent["type"], resent["version"]) == ("state", 2)
    assert not await Command.objects.aexists()


def test_an_offline_game_can_be_sent_again_once_it_is_packed():
    player = make_player()
    loan = Loan.objects.create(player=player, deal=make_deal())
    sent = uploads.OfflineGame(**offline_game(loan.pk, ["d", "resign"], hints=[1]))
    whole = log.read(game := uploads.store(player, sent))
    packing.pack_some()
    assert log.read(uploads.store(player, sent)) == whole
    assert not game.commands.exists()


def test_only_deals_that_nothing_refers_to_are_cleared(monkeypatch):
    player, gone = make_player(), make_player()
    start_casual(player, make_deal(pool=Deal.Pool.DEALT))
    Loan.objects.create(player=player, deal=make_deal())
    make_daily(), make_lobby(player), make_challenge(player)
    about_to_be_played = make_deal()
    kept = set(Deal.objects.all())

    for pool in ("", Deal.Pool.DEALT):
        gone.games.create(deal=make_deal(pool=pool))
    make_challenge(gone)
    delete_account(gone)
    kept |= {make_deal(pool=Deal.Pool.FRESH), make_deal(pool=Deal.Pool.SECRET, pro_line="d")}
    Round.objects.update(settled=True, closes_at=timezone.now() - timedelta(days=1))
    contests.delete_deserted()
    meanwhile = Mock(sleep=lambda _: player.games.create(deal=about_to_be_played))
    monkeypatch.setattr(leftovers, "time", meanwhile)
    tasks.clear_deals()
    assert set(Deal.objects.all()) == kept
