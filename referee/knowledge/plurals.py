"""English plurals, undone by rule."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_IRREGULAR = dict(
    pair.split(":")
    for pair in _words("""
    algae:alga alumni:alumnus amoebae:amoeba amphorae:amphora analyses:analysis antennae:antenna appendices:appendix
    automata:automaton bacilli:bacillus bacteria:bacterium ballistae:ballista brethren:brother busses:bus cacti:cactus
    cherubim:cherub codices:codex corpora:corpus crises:crisis criteria:criterion curricula:curriculum
    diagnoses:diagnosis dice:die fezzes:fez foci:focus formulae:formula fungi:fungus genera:genus gladioli:gladiolus
    helices:helix hippopotami:hippopotamus hypotheses:hypothesis indices:index larvae:larva lice:louse lives:life
    magi:magus matrices:matrix mice:mouse millennia:millennium minutiae:minutia mitochondria:mitochondrion
    nebulae:nebula nemeses:nemesis neuroses:neurosis nuclei:nucleus oases:oasis octopi:octopus ova:ovum oxen:ox
    papyri:papyrus parentheses:parenthesis phalanges:phalanx phenomena:phenomenon prostheses:prosthesis pupae:pupa
    quizzes:quiz radii:radius sarcophagi:sarcophagus seraphim:seraph spectra:spectrum stimuli:stimulus strata:stratum
    supernovae:supernova syllabi:syllabus termini:terminus theses:thesis vertebrae:vertebra vertices:vertex
    vortices:vortex elves:elf dormice:dormouse woodlice:woodlouse
    """)
)

# Singulars that look like plurals. Those in -ss, -us, -sis and -itis need no listing.
_SINGULAR = _words("""
    abdomen acumen albumen amen bitumen dolmen hymen lumen omen ramen regimen semen specimen stamen yemen
    acropolis alias always amaryllis asbestos atlas axis besides bias cannabis canvas chaos christmas chrysalis clematis
    cosmos dais debris dermis diabetes does epidermis ethos gas hades has hermes his hubris ibis iris lens mantis
    marquis mars means measles metropolis necropolis news pancreas paris pathos pelvis perhaps physics portcullis
    proboscis rabies rhinoceros series sometimes species tennis thermos this trellis was yes
    """)

# Singulars whose plural adds a bare -s, though the ending suggests otherwise.
_TAKES_S = _words("""
    aerie auntie beanie birdie bogie bookie bootie brasserie brownie budgie calorie collie cookie coterie cowrie
    curie eyrie faerie foodie freebie genie goalie goodie groupie hippie hoodie indie junkie kelpie lassie magpie
    menagerie movie necktie bowtie newbie nightie onesie patisserie pixie prairie reverie roadie rookie rotisserie
    selfie selkie smoothie sortie talkie valkyrie veggie yuppie zombie
    ache avalanche backache brioche cache cliche cloche creche douche earache ganache headache heartache moustache
    mustache niche pastiche psyche quiche toothache tranche crevasse impasse mousse posse
    aloe backhoe canoe floe gumshoe horseshoe mistletoe oboe overshoe shoe sloe snowshoe throe tiptoe
    annexe axe battleaxe pickaxe poleaxe
    abuse accuse amuse confuse excuse fuse hypotenuse masseuse misuse muse recluse refuse ruse use
    bayou bureau caribou chateau emu gateau gnu guru haiku impromptu menu plateau sudoku tableau tiramisu tofu tutu
    """)

# The first rule that matches gives the singular.
_RULES = tuple(
    (re.compile(f"{ending}$"), replacement)
    for ending, replacement in (
        ("children", "child"),
        ("teeth", "tooth"),
        ("feet", "foot"),
        ("geese", "goose"),
        ("men", "man"),
        ("eaux", "eau"),
        ("(kni|wi)ves", r"\1fe"),
        ("(cal|hal|shel|sel|wol|lea|loa|shea|thie|hoo|dwar|scar|whar)ves", r"\1f"),
        ("(ss|us|sis|itis)", r"\1"),
        ("(..)ies", r"\1y"),
        ("(ss|x|ch|sh|zz|tz|..o|[^aeo]us)es", r"\1"),
        ("(..)s", r"\1"),
    )
)


def singular(word: str) -> str:
    """The singular of one lower-case word, which may be the word itself."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word in _SINGULAR or not word.endswith(("s", "men", "ren", "eeth", "eet", "eese", "eaux")):
        return word
    if word.endswith("s") and (word[:-1] in _TAKES_S or word[:-1] in _SINGULAR):
        return word[:-1]
    if word.endswith("es") and word[:-2] in _SINGULAR and word[:-2].endswith("s"):
        return word[:-2]
    for ending, replacement in _RULES:
        if ending.search(word):
            return ending.sub(replacement, word)
    return word
