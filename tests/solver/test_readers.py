import io
import json
import re
import textwrap
from contextlib import suppress
from itertools import count, islice, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import DECK, GolfRules, KlondikeRules, MalformedError
from solver import numbered_deal, read_deal
from solver._readers import DEAL_LIMIT, decoded, read_deals

GOLF, KLONDIKE = GolfRules(), KlondikeRules()
DEALS = {GOLF: numbered_deal(GOLF, 2), KLONDIKE: numbered_deal(KLONDIKE, 3)}
LIST = " ".join(DEALS[KLONDIKE]) + "\n"
BOARD, JSON, DIGITS, GOLF_BOARD = (
    (Path(__file__).parent / "data" / name).read_text()
    for name in ("klondike-3.board", "klondike-3.json", "klondike-3.digits", "golf-2.board")
)
SAMPLES = {
    "list": (KLONDIKE, LIST),
    "board": (KLONDIKE, BOARD),
    "json": (KLONDIKE, JSON),
    "long json": (KLONDIKE, json.dumps(json.loads(JSON), indent=1, sort_keys=True) + "\n"),
    "short json": (KLONDIKE, json.dumps(json.loads(JSON)) + "\n"),
    "digits": (KLONDIKE, DIGITS),
    "golf board": (GOLF, GOLF_BOARD),
}
each_sample = pytest.mark.parametrize(("rules", "text"), SAMPLES.values(), ids=SAMPLES)


def cards_as(spell):
    return lambda text: re.sub(
        r"\b(10|[2-9ATJQK])([CDHScdhs])\b", lambda card: spell(card[1], card[2].upper()), text
    )


def by_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


SIGNS = dict(zip("CDHS", "♣♦♥♠", strict=True))
HABITS = {
    "as it is": str,
    "lower case": str.lower,
    "upper case": str.upper,
    "tens": cards_as(lambda face, suit: face.replace("T", "10") + suit),
    "signs": cards_as(lambda face, suit: face + SIGNS[suit]),
    "emoji signs": cards_as(lambda face, suit: face + SIGNS[suit] + "\ufe0f"),
    "signs first": cards_as(lambda face, suit: SIGNS[suit] + face),
    "spaced signs": cards_as(lambda face, suit: f"{face} {SIGNS[suit]}"),
    "quotes and commas": cards_as(lambda face, suit: f"'{face}{suit}',"),
    "curly quotes": lambda text: text.replace('"', "”"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "comments": by_line(lambda line: line + " # AS 2S"),
    "title": lambda text: "My best deals, as of 25 May 2026 (3D set)\n=====\n" + text,
    "footer": lambda text: text + "Sent from my phone\n",
    "byte-order mark": lambda text: "\ufeff" + text,
    "folded": by_line(lambda line: textwrap.fill(line, 40)),
    "folded anywhere": by_line(lambda line: "\n".join(re.findall(".{1,50}", line))),
    "terminal colours": by_line(lambda line: f"\x1b[1;31m{line}\x1b[0m"),
    "no last newline": str.rstrip,
}


def read_all(data, rules=KLONDIKE):
    return list(read_deals(decoded(io.BufferedReader(io.BytesIO(data))), rules))


@each_sample
@pytest.mark.parametrize("habit", HABITS)
def test_every_format_is_read_as_people_type_it(rules, text, habit):
    assert read_deal(HABITS[habit](text), rules) == DEALS[rules]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_is_read_in_any_usual_encoding(encoding):
    [deal] = read_all(f"Donne préférée\r\n{BOARD}".encode(encoding))
    assert deal.cards == DEALS[KLONDIKE]


@pytest.mark.parametrize(
    "text",
    [
        LIST.replace(" ", ""),
        LIST.replace(" ", "\n"),
        LIST.replace(" ", "-"),
        json.dumps(DEALS[KLONDIKE]),
        "deal," + ",".join(f"c{n}" for n in range(1, 53)) + "\n3," + LIST.replace(" ", ","),
        "Deck: " + LIST,
        BOARD.replace("Talon:", ""),
        BOARD.replace("Talon:", "Draw pile -"),
        "".join(reversed(BOARD.split("\n", 1))),
        "Foundations: H-0 C-0 D-0 S-0\n" + BOARD,
        " ".join(textwrap.wrap(DIGITS, 3)),
        f"[{JSON}]",
    ],
    ids=count(),
)
def test_other_arrangements_are_read(text):
    assert read_deal(text, KLONDIKE) == DEALS[KLONDIKE]


@pytest.mark.parametrize("rules", DEALS, ids=["golf", "klondike"])
@pytest.mark.parametrize("label", ["", "Sunday's deal from Ann: "])
def test_a_list_folded_at_any_width_is_not_taken_for_a_board(rules, label):
    for width in range(len(label) + 26 if label else 2, 200):
        text = textwrap.fill(label + " ".join(DEALS[rules]), width)
        if rules == GOLF and width in (20, 21, 22):  # Seven to a line is also Golf in rows.
            with pytest.raises(MalformedError, match="a layout's rows or a folded list"):
                read_deal(text, rules)
        else:
            assert read_deal(text, rules) == DEALS[rules]


def test_one_file_may_mix_formats_and_keeps_its_labels():
    text = f"mine {LIST}{BOARD}Deal #7: {LIST}{JSON}12 {DIGITS}40\n{LIST}# 9 {LIST}"
    deals = read_all(text.encode())
    assert [deal.label for deal in deals] == ["mine", "2", "Deal 7", "4", "12", "40"]
    assert {deal.cards for deal in deals} == {DEALS[KLONDIKE]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n" + LIST.replace("JD ", ""), "Line 2: JD is missing"),
        (LIST.replace("JD ", "") + LIST, "Line 1: JD is missing"),
        (LIST.replace("JD", "AS"), "Line 1: AS is doubled and JD is missing"),
        (LIST.replace("JD", "JD JD"), "Line 1: JD is doubled"),
        (LIST.replace("JD", "1X"), "Line 1: '1X' is not a card"),
        (BOARD.replace(" AD", ""), "Line 6: AD is missing"),
        (BOARD.replace(" AD", "") + BOARD, "Line 6: AD is missing"),
        (BOARD.replace(" 5C", ""), "Line 1: 5C is missing"),
        (BOARD.replace("AD", "JD"), r"Line 6: JD is doubled \(also on line 3\) and AD is missing"),
        (BOARD.replace(" JD\n", "\nJD "), "Line 3: pile 2 has 1 card, but Klondike deals it 2"),
        (JSON.replace(', "AD"', ""), "Line 6: AD is missing"),
        (SAMPLES["long json"][1].replace("AD", "JD"), r"Line 52: JD is doubled \(also on line 34"),
        (JSON.replace("}", ""), "Line 1: the JSON that begins here has a bracket left open"),
        ('{"cards": 1}', 'Line 1: this JSON has no "tableau piles"'),
        (DIGITS[1:], "Line 1: a deal in digits has 156, not 155"),
        (DIGITS[3:], "Line 1: a deal in digits has 156, not 153"),
        ("145" + DIGITS[3:], "Line 1: '145' is not a card"),
        ("O" + DIGITS[1:], "Line 1: 'O82' is not a card"),
        (LIST + " ".join(card[::-1] for card in DECK), "Line 2: 'DA' is not a card"),
        (LIST + LIST, "Line 2: a second deal begins here"),
        ("Freecells: - - - -\n" + LIST, "Line 1: this is a FreeCell layout"),
        (BOARD.replace("\n", " "), "Line 1: the stock has 52 cards"),
        (BOARD.replace("Talon", "Talo n").replace("8D\n", "8D "), "Line 1: the stock seems"),
        (BOARD.replace("Talon:", "").replace("<QH> ", "<QH>\n"), "Line 1: the stock seems"),
        (JSON.replace("{", "").replace('"stock"', "stock"), "Line 1: .* does not begin with {"),
        ("", "Line 1: no deal was found"),
        ("\x89PNG\0\0", "Line 1: this is not plain text"),
    ],
    ids=count(),
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(MalformedError, match=message):
        read_deal(text, KLONDIKE)


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "list"])
def test_the_wrong_games_layout_is_named_as_such(name):
    right, text = SAMPLES[name]
    wrong = GOLF if right == KLONDIKE else KLONDIKE
    with pytest.raises(MalformedError, match=f"a {right.title} layout, not a {wrong.title} one"):
        read_deal(text, wrong)


