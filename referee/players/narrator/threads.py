"""A thread, as a phrase that can stand in a sentence, and its kind."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from referee.players.narrator.nouns import NounKinds, is_adjective, noun, senses
from referee.words.plurals import singular

ThreadKind = Literal["object", "sense", "abstract"]

OWNERS = "my|our|your|his|her|their|its"
SMALL_WORD = re.compile(
    r"an?|the|in|on|at|as|is|are|was|has|it|he|i|no|so|by|or|and|to|of|one|out|up|back|while|will|can"
)
_ARTICLE = re.compile(rf"(?:(an?|the|some|this|that|{OWNERS}) )?(.+)", re.IGNORECASE)
_AFTER_HEAD = re.compile(
    r" (?:of|in|on|at|for|from|with|without|that|who|which|to|by|under|and|left|like|nobody|kept) "
)
_MEASURE = re.compile(r"(?:piece|pair|bunch|slice|cup|glass|bottle|bowl|pot|jar|bag|box|basket|loaf|bar) of (.+)")
_TOY = re.compile(r"\b(?:toy|plastic|stuffed|wooden|paper|clockwork|china|tin|carved) ")
_COUNTED = re.compile(
    r"(?:\d+|one|two|three|four|five|six|seven|ten|no|someone|somebody|something)(?: |$)", re.IGNORECASE
)
_CLAUSE = re.compile(r"\b(?:i|we|you|he|she|they|it|is|are|was|were|has|have|will|never)\b|[?!,:]")
_IDEA = NounKinds(("idea",))
_SENSES = {"smell", "sound", "weather", "colour"}
_IDEAS = {"idea", "feeling", "memory", "words"}
_OF_A_SENSE = re.compile(r"(?:smell|scent|stink|taste|sound|noise|light|glow|hum|song|tune)s? (?:of|from|like) ")
_OWNED = re.compile(
    r"(?:my |our )?(?P<owner>mum|mom|mam|dad|nan|nana|gran|grandma|grandad|grandpa)(?P<rest>['’]?s .+)"
    r"|(?:my|our|his|her|their) .+?['’]s (?P<thing>.+)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Thread:
    """`phrase` can stand as the object of a verb, as in "speaks of a red kite", "of rain" or "of the sea"."""

    phrase: str
    noun: NounKinds
    head: str = ""

    @property
    def kind(self) -> ThreadKind:
        bare = re.sub(r"^(?:an?|the|some) ", "", self.phrase)
        if not _SENSES.isdisjoint(self.noun.kinds) or _OF_A_SENSE.match(bare):
            return "sense"
        return "object" if _IDEAS.isdisjoint(self.noun.kinds) or "tangible" in self.noun.kinds else "abstract"

    def is_one_of(self, kinds: tuple[str, ...]) -> bool:
        """Whether it is of one of the kinds. A narrow kind is for what another scene could have its own one of."""
        return self.kind in kinds or (self.noun.kinds[0] in kinds and not self.is_particular)

    @property
    def is_particular(self) -> bool:
        is_the_only_one = self.kind == "object" and self.phrase.startswith("the ")
        return is_the_only_one or bool(re.search(r"^[A-Z“]|['’]s ", self.phrase))

    def exists_in(self, year: int) -> bool:
        return self.noun.since is None or year >= self.noun.since


@lru_cache(maxsize=256)
def as_thread(text: str) -> Thread:
    """Whatever cannot be read as a noun phrase is kept as `words`, in quotes."""
    typed = " ".join(text.split()).strip('."“”') or text
    if owned := _OWNED.fullmatch(typed):  # The teller's "my" is not the co-narrator's.
        typed = f"my {owned['thing']}" if owned["thing"] else owned["owner"].title() + "'" + owned["rest"].lstrip("'’")
    found = _ARTICLE.fullmatch(typed)
    if found is None or not _is_phrase(found[1], found[2]):
        return Thread(f"“{typed}”", NounKinds(("words",)))
    article, rest = (found[1] or "").lower(), _uncapitalised(found[2])
    if not article and _is_activity(rest):
        return Thread(rest, _IDEA)
    head = head_of(rest)
    known = noun(head)
    if known is None or "proper" in known.kinds:
        return Thread(f"{'the' if re.fullmatch(OWNERS, article) else article} {found[2]}".strip(), _IDEA, head)
    if (measured := _MEASURE.fullmatch(rest)) and (content := noun(head_of(measured[1]))):
        known = NounKinds(tuple(kind for kind in content.kinds if kind != "mass"), content.since, content.listed)
    if "animal" in known.kinds and _TOY.search(rest):
        known = NounKinds(("thing",), listed=True)
    plural = singular(head.split()[-1]) != head.split()[-1] or head == "people"
    return Thread(_with_article(article, rest, known, plural), known, head)


def _is_phrase(article: str | None, rest: str) -> bool:
    """Not a clause, an adjective or another language."""
    front = _AFTER_HEAD.split(rest.lower())[0]
    if _CLAUSE.search(front) or not re.search(r"[^\W\d]{2}", front):
        return False
    *describing, last = front.split()
    known = noun(last)
    if known is None:
        return bool(article) or _is_activity(rest.lower())
    english = all(noun(word) or senses(word) or re.search(r"['’]s$|ed$|ing$|-", word) for word in describing)
    return "adjective" not in known.kinds and (bool(article) or english or bool(_COUNTED.match(rest)))


def _uncapitalised(phrase: str) -> str:
    """Players capitalise a thread as a title, but "TV" and "Grandma's ring" keep their capitals."""
    first = phrase.split()[0]
    if (first.isupper() and len(first) < 4) or not (noun(first.lower()) or is_adjective(first.lower())):
        return phrase
    if re.search(r"['’]s$", first):
        return phrase
    return phrase.lower() if phrase.istitle() or phrase.isupper() else phrase[0].lower() + phrase[1:]


def head_of(phrase: str) -> str:
    """The noun that the phrase is about: "ring" in "a wedding ring", and "dog" in "a dog barking"."""
    words = _AFTER_HEAD.split(phrase.lower())[0].split()
    if len(words) > 1 and _is_activity(words[-1]) and noun(words[-2]) and not is_adjective(words[-2]):
        words.pop()
    endings = dict.fromkeys((" ".join(words[-2:]), words[-1]))
    known = {ending: found for ending in endings if (found := noun(ending))}
    return max(known, key=lambda ending: known[ending].listed, default=words[-1])


def _is_activity(phrase: str) -> bool:
    """As "waiting" and "losing a tooth" are, but not "a ring" or "running shoes"."""
    first, *others = phrase.split()
    if not re.search(r"[aeiouy].*ing$", first) or ((known := noun(first)) and known.listed) or _COUNTED.match(first):
        return False
    return not others or first == "being" or bool(re.fullmatch(f"{SMALL_WORD.pattern}|{OWNERS}|home|for", others[0]))


def _with_article(article: str, rest: str, known: NounKinds, plural: bool) -> str:
    kinds = set(known.kinds)
    if article in ("a", "an", "some"):
        return f"{article} {rest}"
    if _COUNTED.match(rest) or re.match(r"[A-Z]\w+['’]s ", rest):
        return rest
    if article and "mass" not in kinds:
        return f"the {rest}"
    if "colour" in kinds and (" " not in rest or rest.startswith("colo")):
        return f"the {rest}" if " " in rest else f"the colour {rest}"
    one_of_its_kind = " of " in rest and kinds & {"smell", "sound", "memory", "feeling", "idea"}
    # "The" suits a noun of which we cannot tell whether it is counted.
    uncertain = "idea" in kinds and (article == "the" or not (known.listed or plural or "mass" in kinds))
    if "unique" in kinds or one_of_its_kind or uncertain:
        return f"the {rest}"
    if (plural or "mass" in kinds) and not re.match(r"\w+['’]s ", rest):
        return rest
    return f"an {rest}" if re.match(r"(?!uni|use|uk|eu|ew|one)[aeiou]|hour|heir|hono", rest.lower()) else f"a {rest}"
