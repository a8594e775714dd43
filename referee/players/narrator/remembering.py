"""Reads a story's scenes into a memory, and applies the players' corrections."""

import re
from contextlib import suppress

from referee.errors import Unavailable
from referee.games.story.moves import Correction
from referee.games.story.state import Story
from referee.knowledge.language import is_english
from referee.knowledge.mentions import Mention, Mentions, mentions_in
from referee.knowledge.sentences import Span, sentence_spans
from referee.players.narrator.material import has_term
from referee.players.narrator.memory import Appearance, Memory, Person, Remembered, Thing
from referee.players.narrator.naming import (
    as_doing,
    definite,
    identify,
    is_only_a_title,
    owner_by_pronoun,
    split_determiner,
    with_capitals,
)
from referee.players.narrator.nouns import NounKinds, noun
from referee.players.narrator.staging import year_of
from referee.players.narrator.threads import head_of
from referee.text import visible
from referee.words.plurals import singular
from referee.words.slurs import may_offend

_CERTAIN = 0.6  # That some words are a person, a place or a thing.
_SURE = 0.8  # Of a trait.
_ACTS = re.compile(r" (?!is|was|has|dies|lies|drowns|passes)\w+s\b")  # "Marta waits, with her dead father's case."
_BABY = re.compile(r"\b(?:baby|infant|newborn|toddler)\b", re.IGNORECASE)
_VERY_SURE = 0.95
_DEATH = re.compile(
    r"\b(?:die[ds]|dead|death|funeral|grave|ashes|widow|late|buried|killed|drowned|coffin|passed)", re.I
)
_MOST_WORDS = 7
_LIVING_MEMORY = 1900  # In an earlier year, "I" is the one who tells of it, and is not there.
_TO_COME = re.compile(r"\b(?:will|one day)\b[^.!?]*$", re.IGNORECASE)
_SPEECH = re.compile(r""""[^"]*"|“[^”]*”|(?<!\w)['‘].*?['’](?!\w)""")
_TELLER = re.compile(r"\b(?:i|im|ive|we)\b", re.IGNORECASE)
_PRONOUN = re.compile(r"\b(s?he)s?\b", re.IGNORECASE)
_ANYONE = re.compile(r"\b(?:someone|somebody|people|everyone|they|you|crowd)\b", re.IGNORECASE)
_PLAIN_WORDS = re.compile(r"[^\W_][\w ,.'’-]*")
_LOOSE_END = re.compile(r"\b(?:an?|the|of|and|with|to|for|from|at|into|that|what|his|their|my|own)$", re.IGNORECASE)
_ENDS_A_PHRASE = re.compile(
    r"$|[,.;:!?]| (?:and|but|so|as|while|when|because|until|with|without|in|on|at|for|to|from|by|before|like|then)\b"
)
_TOWARDS = re.compile(r"^(?:from|to) ", re.IGNORECASE)
_PREPOSITION = re.compile(r"(?:in|on|at|aboard|off|out|up|down|across|over) \w", re.IGNORECASE)


def remember(story: Story) -> Memory:
    """A scene that is not in English, or that no model is at hand to read, is remembered as blank."""
    memory, tellers = Memory(), [Person(seat.name, is_named=True) for seat in story.seats]
    for number, told in enumerate(story.scenes):
        scene = Remembered(number, told, story.seats[told.seat].name, not story.seats[told.seat].is_ai)
        text = visible(told.text or told.note)
        if text and is_english(text):
            with suppress(Unavailable):
                _read(scene, text, mentions_in(text), memory, tellers[told.seat])
        memory.scenes.append(scene)
        for correction in (correction for after, correction in story.corrections if after == number + 1):
            _correct(memory, correction)
    return memory


