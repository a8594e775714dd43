"""English plurals, undone by rule."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_IRREGULAR = dict(
    pair.split(":")
    for pair in _words("""
    abaci:abacus algae:alga alumni:alumnus amoebae:amoeba amphorae:amphora analyses:analysis antennae:antenna
    appendices:appendix aquaria:aquarium automata:automaton bacilli:bacillus bacteria:bacterium ballistae:ballista
    brethren:brother busses:bus cacti:cactus cherubim:cherub chillies:chilli codices:codex concerti:concerto
    corpora:corpus crises:crisis criteria:criterion curricula:curriculum cyclopes:cyclops diagnoses:diagnosis dice:die
    dormice:dormouse elves:elf fezzes:fez foci:focus formulae:formula fungi:fungus gasses:gas genera:genus
    gladioli:gladiolus helices:helix hippopotami:hippopotamus hypotheses:hypothesis indices:index larvae:larva
    lice:louse lives:life magi:magus matrices:matrix mice:mouse millennia:millennium minutiae:minutia
    mitochondria:mitochondrion nebulae:nebula nemeses:nemesis neuroses:neurosis novae:nova nuclei:nucleus oases:oasis
    octopi:octopus ova:ovum oxen:ox papyri:papyrus parentheses:parenthesis pence:penny phalanges:phalanx
    phenomena:phenomenon prostheses:prosthesis pupae:pupa quizzes:quiz radii:radius rooves:roof sarcophagi:sarcophagus
    seraphim:seraph spectra:spectrum stimuli:stimulus strata:stratum supernovae:supernova syllabi:syllabus
    atria:atrium candelabra:candelabrum cilia:cilium consortia:consortium ellipses:ellipsis emporia:emporium
    equilibria:equilibrium ganglia:ganglion loci:locus memoranda:memorandum metamorphoses:metamorphosis
    referenda:referendum stadia:stadium symposia:symposium testes:testis
    termini:terminus theses:thesis topazes:topaz vertebrae:vertebra vertices:vertex vortices:vortex woodlice:woodlouse
    """)
)

# Singulars that look like plurals. Those in -ss, -us, -sis and -itis need no listing.
_SINGULAR = _words("""
    abdomen acropolis acumen albumen alias always amaryllis amen asbestos atlas axis besides bias bitumen cannabis
    canvas chaos christmas chrysalis clematis cosmos cyclops dais debris dermis diabetes does dolmen epidermis ethos gas
    hades has hermes his hubris hymen ibis iris lens lumen mantis marquis mars means measles metropolis necropolis news
    omen pancreas paris pathos pelvis perhaps physics portcullis proboscis rabies ramen regimen rhinoceros semen series
    sometimes species specimen stamen tennis thermos this trellis was yemen yes
    """)

# Singulars whose plural adds a bare -s, though the ending suggests otherwise.
_TAKES_S = _words("""
    abuse accuse ache aerie aloe amuse auntie avalanche axe backache backhoe battleaxe bayou beanie birdie bogie bookie
    bootie bowtie brasserie brioche brownie budgie bureau cache caddie calorie canoe caribou cartouche chateau cliche
    cloche collie confuse cookie coterie cowrie creche crevasse curie douche earache emu excuse eyrie faerie floe foodie
    freebie fuse ganache gateau genie gnu goalie goodie groupie gumshoe guru haiku headache heartache hippie hoodie
    horseshoe hypotenuse impasse impromptu indie junkie kelpie kudu lassie magpie masseuse menagerie menu mistletoe
    misuse mousse moustache movie muse mustache necktie newbie niche nightie oboe onesie overshoe pastiche patisserie
    pickaxe pixie plateau poleaxe posse prairie psyche quiche recluse refuse reverie roadie rookie rotisserie ruse
    scrunchie selfie selkie shoe sloe smoothie snowshoe sortie sudoku tableau talkie throe tiptoe tiramisu tofu
    toothache tranche tutu use valkyrie veggie yuppie zombie
    """)

# The first rule that matches gives the singular.
_RULES = tuple(
    (re.compile(f"{ending}$"), replacement)
    for ending, replacement in (
        ("children", "child"),
        ("peoples?", "person"),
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
    if word in _SINGULAR or not word.endswith(("s", "men", "ren", "eeth", "eet", "eese", "eaux", "people")):
        return word
    if word.endswith("s") and (word[:-1] in _TAKES_S or word[:-1] in _SINGULAR):
        return word[:-1]
    if word.endswith("es") and word[:-2] in _SINGULAR and word[:-2].endswith("s"):
        return word[:-2]
    for ending, replacement in _RULES:
        if ending.search(word):
            return ending.sub(replacement, word)
    return word
