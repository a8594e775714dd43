"""Makes the referee that a command asks for, from its flags and the user's settings."""

from typing import get_args

from referee.cli.choices import one_of
from referee.judge.precedents import Precedents
from referee.judge.referee import Referee
from referee.judge.ruling import Strictness
from referee.table.casebook import Casebook
from referee.table.settings import Settings


def hire_referee(
    settings: Settings, casebook: Casebook | None, strictness: str | None, llm: str | None, llm_url: str | None
) -> Referee:
    """Without a casebook the referee is the same for everyone: no precedents, and no stored strictness."""
    usual = settings.strictness if casebook else "normal"
    chosen: Strictness = one_of(strictness or usual, get_args(Strictness), "strictness")
    model, url = llm or settings.llm, llm_url or settings.llm_url
    adviser = None
    if (llm or llm_url or (model and url)) and model != "off":
        from referee.table.llm_choice import open_adviser

        adviser = open_adviser(model, url)
    return Referee(casebook.index if casebook else Precedents, chosen, adviser)
