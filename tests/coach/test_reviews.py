import json
from datetime import timedelta

import msgspec
import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from accounts import guests
from accounts.signals import guest_joined
from coach import jobs, reviews, tasks
from coach.models import Puzzle, Review
from common import exports
from config.celery import app
from engine import GolfRules, Run, parse_deal
from games import hints, limits, log, questions, starting
from games.models import Game
from solver.judging import Analysis, Judgement, Option
from tests.support.coaching import (
    BLUNDER,
    CARDS,
    SOUND_MOVES,
    WINNING_MOVES,
    casual_game,
    coached_daily,
    coached_deal,
    daily_run,
)
from tests.support.games import make_player, play


def api(client, game, part=""):
    client.get(f"/api/games/{game.pk}/review{part}")
    return client.get(f"/api/games/{game.pk}/review{part}").json()


def page(client, game):
    client.get(f"/games/{game.pk}/review/")
    return client.get(f"/games/{game.pk}/review/").text


def test_the_first_request_starts_the_work_and_a_later_one_has_it(client, player, no_worker):
    game = casual_game(player)
    assert api(client, game) == api(client, game, "/skill") == {"ready": False}
    assert "Looking at your game" in page(client, game)
    reviews.take_a_turn()
    review = api(client, game)
    assert review["moves"] == [
        *({"move": move, "outlook": "winnable"} for move in SOUND_MOVES),
        {"move": "d", "outlook": "lost"},
    ]
    assert review["losing_move"]["number"] == len(BLUNDER)
    win = GolfRules().parse_line(" ".join(SOUND_MOVES + review["losing_move"]["winning_line"]))
    assert GolfRules().start(parse_deal(CARDS)).is_won_by(win)
    assert api(client, game, "/skill") == {"ready": False}
    tasks.work()
    skill = api(client, game, "/skill")
    assert len(skill["chances"]) == len(BLUNDER) + 1
    assert skill["choices"][-1]["mistake"]
    assert api(client, game) == review


def blunder(player, opening=SOUND_MOVES, move="d"):
    """The opening is given, so only the one move is judged."""
    given = GolfRules().parse_line(" ".join(opening))
    return play(starting.start_casual(player, coached_deal(), given), [move, "resign"])


def test_the_page_names_the_losing_move_and_calls_it_a_mistake(client, player):
    text = page(client, blunder(player))
    assert f"Move {len(BLUNDER)} lost the game" in text
    assert "Playing the two of clubs would have kept it." in text
    assert "The lesson: move 46" in text
    assert "<small>Your move</small> Drawing</span> <strong>0%</strong>" in text
    assert "data-working" not in text


def test_a_losing_move_within_the_sampling_error_of_the_best_is_bad_luck(client, player):
    opening = "d d 2H 3D 4C d 7D 8C 7S 6C d d d d 3H 2S AH d"
    text = page(client, blunder(player, opening.split(), "8D"))
    assert "Move 19 lost the game" in text
    assert 'class="badge info">Bad luck' in text
    assert "On the cards you had seen, no other move was clearly better." in text


def test_a_review_opens_with_one_lesson_and_the_pros_line_and_folds_the_rest(client, player):
    game = casual_game(player)
    text = page(client, game)
    assert text.count("The lesson: move") == 1
    assert text.split('data-watch="')[1].startswith("pro/0")
    assert text.count('<details class="fold">') == text.count('<details class="fold"') == 3
    lesson = Review.objects.get().findings().lesson
    playback = client.get(f"/games/{game.pk}/review/lines/pro/0/").json()
    moves = [frame["move"] for frame in playback["frames"][1:]]
    assert playback["start"] == lesson.stroke
    assert moves == BLUNDER[: lesson.stroke] + lesson.pro_line.split()
    client.post(f"/games/{game.pk}/review/play/0/", {"lesson": ""})
    assert len(log.replay(player.games.get(practice=True)).run.line) == lesson.stroke


@pytest.mark.parametrize(("won", "words"), [(True, "wins after"), (False, "the pro loses")])
def test_the_page_says_whether_the_pro_wins_from_the_decision(client, player, won, words):
    game = blunder(player)
    reviews.open_review(game)
    review = Review.objects.get()
    review.stored["lesson"]["pro_won"] = won
    review.save()
    assert words in page(client, game)


