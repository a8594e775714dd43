"""How a model did in its audition, and the say that it has earned."""

from msgspec import Struct

# Raised whenever the questions change, since a score under other questions says little.
QUESTIONS = 2
_TRUSTED_ON_SCENES = 0.85


class Audition(Struct, frozen=True):
    """How one model at one address did on the project's own short set.

    Of the `close_calls`, the referee got `right_alone` right by itself, and `right_together` when it gave the model
    this `weight`: how far the model's log-odds move those of a claim.
    """

    model: str
    url: str
    date: str
    moves: int
    moves_right: int
    scenes: int
    scenes_right: int
    false_alarms: int
    questions: int = 1
    close_calls: int = 0
    right_alone: int = 0
    right_together: int = 0
    weight: float = 0.0

    @property
    def is_outdated(self) -> bool:
        return self.questions != QUESTIONS

    @property
    def may_flag(self) -> bool:
        return not self.is_outdated and self.scenes_right >= _TRUSTED_ON_SCENES * self.scenes and self.false_alarms <= 1
