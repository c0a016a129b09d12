from games.starting import start_casual
from tests.support.games import make_deal, make_player


def test_the_table_names_its_modules_up_front_whichever_app_keeps_them(client, db):
    player = make_player()
    client.force_login(player)
    page = client.get(start_casual(player, make_deal()).get_absolute_url()).text
    for module in ("cards/cards", "table/page/refusals", "site/js/gettext"):
        assert f'rel="modulepreload" href="/static/{module}.' in page
