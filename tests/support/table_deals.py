"""Deals for the table's tests, as bodies for POST /api/games."""

from engine import DECK

GOLF = {"game": "golf", "deal": 2}
GOLF_LINE = """
    AC d 4H d 9S 8H 7S 6S d TC JC QH KS d AH d 4S 5D 6C 7C 8S 9D 8C 9C TD JS QS JD d 2D d 6H d 4C
    d 6D 5C 4D 3C 2C d d QC KD QD KC
""".split()  # noqa: SIM905

KLONDIKE = {"game": "klondike", "draw": 3, "deal": 3}
KLONDIKE_LINE = """
    AD>f AS>f 7C>1 d d d d 3S>4 d d 2H>4 AH>f 2H>f 4C>6 d d d d 3D>6 6D>1 AC>f d d d d JC>5 3H>f
    2C>f d d 5C>1 d d TD>5 QH>7 8S>3 6C>5 5D>5 d 9H>6 3C>f TC>2 2S>f 3S>f 4H>f d d 4S>f d 5S>f 8C>2
    5H>f 8D>4 9S>7 KS>1 6H>f 9D>7 6S>f 7S>f 8S>f 9S>f KD>3 QS>3 4D>4 2D>f 3D>f 4C>f 4D>f 5C>f 5D>f
    6C>f 6D>f 7C>f 8C>f 7D>f 8D>f 9D>f 9C>f 9H>7 TC>f TD>f JC>f QC>f JH>3 7H>f JD>f 8H>f 9H>f TS>f
    QD>f JS>f TH>f JH>f KC>f QS>f KD>f QH>f KS>f KH>f
""".split()  # noqa: SIM905


def klondike(piles, stock="", **options):
    """A deal with these cards last in its piles (split by commas) and first in its stock."""
    ends, drawn = [pile.split() for pile in piles.split(",")], stock.split()
    named = {*drawn, *(card for end in ends for card in end)}
    spare = iter([card for card in DECK if card not in named])
    cards = []
    for size, end in enumerate(ends, 1):
        cards += [next(spare) for _ in range(size - len(end))] + end
    return {"game": "klondike", "cards": " ".join([*cards, *drawn, *spare]), **options}


# The seven fits two piles, the five lies on a hidden six that it would fit, and the ace fits a two.
CHOICES = klondike("8C, 8S, 7H, 6D 5C, 6H, KD AH, 2S", stock="QC QD QH")

_LONG_RUN = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
TALLEST = klondike("KC, KD, KH, 9C, 9D, 9H, KS", stock=_LONG_RUN)
TALLEST_LINE = [move for card in _LONG_RUN.split() for move in ("d", f"{card}>7")]

# Every ace and queen is face down, so no card of the stock ever plays.
BLOCKED = klondike("KC, KD, KH, KS, AC AD AH AS 2C, QC QD QH QS 2D, 2H")
