"""The continuity referee's exact knowledge, with no model."""

import pytest

from referee.judge.scenes import SceneQuestion
from referee.judge.story.anachronisms import anachronisms
from referee.judge.story.links import plainly_linked
from referee.judge.story.magic import magic_signs
from referee.judge.story.place_signs import place_signs
from referee.judge.story.repeated_places import repeated_place_note
from referee.judge.story.scene_time import setting
from referee.judge.story.threads import own_words, suspect_thread
from referee.judge.story.time_signs import time_signs
from referee.judge.story.two_places import two_places_note
from referee.knowledge.language import is_english
from referee.knowledge.sentences import sentence_spans
from tools.scene_corpus import read_corpus, read_scenes


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def test_sentences_survive_titles_speech_and_sloppy_typing():
    text = 'Mr. J. Okafor looks up. "Who is it?" he asks. nobody answers\n\nthe kettle clicks off'
    assert sentences(text) == [
        "Mr. J. Okafor looks up.",
        '"Who is it?" he asks.',
        "nobody answers",
        "the kettle clicks off",
    ]


def test_a_run_on_is_cut_and_loses_no_word():
    text = "and then more " * 100
    assert max(len(sentence.split()) for sentence in sentences(text)) <= 70
    assert " ".join(sentences(text)) == text.strip()


@pytest.mark.parametrize(
    "text",
    ["Tokyo. Rain.", "a dog barks", "In Porto a dog naps", "José naps in São Paulo.", "The waiter says « voilà »."],
)
def test_english_with_foreign_names_is_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Une femme ouvre son parapluie.",
        "Een man loopt in de regen.",
        "Der Mann ist in dem Park und die Frau war also da.",
        "東京で雨が降る",
        "?!",
    ],
)
def test_other_languages_are_not(text):
    assert not is_english(text)


def signed(signs, text):
    return [text[slice(*sign.span)] for sign in signs]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Twenty minutes later the tram comes.", ["Twenty minutes later"]),
        ("he sells it the next morning", ["the next morning"]),
        ("The climb took hours, and over the next few days she ached.", ["hours", "the next few days"]),
        ("you spend half an hour on the lock", ["half an hour"]),
        ("its 1944 in normandy", ["1944"]),
        ("its the 3rd of feb in york", ["the 3rd of feb"]),
        ("It is Christmas morning, and it is cold.", ["Christmas"]),
        ("In Auckland it is 6 August.", []),
        ("It is 9:10. At 11:45 he leaves.", ["11:45"]),
        ("It is 9:10. At 9:13 he leaves.", []),
        ("Two minutes later the tram comes, and waits a minute.", []),
        ("In 1932 trams are slow, and the fare is $1950.", []),
        ("She is ten years old, and ate two hours ago on a day off.", []),
    ],
)
def test_times_are_read_anywhere_in_a_scene(text, found):
    assert signed(time_signs(text, setting("10:20, 5 August 1932")), text) == found


@pytest.mark.parametrize(
    ("narrated", "spoken_of"),
    [
        ("Ten years later she laughs about this.", "Ten years later she will laugh about this."),
        ("In 1950 she marries him.", "In 1914 he had been a porter."),
        ("ok so its 1944", "he wears a coat from 1944"),
    ],
)
def test_a_time_that_is_narrated_weighs_more(narrated, spoken_of):
    [heavy], [light] = (time_signs(text, setting("1932")) for text in (narrated, spoken_of))
    assert heavy.weight > light.weight


def test_a_relative_or_impossible_moment_gives_no_year():
    assert [setting(said).year for said in ("an hour later", "30 February 1932", None, "5.8.1932")] == [None] * 3 + [
        1932
    ]


def test_anachronisms_give_the_year_of_first_use():
    [found] = anachronisms("i like this book and a helicopter lands in the yard", setting("1750"))
    [simile] = anachronisms("The seed spins down like a helicopter.", setting("1750"))
    assert "“helicopter” was not known before about 19" in found.reason and found.weight > simile.weight
    for moment in ("1980", "the day Grandma left"):
        assert list(anachronisms("A helicopter lands in the yard.", setting(moment))) == []


