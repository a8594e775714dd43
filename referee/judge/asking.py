"""Puts a move of a game in progress as a question to the judge."""

from referee.games.nebula.moves import Absorption, Declaration, Inversion, NebulaMove, Sundering, Transmutation
from referee.games.story.state import Frame, Story
from referee.judge.questions import Question
from referee.judge.scenes import SceneQuestion


def move_question(move: NebulaMove, space: str) -> Question | None:
    """None for a move that has no meaning to judge."""
    match move:
        case Sundering(word, terms):
            return Question("sunder", word.text, tuple(map(str, terms)), space)
        case Absorption(terms, word):
            return Question("absorb", word.text, tuple(map(str, terms)), space)
        case Declaration(stars, secret):
            return Question("constellation", secret.text, tuple(map(str, stars)), space)
        case Inversion(word, into):
            return Question("invert", word.text, (into.text,), space)
        case Transmutation(word, into):
            return Question("transmute", word.text, (into.text,), space)
    return None


def scene_question(story: Story, frame: Frame, text: str) -> SceneQuestion:
    earlier = tuple(told.text for told in story.scenes if told.text)
    moment = frame.when.describe() if frame.when else None
    return SceneQuestion(text, frame.rules, moment, frame.where, frame.threads, earlier)
