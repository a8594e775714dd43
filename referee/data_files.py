"""The one-line records of our data files: `name | field: term, term | field: term`."""

from pathlib import Path

Fields = dict[str, tuple[str, ...]]


def read_lines(path: Path) -> list[str]:
    """The lines of a data file, but for blank ones and comments."""
    return [line for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip() and line[0] != "#"]


def split_record(line: str) -> tuple[str, Fields]:
    name, *fields = line.split("|")
    return name.strip(), dict(split_field(field) for field in fields)


def split_field(text: str) -> tuple[str, tuple[str, ...]]:
    name, _, terms = text.partition(":")
    return name.strip(), tuple(term.strip() for term in terms.split(",") if term.strip())
