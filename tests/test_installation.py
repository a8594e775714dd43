"""The first evening, and other people's machines: what is fetched when, and what is said when that goes wrong."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playing import ROOT, Terminal, referee, ruling, state, story
from stand_in_servers import NLTK_INDEX, Hub, NltkProxy

from referee import paths, shell
from referee.errors import Unavailable
from referee.knowledge import embeddings, torch_models
from referee.knowledge.models import WEIGHTS_FILE
from referee.knowledge.whisper import Whisper

RARE = ["sunder", "pinnace", "sail", "mast"]
LATE = "Ana opens her umbrella. Three days later she is home."
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

# An ordinary user with Ubuntu's umask, whose cache is already there, and who can reach nothing but the proxy.
DOWNLOAD_WORDNET = f"""
import encodings.cp437, encodings.idna, os, socket, sys, nltk
from referee.errors import Unavailable
from referee.knowledge import wordnet_corpus

def loopback_only(host, *more, resolve=socket.getaddrinfo, **options):
    if host != "127.0.0.1":
        raise socket.gaierror("No such name.")
    return resolve(host, *more, **options)

socket.getaddrinfo = loopback_only
nltk.downloader.Downloader.DEFAULT_URL = "{NLTK_INDEX}"
nltk.data.path.clear()
wordnet_corpus.SYSTEM_FOLDERS = ()
if os.getuid() == 0:
    os.setgid(65534)
    os.setuid(65534)
os.umask(0o002)
os.makedirs(os.environ["REFEREE_CACHE"] + "/corpora")
with open(os.environ["REFEREE_CACHE"] + "/corpora/wordnet.zip", "w") as left:
    left.write("half an archive")
try:
    print([(wordnet_corpus.corpus() / "data.noun").read_text() for _ in range(2)])
except Unavailable as error:
    print(error)
