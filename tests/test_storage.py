import json
import resource
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from playing import REFEREE, ROOT, nebula, referee, ruling, sheets, state

from referee.storage.auditions import find_audition
from referee.storage.game import load_game, resume_game

PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
SAMPLES = ROOT / "tests" / "samples" / "format-1"
MOVES = ["cottage -> walls + roof", "y", "comet roof"]


def fields_of(old, new):
    """What a later release shows, less the fields that it has added."""
    if isinstance(old, dict):
        return {key: fields_of(old[key], new[key]) for key in old}
    return [fields_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


@pytest.mark.parametrize(
    "sample", sorted(SAMPLES.parent.glob("*/*.jsonl")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_saved_games_of_every_format_open_whole(sample):
    expected, shown = json.loads(sample.with_suffix(".shown").read_text()), state(sample)
    assert fields_of(expected, shown) == expected


def test_the_users_files_of_format_1_open_whole(home):
    shutil.copytree(SAMPLES / "home", home)
    chosen = json.loads(referee("settings", "--json").stdout)
    assert (chosen["strictness"], chosen["polls"], chosen["llm"]) == ("strict", "majority", "small")
    assert "Moves: 20 of 40 right. The model's audition was held with older questions" in referee("llm").said
    assert len(json.loads(referee("precedents", "--json").stdout)) == 3
    assert ruling("invert", "sock", "teapot", "--llm", "off")["verdict"] == "approve"


def test_an_audition_of_format_2_opens_whole(home):
    shutil.copytree(SAMPLES.parent / "format-2" / "home", home)
    [stored] = json.loads((home / "auditions.json").read_text())["auditions"]
    assert msgspec.to_builtins(find_audition(stored["model"], stored["url"])) == stored


def test_a_record_is_its_owners_alone_and_is_never_overwritten(save):
    nebula(save, *MOVES)
    kept = save.read_bytes()
    assert stat.S_IMODE(save.stat().st_mode) == 0o600
    assert "already exists" in nebula(save, status=2).stderr and save.read_bytes() == kept


def test_a_cut_last_line_resumes_from_the_line_before(save):
    nebula(save, *MOVES)
    save.write_bytes(save.read_bytes()[:-20])
    assert "line 3, was cut short" in referee("resume", save, lines=["comet walls"]).stderr
    assert sheets(save) == [["roof"], ["hero", "walls"]]


def test_a_record_as_an_editor_saves_it(save):
    nebula(save, *MOVES)
    save.write_bytes(b"\xef\xbb\xbf" + save.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    referee("resume", save, lines=["comet hero"])
    assert sheets(save) == [["walls", "hero"], ["roof"]]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: b"", "line 1: the file is empty"),
        (lambda text: text.replace(b'"format":3', b'"format":9'), "line 1: it has format 9"),
        (lambda text: text.replace(b'"sundering"', b'"sund'), "line 2"),
        (
            lambda text: text.replace(
                b'"comet","word":{"text":"roof","key":"roof"', b'"comet","word":{"text":"x","key":"x"'
            ),
            "line 3",
        ),
        (lambda text: text.decode().encode("utf-16"), "not saved as UTF-8"),
    ],
)
def test_a_damaged_record_is_refused_by_line_and_left_alone(home, damage, message):
    good, bad = home / "games" / "good.jsonl", home / "games" / "bad.jsonl"
    nebula(good, *MOVES)
    bad.write_bytes(damaged := damage(good.read_bytes()))
    complaint = referee("resume", bad, status=2).stderr
    assert message in complaint and str(bad) in complaint and bad.read_bytes() == damaged
    listing = referee("games")
    assert "good" in listing.stdout and "bad.jsonl" in listing.stderr


def test_a_full_disk_stops_play_and_keeps_what_was_saved(save):
    nebula(save, *MOVES)
    kept = save.read_bytes()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(kept) + 10, len(kept) + 10))

    assert "Cannot write" in referee("resume", save, lines=["pass", "pass"], status=1, preexec_fn=fill_disk).stderr
    assert save.read_bytes() == kept


def test_a_folder_that_cannot_be_written_is_reported_before_the_set_up(tmp_path):
    (tmp_path / "file").touch()
    done = referee("play", "nebula", "--players", "Ana,Bo", "--save", tmp_path / "file" / "game.jsonl", status=1)
    assert "Cannot write" in done.stderr and not done.stdout


