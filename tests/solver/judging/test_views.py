import json
import random

import pytest

from engine import DECK, RULE_SETS, GolfRules, KlondikeRules, MalformedError, Run, shuffled
from solver.judging import Sight


def view_of(run):
    return json.loads(json.dumps(run.view()))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_view_gives_the_very_sight_that_the_whole_game_does(rules):
    chance = random.Random(rules.key)
    for _ in range(4):
        run = Run(rules, shuffled(chance))
        for _ in range(150):
            assert Sight.from_view(view_of(run)) == Sight.of(run.position, run.unseen)
            if not (moves := list(run.position.legal_moves())):
                break
            run.play(chance.choice(moves))


def test_a_card_of_the_stock_that_was_seen_and_put_back_is_still_known():
    run = Run(GolfRules(), DECK)
    run.play(run.rules.parse_move("d"))
    run.undo()
    assert Sight.from_view(view_of(run)).position.stock[0] == run.position.stock[0]


@pytest.mark.parametrize("rules", [GolfRules(), KlondikeRules()], ids=["golf", "klondike"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda view: view.clear(),
        lambda view: view.update(rules={"game": "chess"}),
        lambda view: view.update(piles=None),
        lambda view: view["piles"].append([]),
        lambda view: view["stock_seen"].pop(),
        lambda view: view["stock_seen"].append("??"),
        lambda view: view["waste"].append(view["piles"][0][-1]),
        lambda view: view["piles"][0].append(view["piles"][1].pop()),
        lambda view: view["stock_seen"].append(view["piles"][0].pop()),
    ],
)
def test_a_view_that_no_game_could_show_is_refused(rules, spoil):
    view = view_of(Run(rules, DECK))
    spoil(view)
    with pytest.raises(MalformedError):
        Sight.from_view(view)
