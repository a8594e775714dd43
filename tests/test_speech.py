"""Questions and moves in plain words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import nebula, referee, ruling, sheets, state

import referee as api
from referee.judge.speech import read_speech
from referee.knowledge.lexicon import lexicon


def heard(line):
    spoken = read_speech(line, lexicon().__contains__)
    return spoken and f"{'/'.join(spoken.operations)} {spoken.word}: {', '.join(spoken.terms) or spoken.space}"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("is a hearth part of a cottage?", "sunder cottage: hearth"),
        ("Doesn’t a cottage have a hearth", "sunder cottage: hearth"),
        ("my sister says a saddle is part of a horse and i say no", "sunder horse: saddle"),
        ("is a can made of tin", "sunder can: tin"),
        ("is a talon part of a bird of prey", "sunder bird of prey: talon"),
        ("can I turn a sword into a shield?", "invert/transmute sword: shield"),
        ("is night the opposite of day", "invert day: night"),
        ("is a lake just a bigger pond?", "transmute pond: lake"),
        ("does fire plus lizard make dragon", "absorb dragon: fire, lizard"),
        ("could we make glass out of sand and fire?", "absorb glass: sand, fire"),
        ("I break soup into hot water and vegetables", "sunder soup: hot water, vegetables"),
        ("um so Dave wants to split pirate into parrot and rum is that allowed", "sunder pirate: parrot, rum"),
        ("do mast, hull and sail win for ship?", "constellation ship: mast, hull, sail"),
        ("does a rocket belong in sword and sorcery?", "fit rocket: sword and sorcery"),
        ("our theme is pirates, can i use laser", "fit laser: pirates"),
        ("in a ghost story is a cellar part of a mansion", "sunder mansion: cellar"),
        ("is a tractor ok in a viking story", "fit tractor: viking story"),
        ("dose a kettle realy have a spout", "sunder kettle: spout"),
        ("could i squash flour and egg into pasta", "absorb pasta: flour, egg"),
        ("what a lovely evening", None),
        ("who is winning?", None),
        ("", None),
    ],
)
def test_what_is_understood(line, meant):
    assert heard(line) == meant


WORDS = ["is", "a", "part", "of", "into", "make", "and", "opposite", "fit", "in", "I", "->", "roof", "ice cream"]


@given(st.lists(st.sampled_from([*WORDS, *"?,:(\"'"]), max_size=9).map(" ".join) | st.text())
def test_any_line_is_read_or_passed_over(line):
    spoken = read_speech(line, lexicon().__contains__)
    assert spoken is None or (spoken.word and all(spoken.terms))


def test_a_question_is_one_argument_or_many_and_is_said_back():
    ruled = ruling("is a hearth part of a cottage?")
    assert ruled["verdict"] == "approve" and "“hearth” is a part" in ruled["understood"]
    assert any(finding["source"] == "WordNet" for finding in ruled["findings"])
    short = referee("judge", "is", "a", "hearth", "part", "of", "a", "cottage").said
    assert "Understood: whether" in short and "A hearth is part of a cottage." in short and "WordNet" not in short


def test_one_word_into_one_is_taken_as_the_fairer_operation():
    assert api.rule_on("can I turn a sword into a shield?").lean == "approve"
    assert "another size" in ruling("can I turn a sword into a dagger?")["understood"]


def test_a_line_that_asks_nothing_is_refused_with_an_example():
    assert "is a hearth part of a cottage?" in referee("judge", "what a lovely evening", status=2).stderr


def test_why_gives_the_fuller_case_and_a_vote_on_one_word_is_remembered():
    before, after = referee("judge", lines=["is a garden part of a cottage", "why", "y"]).said.split("Referee:")[1:]
    assert "[WordNet]" in after and "[WordNet]" not in before
    assert ruling("sunder", "cottage", "garden", "roof")["verdict"] == "approve"


def test_in_a_game_a_question_costs_nothing_and_a_statement_is_a_move(save):
    asked = nebula(save, "can I split my cottage into walls and roof?", "why").said
    assert "only a question" in asked and "[WordNet]" in asked and state(save)["turn"] == "Ana"
    lines = ["I break the cottage into walls and a roof", "why", "is a door part of a cottage?", "y", "I pass"]
    assert referee("resume", save, lines=lines).said.count("Referee:") == 3
    assert sheets(save)[0] == ["walls", "roof"] and state(save)["turn"] == "Ana"


@pytest.mark.parametrize(
    "line", ["I don't want to split cottage into walls and roof", "I win with walls, roof and door"]
)
def test_talk_about_a_move_is_no_move(save, line):
    assert "Let it stand?" not in nebula(save, line).said
