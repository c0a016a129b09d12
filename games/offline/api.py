from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.urls import reverse
from ninja import Field, Router, Schema

from accounts.api_access import PLAY
from accounts.sessions import known_player, player_or_new_guest
from engine import SOLITAIRES, Attempt
from games import parties
from games.api import GameSummary
from games.live.game import deal_facts
from games.models import Game, Loan
from games.offline import lending, uploads
from games.views.choices import last_choice
from games.views.table import kind_of

router = Router(tags=["offline"])


class Borrower(Schema):
    installed: bool = Field(False, description="It is installed: become a guest if need be.")


class LentDeal(Schema):
    loan: UUID
    table: str = Field(description="The page that plays it.")
    kind: str
    view: dict[str, Any] = Field(description="The socket's first view of a game of it.")
    piles: list[list[str]] = Field(description="The piles as dealt, with every card named.")
    stock: list[str] = Field(description="Next card first.")
    line: list[str] = Field(description="A proven win.")

    @classmethod
    def of(cls, loan: Loan) -> "LentDeal":
        deal, game = loan.deal, Game(deal=loan.deal)
        attempt = Attempt(deal.rules, deal.deck)
        return cls(
            loan=loan.pk,
            table=reverse("games:offline", args=[deal.rules_key]),
            kind=kind_of(game),
            view=attempt.view(0) | deal_facts(game) | {"number": deal.number},
            piles=[list(pile) for pile in attempt.run.position.piles],
            stock=list(attempt.run.position.stock),
            line=deal.line.split(),
        )


class Loans(Schema):
    player: int
    deals: list[LentDeal]
    full: bool = Field(description="False while more are being found.")


@router.post("/offline/deals", response=Loans, auth=PLAY)
def borrow_deals(request: HttpRequest, body: Borrower) -> Loans:
    """A few proven deals of your usual kinds."""
    player = player_or_new_guest(request) if body.installed else known_player(request)
    choices = [last_choice(player, solitaire) for solitaire in SOLITAIRES]
    loans = lending.lend(player, [(choice.rules, choice.request().level) for choice in choices])
    full = len(loans) == lending.DEALS_A_KIND * len(choices)
    return Loans(player=player.pk, deals=[LentDeal.of(loan) for loan in loans], full=full)


@router.post("/offline/games", response=GameSummary, auth=PLAY)
def upload_game(request: HttpRequest, body: uploads.OfflineGame) -> GameSummary:
    """Store a game of a deal that you were lent. It is a casual game, and a repeat adds nothing."""
    player = known_player(request)
    # The longest takes seconds, and several at once would keep SQLite's lock from every move.
    with parties.request_turn(parties.party_of(player, request)):
        return GameSummary.of(uploads.store(player, body))