def test_a_win_offers_the_line_stored_for_the_pro_and_explains_par(client, player):
    game = casual_game(player, WINNING_MOVES)
    game.deal.pro_line = game.deal.line
    game.deal.save()
    text = page(client, game)
    assert "Your total was 50, and the pro&#x27;s was 50." in text
    assert "Par is perfect play with every card known." in text
    assert Review.objects.get().findings().lesson.pro_line == game.deal.line


@pytest.mark.parametrize(
    ("stroke", "rival", "praised"),
    [(45, "d", False), (45, "AD", False), (8, "9H", True)],
    ids=["the only card", "the obvious card", "a find"],
)
def test_no_forced_or_obvious_move_is_praised(client, player, stroke, rival, praised):
    game = casual_game(player, WINNING_MOVES)
    reviews.open_review(game)
    review = Review.objects.get()
    options = [Option(WINNING_MOVES[stroke], 0.9, False), Option(rival, 0.1, True)]
    review.stored["judged"] = msgspec.to_builtins([Judgement(stroke, 1000, options)])
    review.save()
    assert ("Well played" in page(client, game)) is praised


def test_what_release_1_0_stored_is_not_passed_off_as_honest_odds(client, player):
    game = casual_game(player)
    assert api(client, game, "/skill")["honest"]
    puzzle = Puzzle.objects.first()
    client.post(f"/puzzles/{puzzle.pk}/", {"plan": puzzle.options[0].plan})
    pages = [f"/games/{game.pk}/review/", f"/puzzles/{puzzle.pk}/", "/statistics/golf/"]
    assert ["older " in client.get(each).text for each in pages] == [False] * 3
    review = Review.objects.get()
    del review.stored["honest"], review.stored["lesson"]
    review.save()
    assert ["older " in client.get(each).text for each in pages] == [True] * 3
    assert api(client, game, "/skill")["honest"] is False
    text = page(client, game)
    assert "Your chance of winning" not in text
    assert all(words in text for words in ("Watch the win", "Retry move 46", "Turning points"))


def test_a_move_made_after_a_hint_is_not_judged(client, player):
    game = casual_game(player, SOUND_MOVES)
    hints.charge(game, len(SOUND_MOVES), log.replay(game).run.position.key, "")
    assert "Not judged" in page(client, play(game, ["d", "resign"]))


@pytest.mark.parametrize(
    ("commands", "headline"),
    [(["resign"], "It could still be won"), (["d", "undo", "resign"], "Lines you undid")],
)
def test_a_game_with_no_move_left_on_its_line_has_a_review(client, player, commands, headline):
    game = casual_game(player, commands)
    assert headline in page(client, game)
    assert api(client, game)["moves"] == []


def test_a_deal_with_no_win_is_not_blamed_on_the_player(client, player):
    request = starting.GameRequest(game="golf", deal=1)
    game = play(starting.start_game(player, request), ["d", "resign"])
    assert "This deal had no win" in page(client, game)
    assert client.post(f"/games/{game.pk}/review/play/0/").status_code == 404


def test_a_win_accounts_for_every_stroke_over_par_and_offers_each_line(client, player):
    game = casual_game(player, [*BLUNDER, "undo", *WINNING_MOVES[len(SOUND_MOVES) :]])
    text = page(client, game)
    assert game.total == game.deal.par + 3
    assert "<dt>Moves taken back</dt><dd>+1</dd>" in text
    assert "<dt>Cards seen, then taken back</dt><dd>+2</dd>" in text
    assert api(client, game)["branches"][0]["losing_move"]["move"] == "d"
    lines = f"/games/{game.pk}/review/lines"
    offered = {part.split('"')[0] for part in text.split('data-watch="')[1:]}
    assert {"par/0", "played/1", "rescue/1", "stroke/45", "better/45"} <= offered
    for line in offered:
        playback = client.get(f"{lines}/{line}/").json()
        assert playback["start"] < len(playback["frames"])
    assert client.get(f"{lines}/par/0/").json()["frames"][-1]["view"]["piles"] == [[]] * 7
    for line in ("played/9", "rescue/0", "better/999", "shortcut/0", "trap/0", "other/0"):
        assert client.get(f"{lines}/{line}/").status_code == 404


