"""The complete search. It keeps its place in a stack, so that it can be paused and resumed."""

from solver.bits import lowest_bit
from solver.jit import step
from solver.klondike.compiling import lean_kernel
from solver.klondike.masks import CARDS, Words
from solver.klondike.moves import choices, forced, support_of
from solver.klondike.state import HOME, START, State, load, off_table, play, store
from solver.klondike.table import visit

WON, LOST, PAUSED, TOO_DEEP = range(4)

# A stack starts with two counters. Each frame is a state, the moves left and the move in hand.
TOP, NODES = 0, 1
TO_PILE, TO_HOME, MOVE = 4, 5, 6
FRAME = 8
STACK_SIZE = FRAME * 2048


@step
def _pick(state: State, to_pile: int, to_home: int) -> int:
    if to_home & state.dealt:
        return lowest_bit(to_home & state.dealt) + HOME
    if to_pile & state.dealt:
        return lowest_bit(to_pile & state.dealt)
    if to_home & state.up:
        return lowest_bit(to_home & state.up) + HOME
    if to_pile & off_table(state):
        return lowest_bit(to_pile & off_table(state))
    return lowest_bit(to_home) + HOME if to_home else lowest_bit(to_pile)


@lean_kernel
def explore(layout: Words, stack: Words, table: Words, limit: int) -> int:
    """Search on until the stack's node count reaches the limit, which the table must exceed."""
    top, nodes = stack[TOP], stack[NODES]
    state = load(stack, top) if top else load(layout, START)
    support, outcome = 0, PAUSED
    while nodes < limit or support:
        if state.home == CARDS or top + 2 * FRAME > len(stack):
            outcome = WON if state.home == CARDS else TOO_DEEP
            break
        to_pile, to_home = 0, 0 if support else forced(layout, state)
        if to_home:
            to_home &= -to_home
        elif support or visit(table, layout, state):
            nodes += support == 0
            to_pile, to_home = choices(layout, state, support)
        if to_pile | to_home:
            top = max(top, FRAME)
            store(stack, top, state)
        else:
            top -= FRAME
            while top > 0 and not stack[top + TO_PILE] | stack[top + TO_HOME]:
                top -= FRAME
            if top <= 0:
                outcome = LOST
                break
            state = load(stack, top)
            to_pile, to_home = stack[top + TO_PILE], stack[top + TO_HOME]
        move = _pick(state, to_pile, to_home)
        if move & HOME:
            to_home ^= 1 << (move - HOME)
            support = 0
        else:
            to_pile ^= 1 << move
            support = support_of(layout, state, move)
        stack[top + TO_PILE], stack[top + TO_HOME], stack[top + MOVE] = to_pile, to_home, move
        state = play(layout, state, move)
        top += FRAME
    store(stack, max(top, FRAME), state)
    stack[TOP], stack[NODES] = top, nodes
    return outcome
