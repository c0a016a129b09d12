"""Klondike's quick policy: the moves worth a thought, and what the network is told of each."""

from solver._bits import lowest_bit, popcount
from solver._jit import flat_kernel, step, typed
from solver._klondike.masks import ACES, CARDS, KINGS, children, first_missing, parents, safe, twins
from solver._klondike.state import with_room
from solver._pro.klondike_game import (
    AHEAD,
    LOOK,
    ON_TAKE_BACK,
    PLACE_OF,
    REALLY,
    TALON,
    TO_HOME,
    Game,
    deal,
    moved,
    reveal,
    within_reach,
)
from solver._pro.lanes import Floats, Words
from solver._pro.network import score
from solver._pro.worlds import LIST_ONLY, OWN_CHOICE, imagine

FEATURES = 26
VALUES = 128  # That one feature may take.
ROWS = FEATURES * VALUES + 1
MOST_OPTIONS = 40
FOOTPRINTS = 512  # A power of two.


@step
def _openings(game: Game) -> tuple[int, int]:
    """The cards that have a place on a pile, and on a foundation."""
    free = with_room(game.up, game.up & ~game.tops)
    return children(free) | KINGS * (game.empty > 0), first_missing(game.home) & (free | ~game.up)


@step
def _few(cards: int) -> int:
    return min(popcount(cards), 3)


@step
def _where(game: Game, reach: int, cards: int) -> int:
    """A bit for each kind of place that holds one of these cards."""
    return (
        (cards & game.tops != 0)
        | (cards & game.up & ~game.tops != 0) << 1
        | (cards & reach != 0) << 2
        | (cards & game.seen & ~reach != 0) << 3
        | (cards & game.home != 0) << 4
        | (cards & CARDS & ~(game.up | game.seen | game.home) != 0) << 5
    )


@step
def _deepest(table: Words, tops: int) -> int:
    """The height of the tallest of these cards' piles, up to the card."""
    height = 0
    while tops:
        height = max(height, (table[PLACE_OF + lowest_bit(tops)] & 7) + 1)
        tops &= tops - 1
    return height


@step
def _prospects(game: Game, places: int, cards: int) -> int:
    """What could soon move if these talon cards played in any order, and places were to spare."""
    for _ in range(3):
        places |= children(places & cards)
    free = game.home | cards | game.tops | game.up & ~parents(game.up & ~game.tops)
    return places | free & ~(free + ACES) & ~game.home


@step
def _describe(
    table: Words, game: Game, move: int, now: int, later: int, rows: Words, at: int
) -> None:
    after = moved(table, game, move, now)
    way, place = move >> 6 & 3, table[PLACE_OF + (move & 63)]
    card, reach, homeward = (way != LOOK) << (move & 63), now | later, 64 * (way == TO_HOME)
    source = 1 if card & game.seen else 2 if card & ~game.tops else 0 if place & 7 else 3
    kind = (
        7 if way == LOOK else 2 if way == TO_HOME and source == 2 else (way == TO_HOME) * 4 + source
    )
    rank = move & 15
    ahead = table[AHEAD + place - TALON] if source == 1 else game.seen
    places, homes = _openings(game)
    playable = (places | homes) & ~card
    next_now, next_later = within_reach(table, after)
    next_places, next_homes = _openings(after)
    next_reach, wanted = next_now | next_later, next_places | next_homes
    soon = _prospects(after, next_places, next_reach)
    at_best = _prospects(after, next_places, after.seen)
    keys = parents(after.tops & ~next_places) | next_homes
    below, suit = children(card), 0x1FFF << (move & 48)
    others = game.home >> (move & 16 ^ 16)
    lowest_other = popcount(others & others >> 32 & 0x1FFF)
    size = popcount(game.slots)
    features = (
        game.hidden * 4 + game.turns,
        size * 4 + _few(game.tops & (places | homes)),
        (size - popcount(game.seen)) * 4 + min(game.empty, 3),
        kind * 16 + rank,
        kind * 16 + min(after.strokes - game.strokes, 15),
        kind * 16 + _deepest(table, card & game.tops) * 2 + (way == ON_TAKE_BACK),
        kind * 16 + min(max(rank - lowest_other + 2, 0), 7) * 2 + (card & game.seen & ~now != 0),
        kind * 16 + rank - popcount(game.home & suit) * (way != LOOK),
        kind * 16 + _deepest(table, below & game.tops) * 2 + (below & places != 0),
        kind * 16 + _deepest(table, twins(card) & game.tops) * 2 + (twins(card) & next_places != 0),
        homeward + _where(game, reach, twins(card)),
        homeward + _where(after, next_reach, below),
        homeward + _where(after, next_reach, children(below)),
        homeward + _where(game, reach, parents(card)),
        homeward + _where(after, next_reach, card << 1),
        kind * 16 + _few(after.tops & KINGS) * 4 + _few(next_reach & KINGS),
        kind * 16 + _few(playable & now & ahead) * 4 + _few(playable & reach & ~ahead),
        kind * 16 + _few(after.tops & wanted) * 4 + _few(after.tops & soon & ~wanted),
        _deepest(table, after.tops & soon) * 16
        + _few(after.tops & at_best & ~soon) * 4
        + min(after.empty, 3),
        _few(next_now & next_homes) * 16
        + _few(next_now & next_places) * 4
        + _few(next_now & keys & wanted),
        _few(next_later & next_homes) * 16
        + _few(next_later & next_places) * 4
        + _few(next_later & keys & wanted),
        _few(wanted & after.seen & ~next_reach) * 16
        + _few(wanted & keys & after.seen & ~next_reach) * 4
        + _few(wanted & after.seconds),
        _few(reach & ~next_reach & at_best & ~card) * 16
        + _few(next_reach & ~reach & at_best) * 4
        + _few(next_reach & ~reach & keys),
        min(popcount(soon & next_reach), 10) * 11 + min(popcount(at_best & after.seen), 10),
        popcount(after.waste) * 4 + _few(suit & card - 1 & after.seen & ahead),
        kind * 16
        + _few(suit & card - 1 & ~(game.up | game.seen | game.home)) * 4
        + _few(below & next_now),
    )
    for feature, value in enumerate(features):
        rows[at + feature] = feature * VALUES + value


