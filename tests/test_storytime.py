from datetime import datetime

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import BadInput
from referee.games.storytime import AmbiguousDate, StoryTime, read_time

NOW = datetime(2025, 6, 14, 20, 45)


@pytest.mark.parametrize(
    ("said", "understood"),
    [
        ("10:20 AM, August 5th, 1932", "10:20, 5 August 1932"),
        ("9:30 PM in the year 3024", "21:30, 3024"),
        ("dawn on 15 March 44 BC", "dawn, 15 March 44 BC"),
        ("1932-08-05 10:20", "10:20, 5 August 1932"),
        ("1932-08-05T10:20:00", "10:20, 5 August 1932"),
        ("10h20, 5 AUG 1932", "10:20, 5 August 1932"),
        ("79 AD", "79 AD"),
        ("A.D. 79", "79 AD"),
        ("24 August 79", "24 August 79 AD"),
        ("March 44 B.C.", "March 44 BC"),
        ("10,000 BCE", "10,000 BC"),
        ("the 1920s", "the 1920s"),
        ("the sixties", "the 1960s"),
        ("the 1800s", "1800 to 1899"),
        ("the fifth century BC", "500 BC to 401 BC"),
        ("the twenty-first century", "2001 to 2100"),
        ("the summer of 1969", "summer 1969"),
        ("summer of '69", "summer 1969"),
        ("nineteen sixty-nine", "1969"),
        ("2 billion years ago", "about 2 billion years ago"),
        ("4.5 billion years from now", "about 4.5 billion years from now"),
        ("half a million years ago", "about 500,000 years ago"),
        ("two hundred and fifty years ago", "1775"),
        ("3,000 years ago", "976 BC"),
        ("in a hundred years", "2125"),
        ("five minutes later", "20:50, 14 June 2025"),
        ("now", "20:45, 14 June 2025"),
        ("Right now!", "20:45, 14 June 2025"),
        ("tomorrow at 7am", "07:00, 15 June 2025"),
        ("last night", "night, 13 June 2025"),
        ("twenty to nine in the evening, the third of May 1808", "20:40, 3 May 1808"),
        ("half past two at night, Tuesday 4 Sept. 1666", "02:30, 4 September 1666"),
        ("seven thirty pm on July 20, 1969", "19:30, 20 July 1969"),
        ("5 May 1932 10 am", "10:00, 5 May 1932"),
        ("12:05 a.m., 1 January 2000", "00:05, 1 January 2000"),
        ("five to midnight, New Year's Eve 1999", "23:55, 31 December 1999"),
        ("0630 hours, 6 June 1944", "06:30, 6 June 1944"),
        ("25/12/1914", "25 December 1914"),
        ("12/25/1914 3.15pm", "15:15, 25 December 1914"),
        ("5.5.1932", "5 May 1932"),
        ("29 February 1500", "29 February 1500"),
        ("two days after 28 February 1932", "1 March 1932"),
        ("the night the Wall fell, 1989", "night, 1989"),
        ("1914-18", "1914 to 1918"),
        ("500 BC to 401 BC", "500 BC to 401 BC"),
        ("noon", "12:00"),
    ],
)
def test_says_back_what_it_understood(said, understood):
    time = read_time(said, NOW)
    assert (time.label, time.describe()) == (said, understood)


@pytest.mark.parametrize(
    ("start", "said", "understood"),
    [
        ("23:58, 31 December 1 BC", "five minutes later", "00:03, 1 January 1 AD"),
        ("10:20, 5 August 1932", "an hour and a half earlier", "08:50, 5 August 1932"),
        ("10:20, 5 August 1932", "the next morning", "morning, 6 August 1932"),
        ("10:20, 5 August 1932", "later that night", "night, 5 August 1932"),
        ("10:20, 5 August 1932", "the following week", "12 August 1932"),
        ("10:20, 5 August 1932", "six months later", "February 1933"),
        ("10:20, 5 August 1932", "next spring", "spring 1933"),
        ("10:20, 5 August 1932", "1000 days earlier", "9 November 1929"),
        ("10:20, 5 August 1932", "next Sunday at noon", "12:00, 7 August 1932"),
        ("10:20, 5 August 1932", "the previous Friday", "29 July 1932"),
        ("10:20, 5 August 1932", "next March", "March 1933"),
        ("10:20, 5 August 1932", "next October", "October 1932"),
        ("10:20, 5 August 1932", "an hour after that", "11:20, 5 August 1932"),
        ("1932", "ten minutes later", "1932, 10 minutes later"),
        ("1932", "a century before", "1832"),
        ("1932", "ten years ago", "2015"),
    ],
)
def test_steps_count_from_the_last_moment(start, said, understood):
    assert read_time(said, NOW, read_time(start, NOW)).describe() == understood


@pytest.mark.parametrize(
    "said",
    [
        "the day Grandma left",
        "the night Grandma left",
        "when I was 12",
        "two days after the wedding",
        "the fall of Troy",
    ],
)
def test_keeps_as_a_label_what_it_cannot_place(said):
    assert read_time(said, NOW) == StoryTime(said)


def test_a_step_from_a_label_is_a_label():
    assert read_time("an hour later", NOW, StoryTime("the day Grandma left")) == StoryTime("an hour later")


def test_asks_when_figures_could_be_two_dates():
    with pytest.raises(AmbiguousDate) as raised:
        read_time("5.8.1932 at 10:20", NOW)
    assert [time.describe() for time in raised.value.readings] == ["10:20, 5 August 1932", "10:20, 8 May 1932"]


@pytest.mark.parametrize(
    "said",
    ["30 February 1932", "29 Feb 1900", "1932-13-05", "31.31.1932", "25:10, 1932", "10:75", "0 AD", " ", "x" * 999],
)
def test_refuses_what_cannot_be(said):
    with pytest.raises(BadInput):
        read_time(said, NOW)


def test_sorts_in_the_order_of_time():
    order = ["2 billion years ago", "44 BC", "79 AD", "1932", "spring 1932", "5 August 1932", "now", "3024", "one day"]
    times = [read_time(said, NOW) for said in reversed(order)]
    assert [time.label for time in sorted(times, key=StoryTime.sort_key)] == order
    year = read_time("1932", NOW)
    assert read_time("an hour earlier", NOW, year).sort_key() < year.sort_key()


PIECES = (
    "5 31 0 1932 99999999999999 billion years days minutes ago later BC May 10:20 pm the of next night 5.8.1932 1920s"
)


@settings(max_examples=1500)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split()), max_size=6).map(" ".join))
def test_any_text_is_refused_or_can_be_shown_sorted_and_saved(said):
    try:
        time = read_time(said, NOW)
        later = read_time(said, NOW, time)
    except BadInput:
        return
    for each in (time, later):
        assert each.describe() and each.sort_key()
        assert msgspec.json.decode(msgspec.json.encode(each), type=StoryTime) == each
