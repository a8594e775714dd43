from playing import SPACE, Terminal, nebula_flags, sheets, state


def test_a_whole_game_on_one_keyboard_leaves_no_secret_behind(save):
    table = Terminal("play", "nebula", "--players", "Ana,Bo", "--space", SPACE, "--no-extra-scraps", "--save", save)
    table.answer("Ana, type your word", "castle\r")
    table.answer("Bo, type your word", "drawbrige\r")
    table.wait_for("A question for Bo")
    assert b"castle" not in table.raw and b"drawbri" not in table.raw
    table.child.send("\r")
    table.answer('Did you mean "drawbridge"', "y\r")
    seen = set()
    for name in ("Ana", "Bo"):
        table.answer(f"For {name} alone", "\r")
        table.wait_for(f"{name}, your secret word is")
        seen |= {word for word in ("castle", "drawbridge") if word in table.everything()}
        table.child.send("\r")
    assert seen == {"castle", "drawbridge"}
    table.answer("give Ana", "cottage\r")
    table.answer("give Bo", "hero\r")
    table.answer("Ana>", "secret\r")
    table.answer("For Ana alone", "\r")
    table.answer("your secret word is", "\r")
    table.answer("Ana>", "\x1b[A" * 10)
    table.wait_for("Ana> cottage")  # The oldest line in the history is no secret.
    table.child.send("\x05\x15sunder cot\t")
    table.answer("sunder cottage", " into walls and roof\r")
    table.answer("Let it stand?", "y\r")
    table.answer("Bo>", "pass\r")
    table.answer("Ana>", "roof -> timber + chain\r")
    table.answer("Let it stand?", "Y\r")
    table.answer("Bo>", "pass\r")
    table.wait_for("Ana>")
    assert "castle" not in table.everything() and "drawbri" not in table.everything()
    table.child.send("declare walls, timber, chain\r")
    table.answer("Let it stand?", "y\r")
    table.answer("A rematch?", "n\r")
    assert (table.exit_status(), state(save)["winner"]) == (0, "Ana")


def test_ctrl_c_in_a_vote_leaves_no_half_made_move(save):
    table = Terminal("play", "nebula", *nebula_flags(save))
    table.answer("Ana>", "cottage -> walls + roof\r")
    table.answer("Let it stand?", "\x03")
    assert (table.exit_status(), sheets(save)) == (0, [["cottage"], ["hero"]])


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
    unchecked = [f"--no-check={rule}" for rule in ("moment", "thread", "realism")]
    table = Terminal(
        "play", "now", "--players", "Ana,Bo", "--moment", "now", "--thread", "rain", "--save", save, *unchecked
    )
    table.answer("Ana>", "\x1b[200~/end of the line.\n\nRain falls.\x1b[201~\r")
    table.answer("Bo>", "More rain.\r\r/undo\r")  # As a terminal sends it that does not mark pastes.
    table.answer("Ana>", "\x04")
    assert table.exit_status() == 0
    assert [scene["text"] for scene in state(save)["scenes"]] == [
        "/end of the line.\n\nRain falls.",
        "More rain.\n\n/undo",
    ]
