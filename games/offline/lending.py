"""The few proven deals that a player's devices keep. All of their devices keep the same ones."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from engine import Rules
from games import pools
from games.models import Loan
from solver import Level

DEALS_A_KIND = 3


@transaction.atomic
def lend(player: Player, kinds: Iterable[tuple[Rules, Level | None]]) -> list[Loan]:
    """Asking again brings the same loans, and a new one only for each that has been played."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)  # Two tabs may ask at once.
    return [loan for rules, level in kinds for loan in _top_up(player, rules, level)]


def _top_up(player: Player, rules: Rules, level: Level | None) -> list[Loan]:
    loans = list(_unplayed(player, rules, level)[:DEALS_A_KIND])
    while len(loans) < DEALS_A_KIND and (deal := pools.deal_to_lend(player, rules, level)):
        loans.append(Loan.objects.create(player=player, deal=deal))
    return loans


def _unplayed(player: Player, rules: Rules, level: Level | None) -> QuerySet[Loan]:
    loans = player.loans.filter(deal__rules_key=rules.key).select_related("deal")
    loans = loans.exclude(deal__in=player.games.values("deal")).order_by("lent_at")
    return loans.filter(deal__level=level) if level else loans
