import pytest
from django.core.management import CommandError, call_command

from games.starting import start_casual
from tests.support.games import make_deal, make_player

pytestmark = pytest.mark.django_db


def test_one_command_lets_a_player_into_the_admin(client):
    player = make_player("keeper")
    game = start_casual(player, make_deal())
    client.force_login(player)
    assert client.get("/admin/").status_code == 302
    call_command("make_admin", "Keeper")
    for page in ("/admin/", "/admin/games/game/", f"/admin/games/game/{game.pk}/change/"):
        assert client.get(page).status_code == 200


def test_an_unknown_name_is_told_what_to_do():
    with pytest.raises(CommandError, match="sign up on the site first"):
        call_command("make_admin", "nobody")
