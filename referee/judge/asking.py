"""Puts a move or a scene as a question to the judge, whether it comes from a game or is typed alone."""

from collections.abc import Sequence

from referee.errors import BadInput
from referee.games.nebula.moves import Absorption, Declaration, Inversion, NebulaMove, Sundering, Transmutation
from referee.games.nebula.notation import read_operation
from referee.games.nebula.typed_words import read_word
from referee.games.rulebooks import RULES
from referee.games.story.state import Frame, Story
from referee.judge.questions import Operation, Question
from referee.judge.scenes import SceneQuestion
from referee.judge.speech import Spoken
from referee.text import decoded, phrase, within_limit

_MOST_STARS = 12
# How many words each operation takes, and an example.
_SHAPES: dict[Operation, tuple[range, str]] = {
    "sunder": (range(3, 4), "cottage walls roof"),
    "absorb": (range(3, 4), "hero armour knight"),
    "constellation": (range(4, _MOST_STARS + 2), "mast hull sail ship"),
    "invert": (range(2, 3), "day night"),
    "transmute": (range(2, 3), "lizard dragon"),
    "fit": (range(1, 2), "rocket"),
}
OPERATIONS = tuple(_SHAPES)


def move_question(move: NebulaMove, space: str) -> Question | None:
    """The question on a move in a game, or None if it has no meaning to judge."""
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
    brief = (told for told in story.scenes if told.text and "moment" in told.frame.rules and "moment" in frame.rules)
    simultaneous = tuple(told.text for told in brief if told.frame.when == frame.when)
    return SceneQuestion(text, frame.rules, moment, frame.where, frame.threads, earlier, simultaneous)


def ask(operation: str, words: Sequence[str], space: str | None) -> Question:
    """The question on an operation and its words: those that it uses, then those that it makes."""
    known = next((name for name in OPERATIONS if name == operation.strip().lower()), None)
    if not known:
        raise BadInput(f'There is no operation "{operation[:40]}". Choose from: {", ".join(OPERATIONS)}.')
    counts, example = _SHAPES[known]
    if len(words) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
        raise BadInput(
            f"{known} takes {wanted} word{'s' * (wanted != '1')}, not {len(words)}, like this: {known} {example}. "
            'Put a term of two words in quotes: "magic wand".'
        )
    typed = tuple(read_word(word).text for word in words)
    space = phrase(space, "Space") if space and space.strip() else None
    if known == "fit" and not space:
        raise BadInput(
            'Whether a word fits depends on the Space. Name one: ask "does it fit in Pirates?", or add --space Pirates '
            "to the command."
        )
    if known in ("absorb", "constellation"):
        return Question(known, typed[-1], typed[:-1], space)
    return Question(known, typed[0], typed[1:], space)


def read_question(line: str, space: str | None) -> Question:
    """The question on a move that is typed in the game's notation, with no sheets to look at."""
    return ask(*read_operation(line), space)


def spoken_questions(spoken: Spoken, space: str | None) -> list[Question]:
    """The question for each operation that plain words may mean. A Space that they name comes before the table's."""
    word, *terms = (read_word(text).text for text in (spoken.word, *spoken.terms))
    space = spoken.space or space
    if spoken.operations == ("fit",):
        return [ask("fit", [word], space)]
    if len(terms) > _MOST_STARS:
        raise BadInput(f"That is more than {_MOST_STARS} terms. Ask about fewer.")
    space = phrase(space, "Space") if space and space.strip() else None
    return [Question(operation, word, tuple(terms), space) for operation in spoken.operations]


def question_move(question: Question) -> NebulaMove | None:
    """The move that a question is about, or None if it is not about a whole one."""
    word, terms = read_word(question.word), tuple(map(read_word, question.terms))
    match question.operation, terms:
        case "sunder", (first, second):
            return Sundering(word, (first, second))
        case "absorb", (first, second):
            return Absorption((first, second), word)
        case "constellation", _:
            return Declaration(terms, word)
        case "invert", (into,):
            return Inversion(word, into)
        case "transmute", (into,):
            return Transmutation(word, into)
    return None


def lone_scene_question(
    text: str, moment: str | None, threads: Sequence[str], place: str | None, when: str | None, earlier: Sequence[str]
) -> SceneQuestion:
    """The question on a scene outside a game. Whatever is given binds it."""
    given = {"moment": moment, "place": place, "thread": threads, "link": earlier, "realism": True}
    return SceneQuestion(
        within_limit(decoded(text), "scene"),
        tuple(rule for rule in RULES if given[rule]),
        moment or when,
        phrase(place, "place") if place else None,
        tuple(phrase(thread, "thread") for thread in threads),
        tuple(map(decoded, earlier)),
        simultaneous=tuple(earlier) if moment else (),
    )
