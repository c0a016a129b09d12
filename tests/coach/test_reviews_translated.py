"""What one reader's visit works out, stores or caches holds no words for the next."""

import re

import pytest

from coach.models import Puzzle
from tests.support import pseudo
from tests.support.coaching import WINNING_MOVES, casual_game

THEIRS = {"Accept-Language": pseudo.CODE}


@pytest.fixture(autouse=True)
def _another_language(settings):
    pseudo.offer(settings)


def test_a_review_made_in_english_is_read_in_another_language(client, player):
    game = casual_game(player)
    path = f"/games/{game.pk}/review/"
    client.get(path)
    assert "lost the game" in client.get(path).text
    puzzle = Puzzle.objects.first()
    paths = (path, f"/games/{game.pk}/replay/", "/puzzles/")
    pages = {each: client.get(each, headers=THEIRS) for each in paths}
    answer = {"plan": puzzle.options[0].plan}
    pages["answer"] = client.post(f"/puzzles/{puzzle.pk}/", answer, headers=THEIRS, follow=True)
    for each, page in pages.items():
        main = re.search(r"(?s)<main.*</main>", page.text)[0]
        text = re.sub(r"(?s)<script.*?</script>|<[^>]*>|&\w+;", " ", main)
        assert not re.findall("[A-Za-z]{2,}", text), each


def test_a_replay_is_told_in_each_readers_language(client, player):
    game = casual_game(player, [WINNING_MOVES[0], "undo", "resign"])
    path = f"/games/{game.pk}/replay/frames/"
    english, theirs = (client.get(path, headers=each).json() for each in ({}, THEIRS))
    assert [frame["label"] for frame in english["frames"][2:]] == ["Undo", "Resign"]
    assert theirs["title"] == pseudo.disguised(english["title"])
    assert theirs["frames"][2]["words"] == pseudo.disguised("undo")
