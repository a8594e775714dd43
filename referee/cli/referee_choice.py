"""Makes the referee that a command asks for, from its flags and the user's settings."""

from typing import TYPE_CHECKING, get_args

from referee.judge.precedents import Precedents
from referee.judge.referee import Referee
from referee.judge.ruling import Strictness
from referee.storage.precedents import PrecedentFile
from referee.storage.settings import Polls, Settings, settings_or_defaults
from referee.text import one_of

if TYPE_CHECKING:
    from referee.table.table import Refereeing


def chosen_referee(
    settings: Settings,
    precedent_file: PrecedentFile | None,
    strictness: str | None,
    llm: str | None,
    llm_url: str | None,
) -> Referee:
    """Make a referee. Without a precedent file it is the same for everyone, and follows no stored strictness."""
    usual = settings.strictness if precedent_file else "normal"
    chosen: Strictness = one_of(strictness or usual, get_args(Strictness), "strictness")
    model, url = llm or settings.llm, llm_url or settings.llm_url
    adviser = None
    if (llm or llm_url or (model and url)) and model != "off":
        from referee.cli.llm_choice import open_adviser

        adviser = open_adviser(model, url)
    return Referee(precedent_file.index if precedent_file else Precedents, chosen, adviser)


def chosen_refereeing(
    llm: str | None, llm_url: str | None, strictness: str | None = None, polls: str | None = None
) -> "Refereeing":
    """Make what a table needs, with the user's precedents and settings."""
    from referee.table.table import Refereeing

    settings, precedent_file = settings_or_defaults(), PrecedentFile()
    chosen: Polls = one_of(polls or settings.polls, get_args(Polls), "kind of poll")
    return Refereeing(chosen_referee(settings, precedent_file, strictness, llm, llm_url), precedent_file, chosen)
