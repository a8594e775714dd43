"""The continuity referee's exact knowledge, with no model."""

import pytest

from referee.judge.scenes import SceneQuestion
from referee.judge.story.anachronisms import find_anachronism
from referee.judge.story.links import plainly_linked
from referee.judge.story.magic import find_magic
from referee.judge.story.repeated_places import repeated_place_note
from referee.judge.story.scene_time import setting, stated_hours, stated_jump
from referee.judge.story.threads import own_words, suspect_thread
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


@pytest.mark.parametrize(
    ("sentence", "jumps"),
    [
        ("Twenty minutes later the tram comes.", True),
        ("The next morning he sells it.", True),
        ("In 1950 she marries him.", True),
        ("Two minutes later the tram comes.", False),
        ("In 1932 trams are slow.", False),
        ("Ten years later she will laugh about this.", False),
        ("In 1914 he had been a porter.", False),
    ],
)
def test_stated_jumps_in_time(sentence, jumps):
    assert bool(stated_jump(sentence, setting("10:20, 5 August 1932"))) == jumps


def test_two_stated_hours_are_compared_with_each_other():
    assert "from 9:10 to 11:45" in stated_hours("At 11:45 he leaves.", "It is 9:10. ")
    assert stated_hours("At 9:13 he leaves.", "It is 9:10. ") is None


def test_a_relative_or_impossible_moment_gives_no_year():
    assert [setting(said).year for said in ("an hour later", "30 February 1932", None, "5.8.1932")] == [None] * 3 + [
        1932
    ]


def test_anachronisms_give_the_year_of_first_use():
    found = find_anachronism("A helicopter lands in the yard.", setting("1750"))
    assert found.certain
    assert "“helicopter” was not known before about 19" in found.reason
    assert not find_anachronism("The seed spins down like a helicopter.", setting("1750")).certain
    assert find_anachronism("A helicopter lands in the yard.", setting("1980")) is None
    assert find_anachronism("A helicopter lands in the yard.", setting("the day Grandma left")) is None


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
        ("In Cork, a pale vampire bites the postman.", True),
        ("The ghost of a sailor pats the dog.", True),
        ("On the screen, a vampire bites the postman.", False),
        ("A ghost walks here, the guide says.", False),
        ("The postman is as white as a ghost.", False),
        ("A man rides a dragon over Paris.", True),
        ("Ana casts a spell on the milk.", True),
        ("A dragon boat passes.", False),
        ("A giant wave breaks.", False),
    ],
)
def test_a_marvel_counts_only_when_it_is_told_as_fact(text, found):
    assert bool(find_magic(text, text)) == found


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
    assert len({scene.question.text for scene in scenes}) >= 3000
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
