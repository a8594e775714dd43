"""The judge takes a word in one sense, a declaration as a whole, and is sure only on evidence."""

import json
from collections import defaultdict
from dataclasses import replace

import pytest
from playing import ROOT

from referee.evaluation.cases import read_case
from referee.judge.nebula.definitions import roles
from referee.judge.nebula.judge import NebulaJudge
from referee.judge.nebula.noun_phrases import NounPhrase
from referee.judge.precedents import Precedent, Precedents
from referee.judge.questions import Claim, Question
from referee.judge.referee import Referee
from referee.judge.ruling import Opinion
from referee.judge.verdict import decide
from referee.knowledge.lexicon import Lexicon
from referee.knowledge.lexicon_entries import parse_entry
from referee.knowledge.lexicon_index import index_rows
from referee.knowledge.store import Store
from tools import check_data


@pytest.fixture(scope="module")
def judge():
    return NebulaJudge()


def rule(judge, move, space=None, strictness="normal"):
    operation, word, *terms = (word.replace("_", " ") for word in move.split())
    return decide(judge.hear(Question(operation, word, tuple(terms), space)), strictness)


def said(ruling):
    return " ".join(finding.text for finding in ruling.findings)


def with_lexicon(judge, folder, *lines):
    Store.write(folder / "index", index_rows(lines))
    return NebulaJudge(replace(judge.prepare(), lexicon=Lexicon(Store(folder / "index")), wordnet=None))


@pytest.mark.parametrize(
    ("pun", "senses", "twins"),
    [
        ("sunder bat wing handle", ["a mammal", "a club"], ["sunder bat wing fur", "sunder bat handle wood"]),
        ("absorb seal wax flipper", ["a stamp", "a mammal"], ["absorb seal wax crest", "absorb seal whisker flipper"]),
        ("constellation mole fur spy claw", ["a mammal"], ["constellation mole fur burrowing claw"]),
    ],
)
def test_a_pun_is_refused_and_named(judge, pun, senses, twins):
    ruling = rule(judge, pun)
    assert ruling.verdict == "deny" and "pun" in ruling.findings[0].text
    assert all(sense in ruling.findings[0].text for sense in senses)
    assert [rule(judge, twin).lean for twin in twins] == ["approve"] * len(twins)


def test_precedents_on_each_sense_do_not_add_up_to_a_pun():
    moves = [("wing", "fur"), ("handle", "wood")]
    allowed = [Precedent(terms[0], "2026-01-01", Question("sunder", "bat", terms), True) for terms in moves]
    pun = Question("sunder", "bat", ("wing", "handle"))
    assert Referee(lambda: Precedents(allowed)).rule(pun).verdict == "deny"
    assert Referee(lambda: Precedents([Precedent("x", "2026-01-01", pun, True)])).rule(pun).verdict == "approve"


def test_a_sense_must_belong_in_the_space(judge):
    ruling = rule(judge, "sunder rock guitar music", "Age of the dinosaurs")
    assert ruling.lean == "deny" and "this sense is outside the Space" in said(ruling)
    assert rule(judge, "sunder rock mineral crystal", "Age of the dinosaurs").lean == "approve"
    assert judge.entry_at_home("rock", "A music festival").sense == "music"


@pytest.mark.parametrize(("listed", "is_chained"), [("galley (kitchen)", False), ("galley (boat)", True)])
def test_no_chain_changes_sense_halfway(judge, tmp_path, listed, is_chained):
    lines = [f"fleet | parts: {listed}", "galley (boat) | parts: sail, oar", "galley (kitchen) | parts: stove"]
    assert ("galley" in said(rule(with_lexicon(judge, tmp_path, *lines), "sunder fleet sail"))) == is_chained


def test_nothing_is_inherited_through_another_sense_or_against_an_exception(judge, tmp_path):
    lines = [
        "hunter | kind: person | parts: hand",
        "reptile | parts: leg, scale",
        "adder | kind: hunter (animal), reptile | lacks: leg",
    ]
    small = with_lexicon(judge, tmp_path, *lines)
    assert "a scale is part of a reptile" in said(rule(small, "sunder adder scale"))
    assert "kind of" not in said(rule(small, "sunder adder hand")) + said(rule(small, "sunder adder leg"))


def test_the_format_check_wants_the_sense_of_each_kind():
    entries = map(parse_entry, ["club (stick) | made: wood", "club (group) | parts: member", "mace | kind: club"])
    (fault,) = check_data.sense_faults(list(entries))
    assert "which club" in fault


