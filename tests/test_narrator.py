"""The co-narrator's whole games, against the real rules. The referee is a stand-in unless a test says otherwise."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from referee.games.seats import Seat
from referee.games.story.frames import frame
from referee.games.story.moves import NewThread, Period, Scene, SceneSetting, ThreadRemoval
from referee.games.story.rules import apply
from referee.games.storytime import read_time
from referee.judge.scenes import Flag, SceneRuling
from referee.judge.story.links import shares_a_name
from referee.judge.story.threads import own_words
from referee.players.narrator import CoNarrator, ideas
from referee.players.narrator.atlas import town_in
from referee.players.narrator.material import mark, passages
from referee.players.narrator.page import sentences
from referee.words.slurs import is_slur
from tools.tell_stories import NOW, play, set_up

GAMES = ("now", "here", "here-and-now")
WITH_HUMAN = (Seat("Ann"), Seat("Vega", "medium"))


def narrator(seed=0):
    return CoNarrator(lambda question: SceneRuling(), seed)


def ai_seats(count):
    return [Seat(f"P{number}", "medium") for number in range(count)]


def finished(story, seed=0, typed=()):
    *_, (before, move) = play(story, narrator(seed), typed)
    return apply(before, move)


def after_human(text, game="now", setting=None, **choices):
    return apply(set_up(game, WITH_HUMAN, 0, **choices), Scene(text, setting or SceneSetting()))


def next_scene(story, seed=0):
    while not isinstance(move := narrator(seed).turn(story, NOW), Scene):
        story = apply(story, move)
    return move


def assert_well_told(story):
    assert story.over
    told = [scene for scene in story.scenes if story.seats[scene.seat].is_ai]
    heard = Counter(sentence for scene in told for sentence in sentences(scene.text))
    assert [sentence for sentence, count in heard.items() if count > 1] == []
    assert [scene.text for scene in told if not 2 <= len(sentences(scene.text)) <= 4] == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("players", "seed"), [(2, 0), (2, 1), (3, 2), (4, 3), (6, 4), (6, 5)])
def test_stories_end_with_no_sentence_twice(game, players, seed):
    story = finished(set_up(game, ai_seats(players), seed), seed)
    assert_well_told(story)
    assert len(story.scenes) <= 15 * players


@pytest.mark.parametrize("moment", ["2 billion years ago", "30,000 BC", "the year 3024", "the night Grandma left"])
@pytest.mark.parametrize("game", ["now", "here-and-now"])
def test_any_moment_lasts_a_full_table(game, moment):
    assert_well_told(finished(set_up(game, ai_seats(6), 1, moment=moment, place="the ISS", thread="a phone")))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("typed", ["", "Une vieille femme ferme ses volets.", "{oops} lol 🙂"])
def test_stories_end_beside_a_human_who_gives_nothing_to_work_with(game, typed):
    assert_well_told(finished(set_up(game, WITH_HUMAN, 2), typed=[typed] * 40))


def test_it_uses_every_kind_of_move():
    moves = [
        (game, move)
        for game in GAMES
        for seed in range(4)
        for _, move in play(set_up(game, ai_seats(3), seed), narrator(seed))
    ]
    kinds = {(game, type(move)) for game, move in moves}
    assert {("now", NewThread), ("now", ThreadRemoval), ("here-and-now", NewThread), ("here-and-now", Period)} <= kinds
    assert {move.replaces is None for _, move in moves if isinstance(move, NewThread)} == {True, False}
    settings = [move.setting for game, move in moves if game == "here-and-now" and isinstance(move, Scene)]
    assert {setting.pivot for setting in settings} >= {"time", "place"}
    assert any(setting.paper is not None for setting in settings)


@pytest.mark.parametrize("game", GAMES)
def test_a_move_depends_on_the_seed_and_the_story_alone(game):
    steps = list(play(set_up(game, ai_seats(2), 0), narrator(7)))
    assert all(narrator(7).turn(story, NOW) == move for story, move in steps if isinstance(move, Scene))
    assert narrator(8).turn(steps[0][0], NOW) != steps[0][1]


@pytest.mark.parametrize("game", GAMES)
def test_another_scene_shares_no_sentence_with_the_refused_ones(game):
    story = set_up(game, ai_seats(2), 0)
    for _ in range(12):
        story = apply(story, next_scene(story), stands=False)
    heard = [sentence for text in story.refused for sentence in sentences(text)]
    assert len(set(heard)) == len(heard)


def test_a_flagged_draft_is_dropped():
    asked = []

    def check(question):
        asked.append(question.text)
        return SceneRuling((Flag("realism", "", "No."),) if len(asked) == 1 else ())

    assert CoNarrator(check, 0).turn(set_up("now", ai_seats(2), 0), NOW).text == asked[1] != asked[0]


@pytest.mark.parametrize("thread", ["keys", "a heron", "the smell of tar", "Regret", "rain", "someone is late", "jazz"])
def test_every_scene_of_now_has_a_thread_and_a_new_town(thread):
    story = finished(set_up("now", ai_seats(3), 0, moment="noon, 5 May 1975", thread=thread))
    *scenes, _ = story.scenes
    assert [told.text for told in scenes if not own_words(told.text, told.frame.threads)] == []
    assert len({town_in(told.frame.where) for told in scenes}) == len(scenes)


def test_local_hours_count_from_the_first_scenes_place():
    story = after_human("In Tokyo a clerk eats lunch.", moment="1 PM, 5 May 1975", thread="a key")
    by_night = [vignette for vignette in passages("vignettes") if "night" in vignette.tags]
    scenes = [next_scene(story, seed) for seed in range(60)]
    nights = [scene for scene in scenes if any(mark(one.text) in scene.text.lower() for one in by_night)]
    assert nights
    assert all(-100 < town_in(scene.setting.where).longitude < 10 for scene in nights)


@pytest.mark.parametrize("seed", range(5))
def test_it_takes_up_the_humans_thing_but_not_their_character(seed):
    text = "In Oslo, Magnus polishes a dented trumpet and sighs."
    scene = next_scene(after_human(text, moment="noon, 5 May 1975", thread="rain"), seed)
    assert "dented trumpet" in scene.text
    assert "Magnus" not in scene.text


def test_a_listener_takes_its_thread_from_the_scene():
    story = after_human("a girl drags her red kite thru the mud", thread="rain")
    threads = {move.thread for seed in range(20) if (move := narrator(seed).listen(story, 1))}
    assert threads == {"a red kite"}
    assert not any(narrator(seed).listen(story, 0) for seed in range(20))


def test_a_return_to_a_moment_goes_on_with_the_same_person():
    scenes = finished(set_up("here", ai_seats(2), 3, place="the counter of a bar"), 3).scenes[1:-1]
    for paper in range(6):
        first, second, _ = (told for told in scenes if told.frame.paper == paper)
        assert abs(first.frame.when.year) > 100_000 or shares_a_name(second.text, [first.text], "")


def test_a_bedroom_has_no_bed_before_it_is_built():
    story = after_human("A bed and a lamp.", "here", place="a bedroom")
    story = apply(story, Scene("", SceneSetting(when=read_time("3000 BC", NOW))))
    story = replace(apply(story, Scene("", SceneSetting(paper=0))), blank_papers=0)
    assert not any(" bed " in next_scene(story, seed).text for seed in range(30))


def test_it_does_not_repeat_a_slur_that_a_player_made_a_thread():
    story = set_up("now", ai_seats(2), 0, thread="a golliwog")
    assert not any(is_slur(next_scene(story, seed).text) for seed in range(10))


@pytest.mark.parametrize("game", GAMES)
def test_sparks_are_one_line_and_vary(game):
    story, teller = set_up(game, WITH_HUMAN, 0), narrator()
    framed = frame(story, SceneSetting(pivot="time"))
    sparks = [teller.spark(story, framed) for _ in range(60)]
    assert len(set(sparks[:12])) == 12
    assert all(spark and len(spark) < 140 for spark in sparks)


def test_ideas_differ_and_moments_are_exact():
    assert len(set(ideas("place", Random(0), 5))) == 5
    assert all(read_time(idea, NOW).minute is not None for idea in ideas("moment", Random(0), 100))
