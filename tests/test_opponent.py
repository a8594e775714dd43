import json

import pytest
from playing import SPACE, referee

from referee.games.nebula.moves import Comet, Declaration, Operation, words_used
from referee.games.nebula.state import Board, Sheet, View
from referee.games.nebula.typed_words import read_word
from referee.games.seats import Seat
from referee.judge.referee import Referee
from referee.knowledge.lexicon import lexicon
from referee.players.opponent import Opponent
from referee.storage.game import load_game


@pytest.fixture(scope="module")
def opponent():
    return Opponent(Referee(), 0)


def view(own, theirs, secret, level="hard", goal=None):
    seats = (Seat("Vega", level), Seat("Ana"))
    sheets = tuple(
        Sheet(seat, tuple(map(read_word, words.split()))) for seat, words in zip(seats, (own, theirs), strict=True)
    )
    return View(Board(SPACE, 3, goal and read_word(goal), sheets), 0, read_word(secret))


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_declares_when_it_can(opponent, level):
    assert isinstance(opponent.move(view("mast hull sail pie", "hero", "ship", level)).move, Declaration)


def test_it_takes_the_word_that_it_lacks_and_guards_it(opponent):
    proposal = opponent.move(view("rudder anchor", "mast hero", "ship"))
    assert isinstance(proposal.move, Comet) and len(proposal.move.haloes.on) == 3 and "ship" not in proposal.why


def test_hard_breaks_up_a_constellation_that_is_about_to_be_declared(opponent):
    move = opponent.move(view("cottage", "mast hull sail", "castle")).move
    assert {word.text for word in words_used(move)} & {"mast", "hull", "sail"}


def test_a_partner_declares_with_the_teams_words(opponent):
    assert isinstance(opponent.move(view("mast", "hull sail", "ship", goal="ship")).move, Declaration)


def test_it_finds_a_route_to_a_secret_that_the_lexicon_lacks(opponent):
    assert "felucca" not in lexicon()
    route = opponent.par(read_word("wagon"), read_word("felucca"), 3, "Pirates")
    assert isinstance(route[-1], Declaration) and all(isinstance(move, Operation) for move in route[:-1])


def test_selfplay_is_repeatable_and_keeps_its_records(tmp_path):
    flags = ["selfplay", "nebula", "--games", "4", "--seed", "7", "--levels", "easy,hard", "--json", "--save-dir"]
    first, second = (json.loads(referee(*flags, tmp_path / name).stdout) for name in "ab")
    assert first["finished"] == sum(first["wins"].values()) >= 3 and first["refused"] == 0
    games = [[load_game(path) for path in sorted((tmp_path / name).iterdir())] for name in "ab"]
    assert [game.moves for game in games[0]] == [game.moves for game in games[1]] and first["wins"] == second["wins"]
    assert [game.header.setup.seats[0].level for game in games[0]] == ["easy", "hard"] * 2


@pytest.mark.parametrize("game", ["now", "here", "here-and-now"])
def test_ai_narrators_tell_a_story_to_its_end(game):
    assert json.loads(referee("selfplay", game, "--games", "1", "--seed", "1", "--json").stdout)["finished"] == 1
