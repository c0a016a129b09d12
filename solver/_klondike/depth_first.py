"""The complete search. It keeps its place in a stack, so that it can be paused and resumed."""

import numpy as np

from solver._bits import lowest_bit, popcount
from solver._jit import flat_kernel, step, typed
from solver._klondike.deadlock import is_deadlocked
from solver._klondike.masks import Words, children, pairs, parents
from solver._klondike.moves import Moves, choices, forced, openings, supporters
from solver._klondike.state import (
    BEFORE,
    HOME,
    START,
    TALON,
    TURNS,
    UNLIMITED,
    State,
    clock_at,
    load,
    off_table,
    play,
    store,
)
from solver._klondike.table import new_table, rehash, visit
from solver._results import Verdict

_WON, _LOST, _PAUSED, _TOO_DEEP = range(4)
_UNKNOWN = Verdict.UNKNOWN
_VERDICTS = (Verdict.WINNABLE, Verdict.UNWINNABLE, _UNKNOWN, _UNKNOWN)

# The stack's first frame holds two counters. Every other is a state, and then:
_TOP, _NODES = 0, 1
_TO_PILE, _TO_HOME = 4, 5  # The moves not yet tried.
_LOST_PILE, _LOST_HOME = 6, 7  # The moves known to lose.
_SUPPORT = 8  # The card just moved, if it was a supporter.
_UNDO = 9  # The card just moved, if moving it again would only lead back.
_MOVE = 10  # The move being tried.
_UNCHECKED = 11  # Whether the state has yet to be checked for a deadlock.
_FRAME = 12

# Most wins come within so many nodes, and would spend longer on checks for deadlocks than on moves.
# Until then, a state is checked only if the search comes back to it.
_HOPEFUL_NODES = 128

_NO_TABLE = new_table(0)
_BY_RANK = [lane + rank for rank in range(13) for lane in range(0, 64, 16)]


class Search:
    """A search of one layout, whose table grows fourfold at a time, up to ``most`` states."""

    def __init__(self, layout: Words, most: int) -> None:
        self.nodes = 0
        self.verdict = _UNKNOWN
        self.can_go_on = most > 0
        self._layout, self._most, self._room = layout, most, min(most, 512)
        self._table = new_table(self._room)
        self._stack = np.zeros(128 * _FRAME, np.int64)

    def run(self, nodes: int) -> int:
        """Visit up to so many more states. Gives the number visited."""
        start, limit = self.nodes, self.nodes + nodes
        while self.can_go_on and self.nodes < limit:
            outgrown = _NO_TABLE
            if self.nodes == self._room:
                self._room = min(4 * self._room, self._most)
                outgrown, self._table = self._table, new_table(self._room)
            pause = min(limit, self._room)
            outcome = _explore(self._layout, self._stack, outgrown, self._table, pause)
            self.nodes, self.verdict = self._stack.item(_NODES), _VERDICTS[outcome]
            self.can_go_on = self.verdict is _UNKNOWN and self.nodes < self._most
            if outcome == _TOO_DEEP:
                self._stack = np.concatenate([self._stack, self._stack])
        return self.nodes - start

    def moves(self) -> list[int]:
        """The win, if the search has found one."""
        if self.verdict is not Verdict.WINNABLE:
            return []
        top = self._stack.item(_TOP)
        home = self._stack.item(top)
        searched: list[int] = self._stack[_FRAME + _MOVE : top : _FRAME].tolist()
        return searched + [HOME + card for card in _BY_RANK if not home >> card & 1]


@flat_kernel
def _explore(layout: Words, stack: Words, outgrown: Words, table: Words, limit: int) -> int:
    rehash(outgrown, table)
    if not stack[_TOP]:
        stack[_TOP] = _FRAME
        store(stack, stack[_TOP], load(layout, typed(START)))
    while not _plays_itself(layout, load(stack, stack[_TOP])):
        top = stack[_TOP]
        if stack[_NODES] >= limit:
            return _PAUSED
        if top + 2 * _FRAME > len(stack):
            return _TOO_DEEP
        stack[top + _TO_PILE], stack[top + _TO_HOME] = _expand(layout, stack, top, table)
        while _is_dead_end(layout, stack, top):
            top -= _FRAME
            if not top:
                return _LOST
        _descend(layout, stack, top)
        stack[_TOP] = top + _FRAME
    return _WON


