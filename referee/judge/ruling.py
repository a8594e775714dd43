"""The judge's advice on a Nebula move, and the evidence for it."""

from typing import Literal

from msgspec import Struct

from referee.judge.questions import Claim

Lean = Literal["approve", "deny"]
Verdict = Literal["approve", "deny", "unsure"]
Strictness = Literal["lenient", "normal", "strict"]
Side = Literal["for", "against", "note"]


class Finding(Struct, frozen=True):
    """What one source really holds, as a sentence that a player can read aloud. A `detail` waits to be asked for."""

    source: str
    text: str
    side: Side = "note"
    detail: bool = False


class Opinion(Struct, frozen=True):
    """How likely one claim is to be true, and why. It `is_guess` if no source speaks for the side that it takes."""

    claim: Claim
    probability: float
    findings: tuple[Finding, ...]
    is_guess: bool = False
    rivals: tuple[str, ...] = ()


class Ruling(Struct, frozen=True):
    """The advice on a move. `confidence` is the probability that `lean` is right.

    `rivals` are the other things that the words of a declaration describe, the likeliest first.
    """

    verdict: Verdict
    lean: Lean
    confidence: float
    findings: tuple[Finding, ...]
    rivals: tuple[str, ...] = ()
