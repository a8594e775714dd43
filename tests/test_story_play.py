import json
import sys

import pytest
from playing import referee, state, story

CLEAN = "In Lisbon, Marta shakes the rain from her umbrella and looks for her keys."
LATE = "Pavel opens his umbrella in Brno. Three days later he arrives in Paris, and the next year he marries."
UNCHECKED = [f"--no-check={rule}" for rule in ("moment", "place", "thread", "link", "realism")]


def tokens(save):
    return [player["tokens"] for player in state(save)["players"]]


def test_now_to_its_epilogue_with_the_referee(save):
    threads = ["/thread her keys", "/replace 2 with the rain", "/remove the rain"]
    last = ["/thread Ana: a tram", "/thread a bell", "/thread a dog"]
    done = story("now", save, CLEAN, *threads, LATE, "n", LATE, "y", *last, "Lisbon is quiet tonight.")
    assert done.said.count("Let it stand?") == 2 and "MOMENT" in done.said and '"Three days later' in done.said
    ended = state(save)
    assert [scene["text"] for scene in ended["scenes"]] == [CLEAN, LATE, "Lisbon is quiet tonight."]
    assert (ended["over"], ended["threads"]) == (True, ["an umbrella", "a tram", "a bell", "a dog"])


def test_here_told_aloud_to_its_epilogue(save):
    moments = ["2 billion years ago", "the day Grandma left", "the year 3024", "79 AD", "the 1920s"]
    lines = ["", "/open 5.8.1932", "2", "", *(line for moment in moments for line in (f"/open {moment}", ""))]
    done = story("here", save, *lines, *(line for paper in "112233445566" for line in (f"/return {paper}", "")), "")
    assert "could be two dates" in done.said
    ended = state(save)
    assert (ended["over"], len(ended["scenes"])) == (True, 20)
    assert [paper["number"] for paper in ended["papers"]] == [2, 5, 6, 1, 4, 3]


def test_here_and_now_to_its_epilogue(save):
    story("here-and-now", save, "/pivot time", "/at Oslo", "", "/period", "/develop 1", "", "/thread a bell")
    assert tokens(save) == [5, 4]
    referee("resume", save, lines=["/switch", ""] * 8 + ["/develop", "", ""])
    assert (state(save)["over"], tokens(save)) == (True, [0, 0])


def test_a_piped_scene_is_dated_by_its_heading(save):
    story("here", save, "Today.", "1931: A.", "1800: B.", "1931: C.", "D.", flags=UNCHECKED)
    assert [scene["when"] for scene in state(save)["scenes"]] == ["the present", "1931", "1800", "1931", "1800"]


def test_ending_early_needs_everyone_and_costs_nothing_if_refused(save):
    story("now", save, "", "/end", "y", "n", players="Ana,Bo,Cy")
    assert tokens(save) == [3, 3, 3]
    referee("resume", save, lines=["/end", "y", "y", ""])
    assert state(save)["over"] and state(save)["scenes"][-1]["player"] == "Ana"


def test_an_objection_and_an_undo(save):
    story("now", save, "One.", "Two.", "/object too short", "n", "Three.", "Four.", "/undo", flags=UNCHECKED)
    assert [scene["text"] for scene in state(save)["scenes"]] == ["One.", "Three."]


def test_a_scene_from_the_editor(save, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text("import sys; open(sys.argv[1], 'w').write('First part.\\n\\n/end is no command here.\\n')")
    story("now", save, "/editor", flags=UNCHECKED, env={"VISUAL": f"{sys.executable} {editor}"})
    assert [scene["text"] for scene in state(save)["scenes"]] == ["First part.\n\n/end is no command here."]


def test_the_co_narrator_can_be_asked_for_another_or_edited(save):
    lines = ["/spark", CLEAN, "/another", "/edit", "In Oslo a boy twirls an umbrella."]
    done = story("now", save, *lines, players="Ana", flags=["--ai", "1", "--seed", "3"])
    assert done.said.count("composes its scenes") == 1 and "A spark:" in done.said
    assert [scene["text"] for scene in state(save)["scenes"]] == [CLEAN, lines[-1]]
    told = {json.loads(line).get("move", {}).get("text") for line in save.read_text().splitlines()}
    assert len(told - {None}) == 4


def test_exports_keep_text_as_text(save, tmp_path):
    story("now", save, "# <script>x</script> *a* [b](c) :smile:", "/thread <b>", players="<i>Ann,Bo", flags=UNCHECKED)
    referee("export", save, "-o", tmp_path / "story.html")
    page = (tmp_path / "story.html").read_text()
    assert "&lt;script&gt;" in page and not any(tag in page for tag in ("<script", "<i>", "<b>", "http"))
    assert "Timeline" in page and "from scene 2" in page
    assert r"\# &lt;script&gt;x&lt;/script&gt; \*a\* \[b\](c) \:smile:" in referee("export", save).stdout
    assert "already exists" in referee("export", save, "-o", save.with_name("story.html"), status=2).stderr


def test_a_scene_past_the_limit_is_refused_and_play_goes_on(save):
    assert "at most 30,000 characters" in story("now", save, "word " * 7000, "").said
    assert len(state(save)["scenes"]) == 1


@pytest.mark.parametrize("game", ["now", "here", "here-and-now"])
def test_set_up_offers_ideas(game, save):
    assert "Enter for 1" in referee("play", game, "--players", "Ana,Bo", "--save", save, lines=["1", "2", "3"]).said
    assert state(save)["game"] == game
