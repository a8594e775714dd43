import json

import pytest
from playing import SPACE, referee, ruling

MOVE = {"op": "sunder", "word": "cottage", "into": ["walls", "roof"]}


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("sunder cottage walls roof", "approve"),
        ("sunder cottage into walls and roof", "approve"),
        ("sunder cottage castle house", "deny"),
        ("sunder cottage roof roofs", "deny"),
        ("absorb hero armour knight", "approve"),
        ("constellation mast hull sail ship", "approve"),
        ("invert day night", "approve"),
        ("transmute lizard dragon", "approve"),
        ("fit rocket", "deny"),
    ],
)
def test_one_ruling(words, verdict):
    ruled = ruling(*words.split(), "--space", SPACE)
    assert ruled["lean"] == verdict and 0.5 <= ruled["confidence"] <= 1
    assert ruled["findings"] and all(finding["source"] and finding["text"] for finding in ruled["findings"])


def test_a_ruling_on_known_words_loads_no_heavy_library():
    imported = referee("judge", "sunder", "cottage", "walls", "roof", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert " numpy" in imported and not any(f" {heavy}\n" in imported for heavy in ("torch", "nltk", "openai"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sunder", "cottage", "walls"], "takes 3 words"),
        (["melt", "ice"], "Choose from: sunder"),
        (["fit", "rocket"], "--space"),
        (["invert", "day", " "], "A word is missing"),
        (["scene"], "Give the scene"),
    ],
)
def test_bad_input_names_the_way_out(arguments, message):
    done = referee("judge", *arguments, "--json", status=2)
    assert message in done.stderr and not done.stdout


def test_the_open_prompt_rules_and_remembers_an_overruling():
    lines = [
        "cottage -> walls + roof",
        "nonsense",
        f"space {SPACE}",
        "fit rocket",
        "overrule",
        "mast + hull + sail -> ship",
    ]
    assert referee("judge", lines=lines).said.count("Referee:") == 3
    assert ruling("fit", "Rockets", "--space", SPACE.upper())["verdict"] == "approve"
    assert "rocket" in referee("precedents").said
    referee("precedents", "forget", "1")
    assert ruling("fit", "rocket", "--space", SPACE)["verdict"] == "deny"


def test_strictness_is_a_setting():
    usual = ruling("sunder", "cottage", "hearth", "family")["confidence"]
    referee("settings", "strictness", "strict")
    strict = ruling("sunder", "cottage", "hearth", "family")
    assert strict["lean"] == "deny" or strict["confidence"] < usual


def test_batch_answers_every_line_in_order():
    scene = {
        "game": "now",
        "moment": "noon, 1 May 1950",
        "threads": ["a kite"],
        "text": "In Lima a baker counts his loaves.",
    }
    foreign = scene | {"text": "À Lyon, une vieille dame promène son chien le long du fleuve et regarde les péniches."}
    lines = [
        json.dumps(MOVE),
        "",
        "{oops",
        "[1]",
        '{"op": "invert", "word": "day"}',
        json.dumps(scene),
        json.dumps(foreign),
    ]
    answers = [json.loads(line) for line in referee("batch", "-", lines=lines, status=2).stdout.splitlines()]
    assert [next(iter(answer)) for answer in answers] == ["verdict", "error", "error", "error", "flags", "flags"]
    assert [(flag["rule"], flag["quote"]) for flag in answers[4]["flags"]] == [("thread", "")]
    assert (answers[5]["flags"], answers[5]["unchecked"]) == ([], ["moment", "thread", "realism"])


def test_batch_files_as_people_save_them():
    clean = referee("batch", "-", lines=[json.dumps(MOVE)]).stdout
    assert referee("batch", "-", lines=f"\ufeff{json.dumps(MOVE)}\r\n\r\n".encode()).stdout == clean
    assert "UTF-8" in referee("batch", "-", lines=json.dumps(MOVE).encode("utf-16"), status=2).stdout


def test_eval_counts_hits_and_lists_misses(tmp_path):
    cases = tmp_path / "cases.jsonl"
    cases.write_text("\n".join(json.dumps(MOVE | {"label": label}) for label in ("approve", "approve", "deny")))
    scores = json.loads(referee("eval", cases, "--json").stdout)[str(cases)]["nebula"]
    assert scores["by_operation"] == {"sunder": {"count": 2, "of": 3}}
    assert "line 3: sunder cottage -> walls + roof" in referee("eval", cases).said


def test_one_scene_is_checked_against_what_is_given():
    text = "Ida wipes the bar. Meanwhile, across town, her brother is robbing a bank on Mill Street."
    flags = ruling("scene", text, "--place", "the counter of a bar")["flags"]
    assert (
        [flag["rule"] for flag in flags] == ["place"]
        and "across town" in flags[0]["quote"]
        and flags[0]["quote"] in text
    )


def test_with_no_model_it_plays_on_and_names_the_remedy(tmp_path):
    bare = {
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "REFEREE_CACHE": str(tmp_path / "cache"),
    }
    done = referee("judge", "sunder", "cottage", "walls", "roof", "--json", env=bare)
    assert json.loads(done.stdout)["lean"] == "approve" and "referee setup" not in done.stderr
    assert "referee setup" in referee("judge", "invert", "cottage", "pinnace", env=bare).stderr
    assert "MISSING" in referee("doctor", env=bare).stdout
    assert "MISSING" not in referee("doctor").stdout


def test_a_rare_word_is_not_judged_by_words_that_it_looks_like():
    assert ruling("sunder", "felucca", "yeast", "flour")["verdict"] != "approve"
    assert ruling("sunder", "felucca", "sail", "mast")["verdict"] == "approve"


def test_eval_scores_only_the_rules_that_a_case_has_judged(tmp_path):
    scene = {"game": "now", "moment": "1950", "threads": ["a kite"], "text": "A baker sweeps his step.", "flags": []}
    cases = tmp_path / "cases.jsonl"
    cases.write_text(json.dumps(scene) + "\n" + json.dumps(scene | {"judged": ["moment", "realism"]}))
    flagged = json.loads(referee("eval", cases, "--json").stdout)[str(cases)]["story"]["clean_flagged"]
    assert (flagged["thread"], flagged["all"]) == ({"count": 1, "of": 1}, {"count": 1, "of": 2})
