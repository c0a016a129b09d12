import pytest
import time_machine
from django.utils import timezone

from coach import puzzles, reviews
from coach.models import Puzzle
from games import starting
from tests.support.coaching import SOUND_MOVES, coached_deal
from tests.support.games import make_player, play


def blunder_and_review(player):
    deal = coached_deal()
    game = starting.start_casual(player, deal, deal.par_line[: len(SOUND_MOVES)])
    reviews.open_review(play(game, ["d", "resign"]))


@pytest.fixture
def puzzle(player):
    blunder_and_review(player)
    return Puzzle.objects.get()


def answer(client, puzzle, plan):
    return client.post(f"/puzzles/{puzzle.pk}/", {"plan": plan}, follow=True)


def test_a_mistake_becomes_a_puzzle_that_shows_no_unseen_card_in_its_place(client, puzzle):
    response = client.get("/puzzles/")
    assert "Playing the two of clubs" in response.text
    assert set(response.context["view"]["stock_seen"]) == {"??"}
    assert "%" not in response.text.split("<fieldset")[1].split("</fieldset")[0]


def test_the_same_mistake_made_twice_is_one_puzzle(player, puzzle):
    blunder_and_review(player)
    assert Puzzle.objects.count() == 1


def test_a_puzzle_solved_at_once_is_learned(client, puzzle):
    assert "This one is learned." in answer(client, puzzle, "2C").text
    assert "You have learned 1 of 1." in client.get("/puzzles/").text


def test_a_missed_puzzle_comes_back_until_it_is_solved_twice(client, player, puzzle):
    assert "Not that one" in answer(client, puzzle, "d").text
    with time_machine.travel(timezone.now()) as clock:
        for wait in (puzzles.AFTER_A_MISS, puzzles.AFTER_A_RECOVERY):
            answer(client, puzzle, "2C")  # Too early, with the answer just shown.
            assert not puzzles.due_puzzles(player)
            clock.shift(wait)
            assert puzzles.due_puzzles(player)
            answer(client, puzzle, "2C")
    puzzle.refresh_from_db()
    assert (puzzle.due_at, puzzle.tries, puzzle.misses) == (None, 3, 1)


def test_a_second_tab_is_told_that_the_puzzle_was_already_answered(client, puzzle):
    assert "already answered" not in answer(client, puzzle, "d").text
    assert "This puzzle was already answered." in answer(client, puzzle, "2C").text
    puzzle.refresh_from_db()
    assert (puzzle.tries, puzzle.last_answer) == (1, "d")


def test_the_answer_is_not_shown_before_a_try_or_for_a_move_not_offered(client, puzzle):
    assert client.get(f"/puzzles/{puzzle.pk}/").url == "/puzzles/"
    assert answer(client, puzzle, "KH").status_code == 400


def test_puzzles_are_private(client, puzzle):
    client.force_login(make_player())
    assert answer(client, puzzle, "2C").status_code == 404
    client.logout()
    assert "No puzzles yet" in client.get("/puzzles/").text
