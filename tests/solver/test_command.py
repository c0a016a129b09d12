import json
import os
import signal
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from subprocess import PIPE

import pytest

from engine import GolfRules, KlondikeRules, format_deal
from solver import cli, numbered_deal
from solver.judging import pro_try

DATA = Path(__file__).parent / "data"


def golf_list(numbers):
    return "".join(f"{n} {format_deal(numbered_deal(GolfRules(), n))}\n" for n in numbers)


@pytest.fixture
def solve(capsys):
    def run(*words):
        parser = ArgumentParser()
        cli.add_arguments(parser)
        return cli.run(parser.parse_args([*map(str, words), "--jobs", "1"])), *capsys.readouterr()

    return run


@pytest.fixture
def process():
    """The real command on every core, reading Golf deals from a pipe."""
    command = [sys.executable, "-m", "config.cli", "solve", "golf", "--json", "-"]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen(
        command, cwd=DATA.parents[2], text=True, start_new_session=True, **pipes
    ) as started:
        yield started
        started.kill()


def ask(process, number):
    process.stdin.write(golf_list([number]))
    process.stdin.flush()


def test_json_has_the_promised_fields_and_a_line_that_wins(solve):
    status, out, err = solve("klondike", "--draw", 3, "--passes", 3, "--json", "--deal", 3)
    answer, rules = json.loads(out), KlondikeRules(3, 3)
    assert (status, err) == (0, "")
    assert list(answer) == ["deal", "verdict", "moves", "nodes", "ms"]
    assert (answer["deal"], answer["verdict"]) == ("3", "winnable")
    assert rules.start(numbered_deal(rules, 3)).is_won_by(map(rules.parse_move, answer["moves"]))


def test_each_answer_names_its_file(solve):
    files = [DATA / "klondike-3.board", DATA / "typed" / "list-with-a-number.txt"]
    status, out, err = solve("klondike", "--json", *files)
    named = [(Path(answer["file"]), answer["deal"]) for answer in map(json.loads, out.splitlines())]
    assert named == [(files[0], "1"), (files[1], "1"), (files[1], "2")]
    assert (status, err.count("list-with-a-number.txt, line 3: ")) == (0, 1)
    assert f"deal 1 in {files[0]}" in solve("klondike", files[0])[1]


def test_grade_adds_par_the_plain_rate_and_the_level(solve):
    answer = json.loads(solve("golf", "--grade", "--json", DATA / "golf-2.board")[1])
    assert (answer["par"], len(answer["moves"]), answer["par_proven"]) == (46, 46, True)
    assert answer["plain_win_rate"] == pytest.approx(0.004231771)
    assert answer["level"] == "expert"


@pytest.mark.parametrize(
    ("options", "verdict"),
    [([], "unwinnable"), (["--wrap"], "winnable"), (["--wrap", "--nodes", 1], "unknown")],
)
def test_options_reach_the_search(solve, options, verdict):
    assert json.loads(solve("golf", *options, "--json", "--deal", 1)[1])["verdict"] == verdict


def test_without_json_it_shows_the_layout_and_every_step(solve):
    out = solve("klondike", DATA / "klondike-3.json")[1]
    assert " 8D   (8H)  (6S)  (7H)  (QC)  (2D)  (KC)" in out
    assert "To draw, from the top: AC 6D 3D" in out
    assert out.count("turn up") == 21
    assert out.count("to its foundation") - out.count("from its foundation") == 52


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["absent.txt"], "absent.txt: No such file"),
        ([DATA], "data: Is a directory"),
        ([DATA / "klondike-3.board"], "klondike-3.board, line 1: this is a Klondike layout"),
        ([], "either files"),
        (["--deal", 1, DATA / "golf-2.board"], "either files"),
        (["--deal", 10**20], "at most 20 digits"),
    ],
)
def test_bad_input_exits_with_2_and_says_why(solve, words, message):
    status, out, err = solve("golf", *words)
    assert (status, out) == (2, "")
    assert message in err


def test_answers_come_in_input_order_up_to_a_bad_line(process):
    out, err = process.communicate(golf_list(range(1, 121)) + "121 AS 2S\n")
    assert [json.loads(line)["deal"] for line in out.splitlines()] == [*map(str, range(1, 121))]
    assert process.returncode == 2
    assert err.startswith("Standard input, line 121: ")


def test_each_deal_is_answered_at_once_and_ctrl_c_ends_it_quietly(process):
    for number in (1, 2):
        ask(process, number)
        assert json.loads(process.stdout.readline())["deal"] == str(number)
    os.killpg(process.pid, signal.SIGINT)
    assert process.stderr.read() == ""  # It ends only when every worker has.
    assert process.wait() == 130


def test_a_closed_pipe_ends_it_quietly(process):
    process.stdout.close()
    ask(process, 1)
    assert process.stderr.read() == ""
    assert process.wait() == 141


def test_the_pros_try_is_added_for_a_seed_in_json_and_in_words(solve):
    rules = KlondikeRules(draw=3)
    game = pro_try(rules, numbered_deal(rules, 5), seed=4)
    words = ("klondike", "--draw", 3, "--deal", 5, "--pro", "--seed", 4)
    pro = json.loads(solve(*words, "--json")[1])["pro"]
    assert (pro["won"], pro["moves"]) == (game.won, [str(move) for move in game.line])
    assert pro["ms"] > 0
    ending = "wins in" if game.won else "is stuck after"
    assert f"no hidden card, {ending} {len(game.line)} moves.\n   1. " in solve(*words)[1]


def test_a_seed_without_the_pro_is_refused(solve):
    assert solve("golf", "--deal", 1, "--seed", 0) == (
        2,
        "",
        "--seed is for the pro's try: add --pro.\n",
    )
