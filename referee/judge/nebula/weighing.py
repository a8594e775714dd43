"""From the clues on one claim to an opinion: its chance, its reasons, and whether it is only a guess."""

from referee.judge.nebula import house_rules, reasons, vocabulary
from referee.judge.nebula.clues import Clues, strengths
from referee.judge.nebula.clues.border import border_clues
from referee.judge.nebula.clues.pairs import pair_clues
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.word_facts import WordFacts
from referee.judge.questions import Claim
from referee.judge.ruling import Finding, Opinion
from referee.judge.verdict import tilt
from referee.knowledge.networks import clue_weights
from referee.words.slurs import is_slur

# The clue weights are trained on even odds, and people's moves are not. Most terms with evidence hold, and so do
# more than half of the others on which a player stakes a secret.
_ODDS_OF_HOLDING = 4.0
_ODDS_DECLARED = 2.0
# Most words belong in a Space, above all those that come up in a move.
_ODDS_OF_FITTING = 2.0
_ODDS_OF_FITTING_IN_A_MOVE = 16.0
# A move's advice does not dwell on the Space when its words fit as plainly as this.
_PLAINLY_FITS = 0.9
# A claim about a word that no source knows stays a close call.
_UNKNOWN_WORD = (0.42, 0.65)
# Silence is no refusal, unless the words are as far apart as this and no entry leads from one to the other.
_FAR_APART = 0.03
_LEADS = ("lexicon.listed", "lexicon.inherited", "lexicon.form", "wordnet.defined", "wordnet.named")
_LEADING = {"holds": {"parts", "made", "defined"}, "opposite": {"opposite"}, "scale": {"smaller", "bigger"}}
# No source is beyond doubt; only the table is.
_MOST_CERTAIN = 0.995


def weigh_pair(claim: Claim, word: WordFacts, is_declared: bool = False) -> Opinion:
    """`word` is the claim's word, in the sense in which it is to be taken."""
    if opinion := house_rules.ruled_out(word.sources, claim) or house_rules.arguable(claim, word):
        return opinion
    term = word.sources.word(claim.other)
    clues = pair_clues(word, term)
    case = reasons.Case(claim, word, term, clues)
    chance = clue_weights(claim.relation).weigh(strengths(clues))
    if claim.relation == "holds":
        odds = _ODDS_OF_HOLDING if case.has_evidence("for") else _ODDS_DECLARED if is_declared else 1
        chance = min(tilt(chance, odds), house_rules.ceiling(word, term))
    has_evidence = case.has_evidence("for" if chance >= 0.5 else "against")
    unrelated = not has_evidence and chance < _FAR_APART and _has_no_lead(claim, word, clues)
    findings = case.findings(chance >= 0.5, unrelated)
    known = {claim.word: word.sources.word(claim.word), claim.other: term}
    return _opinion(claim, chance, findings, not (has_evidence or unrelated), known)


def weigh_border(claim: Claim, word: WordFacts, theme: Theme, in_a_move: bool) -> Opinion:
    if opinion := house_rules.ruled_out(word.sources, claim):
        return opinion
    clues = border_clues(word, theme)
    chance = clue_weights("fits").weigh(strengths(clues))
    chance = tilt(chance, _ODDS_OF_FITTING_IN_A_MOVE if in_a_move else _ODDS_OF_FITTING)
    findings = () if in_a_move and chance >= _PLAINLY_FITS else reasons.border_reasons(claim, theme, clues, chance)
    is_guess = any(finding.source == "guess" for finding in findings)
    return _opinion(claim, chance, findings, is_guess, {claim.word: word.sources.word(claim.word)})


def _has_no_lead(claim: Claim, word: WordFacts, clues: Clues) -> bool:
    """Whether the word has an entry, and nothing leads from it towards the claim, even through a third word."""
    indirect = (name.split(".") for name in clues if name.startswith(("lexicon.path", "lexicon.fellows")))
    is_near = any(
        not _LEADING[claim.relation].isdisjoint(steps[2:] if claim.relation != "holds" else steps[-1:])
        for steps in indirect
    )
    return bool(word.entries) and not is_near and not any(name.startswith(_LEADS) for name in clues)


def _opinion(
    claim: Claim, chance: float, findings: tuple[Finding, ...], is_guess: bool, words: dict[str, WordFacts]
) -> Opinion:
    if unknown := [typed for typed, word in words.items() if not word.is_known]:
        chance, is_guess = min(max(chance, _UNKNOWN_WORD[0]), _UNKNOWN_WORD[1]), True
        findings = tuple(_unknown_word(typed, words[typed]) for typed in unknown)
    chance = min(max(chance, 1 - _MOST_CERTAIN), _MOST_CERTAIN)
    return Opinion(claim, chance, tuple(finding for finding in findings if not is_slur(finding.text)), is_guess)


def _unknown_word(typed: str, word: WordFacts) -> Finding:
    suggestion = vocabulary.spelling_suggestion(word.sources, typed)
    question = f" Did you mean “{suggestion}”?" if suggestion else ""
    return Finding("spelling", f"None of the referee's dictionaries knows “{typed}”.{question}")
