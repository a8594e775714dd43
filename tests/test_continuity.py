"""The continuity referee with its real models."""

import threading

import pytest
import torch

from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.judge.story.judge import StoryJudge
from referee.knowledge import cross_encoder
from referee.knowledge.models import HubModel
from tools.scene_corpus import read_corpus
from tools.scene_examples import examples
from tools.train_continuity import Training

KITCHEN = "the kitchen of a farmhouse in Brittany"
OPENING = "Today: Soazig rolls out pastry and hides a thimble in it for luck."


def now(text, threads=("an umbrella",), earlier=()):
    return SceneQuestion(
        text, ("moment", "thread", "realism"), "10:20, 5 August 1932", threads=threads, earlier=earlier
    )


def here(text, earlier=(OPENING,)):
    return SceneQuestion(text, ("place", "link", "realism"), "1961", KITCHEN, earlier=earlier)


def flags(question):
    return [(flag.rule, flag.quote) for flag in StoryJudge().check(question).flags]


@pytest.mark.parametrize(
    "question",
    [
        now("In Cork, Nuala shakes out her brolly. She remembers last winter, and means to sail for Boston in spring."),
        now("a clerk in lima trips on an umbrella and swears like a dragon"),
        now("In Riga a tailor feeds his canary.", threads=("an umbrella", "a bird")),
        here("Soazig listens while her uncle talks of his years in Saigon. He goes out, and she eats his crust."),
        here("A guest bites into the tart, winces, and takes a thimble out of his mouth. Everyone cheers his luck."),
    ],
)
def test_a_clean_scene_passes(question):
    assert StoryJudge().check(question) == SceneRuling()


@pytest.mark.parametrize(
    ("ask", "rule", "before", "fault"),
    [
        (
            now,
            "moment",
            "In Cork, Nuala furls her umbrella.",
            "She walks the twelve miles home, cooks supper and sleeps till dawn.",
        ),
        (
            now,
            "realism",
            "In Cork, Nuala furls her umbrella.",
            "Her cat looks up and asks her, in good Irish, to shut the door.",
        ),
        (now, "realism", "In Cork, Nuala furls her umbrella.", "She checks the forecast on her smartphone."),
        (
            here,
            "place",
            "Little Soazig takes a candle from the table.",
            "Upstairs in the attic she opens a trunk and tries on a veil.",
        ),
    ],
)
def test_a_flag_quotes_the_sentence_at_fault(ask, rule, before, fault):
    assert flags(ask(f"{before} {fault}")) == [(rule, fault)]


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        (now("Rain drums on the roofs of Bergen, and a postman turns up his collar."), "thread"),
        (now("A judge in Quito tells the prisoner that he cannot bear liars.", threads=("a bear",)), "thread"),
        (
            here("Two salesmen argue about a football match. One of them loses his temper and breaks his glasses."),
            "link",
        ),
    ],
)
def test_an_absence_has_no_quote(question, rule):
    assert flags(question) == [(rule, "")]


def test_the_far_future_need_not_be_realistic():
    text = "Androids teleport in and order beer from the hologram."
    assert flags(SceneQuestion(text, ("realism",), "the year 3024")) == []
    assert flags(SceneQuestion(text, ("realism",), "1950")) == [("realism", text)]


def test_a_plain_monster_is_flagged():
    assert flags(now("A vampire steals the umbrella.")) == [("realism", "A vampire steals the umbrella.")]


def test_only_the_rules_asked_for_are_checked():
    assert flags(SceneQuestion("Years pass, and a dragon eats the town.", ("thread",), threads=("a dragon",))) == []


def test_a_rule_with_nothing_to_measure_against_is_unchecked():
    question = SceneQuestion("A man yawns.", ("place", "thread", "link", "realism"))
    assert StoryJudge().check(question) == SceneRuling(unchecked=("place", "thread", "link"))


def test_another_language_is_unchecked():
    ruling = StoryJudge().check(now("Trois ans plus tard, un dragon mange le boulanger."))
    assert ruling == SceneRuling(unchecked=("moment", "thread", "realism"))


def test_the_end_of_a_long_scene_is_checked():
    quiet = "A porter leans on his umbrella. Pigeons pick at the gravel. The clock ticks over the ticket window. " * 15
    fault = "Three weeks later the station is pulled down."
    assert flags(now(quiet)) == []
    assert flags(now(quiet + fault)) == [("moment", fault)]


def test_a_link_is_found_far_back_in_a_long_story():
    earlier = (OPENING, *(f"{1600 + number}: Someone sweeps the floor." for number in range(300)))
    assert flags(here("A guest bites into the pastry and takes a thimble out of his mouth.", earlier)) == []


def test_a_return_is_a_note_and_no_flag():
    ruling = StoryJudge().check(now("In Cork, Nuala furls her umbrella.", earlier=("A bell rings in Cork.",)))
    assert ruling == SceneRuling(notes=("The story has been to Cork before.",))


def test_without_the_model_play_goes_on_with_one_warning(monkeypatch, caplog):
    monkeypatch.setattr(HubModel, "on_disk", lambda self: None)
    monkeypatch.setattr(cross_encoder, "_network", cross_encoder._network.__wrapped__)
    judge = StoryJudge()
    for _ in range(2):
        assert judge.check(here("Soazig yawns.")) == SceneRuling(unchecked=("place", "realism"))
    assert caplog.text.count("referee setup") == 1


def test_checking_beside_the_warm_up_is_safe_and_silent(capfd):
    judge = StoryJudge()
    judge.prepare()
    warming = threading.Thread(target=judge.warm)
    warming.start()
    assert judge.check(now("In Cork, Nuala furls her umbrella.")) == SceneRuling()
    warming.join()
    assert capfd.readouterr() == ("", "")


def test_the_split_network_equals_the_library_s_and_training_lowers_the_loss(tmp_path):
    network = cross_encoder.untrained_network()
    scenes = [scene for scene in read_corpus() if not scene.drill]
    taught = examples(network, sorted(scenes, key=lambda scene: len(scene.question.text))[:2])
    pair = taught[0].pair
    with torch.no_grad():
        expected = network.head(network.base(pair.ids[None]).last_hidden_state[0])
        padded, _ = network.upper(network.lower([pair, network.pair("Rain. " * 20, "This happens.")]))
    assert torch.allclose(padded, expected, atol=1e-3)
    (tmp_path / "lower").mkdir()
    training = Training(network, taught, tmp_path)
    training.run(epochs=1)
    before = sum(training.losses)
    with torch.no_grad():
        scores = network.upper(network.lower([example.pair for example in taught]))
    assert sum(example.loss(each) for example, each in zip(taught, scores, strict=True)) < before
