"""The sentences in which clues are read aloud, the most telling first.

Each row is a clue's name and its sentence. `word`, `term` and `via` format as a `NounPhrase`; `text` is a bare `via`.
"""

from referee.judge.questions import Relation

Rows = tuple[tuple[str, str], ...]

_SYNONYM: Rows = (
    ("lexicon.listed.same", "{term:q} is a synonym of {word:q}, or nearly"),
    ("lexicon.listed.same.back", "{term:q} is a synonym of {word:q}, or nearly"),
    ("wordnet.same", "{term:q} can be a synonym of {word:q}"),
)
_SIBLING: Rows = (
    ("lexicon.listed.like", "{term:q} is a sibling of {word:q}: another of the same kind"),
    ("lexicon.listed.like.back", "{term:q} is a sibling of {word:q}: another of the same kind"),
    ("lexicon.shared.kind.kind", "{word:q} and {term:q} are siblings: each is a kind of {text}"),
    ("wordnet.sibling", "{word:q} and {term:q} are siblings: each is a kind of {text}"),
)
_ASSOCIATION: Rows = (
    ("lexicon.listed.near", "{term:q} goes with {word:q}, but that is mere association"),
    ("lexicon.listed.near.back", "{term:q} goes with {word:q}, but that is mere association"),
)
_PART_OR_WHOLE: Rows = (
    ("lexicon.listed.parts", "{term:is} only part of {word}"),
    ("lexicon.listed.parts.back", "{word:is} only part of {term}"),
    ("lexicon.listed.within", "{term:is} the whole or the place that holds {word}"),
    ("lexicon.listed.within.back", "{word:is} the whole or the place that holds {term}"),
)

FOR: dict[Relation, Rows] = {
    "holds": (
        ("lexicon.listed.parts", "{term:is} part of {word}"),
        ("lexicon.listed.made", "{word:is} often made of {term:bare}"),
        ("lexicon.listed.kind", "{word:is} a kind of {term:bare}"),
        ("lexicon.listed.defined", "{term:q} belongs to the very idea of {word}"),
        ("lexicon.form.defined", "{via:q} belongs to the very idea of {word}, and {term:q} has the same root"),
        ("wordnet.part", "{term:is} part of {word}"),
        ("lexicon.inherited.parts", "{term:is} part of {via}, and {word:is} {via}"),
        ("wordnet.inherited_part", "{term:is} part of {via}, and {word:is} {via}"),
        ("lexicon.phrase.parts", "{word:has} {via}"),
        ("wordnet.defined", "{word:q} is defined as “{text}”"),
        ("lexicon.inherited.defined", "{term:q} belongs to the idea of {via}, and {word:is} {via}"),
        ("lexicon.inherited.made", "{word:is} {via}, and {via:is} often made of {term:bare}"),
        ("lexicon.broader", "{word:is} a kind of {term:bare}"),
        ("wordnet.broader", "{word:is} a kind of {term:bare}"),
        ("lexicon.path.parts.parts", "{word:has} {via}, and {term:is} part of {via}"),
        ("lexicon.path.parts.made", "{word:has} {via}, often made of {term:bare}"),
        ("lexicon.path.like.parts", "{word:is} like {via}, and {term:is} part of {via}"),
        ("embeddings.vote.parts", "{word:q} is close in meaning to {via:q}, and {term:is} part of {via}"),
        ("embeddings.vote.made", "{word:q} is close in meaning to {via:q}, and {via:is} often made of {term:bare}"),
        ("embeddings.vote.defined", "{word:q} is close in meaning to {via:q}, which {term:q} helps to define"),
    ),
    "opposite": (
        ("lexicon.listed.opposite", "{term:q} is an opposite of {word:q}"),
        ("lexicon.listed.opposite.back", "{term:q} is an opposite of {word:q}"),
        ("wordnet.opposite", "{word:q} and {term:q} are antonyms"),
        ("lexicon.path.opposite.same", "{via:q} is an opposite of {word:q}, and {term:q} means much the same"),
        ("lexicon.path.same.opposite", "{word:q} means much the same as {via:q}, whose opposite is {term:q}"),
        ("lexicon.path.opposite.same.back", "{via:q} is an opposite of {term:q}, and {word:q} means much the same"),
        ("wordnet.opposed", "{word:q} and {term:q} go back to the antonyms {text}"),
        ("spelling.negated", "{term:q} is spelled as the reverse of {word:q}"),
        ("spelling.negated.back", "{word:q} is spelled as the reverse of {term:q}"),
    ),
    "scale": (
        ("lexicon.listed.bigger", "{term:is} like {word}, only on a larger scale"),
        ("lexicon.listed.smaller", "{term:is} like {word}, only on a smaller scale"),
        ("lexicon.listed.smaller.back", "{term:is} like {word}, only on a larger scale"),
        ("lexicon.listed.bigger.back", "{term:is} like {word}, only on a smaller scale"),
        ("lexicon.path.bigger.bigger", "{via:is} a step up in scale from {word}, and {term:is} another"),
        ("lexicon.path.smaller.smaller", "{via:is} a step down in scale from {word}, and {term:is} another"),
        ("wordnet.defined.small", "{word:q} is defined as “{text}”"),
        ("wordnet.defined.large", "{word:q} is defined as “{text}”"),
        ("wordnet.defined.small.back", "{term:q} is defined as “{text}”"),
        ("wordnet.defined.large.back", "{term:q} is defined as “{text}”"),
    ),
}

