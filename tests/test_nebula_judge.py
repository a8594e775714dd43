import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from referee.errors import Unavailable
from referee.judge.nebula import word_facts
from referee.judge.nebula.judge import NebulaJudge
from referee.judge.questions import Claim, Question
from referee.judge.ruling import Finding, Opinion
from referee.judge.verdict import decide
from referee.knowledge.lexicon import Lexicon, lexicon
from referee.knowledge.lexicon_index import index_rows
from referee.knowledge.spaces import built_in_spaces
from referee.knowledge.store import Store
from referee.words.slurs import may_offend
from referee.words.spelling import word_key

SORCERY = "Sword and sorcery stories"


@pytest.fixture(scope="module")
def judge():
    return NebulaJudge()


def rule(judge, operation, word, *terms, space=None):
    return decide(judge.hear(Question(operation, word, terms, space)))


def said(ruling):
    return " ".join(finding.text for finding in ruling.findings if not finding.detail)


@pytest.mark.parametrize(
    ("move", "verdict"),
    [
        ("sunder cottage walls roof", "approve"),
        ("sunder cottage hearth family", "approve"),
        ("sunder cottage castle house", "deny"),
        ("absorb knight hero armour", "approve"),
        ("transmute snake dragon", "approve"),
        ("transmute dragon snake", "approve"),
        ("transmute lizard dragon", "approve"),
        ("transmute dragon lizard", "approve"),
        ("fit rocket", "deny"),
        ("fit rain", "approve"),
        ("sunder sword weapon blade", "approve"),
        ("sunder cottage house roof", "deny"),
    ],
)
def test_the_rulebooks_examples(judge, move, verdict):
    assert rule(judge, *move.split(), space=SORCERY).verdict == verdict


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("sunder sofa couch cushion", "synonym"),
        ("sunder dog bone postman", "association"),
        ("sunder wheel car spoke", "wrong way round"),
        ("sunder fork spoon handle", "sibling"),
        ("sunder lamp thing bulb", "too vague"),
        ("sunder dog mammal animal", "only one"),
        ("invert big large", "synonym"),
        ("transmute page book", "part of"),
    ],
)
def test_a_refusal_gives_its_reason_first_and_in_the_games_terms(judge, move, reason):
    ruling = rule(judge, *move.split())
    assert ruling.lean == "deny"
    assert reason in ruling.findings[0].text


def test_plain_parts_are_inherited(judge):
    assert rule(judge, "sunder", "pig", "eye", "leg").lean == "approve"
    assert rule(judge, "sunder", "castle", "room", "stairs").lean == "approve"


def test_evidence_follows_the_entries_that_it_rests_on(judge, tmp_path):
    lines = ["hovel | kind: building | parts: straw", "building | parts: roof, door"]
    Store.write(tmp_path / "index", index_rows(lines))
    sources = replace(judge.prepare(), lexicon=Lexicon(Store(tmp_path / "index")))
    (opinion,) = NebulaJudge(sources).hear(Question("sunder", "hovel", ("roof",)))
    assert (
        Finding("lexicon", "A hovel is a kind of building, and a roof is part of a building.", "for")
        in opinion.findings
    )


def test_a_word_without_an_entry_is_still_judged(judge):
    assert "goshawk" not in lexicon()
    assert rule(judge, "sunder", "goshawk", "talon", "feather").lean == "approve"
    assert rule(judge, "sunder", "goshawk", "sparrow", "teapot").lean == "deny"


def test_an_unknown_word_gets_unsure_and_a_suggestion(judge):
    ruling = rule(judge, "sunder", "cottagge", "wall", "roof", space=SORCERY)
    assert ruling.verdict == "unsure"
    assert "Did you mean “cottage”?" in said(ruling)
    assert rule(judge, "constellation", "zqxv", "vvrk", "qqpl", "城門").verdict == "unsure"
    assert judge.spelling_suggestion("cottages") is None


def test_spelling_changes_no_ruling_and_words_are_shown_as_typed(judge):
    plain = rule(judge, "sunder", "wolf", "tooth", "gray fur")
    dressed = rule(judge, "sunder", "The Wolves", "TEETH", "Grey-Fur")
    assert (dressed.verdict, dressed.confidence) == (plain.verdict, plain.confidence)
    assert "TEETH" in said(dressed)


@pytest.mark.parametrize(
    ("word", "space", "lean"),
    [
        ("wristwatch", "A Tudor banquet", "deny"),
        ("spoon", "A Tudor banquet", "approve"),
        ("laptop", "Lisbon in 1755", "deny"),
        ("laptop", "An accountant's bad day", "approve"),
        ("android", SORCERY, "deny"),
    ],
)
def test_any_text_is_a_space(judge, word, space, lean):
    assert rule(judge, "fit", word, space=space).lean == lean


