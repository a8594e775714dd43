import itertools
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import BadInput, IllegalMove
from referee.games.nebula import moves, rules
from referee.games.nebula.moves import Word, as_typed
from referee.games.nebula.notation import read_move
from referee.games.nebula.state import NebulaSetup
from referee.games.nebula.typed_words import read_word
from referee.games.seats import Seat
from referee.storage.game import load_game, new_game
from referee.storage.record import RecordedMove

NAMES = ("Ana", "Bo", "Cy", "Di")


def setup(starts="cottage hero", secrets="castle ship", **more):
    starts = tuple(map(read_word, starts.split()))
    secrets = tuple(map(read_word, secrets.split())) or (None,) * len(starts)
    return NebulaSetup(tuple(map(Seat, NAMES[: len(starts)])), "Legends", starts, secrets, **more)


def played(*lines, **choices):
    game = rules.start(setup(**choices))
    for line in lines:
        secret = game.view(game.board.turn).secret
        move = moves.Pass() if line == "pass" else read_move(line, game.board, lambda secret=secret: secret)
        game = rules.apply(game, move)
    return game


def words(game):
    return [[word.text for word in sheet.words] for sheet in game.board.sheets]


@pytest.mark.parametrize(
    "line",
    [
        "sunder cottage into walls and roof",
        "Sunder Cottage into Walls, Roof",
        "cottage -> walls + roof",
        "cottage→walls+roof",
        "cottage -> walls and roof.",
        "  split   the cottage to walls & roof ",
        "sunder cottage walls roof",
        'sunder "cottage" into “walls”, and "roof"',
        "sunder cottages => walls, roof",
    ],
)
def test_a_move_reads_the_same_however_it_is_typed(line):
    assert [word.key for word in played(line).board.sheets[0].words] == ["wall", "roof"]


def test_terms_of_several_words():
    game = played("cottage -> salt and pepper + Magic Wand; halo magic-wands")
    assert words(game)[0] == ["salt and pepper", "Magic Wand"]
    assert game.board.sheets[0].haloes == {"magic wand"}


def test_a_word_that_is_also_a_verb():
    assert words(played("comet -> ice + dust", starts="comet hero"))[0] == ["ice", "dust"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["sunder hero into man and courage"], '"hero" is Bo\'s'),
        (["sunder barn into hay and roof"], '"barn" is not on any sheet'),
        (["cottage -> Heroes + roof"], "No word stands twice"),
        (["cottage -> roof + roofs"], "must all differ"),
        (["cottage -> cottages + roof"], "must all differ"),
        (["comet cottage"], "already Ana's"),
        (["halo cottage", "pass", "comet cottage"], "A halo guards"),
        (["halo cottage", "pass", "hero + cottage -> village"], "A halo guards"),
        (["halo hero"], "Haloes are for your own words"),
        (["invert cottage into palace", "pass", "invert palace into hut"], "once in a game"),
        (["cottage -> a1 + b1", "a1 + b1 -> hut"], "needs a word of your own"),
        (["cottage -> walls + roof", "pass", "declare walls, roof"], "at least 3 words"),
        (["cottage -> walls + roof", "pass", "declare walls, roof, hero"], "your own words"),
        (["cottage -> hut"], "invert cottage into hut"),
        (["sunder cottage into walls, roof, door"], "one word into two words"),
    ],
)
def test_an_illegal_move_names_the_rule(lines, message):
    with pytest.raises(BadInput, match=message):
        played(*lines)


def test_a_fourth_halo_needs_a_free_one():
    lines = ["cottage -> w + x", "pass", "w -> y + z; halo x, y, z", "pass"]
    with pytest.raises(IllegalMove, match="at most three"):
        played(*lines, "comet hero; halo hero")
    assert played(*lines, "comet hero; halo hero; unhalo x").board.sheets[0].haloes == {"y", "z", "hero"}


def test_an_erased_word_loses_its_halo_and_may_come_back():
    game = played("halo cottage", "cottage -> walls + roof", "pass", "walls + roof -> cottage")
    assert (words(game)[0], game.board.sheets[0].haloes) == (["cottage"], frozenset())