def test_one_tap_plays_on_from_just_before_the_losing_move(client, player):
    game = casual_game(player)
    page(client, game)
    response = client.post(f"/games/{game.pk}/review/play/0/")
    retry = player.games.get(practice=True)
    assert response.url == retry.get_absolute_url()
    assert list(map(str, log.replay(retry).run.line)) == SOUND_MOVES
    assert retry.round is None
    assert [
        each["number"] for each in api(client, play(retry, ["d", "resign"]), "/skill")["choices"]
    ] == [46]


def test_only_the_owner_of_an_ended_game_gets_a_review(client, player):
    coached_daily()
    playing, foreign = daily_run(player, SOUND_MOVES), daily_run(make_player())
    for game, status in ((playing, 409), (foreign, 404)):
        for path in ("/api/games/{}/review", "/api/games/{}/review/skill", "/games/{}/review/"):
            assert client.get(path.format(game.pk)).status_code == status
        assert client.get(f"/games/{game.pk}/review/lines/par/0/").status_code == status
        assert client.post(f"/games/{game.pk}/review/play/0/").status_code == status
    assert not Review.objects.exists()


def test_an_old_game_of_the_same_cards_does_not_spoil_an_open_daily(client, player):
    game = casual_game(player)
    coached_daily()
    assert client.get(f"/api/games/{game.pk}/review").status_code == 403
    assert client.get(f"/games/{game.pk}/replay/frames/").status_code == 403


def test_a_dailys_review_shows_the_field_and_where_most_went_wrong(client, player):
    coached_daily()
    daily_run(make_player(), WINNING_MOVES)
    daily_run(make_player(), [*BLUNDER, "undo", *WINNING_MOVES[len(SOUND_MOVES) :]])
    daily_run(make_player(), ["d"] * 16)  # Still being played, so it is left out.
    game = daily_run(player)
    text = page(client, game)
    assert "<dt>Played</dt><dd>3</dd>" in text
    assert "<dt>Win rate</dt><dd>67%</dd>" in text
    assert "<strong>2 runs:</strong> drawing at move 46." in text
    assert "points of chance</span>" in text
    assert "wins this deal 11% of the time. Medium deals lie between 6% and 20%." in text
    assert client.get(f"/games/{game.pk}/review/lines/trap/0/").json()["frames"][-1]["losing"]


def test_a_review_is_computed_once(client, player, monkeypatch):
    game = casual_game(player, ["d", "resign"])
    first = api(client, game, "/skill")
    monkeypatch.delattr(Analysis, "steps")
    cache.clear()
    tasks.work()
    assert api(client, game, "/skill") == first


def test_a_review_whose_worker_died_is_found_again(player, no_worker):
    reviews.open_review(casual_game(player, ["d", "resign"]))
    reviews.take_a_turn()
    held = jobs.claim(Review.objects.all())
    assert not reviews.take_a_turn()
    with time_machine.travel(timezone.now() + jobs.LEASE + timedelta(seconds=1)):
        tasks.work()
    assert not jobs.release(held, stored={}), "A worker that was only slow must not overwrite it."
    assert Review.objects.get().done
    assert Review.objects.get().findings().chances


def test_a_long_review_gives_way_to_the_next_players_losing_move(player, no_worker, monkeypatch):
    monkeypatch.setattr(reviews, "TURN_SECONDS", 0)
    long = reviews.open_review(casual_game(player))
    for _ in range(3):
        reviews.take_a_turn()
    late = reviews.open_review(casual_game(make_player()))
    reviews.take_a_turn()
    long.refresh_from_db()
    late.refresh_from_db()
    assert late.findings().proofs[0].losing_move
    assert not long.done


def turns_taken(game):
    return Review.objects.get(game=game).revision


