from django.test import Client

from accounts import tokens


def make_token(player, *scopes):
    """Its secret."""
    return tokens.reveal(tokens.make(player, "A test", scopes))


def program(secret):
    """A client with a token and nothing else."""
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})
