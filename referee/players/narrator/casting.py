"""Gives the roles of an answer to the people and things of a scene, and fills in its slots."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from referee.players.narrator.answers import SLOT
from referee.players.narrator.memory import Appearance, Remembered, Thing

Cast = Mapping[str, Appearance | Thing]

_PRONOUNS = {
    "f": {"he": "she", "him": "her", "his": "her", "himself": "herself"},
    "m": {"he": "he", "him": "him", "his": "his", "himself": "himself"},
}
_PRESENCES = {"A": ("here", "left"), "C": ("here", "left"), "B": ("away",), "D": ("dead",)}
_KINDS = ("thing", "food", "fixture", "mark", "animal", "sense")
_SENTENCE_START = re.compile(r"(?:^|[.?!]”? |“)$")
_MOST_OF_A_ROLE = 3


def casts(roles: str, needs: Sequence[str], scene: Remembered, given: Cast) -> Iterator[Cast]:
    """Each way to fill the roles that are not `given`, the scene's first people and things first."""
    present = scene.who_is("here", "left")
    if ("nobody" in needs and scene.is_peopled) or ("A alone" in needs and len(present) != 1):
        return
    letters = sorted({*roles, *(need[0] for need in needs if need[1] == " ")})
    choices = [
        [one for one in ([given[letter]] if letter in given else _players(letter, scene)) if _suits(letter, one, needs)]
        for letter in letters
    ]
    for chosen in product(*choices):
        cast = {**given, **dict(zip(letters, chosen, strict=True))}
        if len(set(map(id, cast.values()))) == len(cast):
            yield cast


def fill(text: str, cast: Cast, **others: str) -> str:
    """Someone is named in full once. A sentence that goes on about them starts with a pronoun, if that is clear."""

    def filled(slot: re.Match[str]) -> str:
        before = text[: slot.start()]
        starts = bool(_SENTENCE_START.search(before))
        words = others[slot[1]] if slot[1] not in cast else _say(cast[slot[1]], slot[2], f"{{{slot[1]}}}" in before)
        if slot[1] in cast and not slot[2] and _is_still_the_subject(slot, cast):
            words = _say(cast[slot[1]], "he", True)
        elif slot[1] in cast and not slot[2]:
            words = _as_kin(cast[slot[1]], before, cast) or words
        return words[:1].upper() + words[1:] if starts else words

    return SLOT.sub(filled, text)


def _as_kin(one: Appearance | Thing, before: str, cast: Cast) -> str | None:
    """Once Ilse has been named, "Ilse's son" is "her son", unless the words are in somebody's mouth."""
    if isinstance(one, Thing) or one.person.is_named or before.count("“") > before.count("”"):
        return None
    owner = one.person.of
    named = {seen.person for slot, _ in SLOT.findall(before) if isinstance(seen := cast.get(slot), Appearance)}
    if owner and named - {one.person} == {owner} and before.endswith(" "):
        owners = _PRONOUNS[owner.sex]["his"] if owner.sex in _PRONOUNS else "their"
        return one.person.label.replace(f"{owner.label}'s", owners, 1)
    return None


def _is_still_the_subject(slot: re.Match[str], cast: Cast) -> bool:
    """Whether the slot starts a sentence, and the sentence before had nobody else of that sex in it."""
    before, one = slot.string[: slot.start()], cast[slot[1]]
    if not before.endswith(". ") or slot.string[slot.end() :].startswith("'") or not isinstance(one, Appearance):
        return False
    last = re.split(r"(?<=[.?!]) ", before.strip())[-1]
    letters = [letter for letter, _ in SLOT.findall(last) if letter in cast and letter != "T"]
    others = (other for letter in letters if isinstance(other := cast[letter], Appearance) and other is not one)
    is_subject = bool(re.match(rf"(?:\{{There\}}, )?\{{{slot[1]}(?::he)?\}} ", last))
    return is_subject and "“" not in last and all(other.person.sex not in ("x", one.person.sex) for other in others)


def pronouns_lacking(text: str, cast: Cast) -> int:
    """How often a name has to stand for a pronoun, since the story has not said whether it is a he or a she."""
    people = (cast.get(letter) for letter, pronoun in SLOT.findall(text) if pronoun)
    return sum(isinstance(one, Appearance) and one.person.sex not in _PRONOUNS for one in people)


def label(one: Appearance | Thing) -> str:
    return one.label if isinstance(one, Thing) else one.person.label


def _players(letter: str, scene: Remembered) -> Sequence[Appearance | Thing]:
    if letter == "T":
        return [thing for thing in scene.things if thing.state != "absent"][:_MOST_OF_A_ROLE]
    return [seen for seen in scene.who_is(*_PRESENCES[letter]) if seen.is_sure][:_MOST_OF_A_ROLE]


def _suits(letter: str, one: Appearance | Thing, needs: Sequence[str]) -> bool:
    wanted = {need[2:] for need in needs if need.startswith(f"{letter} ")}
    if isinstance(one, Thing):
        kinds = wanted.intersection(_KINDS) or {"thing"}
        return one.kind in kinds and ("hidden" not in wanted or one.state == "hidden")
    is_of_age = "any age" in needs or letter == "D" or (one.age == "child") == ("child" in wanted)
    ties = wanted & {"close", "other"}
    return is_of_age and ("old" not in wanted or one.age == "old") and ties <= {"close" if one.is_close else "other"}


def _say(one: Appearance | Thing, pronoun: str | None, is_known: bool) -> str:
    if isinstance(one, Thing):
        is_long = is_known and len(one.label.split()) > 3 and " of " not in one.label
        return f"the {one.label.split()[-1]}" if is_long else one.label
    person = one.person
    is_long = is_known and not person.is_named and len(person.label.split()) > 2 and bool(person.role)
    name = f"the {person.role}" if is_long else person.label
    return _PRONOUNS.get(person.sex, {"his": f"{name}'s", "himself": "themselves"}).get(pronoun or "", name)
