import json
import random
from dataclasses import replace

import pytest
from msgspec.structs import replace as replace_field
from playing import SPACE, referee

from referee.games.nebula.moves import Comet, Declaration, Operation, Sundering, as_typed, words_made, words_used
from referee.games.nebula.notation import read_move
from referee.games.nebula.state import Board, Played, Sheet, View
from referee.games.nebula.typed_words import read_word
from referee.games.seats import Seat
from referee.judge.questions import Question
from referee.judge.referee import Referee
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import FIELDS
from referee.players.opponent import Opponent
from referee.players.opponent.reasons import why
from referee.players.opponent.senses import senses_on_table
from referee.storage.game import load_game
from referee.table.deal import draw_start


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
    flags = ["selfplay", "nebula", "--games", "2", "--seed", "7", "--levels", "easy,hard", "--json", "--save-dir"]
    first, second = (json.loads(referee(*flags, tmp_path / name).stdout) for name in "ab")
    assert first["finished"] == sum(first["wins"].values()) == 2 and first["refused"] == 0
    games = [[load_game(path) for path in sorted((tmp_path / name).iterdir())] for name in "ab"]
    assert [game.moves for game in games[0]] == [game.moves for game in games[1]] and first["wins"] == second["wins"]
    assert [game.header.setup.seats[0].level for game in games[0]] == ["easy", "hard"]


def test_ai_narrators_tell_a_story_to_its_end(tmp_path):
    flags = ["--games", "1", "--seed", "1", "--json", "--save-dir", tmp_path]
    assert json.loads(referee("selfplay", "here-and-now", *flags).stdout)["finished"] == 1
    (save,) = tmp_path.glob("*.jsonl")
    texts = [scene["text"] for scene in json.loads(referee("show", save, "--json").stdout)["scenes"]]
    assert len(set(texts)) == len(texts) and not any(text.endswith("?") for text in texts)


def played(board_view, *moves, stands=True):
    history = tuple(Played(0, read_move(move, board_view.board, None), stands) for move in moves)
    return replace(board_view, board=replace(board_view.board, history=history))


@pytest.mark.parametrize(
    ("made_by", "word", "sense"),
    [
        ("absorb wing and fur into bat", "bat", "bat (animal)"),
        ("absorb handle and willow into bat", "bat", "bat (sport)"),
        ("sunder table into leg and wood", "leg", "leg (furniture)"),
        ("sunder ship into galley and deck", "galley", "galley (kitchen)"),
    ],
)
def test_a_word_keeps_the_sense_in_which_it_was_made(made_by, word, sense):
    board = played(view(word, "hero", "ship"), made_by).board
    assert senses_on_table(board, lambda word: word.key)[word] == sense


@pytest.mark.parametrize(("terms", "sense"), [("handle and willow", "bat (sport)"), ("ear and fur", "bat (animal)")])
def test_it_keeps_to_that_sense_however_the_other_would_help(opponent, terms, sense):
    move = opponent.move(played(view("bat", "", "owl"), f"absorb {terms} into bat")).move
    made = {word.key for word in words_made(move)}
    assert made and made <= set(lexicon().named(sense).keys(*FIELDS))


def test_neither_it_nor_a_hint_declares_words_that_fit_anything(opponent):
    general = view("wall roof door", "sky", "library")
    assert isinstance(opponent.move(general).move, Operation) and isinstance(opponent.hint(general).move, Operation)
    assert isinstance(opponent.move(view("wall roof door", "sky", "house")).move, Declaration)


def test_after_a_refusal_it_turns_to_another_word(opponent):
    before = view("cottage wagon horse", "sky", "castle")
    first = opponent.move(before).move
    second = opponent.move(played(before, as_typed(replace_field(first, haloes=None)), stands=False)).move
    assert isinstance(second, Operation) and not set(words_used(first)) & set(words_used(second))


def test_easy_heads_for_its_secret():
    referee_, easy = Referee(), view("cottage", "sky", "castle", "easy")
    for seed in range(4):
        made = words_made(Opponent(referee_, seed).move(easy).move)
        assert any(referee_.rule(Question("sunder", "castle", (word.text,))).lean == "approve" for word in made)


def test_it_varies_what_it_says():
    move = Sundering(read_word("cottage"), (read_word("wall"), read_word("roof")))
    assert len({why(move, number) for number in range(10)}) >= 5


def test_the_program_gives_rich_starting_words():
    referee_ = Referee()
    words = referee_.words_of_space("Pirates")[:30]
    assert not all(referee_.is_rich(word, "Pirates") for word in words)
    starts = {draw_start(referee_, "Pirates", random.Random(seed), ()).text for seed in range(30)}
    assert len(starts) > 8 and all(referee_.is_rich(word, "Pirates") for word in starts)