@pytest.mark.parametrize(
    ("thread", "text", "found"),
    [
        ("a goose", "Two geese cross.", "geese"),
        ("a grey match box", "His matchbox is empty.", None),
        ("the colour grey", "Gray is her color.", "Gray"),
        ("singing", "She sang badly.", "sang"),
        ("a cat", "The cattle low.", None),
    ],
)
def test_a_thread_is_found_in_any_form(thread, text, found):
    assert own_words(text, [thread]) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("He shuts his book, and a pale vampire bites him.", ["vampire"]),
        ("so you see these goblins conjure a wall", ["goblins", "conjure"]),
        ("sherlock holmes's pipe is in narnia", ["sherlock", "narnia", "sherlock holmes"]),
        ("A giant wave breaks over Freya's dog.", []),
        ("The engine roars like an old dragon.", []),
    ],
)
def test_magic_and_fiction_are_found_anywhere_in_a_scene(text, found):
    assert signed(magic_signs(text), text) == found


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("In Oslo, Marta waits for a tram.", "Marta"),
        ("In Rio, Aunt Marta yawns.", "Aunt Marta"),
        ("Marta is asleep in a hammock.", "Marta"),
        ("a beach in goa and dave just stands there", "Dave"),
        ("In Oslo, Ivo thinks of Marta, and wonders if Dave sleeps.", None),
        ("In Oslo, Marta's brother waits. “Dave owes me,” he says.", None),
        ("In Oslo a phone rings: Marta is calling.", None),
        ("In Lisbon, Marta waits for a tram.", None),
        ("In Oslo, Peter waits. Rain falls. Someone laughs.", None),
    ],
)
def test_a_person_in_two_places_at_once_is_noted(text, name):
    others = ["In Lisbon, Marta shakes her umbrella. Rain falls. Someone laughs.", "in leeds dave folds a sheet"]
    others.append("In Cork, an old woman is thinking about Peter and waits.")
    note = two_places_note(text, others)
    assert note.startswith(f"{name} is already in ") if name else note is None


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("then i drove over to the church hall", ["drove over to the church"]),
        ("She went into the kitchen, and walked to the sink.", []),
    ],
)
def test_going_to_another_place_is_a_sign(text, found):
    assert signed(place_signs(text, "a farm kitchen"), text) == found


def test_a_synonym_speaks_for_a_mention():
    assert (
        suspect_thread("He lies on the couch.", ["a sofa"], 0).score < suspect_thread("He lies.", ["a sofa"], 0).score
    )


def test_a_name_is_a_link_but_the_place_is_not():
    def linked(text):
        earlier = ("1950: At the Rialto, old Benedetta sells figs.",)
        return plainly_linked(SceneQuestion(text, ("link",), place="the Rialto bridge", earlier=earlier))

    assert linked("A boy asks after Benedetta.")
    assert not linked("A boy runs over the Rialto.")


def test_a_return_to_a_place_is_noted():
    earlier = ["In Buenos Aires, Ana waves at Bo.", "A Lisbon tram stops."]
    assert repeated_place_note("A dog sleeps in Lisbon.", earlier) == "The story has been to Lisbon before."
    assert "buenos aires" in repeated_place_note("its raining in buenos aires", earlier)
    assert repeated_place_note("A letter from Lisbon arrives in Oslo, and Cy smiles at Bo.", earlier) is None


def test_the_corpus_is_large_and_holds_out_whole_blocks():
    scenes = read_corpus()
    assert len({scene.text for scene in scenes}) >= 7000
    set_ups = [
        {
            (s.question.place, s.question.earlier) if s.question.place else (s.question.moment, s.question.threads)
            for s in part
        }
        for part in ([s for s in scenes if s.held_out], [s for s in scenes if not s.held_out])
    ]
    assert set_ups[0] and not set_ups[0] & set_ups[1]


def test_marks_become_spans_and_a_bad_line_is_named(tmp_path):
    file = tmp_path / "few.txt"
    file.write_text(
        "= now | 1932 | a hat\nmoment | blatant-x | He lifts {his cap}. ¶ [[Years pass.]]\n", encoding="utf-8"
    )
    [scene] = read_scenes(file)
    assert [scene.question.text[slice(*span)] for span in scene.mentions + scene.faulty] == ["his cap", "Years pass."]
    file.write_text("= now | 1932 | a hat\nmoment | blatant-x | Years pass.\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"few\.txt, line 2"):
        list(read_scenes(file))
