"""Reads data/narration, whose README gives the format."""

import math
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from referee import paths
from referee.data_files import read_lines

FOLDER = paths.DATA / "narration"
_YEARS = re.compile(r"(-?\d+)?\.\.(-?\d+)?")


@dataclass(frozen=True)
class Passage:
    """A line of a file, with the conditions of its section. Only an arc has more than one beat."""

    tags: tuple[str, ...] = ()
    first_year: float = -math.inf
    last_year: float = math.inf
    label: str = ""
    beats: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.beats[0]

    @property
    def terms(self) -> list[str]:
        """The line as a list, in the files that hold words."""
        return self.text.split(", ")

    def fits(self, facts: frozenset[str], year: int) -> bool:
        return self.first_year <= year <= self.last_year and all(
            not facts.isdisjoint(tag.split(",")) for tag in self.tags
        )


@cache
def passages(name: str) -> tuple[Passage, ...]:
    """The lines of the file of that name, or of every file in the folder of that name."""
    found: list[Passage] = []
    section = Passage()
    for path in sorted([*FOLDER.glob(f"{name}.txt"), *FOLDER.glob(f"{name}/*.txt")]):
        for line in read_lines(path):
            if line.startswith("["):
                section = _section(line.strip("[] ").split())
            elif line.startswith("+ "):
                found[-1] = replace(found[-1], beats=(*found[-1].beats, line[2:]))
            else:
                label, _, text = line.rpartition(" | ")
                found.append(replace(section, label=label, beats=(text,)))
    return tuple(found)


@lru_cache(maxsize=8192)
def mark(beat: str) -> str:
    """The longest stretch of a beat that no slot changes. A story that holds it has used the beat."""
    return max(re.split(r"\{\w+\}|[.]", beat.lower()), key=len).strip()


def find_term(term: str, text: str) -> re.Match[str] | None:
    """Where a text has a word or a name, in any case."""
    if term.lower() not in text.lower():
        return None
    return re.search(rf"\b{re.escape(term)}s?\b", text, re.IGNORECASE)


def _section(words: list[str]) -> Passage:
    tags = tuple(word for word in words if ".." not in word)
    for word in words:
        if years := _YEARS.fullmatch(word):
            return Passage(tags, float(years[1] or -math.inf), float(years[2] or math.inf))
    return Passage(tags)