def test_a_fair_move_is_refused_for_a_word_outside_the_space(judge):
    ruling = rule(judge, "absorb", "television", "screen", "aerial", space=SORCERY)
    assert ruling.lean == "deny"
    assert "outside the Space" in ruling.findings[0].text


def test_a_slur_is_refused_and_not_quoted(judge):
    ruling = rule(judge, "sunder", "half-breed", "man", "blood")
    assert ruling.verdict == "deny"
    assert "breed" not in said(ruling)


@pytest.mark.parametrize("space", ["Pirates", "Keeping racing pigeons", "zqxv", "城"])
def test_any_space_has_words_to_deal(judge, space):
    dealt = judge.words_of_space(space)
    assert len(set(map(word_key, dealt))) == len(dealt) >= 40
    assert all(word in lexicon() and not may_offend(word) for word in dealt)


def test_every_built_in_space_has_enough_words(judge):
    assert all(len(judge.words_of_space(space.name)) >= 40 for space in built_in_spaces())


def test_dealt_words_suit_an_improvised_space(judge):
    assert {"pigeon", "bird", "dove"} & set(judge.words_of_space("Keeping racing pigeons")[:10])


def test_only_familiar_concrete_nouns_are_playable(judge):
    candidates = ["lanterns", "horse", "quickly", "honesty", "saw", "the", "thing", "zqxv"]
    assert [word for word in candidates if judge.is_playable(word)] == ["lanterns", "horse"]


def test_hints_are_terms_that_the_judge_approves(judge):
    hints = judge.better_terms("sunder", "bicycle")
    assert rule(judge, "sunder", "bicycle", *hints[:2]).verdict == "approve"
    assert "night" in judge.better_terms("invert", "day")


@pytest.mark.parametrize("missing", [["wordnet"], ["word_vectors"], ["wordnet", "word_vectors"]])
def test_the_judge_goes_on_without_a_source_and_says_so_once(monkeypatch, caplog, missing):
    def unavailable():
        raise Unavailable("It is missing. Run `referee setup`.")

    for name in missing:
        monkeypatch.setattr(word_facts, name, unavailable)
    judge = NebulaJudge()
    with caplog.at_level(logging.WARNING):
        fair = rule(judge, "sunder", "cottage", "walls", "roof", space="A Tudor village")
        assert rule(judge, "sunder", "cottage", "castle", "house").lean == "deny"
    assert said(fair) == "Walls are part of a cottage. A roof is part of a cottage."
    assert caplog.text.count("referee setup") == len(missing)
    assert len(judge.words_of_space("A Tudor village")) >= 40


def test_rulings_are_the_same_while_the_judge_warms(judge):
    fresh = NebulaJudge()
    question = Question("sunder", "goshawk", ("hooked bill", "wing"), "Hawking in Tudor times")
    with ThreadPoolExecutor() as pool:
        warming = pool.submit(fresh.warm)
        heard = list(pool.map(fresh.hear, [question] * 3))
        warming.result()
    assert heard == [judge.hear(question)] * 3


def test_a_ruling_on_known_words_imports_nothing_heavy(judge):
    judge.prepare()
    script = (
        "import sys; from referee.judge.nebula.judge import *;"
        "NebulaJudge().hear(Question('sunder', 'cottage', ('walls', 'roof'), 'Pirates'));"
        "print({'torch', 'nltk', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def opinions(*chances):
    findings = (Finding("test", "Pro.", "for"), Finding("test", "Contra.", "against"))
    return [Opinion(Claim("holds", "a", str(chance)), chance, findings) for chance in chances]


def test_a_move_is_as_good_as_its_weakest_claim():
    assert decide(opinions(0.99, 0.99, 0.05)).verdict == "deny"
    assert said(decide(opinions(0.99, 0.99))) == "Pro."


def test_a_close_call_shows_both_sides():
    ruling = decide(opinions(0.6))
    assert (ruling.verdict, ruling.lean, ruling.confidence, said(ruling)) == ("unsure", "approve", 0.6, "Pro. Contra.")


def test_strictness_moves_a_close_call_but_not_a_precedent():
    assert decide(opinions(0.6), "strict").lean == "deny"
    assert decide(opinions(0.4), "lenient").lean == "approve"
    assert decide(opinions(1.0, 1.0), "strict").confidence == 1
    assert decide(opinions(0.0, 0.99), "lenient").verdict == "deny"
