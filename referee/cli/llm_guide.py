"""The guided step that turns an LLM on, and what is said of one."""

from referee.cli.keyboard import Keyboard
from referee.cli.llm_choice import OUTDATED, open_llm
from referee.cli.questions import leave_on_quit, open_keyboard, pick_or_type, until_valid, yes_or_no
from referee.cli.screen import say, say_numbered, waiting
from referee.errors import RefereeError
from referee.judge.audition import Audition
from referee.judge.llm_questions import about_claim
from referee.judge.questions import Claim
from referee.knowledge.llm.client import Llm
from referee.knowledge.llm.faults import LlmFault
from referee.knowledge.llm.server import OPENAI_URL, Server, check_url
from referee.storage.auditions import find_audition
from referee.storage.settings import change_settings, read_settings
from referee.text import numbered

_SERVERS = {
    "Ollama": "http://localhost:11434/v1",
    "LM Studio": "http://localhost:1234/v1",
    "llama.cpp": "http://localhost:8080/v1",
    "llama.cpp, newer builds": "http://localhost:9931/v1",
    "vLLM": "http://localhost:8000/v1",
    "OpenAI, with OPENAI_API_KEY set": OPENAI_URL,
}


def guide(url: str | None) -> None:
    try:
        with open_keyboard() as keyboard:
            server = Server(check_url(url) if url else until_valid(lambda: _ask_url(keyboard)))
            say(f"With the LLM on, your words and scenes will be sent to {server.url}.", "bold")
            if yes_or_no(keyboard, "Go on?"):
                _try_out(keyboard, server)
    except LlmFault as fault:
        raise RefereeError(f"That did not work: {fault}. Nothing was changed.") from fault
    except (EOFError, KeyboardInterrupt):
        say("\nNothing was changed.")
    show_status()


def show_status() -> None:
    settings = read_settings()
    if not (settings.llm and settings.llm_url):
        say("The LLM is off, and nothing is sent anywhere. `referee llm setup` turns one on.")
        return
    say(f"The LLM is on: {settings.llm} at {settings.llm_url}. `referee llm off` turns it off.")
    if audition := find_audition(settings.llm, check_url(settings.llm_url)):
        show_audition(audition)
    else:
        say("It is heard, but cannot overturn a sure verdict or flag a scene until it passes `referee llm audition`.")


def show_audition(audition: Audition) -> None:
    say(f"Moves: {audition.moves_right} of {audition.moves} right.")
    if audition.is_outdated:
        say(OUTDATED, "yellow")
        return
    counts = "The model adds too little to that, so it is heard but has no weight."
    if audition.weight:
        counts = f"With the model it gets {audition.right_together}, which earns it a weight of {audition.weight:.1f}."
    say(f"Close calls: the referee alone gets {audition.right_alone} of {audition.close_calls} right. {counts}")
    flags = "It may flag scenes." if audition.may_flag else "Its doubts are shown, but raise no flag."
    say(f"Scenes: {audition.scenes_right} of {audition.scenes} right, {audition.false_alarms} false alarms. {flags}")


def _ask_url(keyboard: Keyboard) -> str:
    say("Which server?", "bold")
    say_numbered(f"{name}: {url}" for name, url in _SERVERS.items())
    answer = keyboard.line("A number, or an address: ")
    return check_url(numbered(answer, list(_SERVERS.values())) or answer)


def _try_out(keyboard: Keyboard, server: Server) -> None:
    llm = open_llm(_ask_model(keyboard, server), server.url)
    llm.start_afresh()
    say(f"Making a test call, for up to {llm.seconds:g} seconds.")
    llm.answer(about_claim(Claim("opposite", "day", "night")), afresh=True)
    change_settings(llm=llm.model, llm_url=server.url)


def _ask_model(keyboard: Keyboard, server: Server) -> str:
    """Some servers answer questions although they will not list their models."""
    try:
        with waiting("Asking for its models"):
            models = Llm("", server).models()
    except LlmFault as fault:
        say(f"The server did not list its models: {fault}.", "yellow")
        models = []
    say("Which model?", "bold")
    if models:
        return pick_or_type(keyboard, "A number, or a name (Enter for 1): ", models, models)
    if name := leave_on_quit(keyboard.line("Its name, as the server spells it (Enter to give up): ")):
        return name
    raise EOFError
