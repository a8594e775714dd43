"""`referee host`."""

from typing import Annotated

from typer import Option

from referee.cli.commands.options import Llm, LlmUrl, PollRule, Strict


def host(
    bind: Annotated[str | None, Option(metavar="ADDRESS", help="Listen on this address alone.")] = None,
    port: Annotated[int | None, Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = None,
    address: Annotated[str | None, Option(metavar="NAME", help="The address or name to put in the QR code.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the addresses as one line of JSON.")] = False,
    polls: PollRule = None,
    strictness: Strict = None,
    llm: Llm = None,
    llm_url: LlmUrl = None,
) -> None:
    """Let everyone play from their own phone, on your home network."""
    from referee.cli import hosting
    from referee.cli.referee_choice import chosen_refereeing

    hosting.host(chosen_refereeing(llm, llm_url, strictness, polls), bind, address, port, as_json)
