"""A player's games, for their export."""

from collections.abc import Iterator

from accounts.models import Player
from common import exports
from games import access, log
from games.log_format import Log
from games.models import Game


def register() -> None:
    exports.register_section("games", _games)
    exports.register_section("lent_deals", _loans)


def _games(player: Player) -> Iterator[dict[str, object]]:
    own = player.games.select_related("deal__round", "round")
    for games in exports.in_pages(own, "created_at"):
        logs = log.read_many([game.pk for game in games])
        yield from (_describe(game, logs[game.pk]) for game in games)


def _loans(player: Player) -> Iterator[dict[str, object]]:
    for loan in exports.one_by_one(player.loans.select_related("deal"), "lent_at"):
        deal = loan.deal
        yield {"rules": deal.rules_key, "deal_number": deal.number, "lent_at": loan.lent_at}


def _describe(game: Game, played: Log) -> dict[str, object]:
    cards = access.cards_to_give(game)
    return {
        "id": game.id,
        "rules": game.deal.rules_key,
        "mode": game.mode,
        "day": game.round.day if game.round else None,
        "status": game.status,
        "offline": game.offline,
        "by_bot": game.by_bot,
        "solution_shown": game.solution_shown,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "par": game.deal.par,
        "cards": cards,
        "deal_number": (game.deal.number or None) if cards else None,
        "outcome": game.outcome._asdict() if game.ended else None,
        "commands": [
            {"action": each.action, "move": each.move or None, "auto": each.auto, "ms": each.ms}
            for each in played.entries
        ],
        "hints": [hint._asdict() for hint in played.hints],
    }
