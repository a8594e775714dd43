"""The words that a scene told aloud is likely to hold, and that Whisper could not spell unaided."""

import re
from collections.abc import Iterable

from wordfreq import zipf_frequency

from referee.games.story.state import Frame, Story
from referee.judge.scenes import SceneQuestion

_RARE = 3.0  # Once in a million words.
_COMMON = 4.6  # A word that starts a sentence and is commoner than this is no name.
_MOST_CHARACTERS = 400
_WORD = re.compile(r"(^|[.!?:]\W*\s|[“\"])?\b([^\W\d_]{3,})")


def hints_for(question: SceneQuestion) -> list[str]:
    return _hints(question.threads, [question.place or "", *reversed(question.earlier)])


def hints_from(story: Story, frame: Frame | None) -> list[str]:
    """`frame` is that of the coming scene, if it is set."""
    texts = [
        frame.where if frame else None,
        story.place,
        *(f"{one.subject} {one.value}" for _, one in story.corrections),
    ]
    texts += [text for told in reversed(story.scenes) for text in (told.text, told.note, told.frame.where)]
    return _hints(story.threads, [*filter(None, texts), story.setup.place or ""])


def _hints(threads: Iterable[str], texts: Iterable[str]) -> list[str]:
    """The threads, and then the names in the texts, for as long as there is room."""
    names = (word.capitalize() if word.islower() else word for text in texts for word in _names(text))
    hints: list[str] = []
    for hint in dict.fromkeys([*threads, *names]):
        if sum(map(len, hints)) + len(hint) <= _MOST_CHARACTERS:
            hints.append(hint)
    return hints


def _names(text: str) -> Iterable[str]:
    """In a text that is typed without capitals, any rare word may be one."""
    for found in _WORD.finditer(text):
        word, starts = found[2], found[1] is not None
        is_named = word[0].isupper() and not (starts and zipf_frequency(word, "en") > _COMMON)
        if is_named or (text.islower() and zipf_frequency(word, "en") < _RARE):
            yield word
