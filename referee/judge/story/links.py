"""The link rule: does a name, a word, an image or a theme of an earlier scene return?

A shared name settles it. If not, embeddings pick the earlier sentences for the cross-encoder to read.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from referee.judge.scenes import Flag, SceneQuestion
from referee.judge.story.scene_words import content_words, forms, is_first_person, words
from referee.judge.story.suspicion import Suspicion
from referee.knowledge.embeddings import Vectors, encode
from referee.knowledge.sentences import sentence_spans

_FLAG = Flag("link", "", "No person, thing, image or theme of an earlier scene seems to return.")
LINKED = Suspicion(-100.0, _FLAG)

_COMMON = 5.6  # On the Zipf scale. Words as frequent as this link nothing.
_RARE = 1.8  # That much rarer, a word with a capital is taken for a name even at the start of a sentence.
_PLAIN_LINK = 5.0  # In summed rarity: no labelled scene shares so much with one to which it has no link.
_SHARED_WORD = 1.5  # Logits for each step of rarity of the rarest shared word.
_NEW_TELLER = 3.0  # Logits. The cross-encoder hears a link in any "I", but it is one only if an earlier scene has it.
_CANDIDATES = 6  # Earlier scenes that are compared by embeddings.
_RECALLED_WORDS = 90  # Of earlier scenes, that the cross-encoder reads.
_KEPT = 4096  # Texts whose words and vectors are remembered.


def shares_a_name(text: str, earlier: Sequence[str], place: str) -> bool:
    return any(_shared(text, other, place) & (_names(text) | _names(other)) for other in earlier)


def plainly_linked(question: SceneQuestion) -> bool:
    """Whether the words alone show a link, which spares the models."""
    return shares_a_name(question.text, question.earlier, question.place or "") or any(
        sum(_shared_rarities(question, other)[:4]) > _PLAIN_LINK for other in question.earlier
    )


def recalled(question: SceneQuestion) -> list[str]:
    """As much of the earlier scenes as the cross-encoder can read: the sentences closest to this scene, in order."""
    scenes = _candidates(question)
    sentences = [other[start:end] for other in scenes for start, end in sentence_spans(other)]
    if sum(len(sentence.split()) for sentence in sentences) <= _RECALLED_WORDS:
        return sentences
    closeness = [value for other in scenes for value in _closeness(question, other).max(axis=0)]
    kept, room = [], _RECALLED_WORDS
    for index in sorted(range(len(sentences)), key=lambda index: -closeness[index]):
        if (length := len(sentences[index].split())) <= room:
            kept.append(index)
            room -= length
    return [sentences[index] for index in sorted(kept)]


def suspect_link(question: SceneQuestion, echo: float) -> Suspicion:
    """How far a scene seems unlinked. `echo` is the cross-encoder's logit for a link to what was recalled."""
    rarest = max((rarity for other in question.earlier for rarity in _shared_rarities(question, other)), default=0)
    new_teller = is_first_person(question.text) and not any(map(is_first_person, question.earlier))
    return Suspicion(-echo - _SHARED_WORD * rarest + _NEW_TELLER * bool(new_teller), _FLAG)


def _candidates(question: SceneQuestion) -> list[str]:
    """The latest scenes and those that share most words, so that a long story costs no more than a short one."""
    latest = question.earlier[-_CANDIDATES // 2 :]
    by_words = sorted(question.earlier, key=lambda other: -sum(_shared_rarities(question, other)))
    chosen = list(dict.fromkeys([*latest, *by_words]))[:_CANDIDATES]
    return sorted(chosen, key=question.earlier.index)


def _closeness(question: SceneQuestion, other: str) -> Vectors:
    """The cosines of two scenes' sentences, less what they owe to the place."""
    ours, theirs = _vectors(question.text), _vectors(other)
    cosines = ours @ theirs.T
    for place in _vectors(question.place or "")[:1]:
        cosines -= (ours @ place)[:, None] * (theirs @ place)[None, :]
    return cosines


def _shared_rarities(question: SceneQuestion, other: str) -> list[float]:
    shared = _shared(question.text, other, question.place or "")
    return sorted((_rarities(other)[form] for form in shared), reverse=True)


def _shared(text: str, other: str, place: str) -> set[str]:
    return (_rarities(text).keys() & _rarities(other).keys()) - _rarities(place).keys()


def _root(word: str) -> str:
    return min(sorted(forms(word)), key=len)


@lru_cache(maxsize=_KEPT)
def _rarities(text: str) -> dict[str, float]:
    from wordfreq import zipf_frequency

    zipfs = {word: zipf_frequency(word, "en", "small", minimum=3) for word in content_words(text)}
    return {_root(word): _COMMON - zipf for word, zipf in zipfs.items() if zipf < _COMMON}


@lru_cache(maxsize=_KEPT)
def _names(text: str) -> frozenset[str]:
    """Words with a capital inside a sentence, or at its start if they are rare."""
    inside = set(re.findall(r"(?<=[\w,] )\w+", text))
    capitals = (word for word in words(text) if word.istitle())
    return frozenset(_root(word) for word in capitals if word in inside or _rarities(text).get(_root(word), 0) > _RARE)


@lru_cache(maxsize=_KEPT)
def _vectors(text: str) -> Vectors:
    return encode([text[start:end] for start, end in sentence_spans(text)])
