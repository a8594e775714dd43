import os
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import numpy as np
import pytest

from referee.errors import RefereeError, Unavailable
from referee.knowledge import wordnet_corpus
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import parse_entry
from referee.knowledge.spaces import built_in_spaces, find_space
from referee.knowledge.store import CachedFile
from referee.knowledge.vectors import word_vectors
from referee.knowledge.wordnet import wordnet
from tools import check_data


@pytest.fixture
def cached(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    return CachedFile("sample", "1")


def write(path):
    path.write_bytes(b"whole" * 100)


def test_an_index_is_built_once_however_many_ask(cached):
    builds = []

    def counted(path):
        builds.append(path)
        write(path)

    threads = [threading.Thread(target=cached.ensure, args=(counted,)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(builds) == 1
    assert not CachedFile("sample", "2").ready()


def test_an_interrupted_build_starts_again_cleanly(cached):
    def interrupted(path):
        path.write_bytes(b"who")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached.ensure(interrupted)
    assert not cached.ready()
    assert cached.ensure(write).read_bytes() == b"whole" * 100


@pytest.mark.parametrize("damage", [b"", b"whole" * 99, b"whale" + b"whole" * 99])
def test_a_damaged_index_is_rebuilt(cached, damage):
    cached.ensure(write).write_bytes(damage)
    assert cached.ensure(write).read_bytes() == b"whole" * 100


def test_a_cache_that_cannot_be_written_is_named(cached):
    cached.path.parent.write_text("a file, not a folder")
    with pytest.raises(RefereeError, match="REFEREE_CACHE"):
        cached.ensure(write)


def test_the_data_is_well_formed_and_large_enough():
    assert check_data.all_faults() == []
    assert len(lexicon().headwords()) >= 8000
    assert len(built_in_spaces()) >= 100


@pytest.mark.parametrize(
    "line",
    [
        "kite | part: string",
        "kite | made: paper | parts: string",
        "kite | since: long ago",
        "kite | world: windy",
        "kite | parts: string | near: strings",
        "kite",
    ],
)
def test_the_format_check_finds_a_faulty_entry(line):
    assert list(check_data.entry_faults(line))


def test_a_malformed_entry_is_named():
    with pytest.raises(RefereeError, match="kite"):
        parse_entry("kite | part: string")


def test_entries_and_spaces_are_found_in_any_spelling():
    assert "blade" in lexicon().entries("The SWORDS")[0].parts
    assert "sword" in lexicon().mentions("blades")["parts"]
    assert find_space("the pirates").name == "Pirates"


def test_wordnet_answers_from_its_index():
    net = wordnet()
    assert "automobile" in net.synonyms("cars")
    assert "poodle" in net.hyponyms("dog")
    assert "rainy" in net.derived_forms("rain")
    assert net.base_forms("ran") == ("run",)
    assert "building" in [kind.name for kind, _ in net.ancestors(net.senses("house")[0])]


def test_wordnet_keeps_only_the_ordinary_senses_of_a_word():
    definitions = [sense.definition for sense in wordnet().senses("chink")]
    assert any("opening" in definition for definition in definitions)
    assert not any("Chinese" in definition for definition in definitions)


def test_wordnet_is_read_from_a_zip_on_nltks_path(tmp_path):
    root = wordnet_corpus.find_copy()
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet.zip", "w") as archive:
        archive.writestr("wordnet/", "")
        for part in ("noun", "verb", "adj", "adv"):
            for name in (f"data.{part}", f"index.{part}", f"{part}.exc"):
                with root.join(name).open() as file:
                    archive.writestr(f"wordnet/{name}", file.read())
    script = (
        "from referee.knowledge.wordnet_corpus import *; reader = open_reader();"
        "print(reader.root, reader.synset('kite.n.03').lexname())"
    )
    environment = os.environ | {"NLTK_DATA": str(tmp_path)}
    said = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True).stdout
    assert str(Path("corpora", "wordnet.zip")) in said
    assert "noun.artifact" in said


def test_a_missing_wordnet_names_the_way_out(monkeypatch):
    monkeypatch.setattr(wordnet_corpus, "find_copy", lambda: None)
    with pytest.raises(Unavailable, match="referee setup"):
        wordnet_corpus.open_reader()


def test_a_stored_vector_is_the_models_own():
    from referee.knowledge.embeddings import encode

    assert np.dot(word_vectors().get("Castles"), encode(["castle"])[0]) > 0.999
    assert "ship" in word_vectors().nearest(word_vectors().get("a large sailing vessel"), 20)
