"""The memory in words, as /cast shows it and an LLM is told it, and what players type to correct it."""

import re

from referee.errors import BadInput
from referee.games.story.moves import Correction, Trait
from referee.games.story.state import Story
from referee.knowledge.mentions import QUESTIONS
from referee.players.narrator.memory import Memory, Person, Remembered
from referee.players.narrator.naming import with_capitals
from referee.players.narrator.situations import situations_in
from referee.text import joined, phrase
from referee.words.spelling import word_key

Recalled = dict[str, list[str]]

_SCENES_OPEN = 4  # The situations of so many of the humans' latest scenes are listed.
_TRAITS: dict[str, tuple[Trait, str]] = {
    "dead|deceased|died|has died": ("presence", "dead"),
    "alive|not dead|away|absent|elsewhere|not here|not there|only spoken of": ("presence", "away"),
    "here|there|present|in the scene": ("presence", "here"),
    "(?:an? )?(?:woman|she|her|female|lady)": ("sex", "f"),
    "(?:an? )?(?:man|he|him|male)": ("sex", "m"),
    "(?:an? )?(?:child|kid|baby|boy|girl)": ("age", "child"),
    "(?:an? )?(?:adult|grown[ -]?up)|not a child": ("age", "adult"),
    "old|elderly": ("age", "old"),
}
_MOODS = {"sad": "grave", "serious": "grave", "warm": "tender", "funny": "light", "comic": "light", "happy": "light"}
_HOW = (
    "Correct it like this: /cast Peter is dead (or alive, here, in Hamburg, a woman, a child, called Piet), "
    "/cast forget the nurse, or /cast mood is grave."
)


def recall(story: Story, memory: Memory) -> Recalled:
    """What is remembered, under headings. One with nothing under it is left out."""
    by_humans = [scene for scene in memory.scenes if scene.by_human and scene.text]
    states = {"seen": "", "hidden": " (left in its place)", "absent": " (gone, or only spoken of)"}
    recalled = {
        "People": [_say_person(person, memory) for person in memory.people],
        "Places": list(dict.fromkeys(filter(None, map(_say_place, memory.scenes)))),
        "Things": [thing.label + states[thing.state] for thing in memory.things],
        "Open": _open_facts(memory),
        "Papers": [_say_paper(story, number, memory) for number in range(len(story.papers))],
        "Mood": [memory.mood] * bool(by_humans),
    }
    return {heading: lines for heading, lines in recalled.items() if lines}


def read_correction(text: str, memory: Memory) -> Correction:
    """Raises BadInput."""
    text = phrase(text, "note").rstrip(".!")
    if not memory.scenes:
        raise BadInput("No scene has been told yet, so there is nothing to correct.")
    people = [person.label for person in memory.people]
    if found := re.fullmatch(r"(?:forget|remove|drop|delete)(?: about| that)? (.+)", text, re.I):
        known = [*people, *(thing.label for thing in memory.things), *_open_facts(memory)]
        if not (subject := _picked_out(found[1], known)):
            raise BadInput(f'I remember nothing like "{found[1]}". /cast shows what I do.')
        return Correction(subject, "forgotten")
    if found := re.fullmatch(r"(?:the )?mood(?: is|:)? (.+)", text, re.I):
        if (mood := _MOODS.get(found[1].lower(), found[1].lower())) not in QUESTIONS["mood"]:
            raise BadInput(f"The mood can be {joined(QUESTIONS['mood'], 'or')}.")
        return Correction("the mood", "mood", mood)
    if not (found := re.fullmatch(r"(.+?)(?: is| was|:| (?=died$|has died$)) ?(.+)", text, re.I)):
        raise BadInput(_HOW)
    subject, said = _picked_out(found[1], people) or phrase(_as_a_label(found[1]), "name"), found[2]
    for words, (trait, value) in _TRAITS.items():
        if re.fullmatch(words, said, re.I):
            return Correction(subject, trait, value)
    if re.match(r"(?:in|on|at|aboard) ", said, re.I):
        return Correction(subject, "whereabouts", said)
    named = re.fullmatch(r"(?:called|named) (.+)", said, re.I)
    if name := with_capitals(named[1]) if named else _picked_out(said, [one for one in people if one != subject]):
        return Correction(subject, "name", phrase(name, "name"))
    raise BadInput(f'I cannot note that someone is "{said[:40]}". {_HOW}')


def _picked_out(text: str, labels: list[str]) -> str | None:
    """The label that is the text, or else the only one that has all its words."""
    wanted = set(word_key(text).split())
    same = [label for label in labels if word_key(label) == word_key(text)]
    found = same[:1] or [label for label in labels if wanted and wanted <= set(word_key(label).split())]
    if len(found) > 1:
        raise BadInput(f'"{text}" could be {joined(found, "or")}. Say which.')
    return found[0] if found else None


def _as_a_label(text: str) -> str:
    return text.lower() if re.match(r"(?:the|an?) ", text, re.I) else with_capitals(text)


def _open_facts(memory: Memory) -> list[str]:
    latest = [scene for scene in memory.scenes if scene.by_human and scene.text][-_SCENES_OPEN:]
    return list(dict.fromkeys(one.fact for scene in latest for one in situations_in(scene, memory)[:2]))


def _say_person(person: Person, memory: Memory) -> str:
    appearances = memory.appearances(person)
    facts = [f"{person.of.label}'s {person.role}"] if person.is_named and person.of else []
    facts += {"f": ["she"], "m": ["he"]}.get(person.sex, [])
    facts += {"child": ["a child"], "old": ["old"]}.get(appearances[-1][1].age, [])
    shown = [str(scene.number + 1) for scene, seen in appearances if seen.presence in ("here", "left")]
    where = [seen.whereabouts for _, seen in appearances if seen.whereabouts][-1:]
    state = [f"in scene{'s' * (len(shown) > 1)} {joined(shown)}"] if shown else ["only spoken of", *where]
    state += ["dead"] * any(seen.presence == "dead" for _, seen in appearances)
    described = f"{person.label} ({', '.join(facts)})" if facts else person.label
    return f"{described}: {', '.join(state)}"


def _say_place(scene: Remembered) -> str | None:
    return scene.told.frame.where or ", ".join(filter(None, (scene.spot, scene.town)))


def _say_paper(story: Story, number: int, memory: Memory) -> str:
    moment = story.papers[number].moment
    scenes = [scene for scene in memory.scenes if scene.told.frame.when == moment and scene.text]
    people = list(dict.fromkeys(seen.person.label for scene in scenes for seen in scene.who_is("here")))
    things = list(dict.fromkeys(thing.label for scene in scenes for thing in scene.things if thing.state != "absent"))
    nobody = ["nobody"] * bool(scenes and not any(scene.is_peopled for scene in scenes))
    return f"{number + 1}. {moment.label}: {', '.join([*nobody, *people, *things]) or 'nothing known'}"
