"""The built-in Spaces: themes with their words, their era and the worlds that are at home in them."""

from functools import cache
from pathlib import Path

from msgspec import Struct

from referee import paths
from referee.data_files import read_lines, split_record
from referee.words.spelling import word_key


class Space(Struct, frozen=True):
    """A built-in Space.

    `year` is the latest whose inventions belong. Its `words` are dealt, and the `others` belong in it just as much.
    `strangers` are words that plainly break the Space.
    """

    name: str
    also: tuple[str, ...]
    year: int
    worlds: tuple[str, ...]
    words: tuple[str, ...]
    strangers: tuple[str, ...]
    others: tuple[str, ...] = ()

    @property
    def at_home(self) -> tuple[str, ...]:
        return self.words + self.others


@cache
def built_in_spaces() -> tuple[Space, ...]:
    lines = [line for path in space_files() for line in read_lines(path)]
    return tuple(sorted(map(parse_space, lines), key=lambda space: space.name.casefold()))


def space_files() -> list[Path]:
    return sorted((paths.DATA / "spaces").glob("*.txt"))


def find_space(text: str) -> Space | None:
    """The built-in Space that goes by this name, in any spelling."""
    return _by_name().get(word_key(text))


def parse_space(line: str) -> Space:
    name, fields = split_record(line)
    year = int(fields["year"][0])
    return Space(
        name,
        fields["also"],
        year,
        fields.get("worlds", ()),
        fields["words"],
        fields["strangers"],
        fields.get("others", ()),
    )


@cache
def _by_name() -> dict[str, Space]:
    other_names = {word_key(name): space for space in built_in_spaces() for name in space.also}
    return other_names | {word_key(space.name): space for space in built_in_spaces()}
