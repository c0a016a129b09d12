"""Klondike as the pro's policy plays it. Every move is progress, so every game ends.

As in the solver, a game does not say which of two twins a run lies on, and playing a talon card
includes the draws that reach it. Only ``deal`` and ``reveal`` look at a card not yet seen.
"""

from typing import NamedTuple

from solver._bits import highest_bit, lowest_bit, popcount
from solver._jit import step
from solver._klondike.masks import KINGS
from solver._pro.lanes import Words

# A table is an array with these parts. A place is eight times a pile plus a depth, or in the talon.
TALON = 56  # The waste from its bottom card, then the stock.
PLACES = 80  # Those with no card hold NO_CARD.
HOME, BUILT, TOP_PLACES, HIDDEN, EMPTY, SLOTS, SEEN, WASTE, TURNS, DRAW = range(PLACES, PLACES + 10)
REALLY = DRAW + 1  # What each card is in the world being played. The rest follows from it.
CARD_AT = REALLY + 64
PLACE_OF = CARD_AT + PLACES
AHEAD = PLACE_OF + 64  # For each of the talon's places, the cards ahead of it.
TABLE_SIZE = AHEAD + PLACES - TALON + 1

NO_CARD = 15
UNLIMITED = 3  # Turns.
# A move is a card, plus 64 times one of these, plus 256 times any card brought down for it.
TO_PILE, TO_HOME, ON_TAKE_BACK, LOOK = range(4)


class Game(NamedTuple):
    home: int
    up: int
    tops: int  # The first face-up card of each pile, unless it is a king with nothing beneath.
    hidden: int  # How many of the piles' cards are face down.
    empty: int  # How many piles are empty.
    slots: int  # A bit for each of the talon's places that still has its card.
    seen: int  # The talon's cards that have been seen.
    seconds: int  # Of those, the ones that a new pass in draw three turns second of their three.
    thirds: int
    waste: int  # A bit for each of the talon's places in the waste.
    turns: int
    strokes: int


@step
def reveal(table: Words, game: Game, places: int, slots: int) -> Game:
    """Show the cards at these places of the piles, and of the talon."""
    home, up, tops, hidden, empty, kept, seen, seconds, thirds, waste, turns, strokes = game
    while places:
        place = lowest_bit(places)
        card = 1 << table[CARD_AT + place]
        up |= card
        tops |= card if place & 7 else card & ~KINGS
        places &= places - 1
    while slots:
        card, beat = 1 << table[CARD_AT + TALON + lowest_bit(slots)], popcount(seen) % 3
        seen |= card
        seconds |= card * (beat == 1)
        thirds |= card * (beat == 2)
        slots &= slots - 1
    return Game(home, up, tops, hidden, empty, kept, seen, seconds, thirds, waste, turns, strokes)


@step
def deal(table: Words) -> Game:
    """Lay out the world's cards, and give the game as it stands."""
    for place in range(PLACES):
        card = table[CARD_AT + place] = table[REALLY + table[place]]
        table[PLACE_OF + card] = place
        if place >= TALON:
            table[AHEAD + place - TALON + 1] = table[AHEAD + place - TALON] | 1 << card
    home, up, hidden, empty = table[HOME], table[BUILT], table[HIDDEN], table[EMPTY]
    game = Game(home, up, 0, hidden, empty, table[SLOTS], 0, 0, 0, table[WASTE], table[TURNS], 0)
    return reveal(table, game, table[TOP_PLACES], table[SEEN])


@step
def within_reach(table: Words, game: Game) -> tuple[int, int]:
    """The seen cards that draws can bring to the top in this pass, and in the next."""
    seen, top = game.seen, highest_bit(game.waste)
    from_top = seen & ~table[AHEAD + max(top, 0)]
    all_seen = popcount(seen) == popcount(game.slots)
    again = -(all_seen & (game.turns > 0))
    if table[DRAW] == 1:
        return from_top, seen & again
    beat = popcount(game.waste) % 3
    in_step = (
        game.thirds if beat == 0 else game.seconds if beat == 2 else ~game.seconds & ~game.thirds
    )
    last = seen & ~table[AHEAD + max(highest_bit(game.slots), 0)]
    return from_top & in_step | last, (game.thirds | last) & again


@step
def _draws(table: Words, cards: int) -> int:
    return cards if table[DRAW] == 1 else (cards + 2) // 3


@step
def moved(table: Words, game: Game, move: int, this_pass: int) -> Game:
    """The game after a move, before any card that it shows is known."""
    home, up, tops, hidden, empty, slots, seen, seconds, thirds, waste, turns, strokes = game
    card, place, way = 1 << (move & 63), table[PLACE_OF + (move & 63)], move >> 6 & 3
    drawn = popcount(waste)
    if way == LOOK:
        draws = _draws(table, popcount(seen) + 1 - drawn)
        for _ in range(draws * table[DRAW]):
            waste |= slots & ~waste & -(slots & ~waste)
        card, strokes = 0, strokes + draws - 1
    elif card & seen:
        if not card & this_pass:
            strokes += _draws(table, popcount(slots) - drawn) + 1
            drawn, turns = 0, turns - (turns != UNLIMITED)
        slot = 1 << place - TALON
        slots, seen, ahead = slots ^ slot, seen ^ card, table[AHEAD + place - TALON]
        waste = slots & slot - 1
        strokes += _draws(table, popcount(waste) + 1 - drawn)
        firsts = seen & ~seconds & ~thirds
        seconds, thirds = seconds & ahead | thirds & seen & ~ahead, thirds & ahead | firsts & ~ahead
    elif card & tops:
        tops ^= card
        hidden -= place & 7 != 0
        empty += place & 7 == 0
    else:
        empty += card & KINGS != 0
    if way == TO_HOME:
        home, up = home | card, up & ~card
    else:
        down = (way == ON_TAKE_BACK) << (move >> 8)
        home, up = home ^ down, up | card | down
        empty -= (card | down) & KINGS != 0
    strokes += 1 + (way == ON_TAKE_BACK)
    return Game(home, up, tops, hidden, empty, slots, seen, seconds, thirds, waste, turns, strokes)
