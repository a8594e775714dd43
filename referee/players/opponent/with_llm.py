"""A Nebula player that asks an LLM for moves the planner cannot see, and checks them like any other."""

from typing import Literal

from msgspec import Struct

from referee.errors import BadInput
from referee.games.nebula.moves import (
    Absorption,
    Comet,
    Declaration,
    Inversion,
    NebulaMove,
    Operation,
    Pass,
    Sundering,
    Transmutation,
    as_typed,
)
from referee.games.nebula.rules import after
from referee.games.nebula.state import View
from referee.games.nebula.typed_words import read_word
from referee.judge.referee import Referee
from referee.knowledge.llm import prompts
from referee.knowledge.llm.client import Llm
from referee.players.opponent.player import Opponent, Proposal
from referee.players.opponent.reasons import why
from referee.players.opponent.steps import as_step
from referee.words.slurs import may_offend

_TRIES_A_TURN = 3
_BAD_IN_A_ROW = 9  # After so many, the planner plays the rest of the game.
_MOST_WORDS_SHOWN = 40


class Suggestion(Struct):
    operation: Literal["sunder", "absorb", "invert", "transmute", "comet", "declare"]
    uses: list[str]
    makes: list[str]


class LlmOpponent(Opponent):
    """An opponent that also asks an LLM for moves.

    The reasons that it gives are never the model's words, which could give its secret away.
    """

    def __init__(self, referee: Referee, seed: int, llm: Llm) -> None:
        super().__init__(referee, seed)
        self._llm = llm
        self._bad_in_a_row = 0

    def move(self, view: View) -> Proposal:
        planned = super().move(view)
        if isinstance(planned.move, Declaration):
            return planned
        rejected: list[str] = []
        while len(rejected) < _TRIES_A_TURN and self._bad_in_a_row < _BAD_IN_A_ROW:
            suggestion = self._llm.ask(_prompt(view, rejected), Suggestion, temperature=0.7)
            if not suggestion:
                break
            try:
                proposal = self._checked(view, _as_move(suggestion, view), planned.move)
            except BadInput as flaw:
                rejected.append(f"{suggestion.operation} {suggestion.uses} into {suggestion.makes}: {flaw}"[:300])
                self._bad_in_a_row += 1
            else:
                self._bad_in_a_row = 0
                return proposal
        return planned

    def _checked(self, view: View, move: NebulaMove, planned: NebulaMove) -> Proposal:
        """Raises BadInput with what is wrong with the move."""
        stars = self._stars_after(view, move)
        if _gist(move) in [_gist(played.move) for played in view.board.history if not played.stands]:
            raise BadInput("The table has refused that.")
        if not self._counsel.approves(move, view.board.space):
            raise BadInput("The referee does not think it fair.")
        gains = stars > self._stars_after(view, Pass()) and stars >= self._stars_after(view, planned)
        if not (gains or isinstance(move, Declaration) or isinstance(planned, Pass)):
            raise BadInput("It brings too few words that make up the secret.")
        return Proposal(move, why(move, len(view.board.history)))

    def _stars_after(self, view: View, move: NebulaMove) -> int:
        """How many of the words that it could declare would hold for its secret."""
        board = after(view, move)
        words = board.words if board.goal else board.sheets[view.seat].words
        return sum(self._counsel.holds(view.secret, word) >= 0.5 for word in words) if view.secret else 0


def _as_move(suggestion: Suggestion, view: View) -> NebulaMove:
    if any(map(may_offend, suggestion.makes)):
        raise BadInput("Use ordinary words.")
    uses, makes = ([read_word(word) for word in words] for words in (suggestion.uses, suggestion.makes))
    if suggestion.operation != "declare" and view.secret and any(word.key == view.secret.key for word in makes):
        raise BadInput("That would show the secret.")
    match suggestion.operation, uses, makes:
        case "sunder", [word], [first, second]:
            return Sundering(word, (first, second))
        case "absorb", [first, second], [into]:
            return Absorption((first, second), into)
        case "invert", [word], [into]:
            return Inversion(word, into)
        case "transmute", [word], [into]:
            return Transmutation(word, into)
        case "comet", [word], _:
            return Comet(word)
        case "declare", _, _ if view.secret:
            return Declaration(tuple(uses), view.secret)
    raise BadInput("That operation takes another number of words.")


def _gist(move: NebulaMove) -> object:
    """What stays the same when a move is made again in another order or spelling."""
    if isinstance(move, Declaration):
        return {word.key for word in move.words}
    return as_step(move) if isinstance(move, Operation) else move


def _prompt(view: View, rejected: list[str]) -> prompts.Messages:
    board = view.board
    others = [sheet for number, sheet in enumerate(board.sheets) if number != view.seat]
    free = [word.text for sheet in others for word in sheet.words if word.key not in sheet.haloes]
    refused = [as_typed(played.move) for played in board.history if played.seat == view.seat and not played.stands]
    facts = {
        "space": board.space,
        "your secret": str(view.secret),
        "words needed": board.size,
        "cooperative": bool(board.goal),
        "your words": [word.text for word in board.sheets[view.seat].words[-_MOST_WORDS_SHOWN:]],
        "words you may take": free[-_MOST_WORDS_SHOWN:],
        "guarded words": [word.text for sheet in others for word in sheet.haloed],
        "advanced operations left": board.advanced_left(view.seat),
        "do not try again": refused[-5:] + rejected,
    }
    return prompts.messages("play-nebula", facts)
