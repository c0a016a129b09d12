"""Players and games put straight into a benchmark's database. Run by `harness.call`."""

import secrets

from django.db import transaction
from django.test import Client

from accounts import guests
from accounts.models import Player
from accounts.sessions import GUEST_KEY
from engine import KlondikeRules
from games.models import Deal, Game

_GAMES_A_PLAYER = 20


def signed_in() -> tuple[Player, str]:
    """A new player, and their session's cookie."""
    player, client = Player.objects.create_user(f"bench{secrets.token_hex(6)}"), Client()
    client.force_login(player)
    return player, f"sessionid={client.cookies['sessionid'].value}"


@transaction.atomic
def klondike_games(deals: list[str], count: int) -> list[tuple[str, str]]:
    """Each game's id and its owner's cookie. The deals are used in turn."""
    stored = [Deal.objects.create(rules_key=KlondikeRules().key, cards=cards) for cards in deals]
    games = []
    for number in range(count):
        if number % _GAMES_A_PLAYER == 0:
            player, cookie = signed_in()
        game = Game.objects.create(player=player, deal=stored[number % len(stored)])
        games.append((str(game.pk), cookie))
    return games


def guest() -> tuple[Player, str]:
    player, session = guests.new_guest(), Client().session
    session[GUEST_KEY] = player.pk
    session.save()
    return player, f"sessionid={session.session_key}"


@transaction.atomic
def games_of(rules_key: str, deals: list[str], owners: str) -> list[tuple[str, str]]:
    """A game of each deal, and its cookie. They go to "an account", "a guest" or "a guest each"."""
    games: list[tuple[str, str]] = []
    for cards in deals:
        if not games or owners == "a guest each":
            player, cookie = signed_in() if owners == "an account" else guest()
        deal = Deal.objects.create(rules_key=rules_key, cards=cards)
        games.append((str(Game.objects.create(player=player, deal=deal).pk), cookie))
    return games