def test_a_player_with_many_reviews_gets_no_more_turns_than_one_with_one(
    player, no_worker, monkeypatch
):
    monkeypatch.setattr(reviews, "TURN_SECONDS", 0)
    for _ in range(4):
        reviews.open_review(casual_game(player))
    modest = reviews.open_review(casual_game(make_player())).game
    for _ in range(4):
        reviews.take_a_turn()
    assert turns_taken(modest) == 2


def test_the_reviews_of_one_networks_guests_share_their_turns(db, rf, no_worker, monkeypatch):
    monkeypatch.setattr(reviews, "TURN_SECONDS", 0)
    for address in ["192.0.2.1"] * 4 + ["192.0.2.2"]:
        last = casual_game(guests.new_guest())
        reviews.open_review(last, rf.get("/", REMOTE_ADDR=address))
    for _ in range(4):
        reviews.take_a_turn()
    assert turns_taken(last) == 2


def test_the_chart_and_the_text_give_one_chance_for_a_move(client, player):
    game = casual_game(player)
    review = reviews.open_review(game)
    review.refresh_from_db()
    blunder = next(each for each in review.stored["judged"] if each["stroke"] == len(SOUND_MOVES))
    blunder["options"][0]["chance"] = 0.42
    review.stored["chances"][-1] = [len(BLUNDER), 0.39]
    review.save()
    response = client.get(f"/games/{game.pk}/review/")
    assert "left a chance of 42%" in response.text
    assert response.context["chances"][len(BLUNDER)].value == 42


def test_reviews_have_their_own_queue_and_are_on_the_schedule():
    assert app.amqp.router.route({}, tasks.work.name)["queue"].name == "reviews"
    assert tasks.work.name in [entry["task"] for entry in app.conf.beat_schedule.values()]


def test_a_review_waits_when_its_solver_time_is_spent_and_hints_go_on(client, player, monkeypatch):
    game = casual_game(player)
    with time_machine.travel(timezone.now(), tick=False) as clock, monkeypatch.context() as patch:
        patch.setattr(limits, "SOLVER_SECONDS", 0.001)
        patch.setattr(reviews, "TURN_SECONDS", 0)
        assert "You have kept the solver very busy" in page(client, game)
        assert "move" in questions.answer("hint", casual_game(player, []).pk, 0)
        patch.undo()
        clock.shift(limits.SOLVER_WINDOW_SECONDS)
        tasks.work()
    assert Review.objects.get().done


def test_accuracy_is_charted_on_the_statistics_page(client, player):
    accuracy = api(client, casual_game(player), "/skill")["accuracy"]
    text = client.get("/statistics/golf/").text
    assert 0 < accuracy < 100
    assert f": {accuracy}%</li>" in text.split("Accuracy of your reviewed games")[1]


def test_reviews_and_puzzles_follow_a_guest_are_exported_and_go_with_the_account(player):
    guest = guests.new_guest()
    game = casual_game(guest)
    reviews.open_review(game)
    guest_joined.send(None, guest=guest, player=player)
    guest.delete()
    export = json.loads("".join(exports.as_json(player)))
    assert [each["game"] for each in export["reviews"]] == [str(game.pk)]
    assert len(export["puzzles"]) == Puzzle.objects.count() > 0
    player.delete()
    assert not any(model.objects.exists() for model in (Game, Review, Puzzle))


def test_a_fair_hint_is_free_and_for_casual_games_only(player):
    game, question = casual_game(player, SOUND_MOVES), questions.QUESTIONS["fair_hint"]
    assert questions.answer("fair_hint", game.pk, len(SOUND_MOVES)) == {
        "move": "2C",
        "message": "On what you have seen, try playing the two of clubs.",
    }
    assert question.allowed(game)
    assert not game.given_hints.exists()
    coached_daily()
    assert not question.allowed(daily_run(make_player(), []))


def test_a_fair_hint_says_when_nothing_is_left(player):
    game = starting.start_casual(player, coached_deal())
    run = Run(GolfRules(), parse_deal(CARDS))
    while moves := list(run.position.legal_moves()):
        run.play(moves[-1])
    assert questions.QUESTIONS["fair_hint"].answer(game, run)["move"] is None
