"""The public state of a game, as `referee show --json` prints it. Scripts rely on these fields."""

from typing import Any

from referee.games.nebula.state import Board, Nebula
from referee.games.story.state import Story
from referee.games.storytime import StoryTime
from referee.storage.game import Game


def public_state(game: Game[Any]) -> dict[str, object]:
    state = game.state
    fields = _nebula(state.board, game.clock) if isinstance(state, Nebula) else _story(state)
    return {"game": state.rulebook.name, "over": state.over, **fields}


def _nebula(board: Board, clock: float) -> dict[str, object]:
    return {
        "winner": None if board.winner is None else board.seats[board.winner].name,
        "turn": None if board.over else board.mover.seat.name,
        "players": [
            {
                "name": sheet.seat.name,
                "words": [word.text for word in sheet.words],
                "haloes": [word.text for word in sheet.haloed],
                "advanced_left": [name.lower() for name in board.advanced_left(number)],
                "ai": sheet.seat.level,
                "resigned": sheet.resigned,
                "secret": sheet.revealed.text if sheet.revealed else None,
            }
            for number, sheet in enumerate(board.sheets)
        ],
        "space": board.space,
        "round": board.round,
        "words_needed": board.size,
        "goal": board.goal.text if board.goal else None,
        "seconds_left": max(round(board.seconds - clock), 0) if board.seconds else None,
        "ending": board.ending,
    }


def _story(story: Story) -> dict[str, object]:
    return {
        "winner": None,
        "turn": None if story.over else story.teller.name,
        "players": [
            {"name": seat.name, "tokens": tokens, "ai": seat.level}
            for seat, tokens in zip(story.seats, story.tokens, strict=True)
        ],
        "scenes": [
            {
                "player": story.seats[told.seat].name,
                "text": told.text,
                "when": _label(told.frame.when),
                "where": told.frame.where,
                "note": told.note or None,
                "epilogue": told.frame.epilogue,
            }
            for told in story.scenes
        ],
        "title": story.title,
        "phase": story.phase,
        "moment": _label(story.moment),
        "place": story.place,
        "pivot": story.pivot,
        "threads": story.threads,
        "papers": [
            {"number": number + 1, "moment": paper.moment.label, "tokens": paper.tokens}
            for number, paper in story.papers_in_time()
        ],
        "blank_papers": story.blank_papers,
    }


def _label(time: StoryTime | None) -> str | None:
    return time.label if time else None
