"""Who may see a game or a deal. Which of its cards they see is up to ``engine.Run.view``."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from common.errors import ForbiddenError, NotFoundError
from engine import SOLITAIRES, Status, parse_deal
from games.faces import face_of
from games.models import Deal, Game, Round


def _find_game(game_id: UUID | str, **owner: Player | None) -> Game:
    game = (
        Game.objects.select_related("deal", "round", "player").filter(pk=game_id, **owner).first()
    )
    if game is None:
        raise NotFoundError(gettext("You have no such game."))
    return game


def own_game(player: Player | None, game_id: UUID | str) -> Game:
    """Only its owner may play a game. To anyone else it does not exist."""
    return _find_game(game_id, player=player)


def may_study(player: Player | None, round_: Round) -> bool:
    """A round's cards, solution and runs are secret from whoever could still play it for rank."""
    if round_.closed:
        return True
    return round_.games.filter(player=player).exclude(status=Status.PLAYING).exists()


def check_may_study(player: Player | None, round_: Round) -> None:
    if not may_study(player, round_):
        raise ForbiddenError(
            gettext("That deal is still being played for rank. Finish your own run first.")
        )


def check_may_study_cards(player: Player | None, cards: str) -> None:
    """The same rule for cards that someone gives, whatever rules they are to be played under.

    An open round is known by its face, so a refusal confirms no hidden card. Until it opens its
    face is secret too, and only all 52 cards in order, which nobody can guess, are refused.
    """
    deal = parse_deal(cards)
    faces = [face_of(rules(), deal) for rules in SOLITAIRES.values()]
    alike = _unclosed().filter(face__in=faces, opens_at__lte=timezone.now())
    for round_ in alike.union(_unclosed().filter(deal__cards=cards)):
        check_may_study(player, round_)


def check_may_study_deal(player: Player | None, deal: Deal) -> None:
    """One that the site shuffled is no round in disguise, though it may share a face by chance."""
    if deal.typed_in:
        check_may_study_cards(player, deal.cards)
    else:
        for round_ in _unclosed().filter(deal__cards=deal.cards):
            check_may_study(player, round_)


def _unclosed() -> QuerySet[Round]:
    return Round.objects.filter(closes_at__gt=timezone.now())


def cards_to_give(game: Game) -> str | None:
    """All 52, to be taken off the site. None while any may be secret, from its player or others."""
    round_: Round | None = getattr(game.deal, "round", None)
    return game.deal.cards if game.ended and (round_ is None or round_.closed) else None
