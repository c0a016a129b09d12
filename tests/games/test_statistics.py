import pytest

from engine import GolfRules
from games import starting
from games.statistics import Summary, played_and_won, summary
from tests.support.games import make_daily, make_deal, make_player, play, win
from tests.support.pages import make_game

pytestmark = pytest.mark.django_db
CLASSIC = GolfRules()


@pytest.fixture
def player():
    return make_player()


def begin(player, rules=CLASSIC):
    return make_game(player, make_deal(rules))


def record(player, results):
    """W is a win, R a resignation after a move, and P a game left in play after one."""
    commands = {"R": ["d", "resign"], "P": ["d"]}
    return [
        win(begin(player)) if result == "W" else play(begin(player), commands[result])
        for result in results
    ]


def test_a_visitor_has_played_nothing():
    assert summary(None, CLASSIC) == Summary(0, 0, 0, 0, None)
    assert Summary().win_rate == 0


@pytest.mark.parametrize(
    ("results", "played", "won", "streak", "best_streak"),
    [("WWRW", 4, 3, 1, 2), ("WR", 2, 1, 0, 1), ("WWP", 3, 2, 2, 2), ("WPW", 3, 2, 1, 1)],
)
def test_only_the_game_in_hand_leaves_the_streak_alone(
    player, results, played, won, streak, best_streak
):
    record(player, results)
    assert summary(player, CLASSIC)[:4] == (played, won, streak, best_streak)


def test_going_back_to_win_a_game_mends_the_streak(player):
    left = record(player, "WPW")[1]
    play(left, ["undo", *left.deal.par_line])
    assert summary(player, CLASSIC).streak == 3


@pytest.mark.parametrize("commands", [[], ["resign"], ["pause", "resume", "restart"]])
def test_a_new_deal_before_any_move_records_no_loss(player, commands):
    record(player, "W")
    play(begin(player), commands)
    record(player, "W")
    assert summary(player, CLASSIC)[:4] == (2, 2, 2, 2)


def test_best_time_is_that_of_the_quickest_win(player):
    slow, quick = win(begin(player), ms_each=3000), win(begin(player), ms_each=1000)
    resigned = record(player, "R")[0]
    assert resigned.ms < quick.ms < slow.ms
    assert summary(player, CLASSIC).best_ms == quick.ms


def test_practice_games_are_left_out(player):
    deal = make_deal()
    practice = starting.start_casual(player, deal, deal.par_line[:30])
    assert play(practice, deal.par_line[30:]).status == "won"
    assert summary(player, CLASSIC) == Summary()


def test_each_player_and_rule_set_has_a_record_of_its_own_with_dailies_in_it(player):
    make_daily()
    win(starting.start_daily(player, "golf"))
    play(begin(player, GolfRules(wrap=True)), ["d", "resign"])
    record(make_player(), "W")
    assert played_and_won(player) == {"golf-classic": Summary(1, 1), "golf-wrap": Summary(1, 0)}
    assert summary(player, CLASSIC)[:3] == (1, 1, 1)
