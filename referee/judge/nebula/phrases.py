"""The clues that count as evidence, and the sentences in which they are read aloud: the plainest first.

Each row is a clue's name and its sentence. `word`, `term` and `via` format as a `NounPhrase`; `text` is a bare `via`.
Any other clue is weighed too, but makes no more than a guess.
"""

from referee.judge.questions import Relation

Rows = tuple[tuple[str, str], ...]

_SYNONYM: Rows = (
    ("lexicon.listed.same", "{term:q} is a synonym of {word:q}, or nearly"),
    ("lexicon.listed.same.back", "{term:q} is a synonym of {word:q}, or nearly"),
    ("wordnet.same", "{term:q} can be a synonym of {word:q}"),
)
_LIKE: Rows = (
    ("lexicon.listed.like", "{term:q} is only a sibling of {word:q}: another thing of the same sort"),
    ("lexicon.listed.like.back", "{term:q} is only a sibling of {word:q}: another thing of the same sort"),
)
_SIBLING: Rows = (
    ("lexicon.shared.kind.kind", "{word:q} and {term:q} are only siblings: each is a kind of {text}"),
    ("wordnet.sibling", "{word:q} and {term:q} are only siblings: each is a kind of {text}"),
)
_ASSOCIATION: Rows = (
    ("lexicon.listed.near", "{term:q} goes with {word:q}, but that is mere association"),
    ("lexicon.listed.near.back", "{term:q} goes with {word:q}, but that is mere association"),
)
_PLACE = "{term:q} says where to find {word}, not what {word:is}"

FOR: dict[Relation, Rows] = {
    "holds": (
        ("lexicon.listed.parts", "{term:is} part of {word}"),
        ("lexicon.listed.made", "{word} can be made of {term:plural}"),
        ("lexicon.listed.kind", "{word:is} a kind of {text}"),
        ("lexicon.listed.defined", "{term:q} belongs to the very idea of {word}"),
        ("lexicon.described.parts", "{via:is} part of {word}"),
        ("lexicon.described.made", "{word} can be made of {via:plural}"),
        ("lexicon.described.kind", "{word:is} a kind of {text}"),
        ("lexicon.form.defined", "{via:q} belongs to the very idea of {word}"),
        ("wordnet.part", "{term:is} part of {word}"),
        ("wordnet.twin.parts", "{term:is} part of {word}"),
        ("wordnet.twin.made", "{word} can be made of {term:plural}"),
        ("wordnet.twin.kind", "{word:is} a kind of {term:one}"),
        ("wordnet.twin.defined", "{term:q} belongs to the very idea of {word}"),
        ("lexicon.broader", "{word:is} a kind of {term:one}"),
        ("wordnet.broader", "{word:is} a kind of {term:one}"),
        ("lexicon.phrase.parts", "{via:is} part of {word}"),
        ("lexicon.phrase.kind", "{word:is} a kind of {text}"),
        ("lexicon.path.made.kind", "{word} can be made of {via:plural}, a kind of {term:one}"),
        ("lexicon.inherited.parts", "{word:is} a kind of {text}, and {term:is} part of {via}"),
        ("lexicon.path.parts.same", "{via:is} part of {word}, and {term:q} means much the same"),
        ("lexicon.path.made.same", "{word} can be made of {via:plural}, and {term:q} means much the same"),
        ("lexicon.path.defined.same", "{via:q} belongs to the idea of {word}, and {term:q} means much the same"),
        ("lexicon.inherited.defined", "{word:is} a kind of {text}, which {term:q} helps to define"),
        ("wordnet.inherited_part", "{word:is} a kind of {text}, and {term:is} part of {via}"),
        ("wordnet.defined", "{word:q} is defined as “{text}”"),
    ),
    "opposite": (
        ("lexicon.listed.opposite", "{term:q} is an opposite of {word:q}"),
        ("lexicon.listed.opposite.back", "{term:q} is an opposite of {word:q}"),
        ("wordnet.opposite", "{word:q} and {term:q} are antonyms"),
        ("wordnet.opposite.back", "{word:q} and {term:q} are antonyms"),
        ("lexicon.path.opposite.same", "{via:q} is an opposite of {word:q}, and {term:q} means much the same"),
        ("lexicon.path.same.opposite", "{word:q} means much the same as {via:q}, whose opposite is {term:q}"),
        ("lexicon.path.opposite.same.back", "{via:q} is an opposite of {term:q}, and {word:q} means much the same"),
        ("lexicon.path.same.opposite.back", "{term:q} means much the same as {via:q}, whose opposite is {word:q}"),
        ("wordnet.opposed", "{word:q} and {term:q} go back to the antonyms {text}"),
        ("spelling.negated", "{term:q} is {word:q} made negative"),
        ("spelling.negated.back", "{word:q} is {term:q} made negative"),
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
        ("lexicon.listed.kind.back", "That is the wrong way round: {term:is} a kind of {word:one}"),
        ("lexicon.listed.made.back", "That is the wrong way round: {term} can be made of {word:plural}"),
        ("lexicon.listed.within", _PLACE),
        ("lexicon.listed.bigger", "{term:q} is a larger version of {word:q}, not a part"),
        ("lexicon.listed.smaller", "{term:q} is a smaller version of {word:q}, not a part"),
        ("lexicon.listed.opposite", "{term:q} is an opposite of {word:q}, not a part"),
        *_LIKE,
        *_ASSOCIATION,
        ("spelling.piece", "{term:q} is only a piece of the spelling of {word:q}"),
        ("lexicon.of_a_piece", "{term:q} goes with {via:q}, which is only a piece of the spelling of {word:q}"),
        ("lexicon.broader.back", "That is the wrong way round: {term:is} a kind of {word:one}"),
        ("wordnet.part.back", "That is the wrong way round: {word:is} part of {term}"),
        *_SIBLING,
    ),
    "opposite": (
        *_SYNONYM,
        ("lexicon.listed.bigger", "{term:q} and {word:q} differ in size or degree, and are no opposites"),
        ("lexicon.listed.smaller", "{term:q} and {word:q} differ in size or degree, and are no opposites"),
        ("lexicon.listed.kind", "{term:q} is a broader kind of {word:q}, not its opposite"),
        ("lexicon.listed.kind.back", "{term:q} is a narrower kind of {word:q}, not its opposite"),
        *_LIKE,
        *_ASSOCIATION,
        *_SIBLING,
    ),
    "scale": (
        *_SYNONYM,
        ("lexicon.listed.parts", "{term:is} only part of {word}"),
        ("lexicon.listed.parts.back", "{word:is} only part of {term}"),
        ("lexicon.listed.within", _PLACE),
        ("lexicon.listed.within.back", "{word:q} says where to find {term}, not what {term:is}"),
        *_LIKE,
        *((name, "{term:q} goes with {word:q}, but no entry has it as another size") for name, _ in _ASSOCIATION),
    ),
}

