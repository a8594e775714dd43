"""Naming the flags that were given and have no effect."""

import logging

from typer import Context

log = logging.getLogger(__name__)


def warn_of_ignored(context: Context, because: str, *parameters: str) -> None:
    """Warn of each of these parameters that the command line gave."""
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in parameters and source and source.name == "COMMANDLINE":
            turned_off = context.params[parameter.name] is False and parameter.secondary_opts
            log.warning("%s is ignored: %s.", (turned_off or parameter.opts)[0], because)
