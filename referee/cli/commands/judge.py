"""`referee judge`: one ruling, or one after another."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from referee.cli.commands.options import Json, Llm, LlmUrl, Space, Strict
from referee.errors import BadInput

if TYPE_CHECKING:
    from referee.judge.scenes import SceneQuestion


def judge(
    words: Annotated[list[str] | None, Argument(metavar="[OPERATION WORD...]", show_default=False)] = None,
    space: Space = None,
    moment: Annotated[str | None, Option(metavar="M", help="A scene must stay within this moment.")] = None,
    thread: Annotated[list[str] | None, Option(metavar="T", help="It must mention one such thread.")] = None,
    place: Annotated[str | None, Option(metavar="P", help="It must stay in this place.")] = None,
    when: Annotated[str | None, Option(metavar="M", help="Its date, for realism, without the moment rule.")] = None,
    earlier: Annotated[list[str] | None, Option(metavar="TEXT", help="It must link to one such scene.")] = None,
    suggest: Annotated[bool, Option("--suggest", help="Also suggest words that would hold.")] = False,
    second_opinion: Annotated[
        bool, Option("--second-opinion", help="Ask the LLM even if the referee is sure.")
    ] = False,
    strictness: Strict = None,
    as_json: Json = False,
    llm: Llm = None,
    llm_url: LlmUrl = None,
) -> None:
    """Rule on a move or a scene; alone, on one after another.

    \b
    referee judge sunder cottage walls roof
    referee judge absorb hero armour knight
    referee judge constellation mast hull sail ship
    referee judge invert day night
    referee judge transmute lizard dragon
    referee judge fit rocket --space "Sword and sorcery stories"
    referee judge scene "Ana shakes her umbrella." --thread umbrella
    """
    from referee.cli.hiring import hire_referee
    from referee.cli.paper_table import PaperTable, question_from
    from referee.table.casebook import Casebook
    from referee.table.settings import settings_or_defaults

    casebook = Casebook()
    referee = hire_referee(settings_or_defaults(), casebook, strictness, llm, llm_url)
    table = PaperTable(referee, casebook, space, as_json)
    if not words:
        table.stay_open()
    elif words[0].lower() == "scene":
        table.check(_scene(" ".join(words[1:]), moment, thread or [], place, when, earlier or []))
    else:
        table.rule(question_from(words, space), second_opinion, suggest)


def _scene(
    text: str, moment: str | None, threads: list[str], place: str | None, when: str | None, earlier: list[str]
) -> "SceneQuestion":
    from referee.games.story.moves import RULES
    from referee.judge.scenes import SceneQuestion
    from referee.text import decoded, phrase, within_limit

    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", errors="surrogateescape")
    if not text.strip():
        raise BadInput('Give the scene in quotes, or - to read it from standard input: referee judge scene "TEXT".')
    given = {"moment": moment, "place": place, "thread": threads, "link": earlier, "realism": True}
    return SceneQuestion(
        within_limit(decoded(text), "scene"),
        tuple(rule for rule in RULES if given[rule]),
        moment or when,
        phrase(place, "place") if place else None,
        tuple(phrase(thread, "thread") for thread in threads),
        tuple(map(decoded, earlier)),
    )
