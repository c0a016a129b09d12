import io
import re

from PIL import Image

from accounts import standing
from leaderboards import sharing
from tests.support.boards import begin, finish
from tests.support.games import make_player, play, win


def test_the_text_tells_how_it_went_and_the_link_works_for_anyone(client, ann):
    game = win(play(begin(ann), ["d", "undo"]))
    *words, link = client.get(f"/games/{game.pk}/standing/").context["share_text"].split("\n")
    assert words == [
        "Patience Club · Golf · 2 March 2026",
        "Won in 38, 3 over par",
        "🟩🟩🟩🟩🟩🟩🟩🟩🟩⬜",
        "92 points · 0:35 · 1 undo · 🔥 1",
    ]
    assert link in client.get(link).context["share_text"]
    client.logout()
    page = client.get(link).text
    assert "Won in 38" in page
    assert str(game.pk) not in page
    assert game.deal.line[:8] not in page
    [picture] = re.findall(r'og:image" content="(http://testserver/[^"]+)"', page)
    assert Image.open(io.BytesIO(client.get(picture).content)).size == (1200, 630)


def test_a_resignation_by_a_player_of_any_script_has_a_picture(client, db):
    path = sharing.path_of(finish(make_player("राधा"), won=False).result)
    assert "Resigned with 5 cards left" in client.get(path).text
    assert client.get(f"{path}picture.png")["Content-Type"] == "image/png"


def test_one_link_leads_to_no_other_and_ends_with_a_ban(client, ann, bob):
    path = sharing.path_of(finish(bob).result)
    finish(ann)
    assert client.get(path.replace(f"-{bob.pk}-", f"-{ann.pk}-")).status_code == 404
    standing.ban(bob)
    assert client.get(path).status_code == 404
