"""The parts of the rules on meaning that need no weighing."""

from itertools import combinations, permutations

from referee.judge.nebula.free_phrases import is_anothers, is_made_up, is_negated
from referee.judge.nebula.word_facts import Sources, WordFacts
from referee.judge.questions import Claim, Question
from referee.judge.ruling import Finding, Opinion
from referee.knowledge.lexicon_entries import FAIR_FIELDS
from referee.words.slurs import is_slur
from referee.words.spelling import word_key
from referee.words.vague import VAGUE

# Not 0, which is kept for what the table itself has ruled.
_RULED_OUT = 0.01
_NEAR_SYNONYM = 0.15
_TWO_KINDS = 0.12
_KIND_AND_FEATURE = 0.6
_FAR_FETCHED = 0.4
_TWICE = 0.05
_ARGUABLE = 0.6  # So a move can lean on one such term, but not on two.


def ruled_out(sources: Sources, claim: Claim) -> Opinion | None:
    """An opinion on a claim that fails whatever the sources say of it."""
    is_pair = claim.relation != "fits"
    if is_slur(claim.word) or (is_pair and is_slur(claim.other)):
        reason = "The referee does not rule in favour of a slur."
    elif is_pair and word_key(claim.word) == word_key(claim.other):
        reason = f"“{claim.other}” is the same word as “{claim.word}”."
    elif claim.relation == "holds" and _is_vague(sources.word(claim.word), sources.word(claim.other)):
        reason = f"“{claim.other}” is too vague: it fits nearly anything."
    elif claim.relation == "holds" and is_negated(sources.word(claim.other)):
        reason = f"“{claim.other}” says what is not there, and that makes up nothing."
    else:
        return None
    return Opinion(claim, _RULED_OUT, (Finding("rules", reason, "against"),))


def arguable(claim: Claim, word: WordFacts) -> Opinion | None:
    """An opinion on a term that some tables take as defining, and others as mere association."""
    if claim.relation != "holds" or not any(word_key(claim.other) in entry.keys("arguable") for entry in word.entries):
        return None
    text = f"“{claim.other}” is closely tied to “{claim.word}”. Tables differ on whether that is enough to define it."
    return Opinion(claim, _ARGUABLE, (Finding("lexicon", text),))


def ceiling(word: WordFacts, term: WordFacts) -> float:
    """A near-synonym does not define a word, even where WordNet files it so. Nor has a horse a chair leg."""
    is_fair = any(term.key in word.listed[field] for field in FAIR_FIELDS)
    if term.key in word.listed["same"] and not is_fair:
        return _NEAR_SYNONYM
    return _FAR_FETCHED if is_anothers(word, term) and not is_fair else 1.0


def made_up(word: WordFacts, question: Question) -> Opinion | None:
    """Any two words can be put side by side, which does not make them a thing."""
    if not is_made_up(word):
        return None
    text = f"“{question.word}” is in no dictionary, so the table must say whether there is such a thing."
    return Opinion(question.together, _FAR_FETCHED, (Finding("rules", text, "against"),), is_guess=True)


def one_word_twice(word: WordFacts, question: Question) -> Opinion | None:
    """An adjective does not make a new word. A front wheel and a back wheel are two parts, but not in a declaration."""
    for pair in combinations(question.terms, 2):
        one, other = map(word.sources.word, pair)
        if (main := one.head or one.key) == (other.head or other.key):
            is_close = one.head and other.head and question.operation != "constellation"
            finding = Finding("rules", f"“{pair[0]}” and “{pair[1]}” both come down to “{main}”.", "against")
            return Opinion(question.together, _FAR_FETCHED if is_close else _TWICE, (finding,))
    return None


def too_many_kinds(word: WordFacts, question: Question) -> Opinion | None:
    """A move may use only one broader kind."""
    kinds = [term for term in question.terms if _is_only_a_kind(word, word_key(term)) and not is_slur(term)]
    if len(kinds) < 2 or is_slur(question.word):
        return None
    named = " and ".join(f"“{kind}”" for kind in kinds)
    reason = f"{named} are each a broader kind of “{question.word}”, and a move may use only one."
    claim = question.together
    against = Finding("rules", reason, "against")
    if any(_repeats(*pair) for pair in permutations(map(word.sources.word, kinds), 2)):
        return Opinion(claim, _TWO_KINDS, (against,))
    excuse = Finding("rules", "They say different things, so the table may count one as a feature.", "for")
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


def _is_vague(word: WordFacts, term: WordFacts) -> bool:
    """An atom fits nearly anything, but it is a telling part of a molecule. A "big thing" is no better than a thing."""
    return (term.head or term.key) in VAGUE and term.key not in word.listed["parts"]
