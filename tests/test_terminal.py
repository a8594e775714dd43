import json
import os
import shlex
import signal
import sys
import termios
import time

import pytest
from playing import REFEREE, SPACE, Terminal, nebula, nebula_flags, referee, sheets, state

UNCHECKED = [f"--no-check={rule}" for rule in ("moment", "thread", "realism")]
LATE = "Pavel opens his umbrella in Brno. Three days later he arrives in Paris, and the next year he marries."


def now(save, *flags, players="Ana,Bo", **options):
    setup = ["--players", players, "--moment", "1932", "--thread", "an umbrella", "--save", save]
    return Terminal("play", "now", *setup, *flags, **options)


def scenes(save):
    return [scene["text"] for scene in state(save)["scenes"]]


def precedents():
    return json.loads(referee("precedents", "--json").stdout)


def test_a_whole_game_on_one_keyboard_leaves_no_secret_behind(save):
    table = Terminal("play", "nebula", "--players", "Ana,Bo", "--space", SPACE, "--no-extra-scraps", "--save", save)
    table.answer("Ana, type your word", "castle\r")
    table.answer("Bo, type your word", "drawbrige\r")
    table.wait_for("A question for Bo")
    assert b"castle" not in table.raw and b"drawbri" not in table.raw
    table.send("\r")
    table.answer('Did you mean "drawbridge"', "y\r")
    seen = set()
    for name in ("Ana", "Bo"):
        table.answer(f"For {name} alone", "\r")
        table.wait_for(f"{name}, your secret word is")
        seen |= {word for word in ("castle", "drawbridge") if word in table.everything()}
        table.send("\r")
    assert seen == {"castle", "drawbridge"}
    table.answer("give Ana", "cottage\r")
    table.answer("give Bo", "hero\r")
    table.answer("Ana>", "secret\r")
    table.answer("For Ana alone", "\r")
    table.answer("your secret word is", "\r")
    table.answer("Ana>", "\x1b[A" * 10)
    table.wait_for("Ana> cottage")  # The oldest line in the history is no secret.
    table.send("\x05\x15sunder cot\t")
    table.answer("sunder cottage", " into walls and roof\r")
    table.answer("Let it stand?", "y\r")
    table.answer("Bo>", "pass\r")
    table.answer("Ana>", "roof -> timber + chain\r")
    table.answer("Let it stand?", "Y\r")
    table.answer("Bo>", "pass\r")
    table.wait_for("Ana>")
    assert "castle" not in table.everything() and "drawbri" not in table.everything()
    table.send("declare walls, timber, chain\r")
    table.answer("Let it stand?", "y\r")
    table.answer("A rematch?", "n\r")
    assert (table.exit_status(), state(save)["winner"]) == (0, "Ana")


def test_ctrl_c_in_a_vote_leaves_no_half_made_move(save):
    table = Terminal("play", "nebula", *nebula_flags(save))
    table.answer("Ana>", "cottage -> walls + roof\r")
    table.answer("Let it stand?", "\x03")
    assert (table.exit_status(), sheets(save)) == (0, [["cottage"], ["hero"]])


def test_a_question_mark_makes_no_move_and_shows_no_secret(save):
    table = Terminal("play", "nebula", *nebula_flags(save))
    table.answer("Ana>", "cottage -> walls + roof?\r")
    table.answer("Ana>", "declare walls, roof, door?\r")
    table.answer("Ana>", "quit\r")
    assert table.exit_status() == 0 and "only a question" in table.everything() and "leave out" in table.everything()
    assert b"castle" not in table.raw and sheets(save) == [["cottage"], ["hero"]]


def test_the_clock_runs_out_at_the_prompt(save):
    first = Terminal("play", "nebula", "--players", "Ana", "--coop", "--space", SPACE, "--save", save)
    first.answer("] Ana>", "\x04")
    assert first.exit_status() == 0
    with save.open("a") as record:
        record.write('{"type":"pause","clock":539}\n')
    second = Terminal("resume", save)
    second.answer("A rematch?", "n\r")
    assert (second.exit_status(), state(save)["ending"]) == (0, "time")


def test_a_paste_of_several_paragraphs_is_one_scene(save):
    table = now(save, *UNCHECKED)
    table.answer("Ana>", "\x1b[200~/end of the line.\n\nRain falls.\x1b[201~\r")
    table.answer("Bo>", "More rain.\r\r/undo\r")  # As a terminal sends it that does not mark pastes.
    table.answer("Ana>", "\x04")
    assert table.exit_status() == 0
    assert [scene["text"] for scene in state(save)["scenes"]] == [
        "/end of the line.\n\nRain falls.",
        "More rain.\n\n/undo",
    ]