# A person has what a thing is made up of.
OF_A_PERSON = {
    "lexicon.listed.parts": "{word:has} {term}",
    "wordnet.twin.parts": "{word:has} {term}",
    "lexicon.phrase.parts": "{word:has} {via}",
    "lexicon.described.parts": "{word:has} {via}",
    "lexicon.inherited.parts": "{word:is} a kind of {text}, and {via:has} {term}",
    "lexicon.path.parts.same": "{word:has} {via}, and {term:q} means much the same",
    "lexicon.path.parts.made": "{word:has} {via}, which can be made of {term:plural}",
    "lexicon.path.parts.parts": "{word:has} {via}, and {term:is} part of {via}",
}

# A tadpole is the smaller version of a frog, but nothing like one.
OF_THE_YOUNG = {
    "lexicon.listed.smaller": "{term:q} names the young of {word:q}, which counts as a change of scale",
    "lexicon.listed.bigger.back": "{term:q} names the young of {word:q}, which counts as a change of scale",
    "lexicon.listed.bigger": "{word:q} names the young of {term:q}, which counts as a change of scale",
    "lexicon.listed.smaller.back": "{word:q} names the young of {term:q}, which counts as a change of scale",
}

# True, and on the side of the move, but no proof of it.
HINTS: Rows = (
    ("lexicon.path.parts.parts", "{via:is} part of {word}, and {term:is} part of {via}"),
    ("lexicon.path.parts.made", "{via:is} part of {word}, and can be made of {term:plural}"),
    ("lexicon.path.like.parts", "{term:is} part of {via}, and {word:is} much like {via}"),
    ("lexicon.path.smaller.parts", "{term:is} part of {via}, and {word:is} much like {via}"),
    ("lexicon.path.bigger.parts", "{term:is} part of {via}, and {word:is} much like {via}"),
    ("lexicon.path.like.made", "{word:is} much like {via}, which can be made of {term:plural}"),
)

WANTED = {"holds": "a part or a defining term of", "opposite": "an opposite of", "scale": "another size of"}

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
