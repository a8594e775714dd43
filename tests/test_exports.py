"""Stories and star charts as things to keep."""

from datetime import datetime
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from playing import nebula, referee, story

from referee.export.captions import say_time
from referee.games.storytime import read_time

UNCHECKED = [f"--no-check={rule}" for rule in ("moment", "place", "thread", "link", "realism")]


def headings(page):
    return [line.lstrip("# ") for line in page.splitlines() if line.startswith("#")]


def test_now_is_headed_by_places_and_shows_threads_where_they_come_and_go(save):
    lines = [
        "In a kitchen in Leeds, Ted peels an orange.",
        "/thread the peel",
        "/at Lima",
        "A boy runs.",
        "/remove peel",
    ]
    story("now", save, *lines, "", "/note Ana sang it.", "/title The Peel", flags=UNCHECKED)
    page = referee("export", save).stdout
    assert headings(page) == ["The Peel", "A kitchen in Leeds", "Lima"] and page.count("1932") == 1
    order = [
        "Ted peels",
        "A new thread: “the peel”",
        "A boy runs",
        "“the peel” is let go",
        "told this scene aloud. Ana sang it.",
    ]
    assert sorted(order, key=page.index) == order


def test_here_is_told_again_in_the_order_of_time(save):
    story("here", save, "Today.", "1950: Later.", "1800: First.", "/return 1", "Then.", flags=UNCHECKED)
    told, in_time = referee("export", save).stdout.split("# In the order of time")
    assert headings(told) == ["Here", "The present", "1950", "1800", "1950, again"]
    assert headings(in_time) == ["1800", "1950", "The present"] and in_time.index("Later.") < in_time.index("Then.")


@pytest.mark.parametrize("typed", ["the year 12,000", "30,000 BC", "2 million years from now"])
def test_a_date_is_not_said_twice(typed):
    assert say_time(read_time(typed, datetime.now())) == typed


def test_no_line_of_the_star_chart_crosses_a_label(save):
    moves = ["cottage -> walls + roof", "hero -> extraordinary courage + sword", "walls -> stone + mortar"]
    moves += ["sword -> blade + hilt", "stone -> grain + weight", "blade + roof -> weathervane"]
    moves += ["comet hilt", "pass", "declare mortar, grain, hilt"]
    nebula(save, *(line for move in moves for line in (move, "y")))
    chart = ElementTree.fromstring(referee("export", save).stdout)
    labels = [
        (float(node.get("x")), float(node.get("y")), int(node.get("font-size")), node.text)
        for node in chart
        if node.text
    ]
    lines = [
        [tuple(map(float, point.split(","))) for point in node.get("points").split()]
        for node in chart
        if node.get("points")
    ]
    dots = [
        (x + (u - x) * step / 200, y + (v - y) * step / 200)
        for line in lines
        for (x, y), (u, v) in pairwise(line)
        for step in range(201)
    ]
    crossed = {
        text
        for x, y, size, text in labels
        for u, v in dots
        if abs(u - x) < 0.3 * size * len(text) and y - 0.8 * size < v < y + 0.2 * size
    }
    assert len(lines) == 16 and crossed == set()