def test_a_list_set_out_in_the_other_games_piles_is_named_too():
    talon, piles = BOARD.removeprefix("Talon:").split("\n", 1)
    assert read_deal(piles + talon, KLONDIKE) == DEALS[KLONDIKE]
    with pytest.raises(MalformedError, match="a Klondike layout"):
        read_deal(piles + talon, GOLF)


class Endless(io.RawIOBase):
    def __init__(self, text):
        self.data, self.served = text.encode(), 0

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[: len(self.data)] = self.data
        self.served += len(self.data)
        return len(self.data)


@pytest.mark.parametrize("text", ["AS " * 300, "# note" * 100 + "\n", "\n" * 900], ids=count())
def test_endless_input_is_refused_at_the_limit(text):
    stream = Endless(text)
    with pytest.raises(MalformedError, match="at most 1 MB"):
        next(read_deals(decoded(io.BufferedReader(stream)), KLONDIKE))
    assert stream.served < 1.1 * DEAL_LIMIT


def test_a_list_streams_past_the_limit_without_reading_ahead():
    stream = Endless(LIST.replace("\n", f" #{'.' * 2000}\n"))
    deals = read_deals(decoded(io.BufferedReader(stream)), KLONDIKE)
    assert sum(1 for _ in islice(deals, 600)) == 600
    assert DEAL_LIMIT < stream.served < 610 * len(stream.data)


@pytest.mark.parametrize(("rules", "text"), [(KLONDIKE, BOARD), (GOLF, GOLF_BOARD)], ids=count())
def test_a_board_that_lost_its_headings_and_some_line_ends_is_never_misread(rules, text):
    first, *lines = re.sub(r"\w+:", "", text).splitlines()
    for joins in product(" \n", repeat=len(lines)):
        if joins.count(" ") <= len(lines) // 2:
            with suppress(MalformedError):
                joined = first + "".join(map(str.__add__, joins, lines))
                assert read_deal(joined, rules) == DEALS[rules]


PIECES = st.sampled_from([*'{}[]:,"<>#\n -01♥²', "Talon:", "Foundations:", '"stock":', "AS", ""])
EDITS = st.lists(st.tuples(st.integers(0, 600), st.integers(0, 12), PIECES | st.text(max_size=3)))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(SAMPLES.values())), st.sampled_from([GOLF, KLONDIKE]), EDITS)
def test_mangled_input_gives_a_whole_deal_or_a_fault_with_a_line(sample, rules, edits):
    text = sample[1]
    for at, cut, piece in edits:
        text = text[: at % (len(text) + 1)] + piece + text[at % (len(text) + 1) + cut :]
    try:
        outcome = sorted(read_deal(text, rules))
    except MalformedError as error:
        outcome = str(error)[:5]
    assert outcome in (sorted(DECK), "Line ")
