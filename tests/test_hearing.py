"""Scenes that are told aloud, with the real Whisper: from a file, in a terminal, and through Chromium's microphone."""

import io
import json
import shutil

import av
import numpy as np
import pytest
from hosting import LAPTOP, NAME, Caller, Host, Phone, launch
from playing import ROOT, Terminal, referee, ruling, state, story
from playwright.sync_api import expect, sync_playwright

from referee.errors import BadInput
from referee.games.seats import Seat
from referee.games.story.moves import Scene
from referee.games.story.rules import apply
from referee.judge.hints import hints_from
from referee.knowledge.sound import RATE, read_sound, voice_in
from referee.knowledge.whisper import Whisper
from tools.tell_stories import set_up

SOUNDS = ROOT / "tests" / "sounds"
EARLIER = "Peter writes to Ilse, who lives in Staithes."


def sound(name):
    return read_sound(io.BytesIO((SOUNDS / name).read_bytes()), name)


def saved(path, samples, codec="pcm_s16le", rate=44_100, layout="stereo"):
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
        frame.sample_rate = RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def test_a_phones_recording_is_heard_with_its_names_and_flagged_as_if_typed(tmp_path):
    given = ["--moment", "noon, 1 May 1950", "--thread", "an umbrella", "--earlier", EARLIER]
    recording = saved(tmp_path / "New Recording 2.m4a", sound("short.ogg"), "aac")
    heard = ruling("scene", "--audio", recording, *given, env={"PATH": ""})
    assert "Staithes" in heard["text"] and "Ilse" in heard["text"]
    assert "Staithes" not in Whisper().write_down(sound("short.ogg"))
    assert "moment" in [flag["rule"] for flag in heard["flags"]]
    assert all(flag["quote"] in heard["text"] for flag in heard["flags"])


@pytest.mark.parametrize(("name", "codec"), [("a.wav", "pcm_s24le"), ("a.flac", "flac"), ("a.mp3", "mp3")])
def test_every_format_gives_the_same_sound_whatever_its_name(tmp_path, name, codec):
    samples = sound("short.ogg")
    read = read_sound(io.BytesIO(saved(tmp_path / name, samples, codec).read_bytes()), "scene.txt")
    shared = min(len(read), len(samples))
    assert shared > 0.98 * len(samples) and np.corrcoef(read[:shared], samples[:shared])[0, 1] > 0.9


def test_a_long_scene_is_heard_to_its_end_across_a_silence_of_minutes():
    samples = sound("long.ogg")
    assert len(samples) > 60 * RATE
    text = Whisper().write_down(np.concatenate([samples, np.zeros(230 * RATE, np.float32), sound("short.ogg")]))
    words = ["lighthouse", "daughter follows", "baker", "apples", "polish", "pineapple", "umbrella", "spain"]
    assert [text.lower().count(word) for word in words] == [1] * len(words), text


def test_silence_and_noise_give_no_scene(tmp_path):
    seconds = np.arange(20 * RATE) / RATE
    hiss, hum = np.random.default_rng(0).normal(0, 0.1, len(seconds)), 0.3 * np.sin(2 * np.pi * 100 * seconds)
    knocks = hiss * 5 * np.exp(-40 * (seconds % 0.7))
    assert [voice_in(noise.astype(np.float32)) for noise in (hiss, hum, knocks, hiss[:0])] == [[]] * 4
    heard = ruling("scene", "--audio", saved(tmp_path / "quiet.wav", seconds * 0), "--thread", "a kite")
    assert (heard["text"], heard["flags"]) == ("", [])


def test_what_is_no_sound_or_too_long_is_refused_before_any_model_is_needed(tmp_path):
    long = saved(tmp_path / "long.flac", np.zeros(11 * 60 * RATE), "flac", RATE, "mono")
    playlist = tmp_path / "list.mp3"
    playlist.write_text(f"ffconcat version 1.0\nfile {SOUNDS / 'short.ogg'}\n")
    for path, cause in [(long, "over 10 minutes"), (playlist, "not a recording"), (tmp_path, "Cannot read")]:
        assert cause in referee("judge", "scene", "--audio", path, status=2).stderr
    for content in (b"", b"RIFF\0\0\0\0WAVE", (ROOT / "docs" / "phones.png").read_bytes()):
        with pytest.raises(BadInput, match="not a recording"):
            read_sound(io.BytesIO(content), "It")
    assert "not both" in referee("judge", "scene", "Rain.", "--audio", long, status=2).stderr


def test_the_setting_picks_another_size_and_a_missing_model_is_named(home):
    shutil.copytree(ROOT / "tests" / "samples" / "format-2" / "home", home)
    assert json.loads(referee("settings", "--json").stdout)["speech-model"] == "small"
    referee("settings", "speech-model", "medium")
    said = referee("judge", "scene", "--audio", SOUNDS / "short.ogg", status=1).stderr
    assert "openai/whisper-medium is missing" in said


def test_the_hints_are_the_storys_threads_and_names_the_latest_first():
    told = set_up("now", [Seat("Ana"), Seat("Bo")], 0, thread="a ball of wool")
    for text in ("The phone rings in Staithes. Ilse lets it. She is tired.", "its raining and kezia is late"):
        told = apply(told, Scene(text))
    assert hints_from(told, None) == ["a ball of wool", "Kezia", "Staithes", "Ilse"]


