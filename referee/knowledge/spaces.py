"""The built-in Spaces: themes with their words, their era and the worlds that are at home in them."""

from functools import cache

from msgspec import Struct

from referee import paths
from referee.knowledge.records import read_lines, split_record
from referee.knowledge.slurs import may_offend
from referee.knowledge.spelling import word_key


class Space(Struct, frozen=True):
    """`year` is the latest whose inventions belong. `strangers` are words that plainly break the Space."""

    name: str
    also: tuple[str, ...]
    year: int
    worlds: tuple[str, ...]
    words: tuple[str, ...]
    strangers: tuple[str, ...]


@cache
def built_in_spaces() -> tuple[Space, ...]:
    lines = [line for path in sorted((paths.DATA / "spaces").glob("*.txt")) for line in read_lines(path)]
    return tuple(sorted(map(parse_space, lines), key=lambda space: space.name.casefold()))


def find_space(text: str) -> Space | None:
    """The built-in Space that goes by this name, in any spelling."""
    return _by_name().get(word_key(text))


def parse_space(line: str) -> Space:
    name, fields = split_record(line)
    words = tuple(word for word in fields["words"] if not may_offend(word))
    return Space(name, fields["also"], int(fields["year"][0]), fields.get("worlds", ()), words, fields["strangers"])


@cache
def _by_name() -> dict[str, Space]:
    other_names = {word_key(name): space for space in built_in_spaces() for name in space.also}
    return other_names | {word_key(space.name): space for space in built_in_spaces()}
