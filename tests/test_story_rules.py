import random
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import IllegalMove
from referee.games.seats import Seat
from referee.games.story import rules
from referee.games.story.frames import frame
from referee.games.story.moves import Check, EarlyEnd, NewThread, Period, Scene, SceneSetting, ThreadRemoval
from referee.games.story.state import StorySetup
from referee.games.storytime import StoryTime

GAMES = ("now", "here", "here-and-now")


def year(number):
    return StoryTime(str(number), number)


def scene(**setting):
    return Scene("Something happens.", SceneSetting(**setting))


def played(game, *moves, players=2):
    seats = tuple(Seat(f"P{number}") for number in range(players))
    story = rules.start(StorySetup(game, seats, year(1932), "a bar", None if game == "here" else "rain"))
    for move in moves:
        story = rules.apply(story, move)
    return story


def legal_moves(story):
    """Every kind of move but the early end, which would make any story easy to finish."""
    fresh, seats = f"thread {len(story.scenes)} {story.tokens}", range(len(story.seats))
    when = year(1000 + len(story.scenes))
    candidates = [
        scene(),
        scene(when=when),
        scene(pivot="place", when=when),
        scene(pivot="time", where="Oslo"),
        Period(),
    ]
    candidates += [scene(paper=paper) for paper in range(len(story.papers))]
    candidates += [NewThread(seat, fresh, old) for seat in seats for old in (None, *story.threads[:1])]
    candidates += [ThreadRemoval(thread) for thread in story.threads[:1]]
    for move in candidates:
        with suppress(IllegalMove):
            yield move, rules.apply(story, move)


@given(st.sampled_from(GAMES), st.integers(2, 6), st.integers(0, 70), st.integers(0, 10**6))
def test_no_legal_play_leaves_a_story_unable_to_end(game, players, wandering, seed):
    rng = random.Random(seed)
    story = played(game, players=players)
    for step in range(wandering + 500):
        if story.over:
            break
        options = [after for _, after in legal_moves(story)]
        story = rng.choice(options) if step < wandering else min(options, key=rules.tokens_left)
        assert min(story.tokens) >= 0 and story.blank_papers >= 0
        assert game == "here" or story.threads
        if game == "now":
            assert story.blank_papers + len(story.threads) == 2 * players + 1
        else:
            lying = sum(story.tokens) + sum(paper.tokens for paper in story.papers) + story.blank_papers * players
            pivots = [told.frame.pivot for told in story.scenes if told.frame.pivot]
            switches = sum(before != after for before, after in pairwise(pivots))
            assert lying + switches == players * (6 if game == "here" else 12)
    assert story.over and story.scenes[-1].frame.epilogue


def test_three_players_tell_25_scenes_of_here_and_the_epilogue():
    opened = [scene(when=year(1900 + number)) for number in range(6)]
    story = played("here", scene(), *opened, *[scene(paper=number % 6) for number in range(18)], players=3)
    assert (len(story.scenes), story.phase, story.turn) == (25, "epilogue", 0)


def test_papers_are_shown_in_the_order_of_time():
    story = played(
        "here", scene(), scene(when=StoryTime("the day Grandma left")), scene(when=year(2300)), scene(when=year(-44))
    )
    assert [number for number, _ in story.papers_in_time()] == [2, 1, 0]


@pytest.mark.parametrize(
    ("game", "moves", "message"),
    [
        ("now", [NewThread(1, "a cat")], "none has been told"),
        ("now", [scene(), NewThread(0, "a cat")], "Only a listener"),
        ("now", [ThreadRemoval("rain")], "last thread"),
        ("now", [scene(), *(NewThread(1, name) for name in "abcd")], "costs a token"),
        ("now", [EarlyEnd(), NewThread(1, "a cat")], "Only the epilogue"),
        ("here", [scene(when=year(1800))], "in the present"),
        ("here", [scene(), scene(when=year(1800)), scene(when=year(1800))], "already on paper 1"),
        ("here", [scene(), scene(when=year(1800)), *[scene(paper=0)] * 3], "closed"),
        ("here", [scene(), *(scene(when=year(1800 + n)) for n in range(7))], "No blank paper"),
        ("here-and-now", [scene()], "picks a pivot"),
        ("here-and-now", [scene(pivot="time"), scene(paper=0)], "no paper 1"),
    ],
)
def test_an_illegal_move_names_the_rule(game, moves, message):
    with pytest.raises(IllegalMove, match=message):
        played(game, *moves)


def test_the_scene_in_which_the_last_token_goes_is_still_told():
    first = [scene(), *(NewThread(1, name) for name in "abc"), scene()]
    story = played("now", *first, *(ThreadRemoval(name) for name in "abc"))
    assert (story.tokens, story.phase) == ((0, 0), "scenes")
    assert rules.apply(story, scene()).phase == "epilogue"


def test_a_switch_costs_a_token_and_holds_on_to_the_last_scene():
    story = played("here-and-now", scene(pivot="place", when=year(1800)), scene(pivot="time", where="Oslo"))
    assert (story.tokens, story.scenes[-1].frame.when) == ((3, 2), year(1800))
    framed = frame(story, SceneSetting(pivot="place"))
    assert (framed.where, framed.rules) == ("Oslo", ("place", "thread", "realism"))


def test_a_period_is_an_aside_free_of_the_five_minutes():
    story = played("here-and-now", scene(pivot="time", where="Oslo"), Period(), scene(paper=0, where="Lima"))
    assert (story.tokens, story.papers[0].tokens, story.place) == ((3, 4), 1, "Oslo")
    assert "moment" not in story.scenes[-1].frame.rules


def test_a_check_can_be_switched_off():
    assert frame(played("now", Check("moment", on=False)), SceneSetting()).rules == ("thread", "realism")


def test_the_epilogue_is_the_first_humans():
    story = rules.start(StorySetup("now", (Seat("Vega", "easy"), Seat("Ana")), year(1932), thread="rain"))
    assert rules.apply(story, EarlyEnd()).teller.name == "Ana"