def listening_terminal(tmp_path, save, recording):
    shutil.copy(ROOT / "tests" / "stand_in_sounddevice.py", tmp_path / "sounddevice.py")
    set_up = ["--players", "Ana,Bo", "--moment", "noon, 1 May 1950", "--thread", "an umbrella", "--save", save]
    return Terminal("play", "now", *set_up, env={"PYTHONPATH": str(tmp_path), "SOUND": str(recording)})


def test_listen_puts_what_was_said_at_the_prompt_to_be_corrected(tmp_path, save):
    terminal = listening_terminal(tmp_path, save, SOUNDS / "short.ogg")
    terminal.answer("Ana>", "/listen\r")
    terminal.answer("RECORDING", "\r")
    terminal.answer("Spain", " Alone.\r")
    terminal.answer("Let it stand?", "y\r")
    terminal.answer("Bo>", "/quit\r")
    assert terminal.exit_status() == 0
    assert state(save)["scenes"][0]["text"].endswith("in Spain. Alone.")


def test_with_no_microphone_no_library_or_no_terminal_the_table_goes_on_by_typing(tmp_path, save):
    terminal = listening_terminal(tmp_path, save, "")
    (tmp_path / "sounddevice.py").rename(tmp_path / "aside")
    (tmp_path / "sounddevice.py").write_text("raise ImportError")
    terminal.answer("Ana>", "/listen\r")
    terminal.wait_for("Ana>")
    (tmp_path / "aside").replace(tmp_path / "sounddevice.py")
    terminal.send("/listen\r")
    terminal.answer("Ana>", "/quit\r")
    assert terminal.exit_status() == 0
    assert "pip install sounddevice" in terminal.everything() and "No microphone" in terminal.everything()
    assert "needs a terminal" in story("now", tmp_path / "piped.jsonl", "/listen").said


@pytest.fixture
def table(tmp_path):
    """Gives the shared screen and Ana's phone at her turn, in a Chromium with these flags, and Bo's bare requests."""
    host = Host()
    with sync_playwright() as playwright:

        def sit_down(*flags):
            browser = launch(playwright, *flags)
            screen, ana = Phone(browser, host.screen, device=LAPTOP), Phone(browser, host.join, "Ana")
            bo = Caller(host, host.code, "Bo")
            set_up = {"place": "Staithes, where Ilse lives", "plays": ["Ana", "Bo"]}
            Caller.of_the_host(host).must("host-begin", game="here", **set_up)
            ana.sees("Your turn")
            return screen, ana, bo

        yield sit_down
    host.stop()


def test_the_teller_starts_and_stops_the_laptops_microphone_from_a_phone(table, tmp_path, home):
    recording = saved(tmp_path / "scene.wav", sound("short.ogg"))
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    screen, ana, bo = table(*fakes, f"--use-file-for-fake-audio-capture={recording}%noloop")
    screen.page.evaluate(
        """() => {
          const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
          navigator.mediaDevices.getUserMedia = async (how) => (window.stream = await real(how));
        }"""
    )
    assert NAME in ana.page.url and bo.tap("microphone-start")["status"] == 403
    ana.type("Your scene", "Morning.")
    assert screen.page.evaluate("window.stream") is None
    ana.tap("Record the scene on the laptop")
    for page in (screen, ana):
        page.sees("The laptop is recording")
    assert "The laptop is recording Ana" in bo.look() and bo.request("POST", "/sound", "x")[0] == 403
    ana.page.wait_for_timeout(1000 * len(sound("short.ogg")) / RATE)
    ana.check("recording")
    screen.check("screen-recording")
    ana.tap("Stop, and write it down")
    ana.sees("Put it right")
    ana.page.reload()
    heard = ana.field("Your scene").input_value()
    assert heard.startswith("Morning. ") and "Ilse" in heard and heard.count("umbrella") == 1
    assert screen.page.evaluate("stream.active") is False and "umbrella" not in bo.look()
    ana.check("heard")
    ana.type("Your scene", "Ilse shakes out her umbrella.")
    ana.tap("Tell it")
    bo.wait_for("Your turn")

    bo.must("microphone-start")
    screen.sees("The laptop is recording")
    screen.tap("Throw it away", sure=True)
    screen.sees("Record the scene on the laptop")
    assert screen.page.evaluate("stream.active") is False and screen.faults + ana.faults == []
    assert {path.suffix for path in home.rglob("*") if path.is_file()} <= {".json", ".jsonl", ".lock"}


def test_with_no_permission_or_no_screen_the_phone_says_so(table):
    screen, ana, _ = table("--use-fake-device-for-media-stream", "--deny-permission-prompts")
    ana.tap("Record the scene on the laptop")
    expect(ana.page.get_by_role("alert").first).to_contain_text("may not use the microphone", timeout=30_000)
    screen.context.close()
    ana.tap("Record the scene on the laptop")
    ana.sees("No screen is there to record")
    ana.tap("I told it aloud", sure=True)
    ana.sees("It is Bo's turn")
