"""`referee llm`: turning the optional LLM on and off, and auditioning it."""

from typer import Context, Typer

from referee.cli.commands.options import Json, Llm, LlmUrl

app = Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def status(context: Context) -> None:
    """Turn the optional LLM on or off, or audition it."""
    if context.invoked_subcommand is None:
        from referee.cli.llm_guide import show_status

        show_status()


@app.command()
def setup(llm_url: LlmUrl = None) -> None:
    """Choose a server and a model, test them, and turn the LLM on."""
    from referee.cli.llm_guide import guide

    guide(llm_url)


@app.command()
def off() -> None:
    """Turn the LLM off."""
    from referee.cli.llm_guide import show_status
    from referee.storage.settings import change_settings

    change_settings(llm=None, llm_url=None)
    show_status()


@app.command()
def audition(as_json: Json = False, llm: Llm = None, llm_url: LlmUrl = None) -> None:
    """Score the model on a short set. Its weight in rulings follows the result."""
    import msgspec

    from referee.cli.llm_choice import open_llm
    from referee.cli.llm_guide import show_audition
    from referee.cli.screen import say_json
    from referee.evaluation.audition import hold_audition
    from referee.storage.auditions import keep_audition
    from referee.storage.settings import settings_or_defaults

    settings = settings_or_defaults()
    held = hold_audition(open_llm(llm or settings.llm, llm_url or settings.llm_url))
    keep_audition(held)
    if as_json:
        say_json(msgspec.structs.asdict(held) | {"may_flag": held.may_flag})
    else:
        show_audition(held)
