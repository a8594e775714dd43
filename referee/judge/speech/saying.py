"""Says back what a question in plain words was taken to mean."""

from referee.judge.questions import Question
from referee.text import joined


def say_back(question: Question) -> str:
    word, terms = f"“{question.word}”", joined([f"“{term}”" for term in question.terms])
    asked = {
        "sunder": f"a Sundering of {word} into {terms}",
        "absorb": f"an Absorption of {terms} into {word}",
        "constellation": f"a declaration of {terms} as {word}",
        "invert": f"an Inversion of {word} into its opposite, {terms}",
        "transmute": f"a Transmutation of {word} into another size, {terms}",
        "fit": f"whether {word} belongs",
    }[question.operation]
    if question.operation == "sunder" and len(question.terms) != 2:
        verb = "is a part or a defining term" if len(question.terms) == 1 else "are parts or defining terms"
        asked = f"whether {terms} {verb} of {word}"
    return asked + (f" in the Space “{question.space}”" if question.space else "")
