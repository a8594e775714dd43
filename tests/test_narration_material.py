"""The co-narrator's material, and its reading of threads and deeds."""

import re
from collections import Counter

import pytest

from referee.errors import Unavailable
from referee.knowledge.networks import load
from referee.players.narrator import nouns
from referee.players.narrator.answers import library, mark, roles_in
from referee.players.narrator.casting import fill
from referee.players.narrator.material import FOLDER, passages
from referee.players.narrator.meaning import ANSWER_VECTORS, SITUATION_WEIGHTS, checksum
from referee.players.narrator.memory import Appearance, Person, Thing
from referee.players.narrator.naming import as_doing
from referee.players.narrator.threads import as_thread
from referee.words.slurs import may_offend
from tools.train_mentions import marked_scenes

ANSWERS = library().every_answer
SENTENCES = ("opens", "thread", "sense", "idea", "goes_on", "asks", "asks_about", "then")
CAST = {letter: Appearance(Person("the cook", sex="f"), "here") for letter in "ABCD"} | {
    "T": Thing("the key", "key", "thing")
}
SLOTS = {"There": "in Lima", "thread": "rain", "doing": "baking bread", "teller": "Ana", "fact": "It rains."}


def test_every_line_fills_to_whole_inoffensive_sentences():
    lines = [getattr(answer, field) for answer in ANSWERS for field in SENTENCES] + [
        line.text for line in passages("sparks")
    ]
    filled = [fill(line, CAST, **SLOTS) for line in lines if line]
    assert [text for text in filled if not re.fullmatch(r"[“A-Z][^{}]*[.?!]”?", text)] == []
    assert [text for text in filled if may_offend(text)] == []


def test_an_answer_has_what_its_kind_needs():
    assert [one.opens for one in ANSWERS if (one.at == "elsewhere") != one.opens.startswith("{There}, ")] == []
    assert [one.opens for one in ANSWERS if (one.at in ("later", "earlier")) != bool(one.gap and one.then)] == []
    assert [one.opens for one in ANSWERS if not (one.asks.endswith("?") or "opening" in one.needs)] == []
    threaded = [text for one in ANSWERS for text in (one.thread, one.sense, one.idea, one.asks_about) if text]
    assert [text for text in threaded if "{thread}" not in text] == []


def test_an_answer_can_be_told_from_every_other():
    marks = Counter(mark(answer.opens) for answer in ANSWERS)
    assert [text for text, count in marks.items() if count > 1 or len(text) < 15] == []


def test_every_need_is_documented():
    known = set(re.findall(r"`([\w ]+)`", (FOLDER / "README.md").read_text(encoding="utf-8")))
    known |= {f"T {kind}" for kind in ("thing", "food", "fixture", "mark", "sense")}
    assert {need for answer in ANSWERS for need in answer.needs} - known == set()


def test_a_situation_is_tested_on_its_own_people():
    assert [
        one.name for one in library().situation if set(roles_in(" ".join(one.tests))) - set(roles_in(one.fact))
    ] == []


def test_the_stored_weights_are_for_this_material():
    names = [situation.name for situation in library().situation]
    assert load(SITUATION_WEIGHTS)["names"].tolist() == names
    assert {name for scene in marked_scenes() for name in scene.situations} <= set(names)
    assert {checksum(answer.opens) for answer in ANSWERS} == set(load(ANSWER_VECTORS)["checksums"].tolist())


@pytest.mark.parametrize(
    ("deed", "doing"),
    [
        ("lets the phone ring", "letting the phone ring"),
        ("Buried the tin", "burying the tin"),
        ("tying my shoe", "tying Ana's shoe"),
        ("sing a hymn", "singing a hymn"),
        ("puts it down", ""),
        ("has a cold", ""),
        ("pels an orange", ""),
    ],
)
def test_a_deed_is_retold_only_if_it_stands_on_its_own(deed, doing):
    assert as_doing(deed, "Ana") == doing


def test_a_noun_is_listed_once():
    counts = Counter(term for line in passages("nouns") for term in line.terms)
    assert [term for term, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("typed", "phrase", "kind"),
    [
        ("Umbrella", "an umbrella", "thing"),
        ("my keys", "the keys", "thing"),
        ("my dad's watch", "Dad's watch", "thing"),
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
        ("someone is late", "“someone is late”", "words"),
        ("un parapluie rouge", "“un parapluie rouge”", "words"),
    ],
)
def test_a_thread_is_read_as_a_phrase_of_its_kind(typed, phrase, kind):
    thread = as_thread(typed)
    assert (thread.phrase, thread.noun.kinds[0]) == (phrase, kind)


def test_listed_nouns_are_read_without_wordnet(monkeypatch):
    def unavailable():
        raise Unavailable("No WordNet.")

    monkeypatch.setattr(nouns, "wordnet", unavailable)
    monkeypatch.setattr(nouns, "_has_wordnet", nouns._has_wordnet.__wrapped__)
    nouns.noun.cache_clear()
    try:
        assert [as_thread(text).phrase for text in ("torn map", "a flamingo")] == ["a torn map", "a flamingo"]
    finally:
        nouns.noun.cache_clear()
