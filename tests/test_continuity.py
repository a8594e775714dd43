"""The continuity referee with its real models."""

import random
import re
import threading

import pytest
import torch
from safetensors.torch import load_file

from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.judge.story.judge import StoryJudge
from referee.knowledge import cross_encoder
from referee.knowledge.models import HubModel
from tools.scene_corpus import read_corpus
from tools.scene_examples import Example
from tools.scene_variants import Reteller, Variant
from tools.train_continuity import Training

KITCHEN = "the kitchen of a farmhouse in Brittany"
OPENING = "Today: Soazig rolls out pastry and hides a thimble in it for luck."


def now(text, threads=("an umbrella",), earlier=()):
    rules = ("moment", "thread", "realism")
    return SceneQuestion(text, rules, "10:20, 5 August 1932", threads=threads, earlier=earlier, simultaneous=earlier)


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
def test_a_flag_quotes_from_the_sentence_at_fault(ask, rule, before, fault):
    [(flagged, quote)] = flags(ask(f"{before} {fault}"))
    assert flagged == rule and quote in fault and len(quote.split()) >= 3


RUN_ON = (
    "so theres this porter in ghent leaning on his umbrella and um {} and the pigeons are all over the gravel you know"
)


@pytest.mark.parametrize(
    ("fault", "rule", "words", "reason"),
    [
        ("it takes him hours to get the trunk upstairs", "moment", "hours", "“hours” goes beyond"),
        ("he joins a choir and learns to sing and gets quite famous", "moment", "sing", "five minutes"),
        ("its 1871 by the way", "moment", "1871", "set in 1871, but the moment is in 1932"),
        ("he likes his book and a goblin nicks his hat", "realism", "goblin", "“goblin” belongs to fantasy"),
        ("gandalf asks him for a light", "realism", "gandalf", "comes from fiction"),
        ("his horse says oi get a move on", "realism", "horse", "talk"),
        ("he checks his smartphone", "realism", "smartphone", "not known before"),
    ],
)
def test_a_fault_buried_in_a_run_on_is_quoted_in_a_few_words_with_its_reason(fault, rule, words, reason):
    [flag] = StoryJudge().check(now(RUN_ON.format(fault))).flags
    assert flag.rule == rule and words in flag.quote and len(flag.quote.split()) <= 14 and reason in flag.reason


@pytest.mark.parametrize(
    "innocent",
    [
        "hes been waiting since two hours ago",
        "he promises his wife hell be back in three days",
        "he shuts a book and puts it on a cabinet",
        "he looks like a goblin in that hat",
    ],
)
def test_the_same_run_on_with_no_fault_passes(innocent):
    assert flags(now(RUN_ON.format(innocent))) == []


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("I wiped the oven, rinsed the sponge and sat down at last.", []),
        ("I wiped the oven. Then I left and went to the wedding.", ["place"]),
    ],
)
def test_a_chore_is_linked_by_its_teller_and_flagged_when_they_go_elsewhere(text, flagged):
    earlier = ("Saturday is when I do all my cleaning, so I got up early and found my gloves.",)
    assert [rule for rule, _ in flags(here(text, earlier))] == flagged


@pytest.mark.parametrize(
    "text", ["A trilobite crawls over the mud, and a nautilus drifts above it.", "A dinosaur wades in to drink."]
)
def test_deep_time_has_its_own_animals(text):
    assert (
        flags(
            SceneQuestion(text, ("realism",), "300 million years ago" if "trilo" in text else "150 million years ago")
        )
        == []
    )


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
    assert flags(SceneQuestion(text, ("realism",), "1950")) != []


def test_a_plain_monster_is_flagged():
    assert flags(now("A vampire steals the umbrella."))[0][0] == "realism"


def test_unseen_characters_hide_no_fault_and_stay_in_the_quote():
    text = "Nuala furls her umbrella. Three ho\u200burs la\u00adter she is home."
    [(rule, quote)] = flags(now(text))
    assert rule == "moment" and quote in text and "ho\u200burs" in quote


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
    [(rule, quote)] = flags(now(quiet + fault))
    assert rule == "moment" and quote in fault


def test_a_link_is_found_far_back_in_a_long_story():
    earlier = (OPENING, *(f"{1600 + number}: Someone sweeps the floor." for number in range(300)))
    assert flags(here("A guest bites into the pastry and takes a thimble out of his mouth.", earlier)) == []


def test_a_return_is_a_note_and_no_flag():
    ruling = StoryJudge().check(now("In Cork, Nuala furls her umbrella.", earlier=("A bell rings in Cork.",)))
    assert ruling == SceneRuling(notes=("The story has been to Cork before.",))


def test_without_the_model_play_goes_on_with_one_warning(monkeypatch, caplog):
    monkeypatch.setattr(HubModel, "on_disk", lambda self: None)
    monkeypatch.setattr("referee.knowledge.torch_models._failures", {})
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


def test_the_network_equals_the_library_s_and_merging_the_adapter_changes_nothing():
    network = cross_encoder.untrained_network()
    network.load_state_dict(load_file(cross_encoder.ADAPTER), strict=False)
    pair, longer = network.pair("Years pass.", "It is 1932."), network.pair("Rain. " * 20, "This happens.")
    with torch.no_grad():
        expected = network.base(pair.ids[None]).last_hidden_state[0]
        network.load_adapter(cross_encoder.ADAPTER)
        assert torch.allclose(network.states([pair.ids, longer.ids])[0, : len(pair.ids)], expected, atol=1e-3)


def test_training_lowers_the_loss(tmp_path):
    network = cross_encoder.untrained_network()
    shortest = sorted((scene for scene in read_corpus() if scene.faulty), key=lambda scene: len(scene.text))
    scenes = [next(scene for scene in shortest if scene.threads), next(scene for scene in shortest if scene.earlier)]
    taught = [Example.of(network, Variant(scene, mentioned=True)) for scene in scenes]

    def loss():
        with torch.no_grad():
            return sum(one.loss(own) for one, own in zip(taught, network([one.pair for one in taught]), strict=True))

    training = Training(network, scenes, tmp_path, halved=False)
    before = loss()
    training.run(epochs=3)
    assert loss() < before


def test_a_retold_scene_keeps_the_words_at_fault():
    scenes = read_corpus()
    reteller, dice = Reteller(scenes, long_pasts=True), random.Random(0)

    def at_fault(scene):
        return [re.sub(r"[^a-z]", "", scene.text[slice(*span)].lower()) for span in scene.faulty]

    retold = [(scene, reteller.retold(scene, dice).scene) for scene in scenes[::5]]
    assert all(at_fault(scene) == at_fault(other) for scene, other in retold)
    assert sum(scene.text != other.text for scene, other in retold) > len(retold) / 6