def test_writing_a_secret_is_legal_and_does_not_win():
    assert not played("cottage -> ship + castle").over


def test_a_refused_declaration_takes_the_turn_and_reveals_the_secret():
    game = played("cottage -> walls + roof", "pass", "roof -> tile + beam", "pass")
    board = rules.apply(game, moves.Declaration(game.board.sheets[0].words, game.secrets[0]), stands=False).board
    assert (board.over, board.turn) == (False, 1)
    assert [sheet.revealed for sheet in board.sheets] == [game.secrets[0], None]


def test_a_team_pools_its_words_and_shares_the_advanced_operations():
    team = {"secrets": "", "goal": read_word("castle")}
    assert played("cottage -> walls + roof", "declare walls, roof, hero", **team).board.ending == "won"
    with pytest.raises(IllegalMove, match="the team has used it"):
        played("invert cottage into palace", "invert hero into villain", **team)


def test_play_goes_round_a_player_who_resigned():
    game = rules.apply(played(starts="a1 b1 c1", secrets="x y z"), moves.Resignation())
    game = rules.apply(rules.apply(game, moves.Pass()), moves.Pass())
    assert game.board.turn == 1
    assert rules.apply(game, moves.Resignation()).board.winner == 2


@st.composite
def games(draw):
    """Random play from a small stock of words, so that clashes are common. Illegal moves are skipped."""
    players = draw(st.integers(1, 4))
    game = new_game(setup(" ".join("bcde"[:players]), " ".join("wxyz"[:players])), 0)
    fresh = st.sampled_from([Word(letter, letter) for letter in "bcdefghijklm"])
    for _ in range(draw(st.integers(5, 40))):
        board = game.state.board
        standing = st.sampled_from([*board.mover.words, *board.words])
        haloes = st.builds(moves.Haloes, *[st.lists(standing, max_size=size).map(tuple) for size in (4, 1)])
        move = draw(
            st.one_of(
                st.builds(moves.Sundering, standing, st.tuples(fresh, fresh), haloes=st.none()),
                st.builds(moves.Sundering, standing, st.tuples(fresh, fresh), haloes=st.none() | haloes),
                st.builds(moves.Absorption, st.tuples(standing, standing), fresh, haloes=st.none()),
                st.builds(moves.Inversion, standing, fresh, haloes=st.none()),
                st.builds(moves.Transmutation, standing, fresh, haloes=st.none()),
                st.builds(moves.Comet, standing, haloes=st.none()),
                st.builds(moves.NewStart, fresh),
                st.just(moves.Declaration(board.mover.words, game.state.secrets[board.turn])),
                haloes,
            )
        )
        with suppress(IllegalMove):
            game.play(RecordedMove(move, stands=draw(st.integers(0, 5)) > 0))
    return game


@given(games())
def test_what_can_be_counted_always_holds(game):
    for before, after in itertools.pairwise(state.board for state in game.states):
        keys = [word.key for word in after.words]
        assert len(keys) == len(set(keys))
        for seat, (was, sheet) in enumerate(zip(before.sheets, after.sheets, strict=True)):
            assert len(sheet.haloes) == len(sheet.haloed) <= 3
            assert seat == before.turn or was.haloed == sheet.haloed


@given(games(), st.integers(0, 3))
def test_a_replay_equals_the_game_and_undo_restores_it(tmp_path_factory, model, undos):
    path = tmp_path_factory.mktemp("replay") / "game.jsonl"
    game = new_game(model.header.setup, 0, path)
    undos = min(undos, len(model.moves))
    with closing(game):
        for entry in model.moves:
            game.play(entry)
        for _ in range(undos):
            game.undo()
    assert load_game(path).state == game.state == model.states[-1 - undos]


@given(games())
def test_an_operation_reads_back_from_how_it_is_written(game):
    for entry, state in zip(game.moves, game.states, strict=False):
        if isinstance(entry.move, moves.Operation) and not entry.move.haloes:
            assert read_move(as_typed(entry.move), state.board, None) == entry.move
