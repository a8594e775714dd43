"""Questions and moves in plain words: "is a hearth part of a cottage?", "I break soup into water and vegetables"."""

from referee.judge.speech.reading import Spoken, read_speech
from referee.judge.speech.saying import say_back

__all__ = ["Spoken", "read_speech", "say_back"]