@step
def weigh(
    table: Words, game: Game, network: Floats, moves: Words, merits: Floats, rows: Words
) -> int:
    """List the moves and, if there is a choice, their merits. Gives their number."""
    places, homes = _openings(game)
    going = homes & safe(game.home) & game.up & ~parents(game.up & ~game.tops)
    if going:
        moves[0] = lowest_bit(going) + 64 * TO_HOME
        return 1
    now, later = within_reach(table, game)
    reach = now | later
    downs = game.home & ~(game.home >> 1) & places & ~safe(game.home)
    waiting = (game.tops | reach) & ~(homes & safe(game.home))
    unseen = typed(popcount(game.slots) > popcount(game.seen))
    ways = (
        waiting & places,
        (game.up | reach) & homes,
        waiting & children(downs) & ~places,
        unseen,
    )
    count = typed(0)
    for way, cards in enumerate(ways):
        while cards:
            down = lowest_bit(parents(cards & -cards) & downs) if way == ON_TAKE_BACK else 0
            moves[count] = lowest_bit(cards) + 64 * way + 256 * down
            cards &= cards - 1
            count += 1
    for at in range(count if count > 1 else 0):
        _describe(table, game, moves[at], now, later, rows, at * FEATURES)
        merits[at] = score(network, rows, at * FEATURES, FEATURES)
    return count


@step
def play(table: Words, game: Game, move: int) -> Game:
    after = moved(table, game, move, within_reach(table, game)[0])
    uncovered = (after.hidden < game.hidden) << (table[PLACE_OF + (move & 63)] - 1 & 63)
    drawn = after.waste
    for _ in range(popcount(game.seen) if move >> 6 == LOOK else 0):
        drawn &= drawn - 1
    return reveal(table, after, uncovered, drawn if move >> 6 == LOOK else 0)


@step
def _footprint(game: Game, world: int) -> int:
    """A hash of all that decides how a game goes on."""
    key = world
    for part in (game.home, game.up, game.tops, game.seen, game.waste * 4 + game.turns):
        key = (key ^ key >> 29) * 0x5851_F42D_4C95_7F2D + part
    return (key ^ key >> 29) * 0x2545_F491_4F6C_DD1D


@flat_kernel
def play_out(
    table: Words,
    unseen: Words,
    network: Floats,
    moves: Words,
    merits: Floats,
    rows: Words,
    firsts: Words,
    world: int,
    results: Floats,
    footprints: Words,
) -> int:
    """For each world and first move, write how the game ends: won, strokes and cards hidden.

    First moves often lead to the same position soon after. A game that comes upon the footprint
    of an earlier one ends as that did, and is played no further.
    """
    for result in range(len(results)):
        choice, number = firsts[result % len(firsts)], world + result // len(firsts)
        imagine(unseen, number, table[REALLY:])
        game, leader, spent = deal(table), result, 0
        while True:
            if choice == OWN_CHOICE:
                if not game.hidden | game.slots:  # Each card that is left goes straight home.
                    results[result, 0], results[result, 2] = 1, 0
                    results[result, 1] = popcount(CARDS & ~game.home)
                    break
                key = _footprint(game, number * 0x2545_F491_4F6C_DD1D)
                mark = footprints[key >> 40 & FOOTPRINTS - 1]
                if mark[0] == key:
                    leader, spent = mark[1], mark[2]
                    break
                mark[0], mark[1], mark[2] = key, result, game.strokes
            count = weigh(table, game, network, moves, merits, rows)
            if choice == LIST_ONLY:
                return count
            if not count:
                results[result, 0], results[result, 1], results[result, 2] = 0, 0, game.hidden
                break
            if choice == OWN_CHOICE:
                choice = 0
                for at in range(1, count):
                    choice = at if merits[at] > merits[choice] else choice
            game, choice = play(table, game, moves[choice]), OWN_CHOICE
        results[result, 0], results[result, 2] = results[leader, 0], results[leader, 2]
        results[result, 1] = game.strokes + results[leader, 1] - spent
    return 0
