"""The parts of the rules on meaning that need no weighing."""

from itertools import permutations

from referee.judge.nebula.word_facts import Sources, WordFacts
from referee.judge.questions import Claim, Question
from referee.judge.ruling import Finding, Opinion
from referee.knowledge.lexicon import FAIR_FIELDS
from referee.words.slurs import is_slur
from referee.words.spelling import word_key
from referee.words.vague import VAGUE

# Not 0, which is kept for what the table itself has ruled.
_RULED_OUT = 0.01
_NEAR_SYNONYM = 0.15
_TWO_KINDS = 0.12
_KIND_AND_FEATURE = 0.6


def ruled_out(sources: Sources, claim: Claim) -> Opinion | None:
    """An opinion on a claim that fails whatever the sources say of it."""
    is_pair = claim.relation != "fits"
    if is_slur(claim.word) or (is_pair and is_slur(claim.other)):
        reason = "The referee does not rule in favour of a slur."
    elif is_pair and word_key(claim.word) == word_key(claim.other):
        reason = f"“{claim.other}” is the same word as “{claim.word}”."
    elif claim.relation == "holds" and _is_vague(sources.word(claim.word), word_key(claim.other)):
        reason = f"“{claim.other}” is too vague: it fits nearly anything."
    else:
        return None
    return Opinion(claim, _RULED_OUT, (Finding("rules", reason, "against"),))


def ceiling(word: WordFacts, term: WordFacts) -> float:
    """A near-synonym does not define a word, even where WordNet files the word under it."""
    is_fair = any(term.key in word.listed[field] for field in FAIR_FIELDS)
    return _NEAR_SYNONYM if term.key in word.listed["same"] and not is_fair else 1.0


def too_many_kinds(sources: Sources, question: Question) -> Opinion | None:
    """A move may use only one broader kind."""
    word = sources.word(question.word)
    kinds = [term for term in question.terms if _is_only_a_kind(word, word_key(term)) and not is_slur(term)]
    if len(kinds) < 2 or is_slur(question.word):
        return None
    named = " and ".join(f"“{kind}”" for kind in kinds)
    reason = f"{named} are each a broader kind of “{question.word}”, and a move may use only one."
    claim = Claim("together", question.word, ", ".join(question.terms))
    against = Finding("rules", reason, "against")
    if any(_repeats(*pair) for pair in permutations(map(sources.word, kinds), 2)):
        return Opinion(claim, _TWO_KINDS, (against,))
    excuse = Finding("rules", f"{named} say different things, so one may count as a feature.", "for")
    return Opinion(claim, _KIND_AND_FEATURE, (against, excuse))


def _is_only_a_kind(word: WordFacts, key: str) -> bool:
    """A sword is a blade and has one, so "blade" does not use up the move's one kind."""
    if any(key in word.listed[field] for field in ("parts", "made", "defined")):
        return False
    return key in word.kinds or _is_wordnet_kind(word, key)


def _repeats(kind: WordFacts, other: WordFacts) -> bool:
    """Whether the other kind adds nothing to this one, as "animal" adds nothing to "mammal"."""
    return other.key in kind.kinds or other.key in kind.listed["same"] or _is_wordnet_kind(kind, other.key)


def _is_wordnet_kind(word: WordFacts, key: str) -> bool:
    net = word.sources.wordnet
    kinds = [kind for noun in word.nouns[:1] for kind, _ in net.ancestors(noun)[1:]] if net else []
    return any(key == word_key(name) for kind in kinds for name in kind.words)


def _is_vague(word: WordFacts, key: str) -> bool:
    """An atom fits nearly anything, but it is a telling part of a molecule."""
    return key in VAGUE and key not in word.listed["parts"]
