"""Runs the real command, forked from a process that has the libraries loaded, which saves seconds each time."""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_LIBRARIES = ["typer", "rich.console", "msgspec", "inflect", "wordfreq", "openai", "sentence_transformers"]
_LIBRARIES += ["transformers.models.mpnet.modeling_mpnet", "py3langid", "rapidfuzz", "prompt_toolkit", "lemminflect"]
_STREAMS = ("stdin", "stdout", "stderr")

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(_LIBRARIES)


def run(arguments, typed):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_bytes(typed)
        process = _context.Process(target=_main, args=(arguments, folder, dict(os.environ), os.getcwd()))
        process.start()
        process.join()
        printed = (Path(folder, name).read_bytes() for name in _STREAMS[1:])
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _main(arguments, folder, environment, directory):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(directory)
    for number, name in enumerate(_STREAMS):
        os.dup2(os.open(Path(folder, name), os.O_RDWR | os.O_CREAT), number)
        setattr(sys, name, os.fdopen(number, "w" if number else "r", 1, encoding="utf-8", closefd=False))
    sys.argv = ["referee", *arguments]
    runpy.run_module("referee", run_name="__main__")
