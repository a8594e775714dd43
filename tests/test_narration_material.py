"""The co-narrator's material, and its reading of what players type."""

import re
from collections import Counter

import pytest

from referee.errors import Unavailable
from referee.games.storytime import StoryTime
from referee.players.narrator import nouns
from referee.players.narrator.atlas import towns, zone_in
from referee.players.narrator.circumstances import ERAS, circumstances_at, in_place
from referee.players.narrator.elements import elements
from referee.players.narrator.material import FOLDER, mark, passages
from referee.players.narrator.motifs import read_motif
from referee.players.narrator.page import fill, has_motif, names, sentences, sex_in, starring
from referee.words.slurs import may_offend

PROSE = ("vignettes", "arcs", "sequels", "motifs", "echoes", "details", "hours", "epilogues", "sparks")
SCENES = [beat for name in ("vignettes", "arcs", "sequels") for passage in passages(name) for beat in passage.beats]
BEATS = [beat for name in PROSE for passage in passages(name) for beat in passage.beats]


def test_every_passage_fills_to_whole_inoffensive_sentences():
    stage = circumstances_at(None, None).having(place="Lima", town="Lima", hour="noon", other="Ida", line="So it is.")
    stage = in_place(stage, "a bar")
    stage = starring(starring(stage | read_motif("a key").at(2000, 2000), "man", "Leo"), "woman", "Nora")
    filled = [fill(beat, stage) for beat in BEATS]
    assert [text for text in filled if not re.fullmatch(r"[“A-Z].*[.?]”?", text)] == []
    assert [text for text in filled if may_offend(text)] == []


def test_a_scene_leaves_room_for_a_thread_and_an_echo():
    assert [beat for beat in SCENES if len(sentences(beat)) != 2] == []


def test_a_beat_can_be_told_from_every_other():
    whole = "\n".join(BEATS).lower()
    assert [beat for beat in SCENES if whole.count(mark(beat)) > 1] == []


def test_an_arc_keeps_its_person_and_needs_its_motif_only_once():
    assert [arc.text for arc in passages("arcs") if len({sex_in(beat) for beat in arc.beats}) > 1] == []
    assert [arc.text for arc in passages("arcs") if any(map(has_motif, arc.beats[1:]))] == []


def test_every_tag_is_a_documented_fact():
    known = {tag for name in ("places", "nouns", "kinds") for line in passages(name) for tag in line.tags}
    known |= {*ERAS, *(fact for town in towns() for fact in town.facts)}
    known |= set(re.findall(r"`([\w-]+)`", (FOLDER / "README.md").read_text(encoding="utf-8")))
    tags = {one for name in PROSE for line in passages(name) for tag in line.tags for one in tag.split(",")}
    assert {tag for tag in tags - known if tag[0] != "="} == set()


def test_a_name_has_one_sex_and_is_no_word_of_the_material():
    assert set(names("woman")) & set(names("man")) == set()
    assert {*names("woman"), *names("man")} & set(re.findall(r"\w+", " ".join(BEATS))) == set()


def test_a_noun_is_listed_once():
    counts = Counter(term for line in passages("nouns") for term in line.terms)
    assert [term for term, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("typed", "phrase", "kind"),
    [
        ("Umbrella", "an umbrella", "thing"),
        ("my keys", "keys", "thing"),
        ("the rain", "rain", "weather"),
        ("A Red Balloon", "a red balloon", "thing"),
        ("smell of coffee", "the smell of coffee", "smell"),
        ("Grandma's ring", "Grandma's ring", "wear"),
        ("cup of tea", "a cup of tea", "drink"),
        ("hourglass", "an hourglass", "thing"),
        ("flamingo", "a flamingo", "bird"),
        ("hot dog", "a hot dog", "food"),
        ("a stuffed fox", "a stuffed fox", "thing"),
        ("red", "the colour red", "colour"),
        ("moon", "the moon", "sight"),
        ("remorse", "remorse", "feeling"),
        ("losing a tooth", "losing a tooth", "idea"),
        ("Paris", "Paris", "idea"),
        ("someone is late", "someone is late", "words"),
        ("un parapluie rouge", "un parapluie rouge", "words"),
    ],
)
def test_a_thread_is_read_as_a_phrase_of_its_kind(typed, phrase, kind):
    motif = read_motif(typed)
    assert (motif.phrase, motif.noun.kinds[0]) == (phrase, kind)


@pytest.mark.parametrize(
    ("scene", "found"),
    [
        ("his dog barks at the door", {"a dog"}),
        ("She drops the wine glass. It's raining.", {"a wine glass", "rain"}),
        ("He has no umbrella, and shakes like a leaf.", set()),
        ("There is a big clock lying about.", {"a big clock"}),
        ("The deck smells of diesel.", {"the smell of diesel"}),
        ("Ela abre a porta e olha para a rua vazia.", set()),
    ],
)
def test_elements_are_the_things_that_are_really_there(scene, found):
    assert {motif.phrase for motif in elements(scene)} == found


def test_listed_nouns_are_read_without_wordnet(monkeypatch):
    def unavailable():
        raise Unavailable("No WordNet.")

    monkeypatch.setattr(nouns, "wordnet", unavailable)
    monkeypatch.setattr(nouns, "_has_wordnet", nouns._has_wordnet.__wrapped__)
    nouns.noun.cache_clear()
    try:
        assert [motif.phrase for motif in elements("A boy waves his torn map at the flamingo.")] == ["a torn map"]
        assert read_motif("a flamingo").phrase == "a flamingo"
    finally:
        nouns.noun.cache_clear()


@pytest.mark.parametrize(
    ("place", "year", "fact"),
    [
        ("a bar counter", 1950, "bar"),
        ("the garden of the inn", 1950, "garden"),
        ("the steps of the library", 1950, "street"),
        ("under the Eiffel Tower", 1200, "unbuilt"),
        ("the Colosseum", 1200, "monument"),
        ("a bedroom", 4000, "ruined"),
        ("a ford", -8000, "water"),
    ],
)
def test_a_place_is_what_it_was_in_that_year(place, year, fact):
    assert fact in in_place(circumstances_at(StoryTime("then", year), None), place).facts


def test_the_first_place_named_gives_the_hour():
    assert zone_in("in tokyo she reads a letter from Lima") == 9
    assert zone_in("a kitchen") is None