@pytest.mark.parametrize(
    ("move", "lean"),
    [
        ("sunder mother-in-law rule order", "deny"),
        ("sunder brother-in-law rule order", "deny"),
        ("sunder seahorse mane tail", "deny"),
        ("absorb catfish cat fish", "deny"),
        ("absorb sandcastle sand castle", "approve"),
        ("sunder map_of_Spain paper legend", "approve"),
    ],
)
def test_a_compound_is_not_its_pieces(judge, move, lean):
    assert rule(judge, move).lean == lean


def test_a_declaration_that_fits_many_things_says_what_else(judge):
    ruling = rule(judge, "constellation wizard head arm leg")
    assert ruling.verdict == "deny" and "any person" in ruling.findings[0].text
    assert len(ruling.rivals) > 3 and ruling.rivals[0] in ruling.findings[0].text
    assert rule(judge, "constellation wizard head arm leg", strictness="lenient").verdict == "unsure"


@pytest.mark.parametrize(
    ("move", "lean"),
    [
        ("constellation house wall roof door", "approve"),
        ("constellation library wall roof door", "deny"),
        ("constellation ship mast hull sail", "approve"),
        ("constellation ship wood timber lumber", "deny"),
        ("constellation wizard large_head long_arm left_leg", "deny"),
        ("absorb library wall roof", "approve"),
    ],
)
def test_the_words_of_a_declaration_differ_and_point_to_the_secret(judge, move, lean):
    assert rule(judge, move).lean == lean


@pytest.mark.parametrize("move", ["drill fire", "turtle land", "stick tree", "dog leash", "camel desert"])
def test_a_guess_or_a_place_is_never_surely_fair(judge, move):
    assert rule(judge, f"sunder {move}").verdict != "approve"


@pytest.mark.parametrize("move", ["absorb glass sand fire", "sunder lorry mirror", "invert pencil eraser"])
def test_fair_play_is_not_refused(judge, move):
    assert rule(judge, move).lean == "approve"


def test_guesses_alone_make_a_close_call_either_way():
    def opinion(chance, is_guess):
        return Opinion(Claim("holds", "a", "b"), chance, (), is_guess)

    assert decide([opinion(0.99, True), opinion(0.99, False)]).verdict == "unsure"
    assert decide([opinion(0.01, True), opinion(0.01, True)]).verdict == "unsure"
    assert decide([opinion(0.01, False), opinion(0.99, True)]).verdict == "deny"


def test_a_definition_tells_what_defines_from_where_it_is_found():
    found = roles("any of various land reptiles having a bony shell; found in Asia")
    assert [found[key] for key in ("reptile", "shell", "land", "asia")] == ["defining"] * 2 + ["describing", "aside"]


@pytest.mark.parametrize(
    "phrase",
    [
        "icing is",
        "the Thames is",
        "an hourglass is",
        "a unicorn is",
        "walls are",
        "scissors are",
        "Paris is",
        "a Viking is",
        "“quickly” is",
    ],
)
def test_a_word_takes_its_article_and_its_verb(judge, phrase):
    typed = phrase.split()[-2].strip("“”")
    assert format(NounPhrase(typed, judge.prepare().word(typed)), "is") == phrase


def test_accuracy_keeps_to_its_floor(judge):
    """The cases are model-written. Each kind of cheat has honest twins, so refusing everything fails too."""
    rights = defaultdict(list)
    for line in (ROOT / "tests/cases/nebula.jsonl").read_text(encoding="utf-8").splitlines():
        question, _ = read_case(line)
        rights[json.loads(line)["kind"]].append(decide(judge.hear(question)).lean == json.loads(line)["label"])
    assert {kind: share for kind, right in rights.items() if (share := sum(right) / len(right)) < 0.85} == {}
    assert sum(map(sum, rights.values())) >= 0.95 * sum(map(len, rights.values())) > 250


@pytest.mark.parametrize(
    "move",
    [
        "constellation ship wooden_hull iron_hull mast",
        "sunder sword blade sharp_blade",
        "constellation ship no_mast no_hull no_sail",
        "absorb cheese_sword cheese sword",
        "sunder horse chair_leg mane",
        "constellation dog eye ear nose",
    ],
)
def test_padding_a_word_does_not_get_it_through(judge, move):
    assert rule(judge, move).lean == "deny"


def test_a_term_may_be_described_but_only_truly_with_certainty(judge):
    assert rule(judge, "sunder sword sharp_blade long_hilt").verdict == "approve"
    assert rule(judge, "sunder horse purple_mane hoof").verdict == "unsure"
