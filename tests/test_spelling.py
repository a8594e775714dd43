import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.knowledge.eras import era_of
from referee.words.slurs import is_slur, may_offend
from referee.words.spelling import word_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("magic wand", "  The Magic-Wands "),
        ("wall", '"Walls"'),
        ("tooth", "teeth"),
        ("armor", "ARMOURS"),
        ("cafe", "Café"),
        ("knife", "knives"),
        ("axe", "axes"),
        ("bus", "buses"),
        ("house", "houses"),
        ("gas", "gases"),
        ("cookie", "cookies"),
        ("berry", "berries"),
        ("canoe", "canoes"),
        ("hero", "heroes"),
        ("fisherman", "fishermen"),
        ("crow's nest", "crow’s nests"),
        ("замок", "Замок"),
    ],
)
def test_spellings_of_one_word_share_a_key(one, other):
    assert word_key(one) == word_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("discus", "discuss"), ("new", "news"), ("prince", "princess"), ("мой", "мои"), ("城", "門"), ("a", "the")],
)
def test_different_words_keep_different_keys(one, other):
    assert word_key(one) != word_key(other)


@given(st.text(max_size=30))
def test_spaces_around_any_text_change_nothing(text):
    assert word_key(f"  {text} ") == word_key(text)


def test_a_slur_is_seen_in_any_spelling_and_within_a_phrase():
    assert is_slur("the old Half-Breeds")
    assert not is_slur("spick and span")
    assert not is_slur("Japan")


def test_a_word_with_an_offensive_second_sense_is_accepted_but_never_offered():
    assert not is_slur("chink")
    assert may_offend("chink")


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("London in 1666", 1666),
        ("A 1920s jazz club", 1929),
        ("The 80s", 1989),
        ("An eighteenth-century inn", 1800),
        ("A twenty-first century office", 2100),
        ("A Year 7 school trip", None),
        ("Pompeii in AD 79", 79),
        ("20,000 Leagues under the sea", None),
        ("Rome, 44 BC", -44),
        ("Tudor spies", 1620),
        ("Vikings in outer space", 3000),
        ("A dinosaur museum", 2025),
        ("A shoe shop", None),
    ],
)
def test_a_space_is_dated_by_its_text(text, year):
    assert era_of(text).year == year
