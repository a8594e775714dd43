"""`referee judge`: one ruling, or one after another."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from referee.cli.commands.ignored import warn_of_ignored
from referee.cli.commands.options import Json, Llm, LlmUrl, Space, Strict
from referee.errors import BadInput


def judge(
    context: Context,
    words: Annotated[list[str] | None, Argument(metavar="[QUESTION | OPERATION WORD...]", show_default=False)] = None,
    space: Space = None,
    moment: Annotated[str | None, Option(metavar="M", help="A scene must stay within this moment.")] = None,
    thread: Annotated[list[str] | None, Option(metavar="T", help="It must mention one such thread.")] = None,
    place: Annotated[str | None, Option(metavar="P", help="It must stay in this place.")] = None,
    when: Annotated[str | None, Option(metavar="M", help="Its date, for realism, without the moment rule.")] = None,
    earlier: Annotated[list[str] | None, Option(metavar="TEXT", help="It must link to one such scene.")] = None,
    audio: Annotated[Path | None, Option(metavar="FILE", help="A recording of the scene, in place of TEXT.")] = None,
    suggest: Annotated[bool, Option("--suggest", help="Also suggest words that would hold.")] = False,
    why: Annotated[bool, Option("--why", help="Give the fuller case, with WordNet's evidence.")] = False,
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
    referee judge "is a hearth part of a cottage?"
    referee judge sunder cottage walls roof
    referee judge absorb hero armour knight
    referee judge constellation mast hull sail ship
    referee judge invert day night
    referee judge transmute lizard dragon
    referee judge fit rocket --space "Sword and sorcery stories"
    referee judge scene "Ana shakes her umbrella." --thread umbrella
    referee judge scene --audio scene.m4a --thread umbrella
    """
    from referee.cli.paper_table import PaperTable, question_from
    from referee.cli.questions import open_keyboard
    from referee.cli.referee_choice import chosen_referee
    from referee.judge.asking import lone_scene_question
    from referee.knowledge.models import PLAY_GOES_ON, finish_downloads
    from referee.storage.precedents import PrecedentFile
    from referee.storage.settings import settings_or_defaults

    precedent_file = PrecedentFile()
    settings = settings_or_defaults()
    referee = chosen_referee(settings, precedent_file, strictness, llm, llm_url)
    table = PaperTable(referee, precedent_file, space, as_json)
    if words and words[0].lower() == "scene":
        warn_of_ignored(context, "it is for a Nebula move", "space", "suggest", "why", "second_opinion", "strictness")
        if moment:
            warn_of_ignored(context, "--moment already dates the scene", "when")
        if audio and words[1:]:
            raise BadInput("Give the scene either as text or with --audio, and not both.")
        text = "" if audio else _scene(words[1:])
        question = lone_scene_question(text, moment, thread or [], place, when, earlier or [])
        if audio:
            table.hear(audio, question, settings.speech_model)
        else:
            table.check(question)
        return
    warn_of_ignored(context, "it is for `referee judge scene`", "moment", "thread", "place", "when", "earlier", "audio")
    if words:
        if sys.stdout.isatty():  # People want an answer at once, and a script wants the same one each time.
            PLAY_GOES_ON.set()
        table.rule(
            question_from(referee, words, space), second_opinion, suggest, why or words[0].lower().startswith("why")
        )
        finish_downloads()
    else:
        warn_of_ignored(
            context, "type why, suggest or opinion after a move instead", "why", "suggest", "second_opinion"
        )
        with open_keyboard() as keyboard:
            table.stay_open(keyboard)


def _scene(words: list[str]) -> str:
    text = sys.stdin.buffer.read().decode("utf-8-sig", errors="surrogateescape") if words == ["-"] else " ".join(words)
    if not text.strip():
        raise BadInput('Give the scene in quotes, or - to read it from standard input: referee judge scene "TEXT".')
    return text
