"""`referee batch` and `referee eval`: many rulings at once."""

import logging
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from referee.cli.commands.options import Json, Llm, LlmUrl, Strict
from referee.errors import BadInput

if TYPE_CHECKING:
    from referee.evaluation.scores import JudgedMove, JudgedScene
    from referee.judge.referee import Referee

log = logging.getLogger(__name__)


def batch(
    file: Annotated[str, Argument(help="JSON Lines of moves and scenes; - for standard input.")],
    strictness: Strict = None,
    as_json: Json = True,
    llm: Llm = None,
    llm_url: LlmUrl = None,
) -> None:
    """Rule on every line of a file, printing one JSON line for each."""
    from referee.cli.referee_choice import chosen_referee
    from referee.cli.screen import say_json
    from referee.evaluation.cases import case_lines, read_case
    from referee.judge.questions import Question
    from referee.storage.settings import settings_or_defaults

    referee = chosen_referee(settings_or_defaults(), None, strictness, llm, llm_url)
    status = 0
    for number, line in case_lines(file):
        try:
            question, _ = read_case(line)
            say_json(referee.rule(question) if isinstance(question, Question) else referee.check(question))
        except BadInput as error:
            say_json({"error": f"Line {number}: {error}"})
            status = error.exit_status
    raise Exit(status)


def evaluate(
    files: Annotated[list[str], Argument(help="JSON Lines of labelled moves and scenes.")],
    strictness: Strict = None,
    as_json: Json = False,
    llm: Llm = None,
    llm_url: LlmUrl = None,
) -> None:
    """Score the referee against labelled cases."""
    from referee.cli.referee_choice import chosen_referee
    from referee.cli.scoreboard import show_scores
    from referee.cli.screen import say_json
    from referee.evaluation.scores import score_moves, score_scenes
    from referee.storage.settings import settings_or_defaults

    referee = chosen_referee(settings_or_defaults(), None, strictness, llm, llm_url)
    results, status = {}, 0
    for file in files:
        moves, scenes, unread = _judge_file(referee, file)
        scores = (score_moves(moves) if moves else None, score_scenes(scenes) if scenes else None)
        results[file] = {"nebula": scores[0], "story": scores[1], "unread_lines": unread}
        status = BadInput.exit_status if unread else status
        if not as_json:
            show_scores(file, *scores)
    if as_json:
        say_json(results)
    raise Exit(status)


def _judge_file(referee: "Referee", file: str) -> tuple[list["JudgedMove"], list["JudgedScene"], int]:
    from referee.evaluation.cases import case_lines, read_case
    from referee.evaluation.scores import JudgedMove, JudgedScene, read_label
    from referee.judge.questions import Question

    moves, scenes, unread = [], [], 0
    for number, line in case_lines(file):
        try:
            question, fields = read_case(line)
            label = read_label(question, fields)
            if isinstance(question, Question):
                moves.append(JudgedMove(number, question, label, referee.rule(question)))
            else:
                scenes.append(JudgedScene(number, question, label, referee.check(question)))
        except BadInput as error:
            log.warning("%s, line %d: %s", file, number, error)
            unread += 1
    if not (moves or scenes or unread):
        raise BadInput(f"{file} holds no cases. Give a JSON Lines file with one labelled move or scene on each line.")
    return moves, scenes, unread
