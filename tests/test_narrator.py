"""The co-narrator, with its real models and the real rules. The continuity referee is a stand-in."""

from dataclasses import replace
from random import Random

import pytest

from referee.errors import BadInput, Unavailable
from referee.games.seats import Seat
from referee.games.story.frames import frame
from referee.games.story.moves import NewThread, Scene, SceneSetting, ThreadRemoval
from referee.games.story.rules import apply
from referee.games.storytime import read_time
from referee.judge.scenes import Flag, SceneRuling
from referee.judge.story.threads import own_words
from referee.players.narrator import CoNarrator, ideas, remembering
from referee.players.narrator.answers import library, mark
from referee.words.slurs import is_slur
from tools.tell_stories import NOW, play, set_up

GAMES = ("now", "here", "here-and-now")
SOLO = (Seat("Ann"), Seat("Vega", "medium"))
CALL = (
    "In a kitchen in Staithes, Ilse is winding the last ball of wool when the phone rings. It is her son Peter, who "
    "lives in Hamburg and has not called for nine years. She lets it ring."
)
FUNERAL = "Marta comes home from her husband Tom's funeral and hangs up his brown coat. He died on Tuesday."
SEA = "Sixty metres of warm sea lie over this spot. An ammonite drifts past, and sinks slowly into the mud."


def narrator(seed=0):
    return CoNarrator(lambda question: SceneRuling(), seed)


def ai_seats(count):
    return [Seat(f"P{number}", "medium") for number in range(count)]


def finished(story, seed=0, typed=()):
    *_, (before, move) = play(story, narrator(seed), typed)
    return apply(before, move)


def after_human(text, game="now", setting=None, **choices):
    choices = {"moment": "9 PM, 5 May 1995", "thread": "a ball of wool", "place": "a kitchen"} | choices
    return apply(set_up(game, SOLO, 0, **choices), Scene(text, setting or SceneSetting()))


def next_scene(story, seed=0, wish=""):
    while not isinstance(move := narrator(seed).turn(story, NOW, wish), Scene):
        story = apply(story, move)
    return move


def retold(story, times):
    """So many scenes in a row, each after the one before was refused."""
    for _ in range(times):
        story = apply(story, next_scene(story), stands=False)
    return story.refused


def answer_in(text):
    return max(
        (one for one in library().every_answer if mark(one.opens) in text.lower()), key=lambda one: len(mark(one.opens))
    )


def corrected(story, *lines):
    for line in lines:
        story = apply(story, narrator().read_correction(story, line))
    return story


@pytest.mark.parametrize("text", [CALL, CALL.lower().replace(",", "").replace(".", "")])
def test_it_remembers_who_is_there_and_who_is_only_spoken_of(text):
    cast = narrator().recall(after_human(text))
    assert cast["People"] == ["Ilse (she): in scene 1", "Peter (Ilse's son, he): only spoken of, in Hamburg"]
    assert "the last ball of wool" in cast["Things"] and "Staithes" in cast["Places"][0]


def test_it_shows_the_other_end_of_the_line():
    story = after_human(CALL)
    assert "Ilse does not answer a call from Peter." in narrator().recall(story)["Open"]
    for seed in range(3):
        scene = next_scene(story, seed)
        assert scene.text.startswith("In Hamburg, Peter ") and own_words(scene.text, story.threads)
        assert scene.setting.where == "Hamburg"
    assert any("counting the rings" in next_scene(story, seed).text for seed in range(8))


def test_nobody_is_in_two_places_at_once():
    story = after_human(CALL)
    story = apply(
        apply(story, next_scene(story)), Scene("In Whitby, Dora sells a ball of wool. She thinks of her friend Ilse.")
    )
    assert [text for text in retold(story, 12) if ", Ilse is" in text[:60] or ", Peter " in text[:60]] == []


def test_no_jest_follows_a_death_and_the_dead_stay_off_stage():
    story = after_human(FUNERAL, thread="a brown coat")
    assert narrator().recall(story)["Mood"] == ["grave"]
    texts = retold(story, 15)
    assert "light" not in {answer_in(text).tone for text in texts}
    assert [text for text in texts if ", Tom " in text[:60]] == [] and len(set(map(answer_in, texts))) == 15


def test_on_a_paper_with_nobody_it_brings_nobody():
    story = after_human("A beach, with a deckchair on it.", "here", place="a beach")
    story = apply(
        apply(story, Scene("", SceneSetting(when=read_time("1990", NOW)))),
        Scene(SEA, SceneSetting(when=read_time("150 million years ago", NOW))),
    )
    assert "ammonite" in next_scene(story).text
    texts = retold(replace(story, blank_papers=0, papers=(replace(story.papers[0], tokens=0), story.papers[1])), 5)
    assert all({"nobody", "unheard"} & set(answer_in(text).needs) for text in texts)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("peter is dead", "Peter (Ilse's son, he): only spoken of, in Hamburg, dead"),
        ("Peter is in Bremen", "Peter (Ilse's son, he): only spoken of, in Bremen"),
        ("Peter is called Piet", "Piet (Ilse's son, he): only spoken of, in Hamburg"),
        ("Greta is a woman", "Greta (she): only spoken of"),
        ("forget Peter", "Ilse (she): in scene 1"),
    ],
)
def test_a_player_corrects_the_memory(line, shown):
    assert narrator().recall(corrected(after_human(CALL), line))["People"][-1] == shown


def test_a_correction_changes_what_is_told():
    assert not next_scene(corrected(after_human(CALL), "Peter is dead")).text.startswith("In Hamburg")
    assert "Open" not in narrator().recall(corrected(after_human(CALL), "forget Peter", "forget Ilse", "mood is light"))
    for line in ("Peter", "forget the moon", "Peter is a teapot", "mood is purple"):
        with pytest.raises(BadInput):
            corrected(after_human(CALL), line)