@step
def _plays_itself(layout: Words, state: State) -> bool:
    """With no card hidden or waiting its turn in the talon, the lowest can always go home."""
    return not (state.dealt & ~state.up) | (off_table(state) & layout[TALON])


@step
def _expand(layout: Words, stack: Words, top: int, table: Words) -> Moves:
    """The moves to try from a new frame."""
    state, support = load(stack, top), stack[top + _SUPPORT]
    room = openings(layout, state)
    stack[top + _UNCHECKED] = 0
    stack[top + _LOST_PILE] &= room.to_pile
    stack[top + _LOST_HOME] &= room.to_home
    going = 0 if support else forced(layout, state)
    if going:
        return Moves(0, going)
    to_pile, to_home = choices(layout, state, support)
    to_pile &= ~(stack[top + _LOST_PILE] | stack[top + _UNDO])
    to_home &= ~(stack[top + _LOST_HOME] | stack[top + _UNDO])
    # A state after a supporter's move has only some of its moves tried, so it is not recorded.
    if to_pile | to_home and not support:
        if not visit(table, layout, state):
            return Moves(0, 0)
        stack[_NODES] += 1
        stack[top + _UNCHECKED] = 1
    return Moves(to_pile, to_home)


@step
def _is_dead_end(layout: Words, stack: Words, top: int) -> bool:
    if not stack[top + _TO_PILE] | stack[top + _TO_HOME]:
        return True
    hopeful = top == stack[_TOP] and stack[_NODES] <= _HOPEFUL_NODES
    if hopeful or not stack[top + _UNCHECKED]:
        return False
    stack[top + _UNCHECKED] = 0
    return is_deadlocked(layout, load(stack, top))


@step
def _descend(layout: Words, stack: Words, top: int) -> None:
    """Take the frame's next move, and write the frame that follows."""
    state, after = load(stack, top), top + _FRAME
    move = stack[top + _MOVE] = _pick(layout, state, stack[top + _TO_PILE], stack[top + _TO_HOME])
    card, homeward = 1 << (move & (HOME - 1)), move // HOME
    child = play(layout, state, move)
    store(stack, after, child)
    support = stack[after + _SUPPORT] = 0 if homeward else card & supporters(layout, state)

    # A move that loses here loses after this one too, wherever the two could be swapped.
    talon, turned_up = off_table(state) & layout[TALON], child.up & child.dealt & ~state.up
    disturbed = talon if card & talon else card
    stack[after + _LOST_PILE] = stack[top + _LOST_PILE] & ~(disturbed | children(turned_up))
    stack[after + _LOST_HOME] = stack[top + _LOST_HOME] & ~(disturbed | pairs(turned_up))

    reversible = child.dealt == state.dealt and off_table(child) == off_table(state)
    stack[after + _UNDO] = card if reversible and not stack[top + _SUPPORT] else 0
    stack[top + _TO_PILE + homeward] ^= card
    # The search comes back to this frame only if the move loses.
    stack[top + _LOST_PILE + homeward] |= card & (state.dealt | talon) & ~support


@step
def _pick(layout: Words, state: State, to_pile: int, to_home: int) -> int:
    """Dig out the piles, the deepest first; then play from the talon; then whatever is left."""
    cards = to_pile | to_home
    off = off_table(state)
    cards = to_home & state.dealt or cards & state.dealt or cards & off or to_home or to_pile
    choice = lowest_bit(cards)
    if cards & (cards - 1):
        useful, best = parents(state.up & state.dealt) | to_home, -(1 << 30)
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            merit = popcount(layout[BEFORE + card] & (state.dealt | off))
            if off >> card & 1 and layout[TURNS] == UNLIMITED:
                merit += 100 * (useful >> card & 1)
            elif off >> card & 1:
                merit = -clock_at(layout, off & layout[TALON], state.clock, card)
            if merit > best:
                best, choice = merit, card
    return choice + HOME * (to_home >> choice & 1)
