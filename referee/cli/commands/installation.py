"""`referee setup` and `referee doctor`: fetching, checking and mending what the referee needs."""

import logging
import os
from typing import Annotated

from typer import Exit, Option

from referee.cli.commands.options import Json
from referee.errors import BadInput, Unavailable

log = logging.getLogger(__name__)


def setup(
    speech: Annotated[bool, Option("--speech", help="Also the model that hears scenes.")] = False,
    quick: Annotated[bool, Option("--quick", help="No models: each is fetched when it is first needed.")] = False,
) -> None:
    """Fetch WordNet and the models ahead of play, and mend any damage."""
    from referee.cli.screen import say
    from referee.knowledge.progress import named_if_slow
    from referee.knowledge.requirements import REQUIREMENTS, lacks, speech_requirement
    from referee.storage.settings import settings_or_defaults

    hearing = speech_requirement(settings_or_defaults().speech_model)
    wanted = [requirement for requirement in REQUIREMENTS if not (quick and requirement.megabytes)]
    with named_if_slow("Checking every file"):
        health = {requirement: requirement.health() for requirement in wanted}
        if (speech or not quick) and ((found := hearing.health()) == "damaged" or speech):
            health[hearing] = found
    lacking = [requirement for requirement in health if health[requirement] in ("missing", "damaged")]
    if megabytes := sum(requirement.megabytes for requirement in lacking):
        log.warning("About %d MB will be downloaded, once.", megabytes)
    failed = False
    for number, requirement in enumerate(lacking, 1):
        log.warning("[%d/%d] %s: %s", number, len(lacking), requirement.name, requirement.purpose)
        try:
            requirement.mend()
        except Unavailable as error:
            log.warning("%s", error)
            failed = True
    if failed:
        say("Something is missing, but the games play without it.")
    elif "unusable" in health.values():
        say(f"All that this machine can use is in place. {lacks()}")
    else:
        say("Ready to play. Each model is fetched when it is first needed." if quick else "Everything is in place.")
    raise Exit(int(failed))


def doctor(as_json: Json = False) -> None:
    """Check what is in place, and show where files are kept."""
    from referee import paths
    from referee.cli.screen import say, say_json, say_rows, say_whole
    from referee.knowledge.progress import named_if_slow
    from referee.knowledge.requirements import REQUIREMENTS, lacks, speech_requirement
    from referee.storage.precedents import PrecedentFile
    from referee.storage.settings import Settings, read_settings

    faults, chosen = [], Settings()
    for read in (read_settings, PrecedentFile().read):
        try:
            chosen = found if isinstance(found := read(), Settings) else chosen
        except BadInput as error:
            faults.append(str(error))
    cache = paths.cache().absolute()
    nearest = next(folder for folder in (cache, *cache.parents) if os.path.exists(folder))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        faults.append(f"Indexes cannot be written in {paths.cache()}. Set REFEREE_CACHE to another folder.")
    speech = speech_requirement(chosen.speech_model)
    with named_if_slow("Checking every file"):
        health = {requirement: requirement.health() for requirement in (*REQUIREMENTS, speech)}
    if as_json:
        say_json(
            {
                "ready": {requirement.name: health[requirement] == "ok" for requirement in REQUIREMENTS},
                "speech": health[speech] == "ok",
                "health": {requirement.name: found for requirement, found in health.items()},
                "llm": chosen.llm,
                "home": str(paths.home()),
                "cache": str(paths.cache()),
                "models": str(paths.models()),
                "faults": faults,
            }
        )
        return
    labels = {requirement: "ok" if found == "ok" else found.upper() for requirement, found in health.items()}
    labels |= {speech: "later"} if health[speech] == "missing" else {}
    rows = [(label, f"{requirement.name}: {requirement.purpose}") for requirement, label in labels.items()]
    llm = ("on", f"LLM: {chosen.llm}") if chosen.llm else ("off", "LLM: optional; `referee llm setup` turns one on")
    say_rows([*rows, llm, *(("DAMAGED", fault) for fault in faults)])
    say_whole(f"Your games and settings: {paths.home()}\nIndexes, safe to delete: {paths.cache()}")
    say_whole(f"Models: {paths.models()}")
    if lack := lacks():
        say(lack, "yellow")
    if "DAMAGED" in labels.values():
        say("Run `referee setup` to mend what is damaged.", "bold")
    elif "MISSING" in labels.values():
        say("What is missing is fetched when it is first needed. Run `referee setup` to fetch it all now.", "bold")
