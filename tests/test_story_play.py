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
    assert "A new thread: “&lt;b&gt;”." in page
    assert r"\# &lt;script&gt;x&lt;/script&gt; \*a\* \[b\](c) \:smile:" in referee("export", save).stdout
    assert "already exists" in referee("export", save, "-o", save.with_name("story.html"), status=2).stderr


def test_a_scene_past_the_limit_is_refused_and_play_goes_on(save):
    assert "at most 30,000 characters" in story("now", save, "word " * 7000, "").said
    assert len(state(save)["scenes"]) == 1


@pytest.mark.parametrize("game", ["now", "here", "here-and-now"])
def test_set_up_offers_ideas(game, save):
    assert "Enter for 1" in referee("play", game, "--players", "Ana,Bo", "--save", save, lines=["1", "2", "3"]).said
    assert state(save)["game"] == game


def test_a_name_needs_its_colon_and_a_word_picks_out_a_thread(save):
    lines = [
        "One.",
        "/thread rose petals",
        "/thread a dog that wont stop barking",
        "/thread Rosee: hat",
        "/remove dog",
        "Two.",
    ]
    story("now", save, *lines, "/replace Rose: petals with a thorn", players="Rose,Bo", flags=UNCHECKED)
    assert (state(save)["threads"], tokens(save)) == (["an umbrella", "a thorn"], [2, 0])


def test_a_word_that_is_in_two_threads_picks_neither(save):
    done = story("now", save, "One.", "/thread a red kite", "/thread a red bus", "/remove red", flags=UNCHECKED)
    assert "2. a red kite; 3. a red bus" in done.said and len(state(save)["threads"]) == 3


def test_a_period_says_which_moment_it_writes_and_what_it_ignores(save):
    lines = ["/pivot place", "/period May 1975", "One.", "/at Paris", "/switch", "/at 1999", "Two.", "/period 1066"]
    done = story("here-and-now", save, *lines, "/undo 2", flags=UNCHECKED)
    assert 'writes down "May 1975" on paper 1' in done.said
    for warning in ('"Paris" names no date', '"1999" reads like a moment', '"1066" is ignored', '"2" is ignored'):
        assert warning in done.stderr


def test_a_script_is_warned_of_the_last_token_but_not_asked(save):
    lines = [
        "",
        "/thread a",
        "/thread b",
        "/thread c",
        "",
        "/thread d",
        "/replace d with e",
        "/replace e with f",
        "End.",
    ]
    done = story("now", save, *lines, flags=UNCHECKED)
    assert "One token is left" in done.said and "ends the story" in done.stderr and state(save)["over"]


def test_an_old_script_survives_a_new_flag(save):
    done = story("now", save, LATE, "/thread a tram", LATE, CLEAN)
    assert [scene["text"] for scene in state(save)["scenes"]] == [LATE, LATE, CLEAN]
    assert done.stderr.count("the scene stands") == 2 and "a tram" in state(save)["threads"]


@pytest.mark.parametrize(
    ("arguments", "ignored"),
    [
        (["play", "nebula", "--moment", "1932", "--level", "hard", "--words", "4"], ["--moment", "--level"]),
        (["play", "now", "--place", "Oslo", "--no-extra-scraps", "--thread", "rain"], ["--no-extra-scraps", "--place"]),
        (["play", "here", "--no-check", "thread", "--no-check", "link"], ["--no-check thread"]),
        (["judge", "invert", "day", "night", "--thread", "rain"], ["--thread"]),
    ],
)
def test_an_ignored_flag_is_named(arguments, ignored):
    assert [line.partition(" is ignored")[0] for line in referee(*arguments).stderr.splitlines()] == ignored


def test_a_piped_game_is_asked_no_question_and_hears_what_each_move_costs(save):
    lines = ["/ask is it raining? likely", *["", "/cast"] * 7]
    done = story("here-and-now", save, *lines, players="Ana", flags=["--ai", "1", *UNCHECKED])
    told = [scene["text"] for scene in state(save)["scenes"]]
    assert told[::2] == [""] * 7 and told[1].endswith("?") and "(Likely.)" in done.said
    assert "Vega switches to a pivot of time. That costs a token" in done.said