def _read(scene: Remembered, text: str, mentions: Mentions, memory: Memory, teller: Person) -> None:
    found = [mention for mention in mentions.found if _is_usable(mention)]
    scene.text, scene.mood = text, _mood(mentions.moods)
    scene.town = next((with_capitals(one.text) for one in found if one.sort == "town"), None)
    scene.spot = next((_as_a_spot(one.text) for one in found if one.sort == "spot"), None)
    narration = _SPEECH.sub("", text)
    if scene.by_human and _TELLER.search(narration) and year_of(scene.told.frame.when) > _LIVING_MEMORY:
        scene.teller = teller
        scene.people.append(Appearance(teller, "here", is_sure=False))
    ends: dict[int, Appearance] = {}
    for mention in found:
        if mention.sort == "person" and mention.best("sex") != "many" and not _TELLER.fullmatch(mention.text):
            ends[mention.span[1]] = _meet(scene, mention, _owner(scene, mention, ends, memory, teller), memory)
    for there in (mention for mention in found if mention.sort == "there"):
        _place(there, ends)
    if not scene.people and (pronoun := _PRONOUN.search(narration)):
        scene.people.append(Appearance(_meant_by(pronoun[1].lower(), scene, memory), "here"))
    for seen in scene.people:  # The co-narrator's own scenes open with the place, and then the one who is in it.
        if not scene.by_human and f"{scene.told.frame.where}, {seen.person.label} ".lower() in text.lower():
            seen.presence = "here"
    _note_deed(scene, mentions, {one.span: ends[one.span[1]] for one in found if one.span[1] in ends})
    if scene.teller and len(scene.who_is("here", "left")) == 1:
        scene.who_is("here", "left")[0].is_sure = True
    starts = {start for start, _ in sentence_spans(text)}
    there_now = (one for one in found if not _TO_COME.search(text[: one.span[0]]))
    things = (_thing(one, one.span[0] in starts) for one in there_now if one.sort == "thing")
    scene.things = list({thing.head: thing for thing in things}.values())
    has_people = any(one.sort == "person" and one.best("presence") in ("here", "left") for one in mentions.found)
    scene.is_peopled = has_people or bool(scene.who_is("here", "left") or _ANYONE.search(text) or _PRONOUN.search(text))


def _is_usable(mention: Mention) -> bool:
    is_whole = bool(_PLAIN_WORDS.fullmatch(mention.text)) and not _LOOSE_END.search(mention.text)
    is_whole &= not (
        mention.sort == "thing" and re.search(r" \w+ \w{3,}[^e]ed$", f" {mention.text}")
    )  # "a coin soldered"
    has_a_noun = not re.fullmatch(r"her|its|one|some|this|(?:some|any)(?:thing|one|body)\b.*", mention.text.lower())
    has_a_noun &= not is_only_a_title(mention.text)
    is_short = len(mention.text.split()) <= _MOST_WORDS
    return mention.certainty >= _CERTAIN and is_whole and has_a_noun and is_short and not may_offend(mention.text)


def _as_a_spot(text: str) -> str:
    """As in "the kitchen", but "Hyde Park"."""
    return text if text.istitle() and " " in text else f"the {split_determiner(text)[1]}"


def _mood(moods: dict[str, float]) -> str:
    """A scene that may well be grave is taken so, since a jest in the wrong place does the most harm."""
    return "grave" if moods["grave"] > 0.3 else max(moods, key=moods.__getitem__)


def _owner(
    scene: Remembered, mention: Mention, ends: dict[int, Appearance], memory: Memory, teller: Person
) -> Person | None:
    """Whose son or friend it is: "Ilse's son", "her son"."""
    for end, seen in ends.items():
        if re.fullmatch(r"['’]s? ", scene.text[end : mention.span[0]]):
            return seen.person
    present = [seen.person for seen in reversed(scene.who_is("here", "left"))]
    earlier = [seen.person for other in memory.scenes[-1:] if not scene.people for seen in other.who_is("here")]
    return owner_by_pronoun(mention, [*present, *(seen.person for seen in scene.people), *earlier], teller)


