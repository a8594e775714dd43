"""The words that the judge itself brings up: to deal, to mend a spelling, or as a hint."""

from collections import Counter

from referee.judge.nebula.clues import strengths
from referee.judge.nebula.clues.border import border_clues, is_out_of_place
from referee.judge.nebula.definitions import content_keys
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.word_facts import Sources, WordFacts
from referee.judge.questions import Operation
from referee.knowledge.lexicon import Lexicon
from referee.knowledge.lexicon_entries import FIELDS, Entry, sense_name
from referee.knowledge.networks import clue_weights
from referee.knowledge.spaces import built_in_spaces
from referee.words.slurs import may_offend
from referee.words.spelling import plain, word_key
from referee.words.vague import VAGUE

ENOUGH_WORDS = 40

_HINTS = 8
_NEIGHBOURS = 6
_HINT_FIELDS: dict[Operation, tuple[str, ...]] = {
    "invert": ("opposite",),
    "transmute": ("smaller", "bigger"),
    "fit": (),
}
# A word is familiar if this many other entries use it.
_FAMILIAR = 3
_RICH = 5
_LEADING_ON = 3
_TANGIBLE = {"Tops", "animal", "artifact", "body", "food", "object", "person", "plant", "substance"}


def is_concrete(lexicon: Lexicon, word: str) -> bool:
    """Whether the word is a common noun with enough parts and features to be built in a game."""
    return not may_offend(word) and any(
        entry.is_concrete and not entry.word[0].isupper() and len(entry.best) >= _RICH
        for entry in lexicon.entries(word)
    )


def is_playable(sources: Sources, word: str) -> bool:
    """Whether a word is concrete, familiar and mostly names a thing. In a book, "saw" and "well" seldom do."""
    if word not in sources.lexicon or word_key(word) in VAGUE or not is_concrete(sources.lexicon, word):
        return False
    known = sources.word(word)
    is_verb_form = sources.wordnet and not word_key(word).endswith("ing") and sources.wordnet.base_forms(word)
    is_noun = all(sense.is_noun for sense in known.senses[:1]) and not is_verb_form
    is_tangible = all(noun.category.removeprefix("noun.") in _TANGIBLE for noun in known.nouns[:1])
    return known.mentioned(*FIELDS) >= _FAMILIAR and is_noun and is_tangible


def is_rich(lexicon: Lexicon, entry: Entry | None, theme: Theme) -> bool:
    """Whether it has plenty of undisputed terms that suit the Space, and some of them can be sundered in turn."""
    if not entry:
        return False
    terms = [lexicon.meant(entry, key) for key in entry.keys("best")]
    suited = [term for term in terms if not (term and is_out_of_place(term, theme))]
    return len(suited) >= _RICH and sum(bool(term and len(term.best) >= _RICH - 1) for term in suited) >= _LEADING_ON


def words_of_theme(sources: Sources, theme: Theme) -> list[str]:
    """Playable words that would not break the Space, the most typical first."""
    words: list[str] = []
    for key in _candidates(sources, theme):
        if (
            is_playable(sources, key)
            and clue_weights("fits").weigh(strengths(border_clues(sources.word(key), theme))) > 0.7
        ):
            words.append(max(entry.word for entry in sources.lexicon.entries(key) if entry.is_concrete))
            if len(words) == ENOUGH_WORDS:
                break
    return words


def _candidates(sources: Sources, theme: Theme) -> list[str]:
    """Every headword, so that even a text that means nothing to the judge gets its words."""
    scores: dict[str, float] = dict.fromkeys(sources.lexicon.headword_keys(), 0.0)
    bonuses = [(word, 0.001) for space in built_in_spaces() for word in space.at_home]
    bonuses += [(word, 0.3 * kin.share * kin.likeness) for kin in theme.relatives for word in kin.space.at_home]
    for own in map(sources.word, theme.own_words):
        company = {*own.listed["parts"], *own.listed["near"]}.union(*own.mentions.values())
        bonuses += [(key, 0.3 / len(company) ** 0.3) for key in sorted(company)]
    if theme.vector is not None and sources.vectors:
        bonuses += zip(sources.vectors.headword_keys, sources.vectors.likeness(theme.vector).tolist(), strict=True)
    for word, bonus in bonuses:
        if word_key(word) in scores:
            scores[word_key(word)] += bonus
    return sorted(scores, key=lambda key: -scores[key])


def spelling_suggestion(sources: Sources, word: str) -> str | None:
    """The most used of the headwords that are fewest slips away."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if sources.word(word).is_known:
        return None
    typed = plain(word)
    slips = 1 if len(typed) < 6 else 2
    matches = process.extract(typed, sources.lexicon.headwords(), scorer=OSA.distance, score_cutoff=slips, limit=20)
    ranked = [(distance, -sources.word(match).mentioned(*FIELDS), match) for match, distance, _ in matches]
    return next((match for *_, match in sorted(ranked) if not may_offend(match)), None)


def better_terms(sources: Sources, operation: Operation, word: str) -> list[str]:
    """What is listed as fair, taking from each field in turn. Terms that make a word up keep to its main sense."""
    fields = _HINT_FIELDS.get(operation, ("parts", "defined", "made"))
    word_facts = sources.word(word) if operation in _HINT_FIELDS else sources.word(word).meanings[0]
    listed = word_facts.listed
    ranks = Counter({term: -rank for field in fields for rank, term in enumerate(listed[field].values())})
    best = [term for entry in word_facts.entries for term in entry.best] if operation not in _HINT_FIELDS else []
    terms = dict.fromkeys([*best, *(term for term, _ in ranks.most_common())])
    return [term for term in terms if not may_offend(term) and word_key(term) not in VAGUE][:_HINTS]


def hallmarks(word: WordFacts) -> tuple[str, ...]:
    """The keys of its most telling terms: the best of its entry, or else the words of its definition."""
    best = tuple(key for entry in word.entries for key in entry.keys("best"))
    return best or tuple(key for sense in word.senses[:1] for key in content_keys(sense.definition) if not word.entries)


def likely_terms(sources: Sources, word: str) -> list[str]:
    """The names of terms that may hold, likeliest first: from WordNet, and from the entries of kinds and neighbours."""
    known, net = sources.word(word).meanings[0], sources.wordnet
    defining = [key for sense in known.nouns[:1] or known.senses[:1] for key in content_keys(sense.definition)]
    broader = [kind for noun in known.nouns[:1] for kind, _ in net.ancestors(noun)[:4]] if net else []
    defining += [word_key(net.sense(part).name) for kind in broader for part in kind.parts] if net else []
    alike = [entry for key in list(known.neighbours)[:_NEIGHBOURS] for entry in sources.lexicon.entries(key)]
    entries = [*known.entries, *list(known.kind_entries)[:2], *alike]
    listed = [sense_name(key, entry.sense_of(key)) for entry in entries for key in entry.keys("best")]
    return [key for key, _ in Counter([*defining, *defining, *listed]).most_common()]
