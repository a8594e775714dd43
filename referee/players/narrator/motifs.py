"""A thread, or an element of a scene, in the forms that a sentence needs."""

import re
from dataclasses import dataclass

from referee.players.narrator.circumstances import Circumstances
from referee.players.narrator.nouns import NounKinds, is_adjective, noun, senses
from referee.words.plurals import singular

OWNERS = "my|our|your|his|her|their|its"
SMALL_WORD = re.compile(
    r"an?|the|in|on|at|as|is|are|was|has|it|he|i|no|so|by|or|and|to|of|one|out|up|back|while|will|can"
)
_ARTICLE = re.compile(rf"(?:(an?|the|some|this|that|{OWNERS}) )?(.+)", re.IGNORECASE)
_AFTER_HEAD = re.compile(r" (?:of|in|on|at|for|from|with|without|that|who|which|to|by|under|and|left) ")
_MEASURE = re.compile(r"(?:piece|pair|bunch|slice|cup|glass|bottle|bowl|pot|jar|bag|box|basket|loaf|bar) of (.+)")
_TOY = re.compile(r"\b(?:toy|plastic|stuffed|wooden|paper|clockwork|china|tin|carved) ")
_COUNTED = re.compile(
    r"(?:\d+|one|two|three|four|five|six|seven|ten|no|someone|somebody|something)(?: |$)", re.IGNORECASE
)
_CLAUSE = re.compile(r"\b(?:i|we|you|he|she|they|it|is|are|was|were|has|have|will|never)\b|[?!,:]")
_PLURALS = {"it": "them", "is": "are", "has": "have", "comes": "come"}
_PLURAL_RULES = (
    ("(sheep|deer|fish)", r"\1"), ("child", "children"), ("(?<!hu)man", "men"), ("mouse", "mice"), ("goose", "geese"),
    ("tooth", "teeth"), ("foot", "feet"), ("(l|ar|ea|oa|ie)f", r"\1ves"), ("ife", "ives"), ("([^aeiou])y", r"\1ies"),
    ("(s|x|z|ch|sh|ato|echo|hero)", r"\1es"), ("", "s"),
)  # fmt: skip
_IDEA = NounKinds(("idea",))
_MADE = {"thing", "wear", "made"}
_WELL_STOCKED = 1850  # From then on, a made thing of unknown age is taken to exist.


@dataclass(frozen=True)
class Motif:
    """A thread or an element, ready to go in a sentence.

    `phrase` can stand as the object of a verb, as in "thinks of a red kite", "of rain" or "of the sea".
    """

    phrase: str
    noun: NounKinds
    head: str = ""
    plural: bool = False

    @property
    def bare(self) -> str:
        return re.sub(r"^(?:an?|the|some) ", "", self.phrase)

    @property
    def subject(self) -> str:
        """As something to talk about: people have opinions on "stray dogs", and not on "a stray dog"."""
        if not re.match("an? ", self.phrase) or not self.phrase.endswith(self.head) or "'" in self.phrase:
            return self.phrase
        ending, plural = next(rule for rule in _PLURAL_RULES if re.search(f"{rule[0]}$", self.bare))
        return re.sub(f"{ending}$", plural, self.bare, count=1)

    def exists_in(self, year: int, seen_in: int) -> bool:
        """Whether the thing can be there in that year. `seen_in` is a year in which the story has shown it."""
        if self.noun.since is not None:
            return year >= self.noun.since
        return _MADE.isdisjoint(self.noun.kinds) or year >= min(seen_in, _WELL_STOCKED)

    def at(self, year: int, seen_in: int) -> Circumstances:
        """The facts and slots that this motif brings to a scene of that year."""
        facts = {*self.noun.kinds, f"={singular(self.head)}"}
        if "words" not in facts:
            facts = facts | {"topic"} if self.exists_in(year, seen_in) else {"unborn"}
        definite = self.phrase if _COUNTED.match(self.bare) or self.phrase[0].isupper() else f"the {self.bare}"
        slots = {"thing": self.phrase, "the": definite, "bare": self.bare, "subject": self.subject}
        agreeing = {one: many if self.plural else one for one, many in _PLURALS.items()}
        return Circumstances(year, frozenset(facts), slots | agreeing)


def read_motif(text: str) -> Motif:
    """Whatever cannot be read as a noun phrase is kept as `words`, which a scene can quote."""
    typed = " ".join(text.split()).rstrip(".") or text
    found = _ARTICLE.fullmatch(typed)
    if found is None or not _is_phrase(found[1], found[2]):
        return Motif(typed, NounKinds(("words",)))
    article, rest = (found[1] or "").lower(), _uncapitalised(found[2])
    if not article and _is_activity(rest):
        return Motif(rest, _IDEA)
    head = _head(rest)
    known = noun(head)
    if known is None or "proper" in known.kinds:
        return Motif(f"{article} {found[2]}".strip(), _IDEA)
    if (measured := _MEASURE.fullmatch(rest)) and (content := noun(_head(measured[1]))):
        known = NounKinds(tuple(kind for kind in content.kinds if kind != "mass"), content.since, content.listed)
    if "animal" in known.kinds and _TOY.search(rest):
        known = NounKinds(("thing",), listed=True)
    plural = singular(head.split()[-1]) != head.split()[-1] or head == "people"
    return Motif(_with_article(article, rest, known, plural), known, head, plural or " and " in rest)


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


def _head(phrase: str) -> str:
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