def _meet(scene: Remembered, mention: Mention, owner: Person | None, memory: Memory) -> Appearance:
    person = identify(mention, owner, [*memory.people, *(seen.person for seen in scene.people)])
    if (
        person.sex == "x"
        and (scene.by_human or not memory.appearances(person))
        and mention.chances[mention.best("sex")] >= _VERY_SURE
    ):
        person.sex = mention.best("sex")
    if again := next((seen for seen in scene.people if seen.person is person), None):
        return again
    presence, chances = mention.best("presence"), mention.chances
    if presence == "dead" and mention.span[0] == 0 and _ACTS.match(scene.text, mention.span[1]):
        presence = "here"
    if presence == "dead" and not (chances["dead"] > _SURE and _DEATH.search(scene.text)):
        presence = "away"  # And not for sure, so that they are neither buried nor brought on.
    is_sure = chances[presence] + (chances["left"] if presence == "here" else 0) >= _SURE
    is_sure &= not _BABY.search(mention.text) and not (presence == "here" and _only_owns(mention, scene.text))
    earlier = [(other.told.frame.when, seen) for other, seen in memory.appearances(person)]
    for when, seen in earlier if scene.by_human and presence == "here" else ():
        if seen.presence == "dead" and when == scene.told.frame.when:
            seen.presence = "away"
    is_close = chances["close"] > 0.5 or any(seen.is_close for _, seen in earlier)
    age = "child" if chances["child"] > 0.3 else mention.best("age")
    if age == "adult":  # Nobody says twice that a child is one.
        age = next((seen.age for when, seen in earlier if when == scene.told.frame.when), age)
    scene.people.append(Appearance(person, presence, is_sure, is_close, age=age))
    return scene.people[-1]


def _only_owns(mention: Mention, text: str) -> bool:
    """As the first person does in "Amparo's fiancé sits down", and in "dads mate is outside"."""
    after = text[mention.span[1] :]
    is_loose = not mention.name and mention.text.endswith("s") and " " not in mention.text and after.startswith(" ")
    return is_loose or bool(re.match(r"['’]s (?!\w+ing\b)", after))


def _note_deed(scene: Remembered, mentions: Mentions, people: dict[Span, Appearance]) -> None:
    """Put the scene's lead first among its people, and keep what they do if it can be said in another sentence."""
    if not (lead := mentions.lead):
        return
    present, word = scene.who_is("here", "left"), scene.text[slice(*lead)].lower()
    leads = [seen for (start, end), seen in people.items() if start <= lead[0] < end]
    leads += [seen for seen in present if seen.person is scene.teller and _TELLER.fullmatch(re.sub("['’].*", "", word))]
    leads += [seen for seen in present if has_term(word, seen.person.label) and seen.person.is_named]
    leads += [
        seen for seen in present if len(present) == 1 and _PRONOUN.fullmatch(word) and seen.person is not scene.teller
    ]
    if leads and any(seen is leads[0] for seen in present):
        scene.people.sort(key=lambda seen: seen is not leads[0])
        leads[0].is_sure = True
        if (
            mentions.deed
            and scene.by_human
            and _ENDS_A_PHRASE.match(scene.text, mentions.deed[1])
            and _PLAIN_WORDS.fullmatch(deed := scene.text[slice(*mentions.deed)])
            and not may_offend(deed)
        ):
            names_twice = bool(re.search(r"\bmy\b", deed, re.I)) and leads[0].person is scene.teller
            if not (_LOOSE_END.search(deed) or names_twice) and _is_the_doer(scene, mentions.deed[0]):
                scene.deed = as_doing(deed, scene.teller_name)


