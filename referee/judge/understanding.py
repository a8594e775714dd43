"""From any line that a player types to the question that it puts: in the game's notation, or in plain words."""

from collections.abc import Collection
from dataclasses import dataclass

from referee.errors import BadInput
from referee.games.nebula.notation import NotAMove
from referee.judge.asking import read_question, spoken_questions
from referee.judge.questions import Question
from referee.judge.referee import Referee
from referee.judge.speech import read_speech, say_back
from referee.text import decoded, visible

EXAMPLE = "is a hearth part of a cottage?"


@dataclass(frozen=True)
class Understood:
    """A question, and if it came in plain words, what to say back. One that `asks` is not meant as a move."""

    question: Question
    said_back: str | None = None
    asks: bool = True


def understand(referee: Referee, line: str, space: str | None) -> Understood:
    """Read a line with no sheets to look at. Raises BadInput."""
    try:
        question = read_question(line, space)
    except NotAMove as error:
        if understood := understand_speech(referee, line, space):
            return understood
        raise NotAMove(f"{error} Or ask about words: {EXAMPLE}") from None
    except BadInput:
        if "?" in line and (understood := understand_speech(referee, line, space)):
            return understood
        raise
    # The notation would take "is it fair: egg + butter = omelette, please" for three terms of several words.
    has_phrases = not all(" " not in word or referee.is_listed(word) for word in (question.word, *question.terms))
    return (has_phrases and "?" in line and understand_speech(referee, line, space)) or Understood(question)


def understand_speech(referee: Referee, line: str, space: str | None, spent: Collection[str] = ()) -> Understood | None:
    """Read plain words. One word into one is an Inversion or a Transmutation: the likelier that is not `spent`."""
    if not (spoken := read_speech(visible(" ".join(decoded(line).split())), referee.is_listed)):
        return None
    questions = spoken_questions(spoken, space)
    question = referee.likeliest(
        [each for each in questions if spoken.asks or each.operation not in spent] or questions
    )
    return Understood(question, say_back(question), spoken.asks)
