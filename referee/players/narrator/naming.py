"""Who is meant by a mention, and what to call them and their things."""

import re

from wordfreq import zipf_frequency

from referee.knowledge.mentions import Mention
from referee.players.narrator.memory import Person
from referee.players.narrator.threads import OWNERS
from referee.words.plurals import singular

_DETERMINER = re.compile(rf"(?:(an?|the|this|that|these|those|some|another|one|{OWNERS}) )?(.*)", re.I | re.S)
_TITLES = re.compile(r"(?:mrs?|ms|miss|dr|aunt|aunty|auntie|uncle|old|little|young|sister|father|captain)\.?")
_PET_NAMES = {
    "mother": "mum mom mam mama mummy mommy ma",
    "father": "dad papa daddy pa da",
    "grandmother": "nan nana gran granny grandma oma nonna",
    "grandfather": "grandad granddad grandpa gramps opa nonno",
}
_PLAIN_KIN = {word: plain for plain, words in _PET_NAMES.items() for word in words.split()}
_KIN_IN_RETURN = {
    **dict.fromkeys(("mother", "father"), "son daughter"),
    **dict.fromkeys(("grandmother", "grandfather"), "grandson granddaughter"),
    **dict.fromkeys(("son", "daughter"), "mother father"),
    **dict.fromkeys(("brother", "sister"), "brother sister"),
    **dict.fromkeys(("husband", "wife"), "husband wife"),
}
_ROLES = re.compile(r"mate|friend|pal|boss|ex|neighbou?r|cousin|brother|son|daughter|wife|husband|nurse|baby|kid|lad")
_FAR_COMMONER = 1.0  # Ten times.
_STATES = (
    "be",
    "have",
    "know",
    "want",
    "say",
    "seem",
    "need",
    "like",
    "love",
    "hear",
    "see",
    "think",
    "feel",
    "tell",
    "ask",
)
_LEANS_ON_THE_SCENE = re.compile(
    r"it|them|him|me|myself|mine|you|your|we|us|our|i|she|he|they|this|there|and|but", re.I
)
_AFTER_THE_NOUN = re.compile(
    r" (?:of|in|on|at|off|by|for|from|with|across|behind|under|down|who|he|she|i|next|upstairs|downstairs|opposite)\b"
    r"| \w+ing (?=(?:her|his|the|an?) )"
)
_OF_THAT_SCENE_ALONE = re.compile(
    r"^(?:own|every|each|all the|(?:some|any)(?:one|body)(?: else)?['’]s|second|third|fourth|fifth|other|same) (?=.)"
)
_OWNERS_SEX = {"his": "m", "her": "f"}


def is_only_a_title(phrase: str) -> bool:
    return bool(re.fullmatch(r"(?:mrs?|ms|dr|sra?|srta|mme|mlle|herr|frau|st)\.?", phrase, re.IGNORECASE))


def split_determiner(phrase: str) -> tuple[str, str]:
    found = _DETERMINER.fullmatch(" ".join(phrase.split()))
    assert found
    return (found[1] or "").lower(), found[2]


def with_capitals(name: str) -> str:
    return " ".join(
        word[0].upper() + word[1:] if word.islower() else word.title() if word.isupper() else word
        for word in name.split()
    )


def definite(mention: Mention, is_first_word: bool) -> str:
    """A thing as another scene would speak of it: "her blue mug" is "the blue mug", and a pet goes by its name."""
    if mention.name and mention.best("kind") == "animal":
        return with_capitals(mention.name)
    determiner, rest = split_determiner(mention.text)
    if not determiner and re.match(r"[A-Z]\w+['’]s ", rest):
        return rest
    if is_first_word and not determiner:
        rest = rest[0].lower() + rest[1:]
    return f"the {_OF_THAT_SCENE_ALONE.sub('', rest)}"


def as_doing(deed: str, teller: str) -> str:
    """ "lets my phone ring" is "letting Ana's phone ring". It is empty if the words would not stand on their own."""
    from lemminflect import getAllInflections, getAllLemmas

    verb, *rest = deed.split()
    lemmas = getAllLemmas(verb.lower(), "VERB").get("VERB", ())
    if not lemmas or not rest or lemmas[0] in _STATES or any(_LEANS_ON_THE_SCENE.fullmatch(word) for word in rest):
        return ""
    forms = (
        [verb.lower()]
        if verb.lower().endswith("ing") and verb.lower() not in lemmas
        else getAllInflections(lemmas[0], "VERB").get("VBG", ())
    )
    return " ".join([forms[0], *(f"{teller}'s" if word.lower() == "my" else word for word in rest)]) if forms else ""


