"""Reads the lists in data/narration, whose README gives the format."""

import re
from dataclasses import dataclass
from functools import cache

from referee import paths
from referee.data_files import read_lines

FOLDER = paths.DATA / "narration"


@dataclass(frozen=True)
class Passage:
    """A line of a file, with the tags of its section."""

    tags: tuple[str, ...]
    label: str
    text: str

    @property
    def terms(self) -> list[str]:
        """The line as a list, in the files that hold words."""
        return self.text.split(", ")

    def fits(self, facts: set[str]) -> bool:
        return all(not facts.isdisjoint(tag.split(",")) for tag in self.tags)


@cache
def passages(name: str) -> tuple[Passage, ...]:
    found: list[Passage] = []
    tags: tuple[str, ...] = ()
    for line in read_lines(FOLDER / f"{name}.txt"):
        if line.startswith("["):
            tags = tuple(line.strip("[] ").split())
        else:
            label, _, text = line.rpartition(" | ")
            found.append(Passage(tags, label, text))
    return tuple(found)


def has_term(term: str, text: str) -> bool:
    """Whether a text has a word or a name, in any case."""
    return bool(re.search(rf"(?<!\w){re.escape(term)}s?(?!\w)", text, re.IGNORECASE))
