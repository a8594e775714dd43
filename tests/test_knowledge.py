import threading
import zipfile

import numpy as np
import pytest

from referee.errors import RefereeError, Unavailable
from referee.knowledge import embeddings, wordnet_corpus
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import parse_entry
from referee.knowledge.spaces import built_in_spaces, find_space
from referee.knowledge.store import CachedFile
from referee.knowledge.vectors import WordVectors, read_shipped, word_vectors
from referee.knowledge.word_model import run_word_model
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


def test_wordnet_is_found_in_an_archive_on_nltks_path(tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet.zip", "w") as archive:
        archive.writestr("wordnet/data.noun", "nouns")
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setattr(wordnet_corpus, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    assert (wordnet_corpus.corpus() / "data.noun").read_text() == "nouns"


def test_a_sense_has_all_that_wordnet_says_of_it():
    net = wordnet()
    car, wet = net.senses("car")[0], net.senses("wet")[0]
    assert (car.category, car.words[:2]) == ("noun.artifact", ("car", "auto"))
    assert car.definition == "a motor vehicle with four wheels; usually propelled by an internal combustion engine"
    assert "bumper" in [net.sense(id).name for id in car.parts]
    assert [net.sense(id).name for id in wet.opposites] == ["dry"] and wet.derived == ("wetness",)


def test_a_missing_wordnet_names_the_way_out(monkeypatch):
    monkeypatch.setattr(wordnet_corpus, "find_copy", lambda: None)
    with pytest.raises(Unavailable, match="referee setup"):
        wordnet_corpus.corpus()


def test_a_stored_vector_is_the_models_own():
    assert np.dot(word_vectors().get("Castles"), embeddings.run_model(["castle"])[0]) > 0.999
    assert "ship" in word_vectors().nearest(word_vectors().get("a large sailing vessel"), 20)


def test_the_word_model_gives_the_librarys_vectors():
    texts = ["felucca", "crème brûlée 🙂", "a lighthouse in the long dark winter when the boats were lost, " * 9]
    assert (run_word_model(texts) * embeddings.run_model(texts)).sum(axis=1).min() > 0.9999


def test_a_text_is_embedded_once_unless_its_vector_is_damaged(cached):
    asked = []

    def run(texts):
        asked.extend(texts)
        return run_word_model(texts)

    first = embeddings.encode_with(run, ["kite", "gull", "kite"])
    assert (embeddings.encode_with(run, ["gull"]) == first[1]).all() and asked == ["kite", "gull"]
    for file in cached.path.parent.glob("embedded-*/*"):
        file.write_bytes(bytes(file.stat().st_size))
    assert embeddings.encode_with(run, ["gull"])[0] @ first[1] > 0.99 and len(asked) == 3


def test_only_a_headword_that_the_lexicon_has_gained_is_embedded(cached):
    vectors = WordVectors(read_shipped(), [*lexicon().headword_keys(), "hoverboard rink"])
    assert len(list(cached.path.parent.glob("embedded-*/*"))) <= 1 + len(
        set(lexicon().headword_keys()) - set(read_shipped().keys)
    )
    assert next(iter(vectors.nearest(vectors.get("hoverboard rink"), 5))) == "hoverboard rink"


def test_the_shortlist_finds_the_nearest_words():
    vectors, missed = word_vectors(), 0
    for key in vectors.headword_keys[::120]:
        exact = {vectors.headword_keys[row] for row in np.argsort(-vectors.likeness(vectors.get(key)))[:40]}
        missed += len(exact - vectors.nearest(vectors.get(key), 40).keys())
    assert missed < 0.01 * 40 * len(vectors.headword_keys[::120])
