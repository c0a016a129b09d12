import io
import re

import pytest
from PIL import Image

from accounts import moderation
from common import identity
from common.identity import Identity
from engine import Action, Entry, GolfRules
from games import log
from leaderboards import share_picture, sharing, story, typefaces
from tests.support.boards import begin, finish
from tests.support.games import make_player, play, win


def test_the_text_tells_how_it_went_and_the_link_works_for_anyone(client, ann):
    game = win(play(begin(ann), ["d", "undo"]))
    *words, link = client.get(f"/games/{game.pk}/standing/").context["share_text"].split("\n")
    assert words == [
        "Patience Club · Golf · 2 March 2026",
        "Won in 38, 3 over par",
        "🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩",
        "Longest chains: 35",
        "92 points · 0:35 · 1 undo · 🔥 1",
    ]
    assert link in client.get(link).context["share_text"]
    client.logout()
    page = client.get(link).text
    assert "Won in 38" in page
    assert str(game.pk) not in page
    assert game.deal.line[:8] not in page
    [address] = re.findall(r'og:image" content="(http://testserver/[^"]+)"', page)
    assert Image.open(io.BytesIO(client.get(address).content)).size == (1200, 630)


def test_a_resignation_by_a_player_of_any_script_has_a_picture(client, db):
    path = sharing.path_of(finish(make_player("राधा"), won=False).result)
    assert "Resigned with 5 cards left" in client.get(path).text
    assert client.get(f"{path}picture.png")["Content-Type"] == "image/png"


def picture_of(name):
    summary = sharing.Summary(name, "Golf", "2 March", "Won", "0:35", 5)
    return share_picture.png.__wrapped__(summary, Identity())


def test_a_name_beyond_ascii_is_drawn_in_an_installed_font():
    if not typefaces._installed():
        pytest.skip("None of the fonts is installed")
    assert picture_of("Жанна") != picture_of("Ирина")  # Boxes would be alike.


def test_a_name_that_no_font_has_is_left_out_and_not_drawn_as_boxes(monkeypatch):
    monkeypatch.setattr(typefaces, "_installed", list)
    assert picture_of("Жанна") == picture_of("Ян") != picture_of("Jan")


def test_one_link_leads_to_no_other_and_ends_with_a_ban(client, ann, bob):
    path = sharing.path_of(finish(bob).result)
    finish(ann)
    assert client.get(path.replace(f"-{bob.pk}-", f"-{ann.pk}-")).status_code == 404
    moderation.ban(bob)
    assert client.get(path).status_code == 404


def test_two_friends_with_one_total_and_one_time_have_different_stories(ann, bob):
    def pace(player, seconds):
        game = begin(player)
        moves = zip(seconds, game.deal.par_line, strict=True)
        log.extend(game, [Entry(Action.MOVE, 1000 * at, str(move)) for at, move in moves])
        return sharing.text(game.result, "").splitlines()[2]

    assert pace(ann, range(66, 101)) == "⬜⬜⬜⬜⬜⬜🟩🟩🟩🟩"
    assert pace(bob, [*range(1, 35), 100]) == "🟩🟩🟩🟩⬜⬜⬜⬜⬜🟨"


def test_going_back_is_part_of_the_story(ann):
    game = begin(ann, "klondike")
    entries = [Entry(Action.MOVE, 0, "d"), Entry(Action.UNDO, 500), Entry(Action.RESIGN, 1000)]
    log.extend(game, entries)
    assert story.story_of(game) == ("🟩⬜⬜⬜⬜🟥⬜⬜⬜⬜", [])


def test_chains_do_not_tell_which_draws_pay():
    lines = "AC 2C d d 3C 4C 5C d 6C", "d AC d 2C 3C 4C d 5C 6C"
    assert [story.chains(GolfRules().parse_line(line)) for line in lines] == [[3, 2], [3, 2]]


def test_the_result_offers_share_then_the_other_daily_until_that_is_played(client, ann):
    path = f"/games/{finish(ann).pk}/standing/"
    page = client.get(path).text
    assert page.index("Share") < page.index("Play today’s Klondike")
    assert "Next daily in" not in page
    play(begin(ann, "klondike"), ["resign"])
    page = client.get(path).text
    assert "Play today’s" not in page
    assert "Next daily in" in page


def test_a_picture_gives_the_pros_total(ann):
    summary = sharing.summary(finish(ann).result)
    pictures = {
        share_picture.png(summary._replace(rival=f"Pro {total}"), identity.current())
        for total in (40, 41)
    }
    assert len(pictures) == 2
