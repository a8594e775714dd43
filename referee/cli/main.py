"""The `referee` command: its subcommands, and what becomes of errors."""

import io
import logging
import os
import shutil
import sys
import textwrap
import threading
from typing import Annotated

import typer

from referee import __version__
from referee.cli.commands import cases, host, installation, judge, llm, play, saved, upkeep
from referee.cli.commands.options import Llm, LlmUrl
from referee.cli.signals import stopping_cleanly
from referee.errors import RefereeError
from referee.text import harmless

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(play.play, host.host, play.resume, judge.judge, upkeep.rules, upkeep.spaces),
    *(saved.games, saved.show, saved.review, saved.export),
    *(cases.batch, cases.evaluate, play.selfplay, upkeep.settings, installation.setup, installation.doctor),
):
    app.command("eval" if command is cases.evaluate else None)(command)
app.add_typer(upkeep.precedents, name="precedents")
app.add_typer(llm.app, name="llm")


@app.callback(invoke_without_command=True)
def welcome(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    llm: Llm = None,
    llm_url: LlmUrl = None,
) -> None:
    """A referee and co-narrator for Nebula, Now, Here and Here & Now.

    Run it with no command to be guided into a game.
    """
    if version:
        print(f"referee {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from referee.cli.welcome import guide

        guide(llm, llm_url)
    elif llm or llm_url:
        context.default_map = {context.invoked_subcommand: {"llm": llm, "llm_url": llm_url}}


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        lines = harmless(record.getMessage()).splitlines()
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns
            lines = [textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in lines]
        print("\n".join(lines), file=sys.stderr, flush=True)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A terminal that cannot draw a letter shows a question mark.
    log = logging.getLogger("referee")
    log.addHandler(_Warnings())
    log.propagate = False

    with stopping_cleanly():
        status = _run(log)
    if threading.active_count() > 1:
        # A model may still be loading in the background, and torch aborts if Python shuts down around it.
        logging.shutdown()
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


def _run(log: logging.Logger) -> int:
    try:
        app(prog_name="referee")
    except RefereeError as error:
        log.error("%s", error)
        return error.exit_status
    except MemoryError:
        log.error("There is too little memory to go on. Close other programs and try again; every move is saved.")
        return 1
    except OSError as error:
        log.error("Cannot go on: %s. Mend that and try again; `referee doctor` shows where files are kept.", error)
        return 1
    except KeyboardInterrupt:
        return 130
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0