def test_only_a_whole_line_that_says_so_is_a_vote(save):
    table = Terminal("play", "nebula", *nebula_flags(save))
    table.answer("Ana>", "cottage -> walls + roof\r")
    for no_vote in ("you must be joking", "no wait", "nope"):
        table.answer("Let it stand?", f"{no_vote}\r")
    table.answer("Let it stand?", "undo\r")
    table.answer("Ana>", "cottage -> castle + house\r")
    table.answer("Let it stand?", "\r")
    table.answer("Ana>", "cottage -> walls + roof\r")
    table.answer("Let it stand?", "quit\r")
    assert table.everything().count("Nebula: ") == 1  # The table is not drawn again until it changes.
    assert (table.exit_status(), sheets(save), precedents()) == (0, [["cottage"], ["hero"]], [])
    assert [line.get("stands") for line in map(json.loads, save.read_text().splitlines()[1:])] == [False]


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_keys_pressed_before_a_question_never_answer_it(save, term):
    table = Terminal(
        "play",
        "nebula",
        *nebula_flags(save, players="Ana", secrets="dragon,sword", starts="cottage,knight"),
        "--ai",
        "1",
        "--seed",
        "2",
        env={"TERM": term},
    )
    table.answer("Ana>", "cottage -> walls + roof; halo walls, roof\r\ry\r")
    table.answer("Let it stand?", "y\r")
    table.child.send("\r")  # A moment later, as a habit does it.
    table.wait_for("Let it stand?")
    assert "Vega: " in table.everything()
    table.send("quit\r")
    assert (table.exit_status(), sheets(save)) == (0, [["walls", "roof"], ["knight"]])


def test_a_second_enter_after_an_objection_skips_no_turn(save):
    table = now(save, *UNCHECKED)
    table.answer("Ana>", "One.\r")
    table.answer("Bo>", "/object\r")
    table.answer("Let it stand?", "n\r")
    table.wait_for("Ana> One.")
    table.send("\x04\x03")
    assert (table.exit_status(), scenes(save), state(save)["turn"]) == (0, [], "Ana")


def test_a_scene_typed_at_a_flag_is_no_vote_and_is_kept(save):
    revised = "Pavel yawns under his umbrella in Brno, and nothing else happens."
    table = now(save)
    table.answer("Ana>", f"{LATE}\r")
    table.answer("Let it stand?", f"{revised}\r")
    table.answer("Let it stand?", "n\r")
    table.answer("Ana> Pavel yawns", "\r")
    table.answer("Bo>", "\x04")
    assert (table.exit_status(), scenes(save)) == (0, [revised])