AGAINST: dict[Relation, Rows] = {
    "holds": (
        *_SYNONYM,
        ("lexicon.listed.parts.back", "That is the wrong way round: {word:is} part of {term}"),
        ("lexicon.listed.made.back", "That is the wrong way round: {term:is} made of {word:bare}"),
        ("lexicon.listed.within", "That is the wrong way round: {term:is} what holds {word}"),
        ("lexicon.listed.bigger", "{term:is} like {word} on a larger scale, not something in it"),
        ("lexicon.listed.smaller", "{term:is} like {word} on a smaller scale, not something in it"),
        ("lexicon.listed.opposite", "{term:q} is an opposite of {word:q}, not something in it"),
        *_SIBLING[:2],
        *_ASSOCIATION,
        ("lexicon.listed.kind.back", "That is the wrong way round: {term:is} a kind of {word:bare}"),
        ("wordnet.part.back", "That is the wrong way round: {word:is} part of {term}"),
        *_SIBLING[2:],
    ),
    "opposite": (*_SYNONYM, *_SIBLING[:2], *_PART_OR_WHOLE, *_ASSOCIATION, *_SIBLING[2:]),
    "scale": (*_SYNONYM, *_PART_OR_WHOLE, *_SIBLING[:2], *_ASSOCIATION),
}

# What the pair network's likeliest bond sounds like, for when no dictionary speaks.
GUESSES = {
    "kind": "a broader kind of",
    "parts": "a part of",
    "made": "a material of",
    "defined": "a defining feature of",
    "same": "a synonym of",
    "like": "a sibling of",
    "near": "a mere association with",
    "within": "the whole or the place that holds",
    "opposite": "an opposite of",
    "smaller": "a smaller version of",
    "bigger": "a bigger version of",
    "whole": "a whole that contains",
    "narrower": "a narrower kind of",
    "unrelated": "a word unrelated to",
}

WORLDS = {
    "fantasy": "fantasy",
    "scifi": "science fiction",
    "horror": "horror stories",
    "myth": "myth",
    "extinct": "the prehistoric world",
    "polar": "the polar regions",
    "tropical": "the tropics",
    "desert": "the desert",
    "sea": "the sea",
    "space": "outer space",
    "greek": "the Greek world",
    "roman": "the Roman world",
    "norse": "the Norse world",
    "egyptian": "Egypt",
    "japanese": "Japan",
    "chinese": "China",
    "indian": "India",
    "arabian": "the Arab world",
    "african": "Africa",
    "mesoamerican": "the ancient Americas",
    "western": "the Wild West",
    "medieval": "the Middle Ages",
}
