"""The secret in a link that resets a password."""

from allauth.account.models import EmailAddress
from django.contrib.auth.tokens import PasswordResetTokenGenerator

from accounts.directory import verified_email
from accounts.models import Player


class ConfirmedAddressTokens(PasswordResetTokenGenerator):
    """A token is good only while the address that it went to is the account's confirmed one."""

    def make_token(self, user: Player) -> str:
        return _tokens_for(verified_email(user)).make_token(user)

    def check_token(self, user: Player, token: str) -> bool:  # type: ignore[override]
        address = verified_email(user)
        if address is None:
            return False
        return _tokens_for(address).check_token(user, token) or _is_from_release_1(user, token)


def _tokens_for(address: str | None) -> PasswordResetTokenGenerator:
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt = f"accounts.reset_tokens:{address}"
    return tokens


def _is_from_release_1(player: Player, token: str) -> bool:
    """Such a token does not say where it went, so every address must be a confirmed one."""
    # That module imports this one.
    from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

    if EmailAddress.objects.filter(user=player, verified=False).exists():
        return False
    return bool(EmailAwarePasswordResetTokenGenerator().check_token(player, token))
