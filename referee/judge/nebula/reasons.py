"""The case for and against a claim, in words that a player can read aloud."""

from collections.abc import Iterator

from referee.judge.nebula import phrases
from referee.judge.nebula.clues import Clues
from referee.judge.nebula.noun_phrases import NounPhrase
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.word_facts import Sources
from referee.judge.questions import Claim, Relation
from referee.judge.ruling import Finding, Side
from referee.knowledge.eras import TODAY
from referee.knowledge.lexicon import FAIR_FIELDS
from referee.words.slurs import may_offend

FAIR_BONDS: dict[Relation, tuple[str, ...]] = {
    "holds": FAIR_FIELDS,
    "opposite": ("opposite",),
    "scale": ("smaller", "bigger"),
}

_SOURCES = {"wordnet": "WordNet", "spaces": "Spaces"}
_WANTED = {"holds": "a part or a defining term of", "opposite": "an opposite of", "scale": "another size of"}
# A weaker clue, such as one that rests on a rare sense, is weighed but not quoted.
_WORTH_QUOTING = 0.3


def pair_reasons(sources: Sources, claim: Claim, clues: Clues, chance: float) -> tuple[Finding, ...]:
    """The best argument that each side has. The side that the judge takes comes first, and always has one."""
    sides: tuple[Side, Side] = ("for", "against") if chance >= 0.5 else ("against", "for")
    taken, other = (_arguments(sources, claim, clues, side) for side in sides)
    silence = f"No entry settles whether “{claim.other}” is {_WANTED[claim.relation]} “{claim.word}”."
    argument = next(taken, None) or _guess(claim, clues, sides[0]) or Finding("lexicon", silence)
    reply = next(other, None) or _guess(claim, clues, sides[1])
    return (argument, reply) if reply else (argument,)


def _arguments(sources: Sources, claim: Claim, clues: Clues, side: Side) -> Iterator[Finding]:
    word, term = (NounPhrase(text, sources.word(text)) for text in (claim.word, claim.other))
    for name, sentence in (phrases.FOR if side == "for" else phrases.AGAINST)[claim.relation]:
        if (clue := clues.get(name)) and clue.strength >= _WORTH_QUOTING and not may_offend(clue.via):
            text = sentence.format(
                word=word, term=term, via=NounPhrase(clue.via, sources.word(clue.via)), text=clue.via
            )
            source = name.partition(".")[0]
            yield Finding(_SOURCES.get(source, source), f"{text[0].upper()}{text[1:]}.", side)


def _guess(claim: Claim, clues: Clues, side: Side) -> Finding | None:
    """When no dictionary speaks for a side, the pair network's likeliest reading on that side, given as a guess."""
    word, term = f"“{claim.word}”", f"“{claim.other}”"
    chances = {bond: clues[name].strength for bond in phrases.GUESSES if (name := f"network.chance.{bond}") in clues}
    on_side = [bond for bond in chances if (bond in FAIR_BONDS[claim.relation]) == (side == "for")]
    if not on_side:
        return None
    bond = max(on_side, key=chances.__getitem__)
    verb = "reads most like" if chances[bond] == max(chances.values()) else "might be read as"
    return Finding("network", f"Going by meaning alone, {term} {verb} {phrases.GUESSES[bond]} {word}.", side)


def border_reasons(claim: Claim, theme: Theme, clues: Clues, chance: float) -> tuple[Finding, ...]:
    word = f"“{claim.word}”"
    strong = {
        name: clue for name, clue in clues.items() if clue.strength >= _WORTH_QUOTING and not may_offend(clue.via)
    }
    inside = next(_inside(word, theme, strong))
    outside = next(_outside(word, theme, clues, strong))
    return (inside, outside) if chance >= 0.5 else (outside, inside)


def _inside(word: str, theme: Theme, clues: Clues) -> Iterator[Finding]:
    if clue := clues.get("spaces.listed"):
        yield Finding("Spaces", f"{word} is at home in “{clue.via}”.", "for")
    if clue := clues.get("lexicon.at_home"):
        yield Finding("lexicon", f"{word} belongs to {phrases.WORLDS[clue.via]}, which suits the Space.", "for")
    yield Finding("Spaces", f"The border of “{theme.text}” is far, and {word} can pass within it.", "for")


def _outside(word: str, theme: Theme, clues: Clues, strong: Clues) -> Iterator[Finding]:
    outside = f"{word} is outside the Space"
    late = clues.get("lexicon.late.dated")
    if late and late.strength > 0 and theme.year is not None and theme.year < TODAY:
        dates = f"it dates from about {_year(int(late.via))}, and “{theme.text}” ends by about {_year(theme.year)}"
        yield Finding("lexicon", f"{outside}: {dates}.", "against")
    if clue := strong.get("lexicon.foreign"):
        yield Finding("lexicon", f"{outside}: it belongs to {phrases.WORLDS[clue.via]}.", "against")
    if clue := strong.get("spaces.stranger"):
        yield Finding("Spaces", f"{outside}: it is a stranger to “{clue.via}”.", "against")
    if clue := strong.get("lexicon.late_kind"):
        yield Finding("lexicon", f"{outside}: it presupposes “{clue.via}”, which came later.", "against")
    if clue := strong.get("embeddings.late"):
        yield Finding("embeddings", f"{word} seems outside the Space: like “{clue.via}”, of a later age.", "against")
    if clue := strong.get("embeddings.foreign"):
        yield Finding("embeddings", f"{word} seems outside the Space: like “{clue.via}”, of another world.", "against")
    yield Finding("Spaces", f"{word} may be outside the Space: little ties it to “{theme.text}”.", "against")


def _year(year: int) -> str:
    if year < 0:
        return f"{-year:,} years ago" if year < -20_000 else f"{-year} BC"
    return f"AD {year}" if year < 1000 else str(year)