def identify(mention: Mention, owner: Person | None, known: list[Person]) -> Person:
    """The person whom a mention means: one who is known, or else a new one. `owner` is whose son or friend it is."""
    name = with_capitals(_tidied(_own_name(mention), known))
    determiner, rest = split_determiner(
        " ".join(re.sub(rf"\b(?:called|named) |{_any_word(_own_name(mention))}|[,.]", " ", mention.text).split())
    )
    last = singular(_AFTER_THE_NOUN.split(rest.lower())[0].split()[-1]) if rest else ""
    role = _PLAIN_KIN.get(last, last)
    by_name = (person for person in known if person.is_named and _is_same_name(person.label, name or rest))
    by_role = (
        person
        for person in reversed(known)
        if role
        and (person.role, person.of) == (role, owner)
        and not (name and person.is_named)
        and (owner or (not name and (determiner in ("the", "") or last in _PLAIN_KIN)))
    )
    known_one = next(by_name, None) or next(by_role, None) or (None if name else _kin_of(owner, role))
    person = known_one or Person(_label(determiner, rest, owner))
    if name and not person.is_named:
        person.label, person.is_named = name, True
    if role and not person.role:
        person.role, person.of = role, owner
    return person


def _own_name(mention: Mention) -> str:
    """In "Chucho's daughter Lupe", only the last name is hers."""
    after_owner = re.split(r"['’]s ", mention.text)[-1]
    return " ".join(word for word in mention.name.split() if word in after_owner) or mention.name


def _tidied(name: str, known: list[Person]) -> str:
    """Loose typing runs a name together with the word before it, and with an "'s": "mate harjits" is "harjit"."""
    name = re.sub(r"^(?:little|young|baby) (?=.)", "", name, flags=re.IGNORECASE)  # They grow up.
    if not name.islower():
        return name
    *first, last = name.split()
    is_known = any(person.label.lower() == last[:-1] for person in known)
    is_commoner = zipf_frequency(last[:-1], "en") > zipf_frequency(last, "en") + _FAR_COMMONER
    if last.endswith("s") and (is_known or is_commoner):
        last = last[:-1]
    return " ".join([*(word for word in first if not _ROLES.fullmatch(word)), last])


def _kin_of(owner: Person | None, role: str) -> Person | None:
    """If Rui is Odete's son, then "Rui's mother" is Odete."""
    if owner and owner.of and owner.role in _KIN_IN_RETURN.get(role, "").split():
        is_of_other_sex = owner.of.sex == ("m" if role in ("mother", "grandmother", "wife", "sister") else "f")
        return None if is_of_other_sex else owner.of
    return None


def owner_by_pronoun(mention: Mention, candidates: list[Person], teller: Person) -> Person | None:
    """Whose son or friend a mention is, by its "her" or "my". The likeliest candidates come first."""
    determiner, _ = split_determiner(mention.text)
    if determiner in ("my", "our"):
        return teller
    return next((person for person in candidates if person.sex == _OWNERS_SEX.get(determiner)), None)


def _label(determiner: str, rest: str, owner: Person | None) -> str:
    if singular(rest.lower()) in _PLAIN_KIN and determiner in ("", "my", "our"):
        return singular(rest.lower()).title()
    if singular(rest.lower()) in _KIN_IN_RETURN | _PLAIN_KIN:  # "my mothers", for "my mother's".
        rest = singular(rest.lower())
    described = rest if determiner or owner else rest[:1].lower() + rest[1:]
    return f"{owner.label}'s {described}" if owner and "'s " not in owner.label else f"the {described}"


def _any_word(name: str) -> str:
    return "|".join(rf"(?<!\w){re.escape(word)}(?!\w)" for word in name.split()) or "$^"


def _is_same_name(one: str, other: str) -> bool:
    """Ilse is Ilse Brandt, but Mr Brandt is not Mrs Brandt."""
    first, second = sorted((set(name.lower().replace(".", "").split()) for name in (one, other)), key=len)
    return first <= second and any(not _TITLES.fullmatch(word) for word in first)
