"""A deal's face: what is face up at its start, whatever the suits or the order of the columns."""

import hashlib

from engine import SUITS, Cards, GolfRules, Rules


def face_of(rules: Rules, deal: Cards) -> str:
    """A digest that no hidden card goes into."""
    start = rules.start(deal)
    hidden = set(start.face_down())
    # Each card that shows: how deep it lies in its pile, and which ranks show there.
    shown = [
        (card[1], (len(pile) - at, "".join(each[0] for each in pile if each not in hidden), mark))
        for mark, piles in (("pile", start.piles), ("waste", [start.waste]))
        for pile in piles
        for at, card in enumerate(pile)
        if card not in hidden
    ]
    groups = [SUITS] if isinstance(rules, GolfRules) else list(SUITS)  # Golf ignores suits.
    face = sorted(sorted(place for suit, place in shown if suit in group) for group in groups)
    return hashlib.blake2b(repr((rules.game, face)).encode(), digest_size=16).hexdigest()
