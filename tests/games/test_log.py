import pytest

from engine import Action, Attempt, Entry
from games import log
from games.starting import start_casual
from tests.support.games import make_deal, make_player, play

pytestmark = pytest.mark.django_db(transaction=True)

DRAW = Entry(Action.MOVE, 2**40, "d", auto=True)


def make_game():
    return start_casual(make_player(), make_deal())


def test_a_batch_is_stored_as_given():
    game, odd_id = make_game(), "'\"\\ %s é \U0001f0a1"
    undo = Entry(Action.UNDO, 5)
    records = [log.Record(game.pk, 2, undo), log.Record(game.pk, 1, DRAW, odd_id)]
    assert log.append(records) == [True, True]
    assert log.entries(game) == [DRAW, undo]
    assert game.commands.get(version=1).client_id == odd_id


def test_a_taken_version_fails_only_its_own_command():
    taken, contested, free = make_game(), make_game(), make_game()
    log.append([log.Record(taken.pk, 1, DRAW, "earlier")])
    records = [
        log.Record(game.pk, 1, DRAW, str(number))
        for number, game in enumerate((taken, contested, contested, free))
    ]
    assert log.append(records) == [False, True, False, True]
    kept = [game.commands.get().client_id for game in (taken, contested, free)]
    assert kept == ["earlier", "1", "3"]


def test_a_long_game_is_replayed_once_and_then_only_from_where_it_was(monkeypatch):
    game = play(make_game(), ["d", "undo"] * 200)
    whole = log.replay(game)
    play(game, ["d"])
    applied, apply = [], Attempt.apply
    monkeypatch.setattr(Attempt, "apply", lambda *both: (applied.append(both[1]), apply(*both)))
    again = log.replay(game)
    assert [entry.move for entry in applied] == ["d"]
    assert (whole.version, again.version, again.run.strokes) == (400, 401, 201)
    assert log.replay(game, upto=3).run.strokes == 2