@pytest.mark.parametrize(
    ("wish", "tone"), [("sadder", "sad"), ("something funnier please", "light"), ("less sad, warmer", "warm")]
)
def test_a_wish_sets_the_tone(wish, tone):
    assert answer_in(next_scene(after_human(CALL), wish=wish).text).tone == tone


def test_a_wish_picks_the_subject_and_may_ask_for_a_question():
    story = after_human(CALL)
    assert "Peter" not in next_scene(story, wish="not about Peter").text
    assert next_scene(story, wish="ask me about Peter").text.endswith("?")


def test_a_listener_takes_a_whole_thing_and_leaves_the_humans_thread():
    story = after_human(CALL, thread="waiting")
    story = replace(story, tokens=(0, 3))
    assert narrator().listen(story, 1) == NewThread(1, "the last ball of wool")


@pytest.mark.parametrize("game", GAMES)
def test_a_solo_story_is_played_with_good_manners(game):
    scenes = [
        CALL,
        FUNERAL,
        "Dora buries a biscuit tin of letters.",
        "Old Sam mends a fishing net for his brother Joe.",
    ]
    steps = list(play(set_up(game, SOLO, 1, moment="9 PM, 5 May 1995", thread="rain"), narrator(1), scenes * 2))
    moves = [(story, move) for story, move in steps if story.teller.is_ai or isinstance(move, NewThread)]
    texts = [move.text for _, move in moves if isinstance(move, Scene)]
    assert len(set(texts)) == len(texts) >= 7 and 0 < 2 * sum(text.endswith("?") for text in texts) <= len(texts)
    assert not any(getattr(move, "replaces", None) == "rain" or move == ThreadRemoval("rain") for _, move in moves)
    assert game == "here" or (steps[6][0].tokens[1] > 0 and steps[-1][0].tokens[1] < steps[2][0].tokens[1] + 2)


def test_it_leaves_the_last_token_of_a_humans_paper():
    story = after_human("A kitchen.", "here")
    story = apply(
        apply(story, Scene("Rain.", SceneSetting(when=read_time("1950", NOW)))),
        Scene(CALL, SceneSetting(when=read_time("1995", NOW))),
    )
    story = replace(story, blank_papers=0, papers=tuple(replace(paper, tokens=1) for paper in story.papers))
    assert next_scene(story).setting.paper == 0
    assert next_scene(replace(story, papers=(replace(story.papers[0], tokens=0), story.papers[1]))).setting.paper == 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moment", ["2 billion years ago", "the year 3024", "the night Grandma left"])
def test_with_no_model_a_full_table_still_ends(game, moment, monkeypatch):
    def missing(text):
        raise Unavailable("No model.")

    monkeypatch.setattr(remembering, "mentions_in", missing)
    assert finished(set_up(game, ai_seats(6), 1, moment=moment, place="the ISS", thread="a phone")).over


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("typed", ["", "Une vieille femme ferme ses volets."])
def test_a_scene_that_it_cannot_read_gets_a_question(game, typed):
    steps = list(play(set_up(game, SOLO, 2), narrator(), [typed] * 9))
    texts = [move.text for story, move in steps if story.teller.is_ai and isinstance(move, Scene)]
    assert len(set(texts)) == len(texts) >= 8 and texts[0].endswith("?")


def test_a_move_depends_on_the_seed_and_the_story_alone():
    story = after_human(FUNERAL)
    assert next_scene(story, 7) == next_scene(story, 7)
    assert len({next_scene(story, seed) for seed in range(8)}) > 1


def test_a_flagged_draft_is_dropped():
    asked = []

    def check(question):
        asked.append(question.text)
        return SceneRuling((Flag("realism", "", "No."),) if len(asked) == 1 else ())

    assert CoNarrator(check, 0).turn(after_human(CALL), NOW).text == asked[1] != asked[0]


def test_it_repeats_no_slur_and_obeys_no_slot_that_a_player_typed():
    assert not any(is_slur(text) for text in retold(after_human("Ilse mends her golliwog.", thread="a golliwog"), 4))
    assert "{A}" in next_scene(after_human(CALL, thread="{A}")).text


def test_sparks_name_the_storys_people_and_turn_to_closing():
    story, teller = after_human(CALL), narrator()
    story = apply(story, Scene(""))
    sparks = [teller.spark(story, frame(story, SceneSetting())) for _ in range(8)]
    assert len(set(sparks)) == 8 and any("Peter" in spark for spark in sparks[:5])
    late = replace(story, tokens=(1, 0))
    assert not {narrator(seed).spark(late, frame(late, SceneSetting())) for seed in range(8)} & set(sparks)


def test_the_oracle_follows_the_odds_and_does_not_change_its_mind():
    story = after_human(CALL)
    likely, unlikely = (
        [narrator(seed).oracle(story, f"Is he drunk? {odds}") for seed in range(100)]
        for odds in ("likely", "very unlikely")
    )
    assert (
        60 < sum(said.startswith("Yes") for said in likely) < 90
        and sum(said.startswith("Yes") for said in unlikely) < 20
    )
    assert 5 < sum("," in said for said in likely) < 35
    assert narrator(3).oracle(story, "is he  drunk? Likely") == likely[3]


def test_ideas_differ_and_moments_are_exact():
    assert len(set(ideas("place", Random(0), 5))) == 5
    assert all(read_time(idea, NOW).minute is not None for idea in ideas("moment", Random(0), 100))
