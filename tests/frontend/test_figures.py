from datetime import date

import pytest
from django.template import Context, Template
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from frontend.calendars import Day, Month, month_after, month_before
from frontend.charts import Mark, Plot, Point
from frontend.pictures import WIDTH, Picture
from frontend.templatetags.ui import against_par, avatar, duration


def render(source, **context):
    return Template("{% load ui %}" + source).render(Context(context))


@given(st.lists(st.floats(-1e6, 1e6), max_size=50))
def test_every_point_lies_inside_a_chart_with_a_few_round_ticks(values):
    plot = Plot([Point("x", value) for value in values])
    assert 2 <= len(plot.ticks) <= 6
    assert (plot.ticks[0].at, plot.ticks[-1].at) == (100, 0)
    for spot in plot.spots:
        assert 0 <= spot.left < spot.left + spot.width <= 100
        assert 0 <= spot.top <= spot.top + spot.height <= 100.01


def test_bars_and_marks_are_placed_to_scale():
    plot = Plot([Point("a", 10), Point("b", 40)], marks=[Mark("between", 0.5)], level=Mark("", 20))
    assert [(spot.x, spot.height) for spot in plot.spots] == [(25, 25), (75, 100)]
    assert (plot.marks[0].at, plot.level.at) == (50, 50)


def test_crowded_labels_are_thinned_and_keep_the_last():
    labels = Plot([Point(f"{day} December", 1) for day in range(1, 32)]).labels
    assert [mark.label for mark in labels] == ["31 December", "19 December", "7 December"]


@pytest.mark.parametrize("tag", ["bar_chart", "line_chart"])
def test_a_chart_can_be_read_as_text_and_may_be_empty(tag):
    source = f'{{% {tag} points "Form" unit="%" %}}'
    assert "<li>&lt;b&gt;: 50%</li>" in render(source, points=[Point("<b>", 50)])
    assert "<figcaption>Form" in render(source, points=[])


@pytest.mark.parametrize("tag", ["bar_chart", "line_chart"])
def test_a_chart_writes_percentages_as_the_language_does(tag):
    with translation.override("de"):
        page = render(f'{{% {tag} points "Form" unit="%" top=100 %}}', points=[Point("Mo", 50.5)])
    assert ">100\N{NO-BREAK SPACE}%</text>" in page
    assert page.count("Mo: 50,5\N{NO-BREAK SPACE}%") == 2


def test_a_month_begins_on_its_weekday_and_speaks_each_days_state():
    month = Month(date(2028, 2, 1), {date(2028, 2, 29): Day("won", url="/x/")})
    assert [day and day.day for day, _ in month.weeks[0]] == [None, 1, 2, 3, 4, 5, 6]
    page = render("{% month_calendar month %}", month=month)
    assert '29</span><span class="visually-hidden">29 February, Won' in page


def test_a_months_key_explains_the_marks_that_it_has_and_no_others():
    days = {date(2028, 2, 1): Day("frozen"), date(2028, 2, 2): Day("won"), date(2028, 2, 3): Day()}
    page = render("{% month_calendar month %}", month=Month(date(2028, 2, 1), days))
    assert "Won" in page
    assert "Freeze used" in page
    assert "In progress" not in page


@given(st.dates(date(2000, 1, 1), date(2100, 1, 1)))
def test_stepping_a_month_on_and_back_returns_to_its_first(day):
    assert month_after(day) > day
    assert month_before(month_after(day)) == day.replace(day=1)


def test_a_picture_lays_piles_downward_and_rows_below_the_longest():
    picture = Picture("??/7H* 8S ; AD,2D")
    hidden, seven, eight, ace, two = picture.pieces
    assert (seven.x, seven.lit, eight.y) == (hidden.x, True, hidden.y)
    assert hidden.y < seven.y < ace.y == two.y
    assert ace.x < two.x < ace.x + WIDTH < eight.x
    assert picture.width == eight.x + WIDTH


@pytest.mark.parametrize(
    ("ms", "shown"), [(None, "–"), (999, "0:00"), (187_000, "3:07"), (3_787_000, "1:03:07")]
)
def test_durations_read_as_a_clock(ms, shown):
    assert duration(ms) == shown


def test_totals_read_against_par():
    assert [against_par(total, 40) for total in (39, 40, 43)] == ["−1", "par", "+3"]
    assert against_par(40, None) == ""


@pytest.mark.parametrize(
    ("name", "initials"), [("ada_winter", "AW"), ("élise", "É"), ('"><b', "B"), ("__", "?")]
)
def test_an_avatar_takes_its_initials_from_any_name(name, initials):
    assert f'data-initials="{initials}"' in avatar(name)
