"""From the model and the address that the user chose to an adviser."""

import logging

from referee import paths
from referee.errors import BadInput
from referee.judge.adviser import Adviser
from referee.knowledge.llm.client import Llm
from referee.knowledge.llm.server import Server, check_url
from referee.storage.auditions import find_audition

log = logging.getLogger(__name__)

OUTDATED = "The model's audition was held with older questions, and no longer counts. Run `referee llm audition` again."


def open_llm(model: str | None, url: str | None) -> Llm:
    """Make the client. There is no default address, so that nothing is sent anywhere the user did not name."""
    if not model or not url:
        raise BadInput("An LLM needs both --llm MODEL and --llm-url URL. `referee llm setup` guides you through it.")
    return Llm(model, Server(check_url(url)), paths.home() / "llm-answers")


def open_adviser(model: str | None, url: str | None) -> Adviser:
    llm = open_llm(model, url)
    try:
        audition = find_audition(llm.model, llm.server.url)
    except BadInput as error:
        log.warning("%s Going on as if the model had not been auditioned.", error)
        return Adviser(llm)
    if audition and audition.is_outdated:
        log.warning("%s", OUTDATED)
    return Adviser(llm, audition)
