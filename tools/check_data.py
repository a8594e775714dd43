"""Checks the format of the lexicon and the Spaces.

python -m tools.check_data          names each faulty line
python -m tools.check_data --sort   first files every entry under its initial, in order
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from referee import paths
from referee.data_files import read_lines, split_field, split_record
from referee.judge.nebula.phrases import WORLDS
from referee.knowledge import lexicon
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS, UNFAIR_FIELDS, Entry, parse_entry, split_sense
from referee.knowledge.spaces import space_files
from referee.words.slurs import is_slur, may_offend
from referee.words.spelling import plain, word_key

ENTRY_FIELDS = (*FIELDS, "best", "arguable", "lacks", "since", "world", "usage")
SPACE_FIELDS = ("also", "year", "worlds", "words", "others", "strangers")

_HEADWORD = re.compile(r"[^()|:,]+( \([^()|:,]+\))?")
_YEAR = re.compile(r"-?\d+")


def entry_faults(line: str) -> Iterator[str]:
    name, fields = split_record(line)
    yield from _record_faults(line, ENTRY_FIELDS)
    if not _HEADWORD.fullmatch(name):
        yield "a headword is `word` or `word (sense)`"
    fair = {word_key(split_sense(term)[0]) for field in FAIR_FIELDS for term in fields.get(field, ())}
    yield from (f"{term!r} is `best`, but not fair" for term in fields.get("best", ()) if word_key(term) not in fair)
    for field in (*UNFAIR_FIELDS, "arguable", "lacks"):
        yield from (f"{term!r} is both fair and `{field}`" for term in fields.get(field, ()) if word_key(term) in fair)


def space_faults(line: str) -> Iterator[str]:
    _, fields = split_record(line)
    yield from _record_faults(line, SPACE_FIELDS)
    yield from (
        f"`{field}` is missing" for field in SPACE_FIELDS if field not in fields and field not in ("worlds", "others")
    )
    if any(map(may_offend, fields.get("words", ()))):
        yield "one of its words may offend, and must not be dealt"


def _record_faults(line: str, allowed: tuple[str, ...]) -> Iterator[str]:
    name, *rest = line.split("|")
    fields = [split_field(text) for text in rest]
    names = [field for field, _ in fields]
    if not names or names != [field for field in allowed if field in names]:
        yield f"the fields must be some of {', '.join(allowed)}: each once, in that order"
    if any(is_slur(text) for text in (name, *(term for _, terms in fields for term in terms))):
        yield "it holds a slur"
    for field, terms in fields:
        if not terms:
            yield f"`{field}` is empty"
        elif field in ("since", "year") and not _YEAR.fullmatch(",".join(terms)):
            yield f"`{field}` must be one year, negative for BC"
        elif field.startswith("world") and not set(terms) <= WORLDS.keys():
            yield f"a world is one of {', '.join(WORLDS)}"
        elif not all(map(_HEADWORD.fullmatch, terms)):
            yield f"a term of `{field}` is `word` or `word (sense)`"


def file_faults(path: Path, line_faults: Callable[[str], Iterator[str]]) -> Iterator[str]:
    previous = ("", "")
    for line in read_lines(path):
        faults = list(line_faults(line))
        if _order(line) <= previous:
            faults.append("it is out of order, or there twice")
        if path.parent.name == "lexicon" and path.stem != _initial(line):
            faults.append(f"it belongs in {_initial(line)}.txt")
        previous = _order(line)
        yield from (f"{path.parent.name}/{path.name}: {split_record(line)[0]}: {fault}" for fault in faults)


def sense_faults(entries: list[Entry]) -> Iterator[str]:
    """Each sense of a homonym has a label of its own, and a `kind` that is a homonym says which it means."""
    senses = defaultdict(list)
    for entry in entries:
        senses[entry.key].append(entry.sense)
    for entry in entries:
        if len(senses[entry.key]) > 1 and (not entry.sense or senses[entry.key].count(entry.sense) > 1):
            yield f"lexicon: {entry.word}: it has several entries, so each needs a sense of its own in brackets"
        for kind in entry.keys("kind"):
            if len(senses.get(kind, ())) > 1 and not entry.sense_of(kind):
                yield f"lexicon: {entry.name}: say which {kind} it is a kind of: {', '.join(senses[kind])}"


def all_faults() -> list[str]:
    faults = [fault for path in lexicon.files() for fault in file_faults(path, entry_faults)]
    faults = faults or list(sense_faults([parse_entry(line) for path in lexicon.files() for line in read_lines(path)]))
    return faults + [fault for path in space_files() for fault in file_faults(path, space_faults)]


def sort_lexicon() -> None:
    by_initial = defaultdict(list)
    old_files = set(lexicon.files())
    for line in sorted((line for path in old_files for line in read_lines(path)), key=_order):
        by_initial[paths.DATA / "lexicon" / f"{_initial(line)}.txt"].append(line)
    for path, lines in by_initial.items():
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    for path in old_files - by_initial.keys():
        path.unlink()


def _order(line: str) -> tuple[str, str]:
    name = line.partition("|")[0].strip()
    return name.casefold(), name


def _initial(line: str) -> str:
    initial = plain(line.strip()[0])
    return initial if "a" <= initial <= "z" else "other"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sort", action="store_true")
    if parser.parse_args().sort:
        sort_lexicon()
    faults = all_faults()
    print("\n".join(faults) or "The lexicon and the Spaces are well formed.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