def test_two_processes_cannot_play_one_record(save):
    nebula(save, *MOVES)
    with subprocess.Popen([*REFEREE, "resume", save], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        assert "another window" in referee("resume", save, status=2).stderr
        first.communicate()


def test_tables_at_once_lose_no_precedent():
    def overrule(nouns):
        referee("judge", lines=[line for noun in nouns.split() for line in (f"invert {noun} into teapot", "y")])

    with ThreadPoolExecutor() as pool:
        list(pool.map(overrule, ["sock hat boat road lamp", "fish tree door coin drum", "moon salt rope bell nail"]))
    assert len(json.loads(referee("precedents", "--json").stdout)) == 15


@pytest.mark.parametrize(
    ("name", "change"),
    [("settings", ["settings", "polls", "majority"]), ("precedents", ["precedents", "forget", "--all"])],
)
def test_a_damaged_file_is_named_and_never_overwritten(home, save, name, change):
    home.mkdir()
    (damaged := home / f"{name}.json").write_text('{"format": 1, "oops')
    assert str(damaged) in nebula(save, "cottage -> walls + roof", "n", "pass").stderr
    assert str(damaged) in referee(*change, status=2).stderr
    assert damaged.read_text() == '{"format": 1, "oops' and state(save)["turn"] == "Bo"


def test_games_stopped_at_random_points_lose_nothing():
    done = subprocess.run([sys.executable, "-m", "tools.kill_games", "60"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "60 games were stopped" in done.stdout, done.stdout + done.stderr


def waiting_game(save, **options):
    """A resumed game that has reached its prompt."""
    game = subprocess.Popen([*REFEREE, "resume", save], text=True, bufsize=1, **PIPES, **options)
    while not game.stdout.readline().rstrip().endswith(">"):
        assert game.poll() is None
    return game


def test_one_player_of_a_record_whatever_the_environment(save, tmp_path):
    nebula(save, *MOVES)
    (link := tmp_path / "elsewhere" / "link.jsonl").parent.mkdir()
    link.symlink_to(save)
    other = {"TMPDIR": str(link.parent), "REFEREE_HOME": str(link.parent), "REFEREE_CACHE": str(link.parent)}
    with waiting_game(save) as first:
        shutil.copy(save, tmp_path / "synced")
        (tmp_path / "synced").replace(save)
        assert "another window" in referee("resume", link, status=2, env=other).stderr
        first.communicate()
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_file()) == [save.name]


@pytest.mark.parametrize(
    ("version", "set_aside"),
    [
        (lambda text: text, False),
        (lambda text: text[: text.index(b"\n") + 1], False),
        (lambda text: None, False),
        (lambda text: text + b'{"type":"entry","move":{"type":"pass"},"stands":true}\n', True),
    ],
    ids=["the same", "older", "deleted", "played elsewhere"],
)
@pytest.mark.parametrize("later", ["comet hero\n", ""])
def test_no_move_is_lost_when_the_file_is_replaced_in_play(save, version, set_aside, later):
    nebula(save, *MOVES)
    with waiting_game(save) as game:
        theirs = version(save.read_bytes())
        save.unlink()
        if theirs:
            save.write_bytes(theirs)
        _, warned = game.communicate(later)
    assert sheets(save) == ([["walls", "hero"], ["roof"]] if later else [["walls"], ["hero", "roof"]])
    other = save.with_name("game-other.jsonl")
    if set_aside and later:
        assert str(other) in warned and other.read_bytes() == theirs
    else:  # With no move of ours to add, a version that holds all the others stays.
        assert not other.exists() and state(save)["turn"] == ("Bo" if set_aside or later else "Ana")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_game_of_format_1_changes_only_when_it_is_played_on(sample, save):
    shutil.copy(sample, save)
    game = resume_game(save)
    game.close()
    assert save.read_bytes() == sample.read_bytes()
    game = resume_game(save)
    game.undo(by="Ana")
    game.close()
    header, *lines, _ = save.read_bytes().splitlines()
    assert json.loads(header)["format"] == 3 and lines == sample.read_bytes().splitlines()[1:]
    assert load_game(save).states == load_game(sample).states[:-1]


def test_an_old_game_with_two_words_that_are_now_one_plays_on(save):
    shutil.copy(SAMPLES / "person-and-people.jsonl", save)
    done = referee("resume", save, lines=["halo people", "person -> head + arm", "y", "blade -> edge + persons"])
    assert 'No word stands twice on the table: Ana has "people"' in done.said
    assert sheets(save)[0] == ["people", "head", "arm"] and state(save)["players"][0]["haloes"] == ["people"]


@pytest.mark.parametrize("line", [0, 1])
def test_deeply_nested_json_is_named_and_breaks_nothing_else(home, line):
    good, bad = home / "games" / "good.jsonl", home / "games" / "bad.jsonl"
    nebula(good, *MOVES)
    deep = '{"deep":' + "[" * 100_000 + "]" * 100_000 + ","
    lines = good.read_text().splitlines()
    lines[line] = deep + lines[line][1:]
    bad.write_text("\n".join(lines))
    (home / "settings.json").write_text(deep + '"format":1}')
    listing = referee("games")
    assert "good" in listing.stdout and f"bad.jsonl, line {line + 1}: its JSON is nested too deeply" in listing.stderr
    assert "nested too deeply" in referee("settings", status=2).stderr


def test_a_full_disk_leaves_no_half_written_file(save, home, tmp_path):
    nebula(save, *MOVES)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    for command in (["export", save, "-o", tmp_path / "chart.svg"], ["settings", "polls", "majority"]):
        assert "Cannot write" in referee(*command, status=1, preexec_fn=fill_disk).stderr
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [save]