def _is_the_doer(scene: Remembered, start: int) -> bool:
    """Whether the last person to be named before the deed, in its sentence, can only be the scene's lead."""
    lead, *others = (seen.person for seen in scene.who_is("here", "left"))
    sentence = re.split(r"[.!?] ", scene.text[:start])[-1]
    for word in reversed(re.findall(r"(?<!['’])\b\w+\b(?!['’]s \w+[^g] )", sentence.lower())):
        if _TELLER.fullmatch(word):
            return lead is scene.teller
        if _PRONOUN.fullmatch(word):
            sex = "f" if word.startswith("she") else "m"
            return (
                lead is not scene.teller
                and all(one.sex not in (sex, "x") or one is scene.teller for one in others)
                and lead.sex in (sex, "x")
            )
        if named := [
            one
            for one in (lead, *others)
            if word in (one.role, *one.label.lower().split()[one.label.startswith("the ") :])
        ]:
            return named[0] is lead
    return not others


def _place(there: Mention, ends: dict[int, Appearance]) -> None:
    """Give whereabouts to the nearest of those who are away."""
    away = {end: seen for end, seen in ends.items() if seen.presence == "away"}
    phrase = _TOWARDS.sub("at " if there.text.endswith(("'s", "’s")) else "in ", there.text)
    if away and _PREPOSITION.match(phrase):
        nearest = min(away, key=lambda end: (end > there.span[0], abs(there.span[0] - end)))
        preposition, _, place = phrase.partition(" ")
        is_a_name = " " not in place and "proper" in (noun(place.lower()) or NounKinds(("proper",))).kinds
        away[nearest].whereabouts = f"{preposition.lower()} {with_capitals(place) if is_a_name else place}"


def _meant_by(pronoun: str, scene: Remembered, memory: Memory) -> Person:
    """A scene that has only "she" goes on with the woman who was last seen at its time and place."""
    sex, frame = "f" if pronoun == "she" else "m", scene.told.frame
    same = [other for other in memory.scenes if frame.paper is not None and other.told.frame.paper == frame.paper]
    seen = (seen.person for other in reversed(same) for seen in other.who_is("here") if seen.person.sex == sex)
    role = "woman" if sex == "f" else "man"
    return next(seen, Person(f"the {role}", role=role, sex=sex))


def _thing(mention: Mention, is_first_word: bool) -> Thing:
    label = definite(mention, is_first_word)
    state = "absent" if mention.chances["absent"] > 0.4 else mention.best("state")
    return Thing(label, singular(head_of(label).split()[-1]), mention.best("kind"), state)


def _correct(memory: Memory, correction: Correction) -> None:
    subject, value = correction.subject.casefold(), correction.value
    if correction.trait == "mood":
        for scene in memory.scenes:
            scene.mood = value
    elif correction.trait == "forgotten":
        memory.forgotten.add(subject)
        for scene in memory.scenes:
            scene.people = [seen for seen in scene.people if seen.person.label.casefold() != subject]
            scene.things = [thing for thing in scene.things if thing.label.casefold() != subject]
    else:
        person = next((one for one in memory.people if one.label.casefold() == subject), None)
        if not person:
            person = Person(correction.subject, is_named=correction.subject[0].isupper())
            latest = next((scene for scene in reversed(memory.scenes) if scene.by_human), memory.scenes[-1])
            latest.people.append(Appearance(person, "away", is_close=True))
        _correct_person(memory, person, correction)


def _correct_person(memory: Memory, person: Person, correction: Correction) -> None:
    value, appearances = correction.value, memory.appearances(person)
    told_by_humans = [seen for scene, seen in appearances if scene.by_human]
    latest = (told_by_humans or [seen for _, seen in appearances])[-1]
    match correction.trait:
        case "sex":
            person.sex = value
        case "age":
            latest.age = value
        case "name":
            same = next((one for one in memory.people if one.label.casefold() == value.casefold()), person)
            same.label, same.is_named = value, True
            for _, seen in appearances:
                seen.person = same
        case "presence" | "whereabouts":
            for _, seen in appearances:
                if "dead" in (seen.presence, value) and seen.presence in ("dead", "away"):
                    seen.presence = "dead" if value == "dead" else "away"
            latest.presence, latest.is_sure = value if correction.trait == "presence" else "away", True
            latest.whereabouts = value if correction.trait == "whereabouts" else latest.whereabouts