def test_text_is_kept_through_ctrl_c_and_a_failed_editor_until_it_is_cleared(save, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text("import sys; open(sys.argv[1], 'a').write(' and more'); sys.exit(1)")
    table = now(save, *UNCHECKED)
    table.answer("Ana>", "Half a scene")
    table.answer("Half a scene", "\x03")
    assert table.exit_status() == 0
    table = Terminal("resume", save, env={"VISUAL": f"{sys.executable} {editor}"})
    table.answer("Ana> Half a scene", "\x15/editor\r")
    table.answer("Ana> Half a scene and more", "\x15/table\r")
    table.answer("Ana>", "New.\r")
    table.answer("Bo>", "\x04")
    assert (table.exit_status(), scenes(save)) == (0, ["New."])


def test_a_listener_is_asked_before_an_ai_tells(save):
    table = now(save, "--ai", "1", "--seed", "1", *UNCHECKED)
    table.answer("Ana>", "\r")
    table.answer("Bo>", "\r")
    table.answer("(listening) Ana>", "/thread a tram\r")
    table.answer("Ana>", "\x04")
    assert table.exit_status() == 0 and "a tram" in state(save)["threads"] and len(scenes(save)) == 3
    assert table.everything().index('makes "a tram"') < table.everything().index("Vega:")


def test_a_typed_scene_wraps_between_words(save):
    table = now(save, *UNCHECKED)
    table.answer("Ana>", "extraordinarily " * 12 + "long")
    table.wait_for("long")
    typed = table.everything().partition("Ana>")[2]
    assert set(typed.split()) == {"extraordinarily", "long"} and typed.strip().count("\n") == 2


def test_a_secret_typed_while_the_program_works_is_not_echoed(save):
    table = Terminal("play", "nebula", "--players", "Ana,Bo", "--space", "Zeppelin polo", "--save", save)
    table.answer("Ana, type your word", "\r")
    table.answer("Bo, type your word", "\r")
    for _ in range(5):
        table.send("xylophone")
        time.sleep(0.2)
    table.wait_for("For Ana alone")
    assert b"xylo" not in table.raw


@pytest.mark.parametrize("term", ["xterm", "dumb"])
@pytest.mark.parametrize("hide", ["\r", "\x03"])
def test_a_shown_secret_is_wiped(save, term, hide):
    table = Terminal("play", "nebula", *nebula_flags(save), env={"TERM": term})
    table.answer("Ana>", "secret\r")
    table.answer("For Ana alone", "\r")
    table.wait_for("castle")
    if term == "xterm":  # A screen of its own has no scrollback into which a narrower window could push it.
        assert table.raw.rindex(b"\x1b[?1049h") < table.raw.index(b"castle")
        table.child.setwinsize(24, 20)
        table.wait_for("to hide")
    table.send(hide)
    if hide == "\r":
        table.answer("Ana>", "quit\r")
    assert table.exit_status() == 0 and "castle" not in table.everything()
    assert term == "xterm" or b"\x1b" not in table.raw


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_being_stopped_restores_the_echo_and_refunds_no_time(save, stop):
    table = Terminal("play", "nebula", "--players", "Ana", "--coop", "--space", SPACE, "--save", save)
    table.wait_for("] Ana>")
    time.sleep(2)
    table.child.kill(stop)
    table.read_to_end()
    assert termios.tcgetattr(table.child.child_fd)[3] & termios.ECHO
    table.child.close()
    assert table.child.signalstatus == stop and state(save)["seconds_left"] <= 538


def test_ctrl_z_suspends_and_fg_goes_on(save):
    shell = Terminal(program=["bash", "--norc"], env={"PS1": "shell$ ", "HISTFILE": os.devnull})
    shell.answer("shell$", shlex.join([*REFEREE, "play", "nebula", *nebula_flags(save)]) + "\r")
    shell.answer("Ana>", "comet \x1a")
    shell.wait_for("shell$")
    assert "Stopped" in shell.everything() and "^Z" not in shell.everything()
    shell.send("fg\r")
    shell.answer("Ana> comet", "hero\r")
    shell.answer("starting word", "quit\r")
    shell.answer("shell$", "exit\r")
    assert (shell.exit_status(), sheets(save)[0]) == (0, ["cottage", "hero"])


def test_export_in_a_terminal_writes_a_new_file_and_names_it(save, tmp_path):
    nebula(save, "comet hero")
    for name in ("game.svg", "game-2.svg"):
        table = Terminal("export", save, cwd=tmp_path)
        assert table.exit_status() == 0 and name.encode() in table.raw and b"<svg" not in table.raw
        assert (tmp_path / name).read_text() == referee("export", save).stdout


def test_a_scene_is_taken_neither_for_a_moment_nor_with_a_command_on_its_end(save):
    unchecked = [f"--no-check={rule}" for rule in ("place", "link", "realism")]
    table = Terminal("play", "here", "--players", "Ana,Bo", "--place", "a bar", "--save", save, *unchecked)
    table.answer("Ana>", "\r")
    table.answer("(when?) Bo>", "A cat sleeps in 1950.\r")
    table.answer("(when?) Bo>", "1950\r")
    table.answer("Bo> A cat sleeps", "/table\r")
    table.answer("Bo> A cat sleeps", "\r")
    table.answer("Ana>", "/end\r")
    table.answer("do you agree", "y\r")
    table.answer("Ana>", "\r")
    table.answer("for good", "\r")
    table.answer("Ana>", "\x04")
    assert (table.exit_status(), scenes(save), state(save)["over"]) == (0, ["", "A cat sleeps in 1950."], False)


def test_an_ais_question_is_put_once_and_the_title_is_asked_for_at_the_end(save):
    setup = ["--place", "a pier", "--players", "Ana", "--ai", "1", "--save", save]
    table = Terminal("play", "here", *setup, *UNCHECKED)
    table.answer("Ana>", "\r")
    table.answer("(answer) Ana>", "a gull with one foot\r")
    table.answer("(when?) Ana>", "/end\r")
    table.answer("Ana>", "It is quiet.\r")
    table.answer("Give it a title", "The Gull\r")
    table.answer("Another story?", "\r")
    assert table.exit_status() == 0 and state(save)["title"] == "The Gull"
    assert scenes(save)[1].endswith("? A gull with one foot.") and "Vega opens a new moment" in table.everything()
