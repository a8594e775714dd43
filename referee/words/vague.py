"""The words that fit nearly anything, and so never hold as a term."""

from referee.words.spelling import word_key

_FIT_ANYTHING = """thing, object, entity, matter, atom, item, stuff, something, anything, everything, substance,
    molecule, particle, part, piece, whole, unit, concept, existence, artefact, artifact, physical object,
    physical entity, living thing, organism, abstraction, noun, proton, neutron, electron, quark"""
VAGUE = frozenset(map(word_key, _FIT_ANYTHING.split(",")))