"""


@pytest.fixture
def hub():
    with Hub() as running:
        yield running
        running.flowing.set()


@pytest.fixture
def no_models(tmp_path, hub):
    """The settings of a machine with its indexes and no model, whose hub is the stand-in."""
    shutil.copytree(
        paths.cache(), tmp_path / "cache", ignore=shutil.ignore_patterns("embedded-*", "whisper-*", "spoken")
    )
    folders = {"REFEREE_CACHE": str(tmp_path / "cache"), "HF_HUB_CACHE": str(tmp_path / "hub")}
    yield folders | {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "", "REFEREE_OFFLINE": ""}
    for folder in folders.values():
        shutil.rmtree(folder, ignore_errors=True)


def without(tmp_path, *libraries):
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({libraries}))")
    return {"PYTHONPATH": str(tmp_path)}


def test_a_first_game_of_nebula_needs_no_model(no_models, hub, save):
    assert ruling("sunder", "cottage", "walls", "rooof", "--space", "A fishing village", env=no_models)
    assert ruling("fit", "laptop", "--space", "Smugglers on a stormy coast in 1790", env=no_models)["lean"] == "deny"
    flags = ["--players", "Ana", "--ai", "1", "--space", "A fishing village", "--seed", "1", "--save", save]
    referee(
        "play",
        "nebula",
        *flags,
        "--secrets",
        "boat,net",
        "--starts",
        "hut,fish",
        lines=["pass", "y"] * 3,
        env=no_models,
    )
    assert len(state(save)["players"][1]["words"]) > 1 and not hub.asked


def test_a_model_is_fetched_at_need_remembered_and_mended(no_models, hub):
    first = referee("judge", *RARE, "--json", env=no_models)
    assert "440 MB" in first.stderr and json.loads(first.stdout) == ruling(*RARE)
    assert not any("deberta" in path for path in hub.asked)

    weights = next(Path(no_models["HF_HUB_CACHE"]).rglob(WEIGHTS_FILE))
    os.truncate(weights, 200_000_000)
    assert referee("judge", *RARE, "--json", env=no_models).stdout == first.stdout  # It needs the model no more.
    assert (
        "embedding model is damaged. Run `referee setup`"
        in referee("judge", "fit", "hackbut", "--space", "Pirates", env=no_models).stderr
    )
    assert re.search("DAMAGED +Embedding model", referee("doctor", env=no_models).stdout)

    assert "Everything is in place" in referee("setup", env=no_models).said
    assert all(json.loads(referee("doctor", "--json", env=no_models).stdout)["ready"].values())
    with weights.open("r+b") as file:  # Damage that no library would notice.
        file.seek(300_000_000)
        file.write(b"rot!")
    assert json.loads(referee("doctor", "--json", env=no_models).stdout)["health"]["Embedding model"] == "damaged"
    assert "is damaged" in referee("judge", "fit", "hackbut", "--space", "Pirates", env=no_models).stderr


def test_the_doctor_names_a_cache_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "file" / "cache"))
    assert "Set REFEREE_CACHE" in referee("doctor").said


def test_a_story_goes_on_while_its_models_come(no_models, hub, save):
    hub.flowing.clear()
    flags = ["--players", "Ana,Bo", "--moment", "1932", "--thread", "umbrella", "--save", save]
    table = Terminal("play", "now", *flags, env=no_models)
    table.answer("Ana>", f"{LATE}\r")
    table.wait_for("Bo>")
    assert "not checked" in table.everything() and re.search(r"still downloading \(\d+% of 750 MB", table.everything())
    table.send("/quit\r")
    assert table.exit_status() == 0 and len(state(save)["scenes"]) == 1


def test_a_failed_download_names_its_cause(no_models, hub):
    hub.files.clear()
    done = referee("judge", *RARE, env=no_models)
    assert "FAIR" in done.said and "could not be downloaded" in done.stderr and "404" in done.stderr


@pytest.mark.parametrize(("status", "said"), [(200, "['nouns', 'nouns']"), (407, "Proxy Authentication Required")])
def test_wordnet_comes_through_a_proxy_to_an_ordinary_user(status, said):
    with NltkProxy(status) as proxy, tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        env = {"http_proxy": proxy.url, "HOME": folder, "REFEREE_CACHE": f"{folder}/cache"}
        done = subprocess.run([sys.executable, "-c", DOWNLOAD_WORDNET], env=env, capture_output=True, text=True)
    assert said in done.stdout, done.stdout + done.stderr
    assert len(proxy.asked) == 2


def test_without_torch_nebula_is_whole_and_a_story_says_what_it_lacks(tmp_path, save):
    env = without(tmp_path, "torch", "transformers", "sentence_transformers")
    unheard_of = ["fit", "dirigible", "--space", f"Sky pirates of {tmp_path.name}"]
    assert ruling(*unheard_of, env=env) == ruling(*unheard_of)
    done = story("here", save, LATE, "", "1900: A cat yawns.", players="Ana", flags=["--ai", "1"], env=env)
    assert done.stderr.count("torch 2.6 or later") == 1 and "not checked" in done.said and state(save)["scenes"][1]
    assert "torch" in referee("setup", env=env).said and "UNUSABLE" in referee("doctor", env=env).said


def test_without_the_libraries_for_speech_a_recording_gets_a_plain_answer(tmp_path):
    env, sound = without(tmp_path, "av", "faster_whisper"), ROOT / "tests" / "sounds" / "short.ogg"
    assert "Python 3.14 or earlier" in referee("judge", "scene", "--audio", sound, status=1, env=env).stderr


def test_an_old_torch_is_named(monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda _: "2.2.2")
    assert "is at 2.2.2" in torch_models.lack_of_torch.__wrapped__()


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("DefaultCPUAllocator: can't allocate memory")])
def test_too_little_memory_is_not_blamed_on_the_model(monkeypatch, error):
    monkeypatch.setattr(torch_models, "_failures", {})
    with pytest.raises(Unavailable, match="too little memory"), torch_models.loading(embeddings.MODEL):
        raise error


def test_a_damaged_speech_model_is_seen(tmp_path, monkeypatch):
    shutil.copytree(paths.cache() / "whisper-base", tmp_path / "whisper-base")
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path))
    os.truncate(tmp_path / "whisper-base" / "model.bin", 1000)
    with pytest.raises(Unavailable, match="is damaged"):
        Whisper().load()
    Whisper().mend()
    assert Whisper().is_ready() and not Whisper().is_damaged()


@pytest.mark.parametrize(
    ("system", "path", "printed"),
    [
        ("win32", r"C:\Users\ana\game.jsonl", r"C:\Users\ana\game.jsonl"),
        ("win32", r"C:\Users\Ana O'Neil\a&b.jsonl", '"C:\\Users\\Ana O\'Neil\\a&b.jsonl"'),
        ("linux", "/home/ana/my game.jsonl", "'/home/ana/my game.jsonl'"),
    ],
)
def test_a_printed_command_suits_the_shell(monkeypatch, system, path, printed):
    monkeypatch.setattr(sys, "platform", system)
    assert shell.quoted(path) == printed and shell.words_of(f"{printed} --wait") == [path, "--wait"]


def test_all_that_is_imported_is_declared():
    def imported(folder):
        nodes = [node for file in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        return {name.partition(".")[0] for name in names} - sys.stdlib_module_names - {"referee"}

    lines = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["microphone"]]
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    sources = packages_distributions()
    assert [
        name for name in imported("referee") if declared.isdisjoint(map(canonicalize_name, sources.get(name, [name])))
    ] == []


@pytest.mark.parametrize(
    ("machine", "left_out"),
    [
        ({"sys_platform": "darwin", "platform_machine": "x86_64"}, {"torch", "transformers", "sentence-transformers"}),
        ({"sys_platform": "darwin", "platform_machine": "arm64"}, set()),
        ({"sys_platform": "linux", "python_version": "3.15"}, {"av", "ctranslate2", "faster-whisper"}),
    ],
)
def test_a_machine_is_asked_only_for_what_exists_for_it(machine, left_out):
    needs = map(Requirement, PROJECT["dependencies"])
    machine = {"python_version": "3.12"} | machine
    assert {need.name for need in needs if need.marker and not need.marker.evaluate(machine)} == left_out
