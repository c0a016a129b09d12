"""The fair hint: the plan that does best over the ways that the unseen cards might lie."""

import solver
from engine import Line
from solver import Verdict
from solver.judging._methods import method_of
from solver.judging._sight import Sight, in_world

# Worlds in each heat. The worse half of the plans drop out after each, down to a final two.
_HEATS = (16, 16, 32)


def fair_plan(sight: Sight) -> Line:
    """The moves to make next, or none if nothing useful is left. Follow a plan to its end."""
    position = sight.position
    if position.won:
        return ()
    if sight.is_covered_by(1):
        solution = solver.hint(position)
        if solution.verdict is Verdict.WINNABLE:
            return solution.line
    useful = solver.useful_move(position, sight.unseen)
    if useful is None:
        return ()
    plans = method_of(position.rules).plans(position, sight.unseen)
    safe = [plan for plan in plans if len(plan) == 1 and position.is_safe(plan[0])]
    if safe or len(plans) < 2:
        return (safe or plans or [(useful,)])[0]
    return _most_promising(sight, plans)


def _most_promising(sight: Sight, plans: list[Line]) -> Line:
    nodes = method_of(sight.position.rules).hint_nodes
    reached = {plan: sight.position.play_line(plan) for plan in plans}
    wins = dict.fromkeys(plans, 0)
    running, dealt = plans, 0
    for count in _HEATS:
        for world in sight.worlds(count, first=dealt):
            for plan in running:
                verdict = solver.verdict(in_world(reached[plan], world), nodes)
                wins[plan] += verdict is Verdict.WINNABLE
        running = sorted(running, key=lambda plan: (-wins[plan], plans.index(plan)))
        if sight.is_covered_by(count):
            break
        running, dealt = running[: max(2, -(-len(running) // 2))], dealt + count
    return running[0]
