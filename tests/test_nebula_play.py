import json
import xml.etree.ElementTree as ElementTree

import pytest
from playing import SPACE, nebula, referee, ruling, sheets, state

from referee.knowledge.spaces import find_space

WIN = [
    "cottage -> walls + roof",
    "y",
    "pass",
    "roof -> tower + gate; halo tower",
    "Y",
    "pass",
    "declare walls, tower, gate",
    "y",
]


def test_a_whole_game(save):
    done = nebula(save, *WIN)
    assert "Ana wins with castle!" in done.said and "CASTLE" in done.stdout and "A rematch?" in done.said
    assert max(len(line) for line in done.stdout.splitlines() if str(save) not in line) <= 80
    ended = state(save)
    assert (ended["over"], ended["winner"], ended["turn"]) == (True, "Ana", None)
    assert [(player["haloes"], player["secret"]) for player in ended["players"]] == [
        (["tower"], "castle"),
        ([], "ship"),
    ]
    assert "Par is" in referee("review", save).said
    chart = ElementTree.fromstring(referee("export", save).stdout)
    assert {"cottage", "roof", "gate", "castle"} <= {node.text for node in chart}


def test_mistakes_and_refusals_cost_nothing(save):
    done = nebula(
        save, "", "sundr cottage", "sunder hero into man and courage", "cottage -> walls + roof", "what?", "N"
    )
    assert "Did you mean sunder?" in done.said and '"hero" is Bo\'s' in done.said
    assert (state(save)["turn"], sheets(save)) == ("Ana", [["cottage"], ["hero"]])


def test_enter_follows_the_advice_and_the_end_of_input_is_no_vote(save):
    nebula(save, "cottage -> castle + house", "", "cottage -> walls + roof", "", "hero -> man + courage")
    assert sheets(save) == [["walls", "roof"], ["hero"]]


def test_undo_and_resume(save):
    nebula(save, "cottage -> walls + roof", "y", "comet roof", "undo")
    assert sheets(save) == [["walls", "roof"], ["hero"]]
    referee("resume", save, lines=["undo", "undo", "comet hero", "lantern"])
    assert sheets(save) == [["cottage", "hero"], ["lantern"]]


@pytest.mark.parametrize(("polls", "stands"), [("unanimous", False), ("majority", True)])
def test_a_poll_asks_everyone_but_the_mover(save, polls, stands):
    table = {"players": "Ana,Bo,Cy", "secrets": "a1,b1,c1", "starts": "cottage,hero,moon"}
    done = nebula(save, "cottage -> walls + roof", "p", "y", "n", flags=["--polls", polls], **table)
    assert "Cy, may it stand?" in done.said and "Ana, may it stand?" not in done.said
    assert (sheets(save)[0] == ["walls", "roof"]) == stands
    assert f"1 for, 1 against. {'It stands: a tie' if stands else 'It is refused: one no'}" in done.said


def test_twin_games_that_differ_in_one_secret_look_the_same(tmp_path):
    def everything_shown(secret):
        save = tmp_path / "twin.jsonl"
        lines = ["hint", "hint", "cottage -> walls + roof", "y", "pass", "y", "undo", "help"]
        table = {"players": "Ana,Bo", "secrets": f"castle,{secret},dragon", "starts": "cottage,hero,wagon"}
        shown = [nebula(save, *lines, flags=["--ai", "1", "--level", "hard", "--seed", "4"], **table).stdout]
        shown += [referee(*command, save).stdout for command in (["show"], ["show", "--json"], ["export"])]
        save.unlink()
        return shown

    assert everything_shown("ship") == everything_shown("lantern")


def test_the_deal_shows_nothing_and_uses_the_scraps(save):
    flags = ["--players", "Ana,Bo", "--space", SPACE, "--no-extra-scraps", "--save", save]
    done = referee("play", "nebula", *flags, lines=["griffin", "portcullis", "cottage", "cottages", "hero"])
    assert "griffin" not in done.stdout and "portcullis" not in done.stdout
    assert "Bo, give Ana a starting word" in done.said and "No word stands twice" in done.said
    referee("resume", save, lines=["draw", "y"])
    assert {player["secret"] for player in state(save)["players"]} == {"griffin", "portcullis"}


def test_secrets_on_paper_are_named_only_when_declaring(save):
    flags = ["--players", "Ana,Bo", "--space", SPACE, "--paper", "--starts", "cottage,hero", "--save", save]
    referee("play", "nebula", *flags, lines=[*WIN[:-1], "castle", "y"])
    assert [player["secret"] for player in state(save)["players"]] == ["castle", None]


def test_the_four_word_variant(save):
    assert "at least 4 words" in nebula(save, *WIN, flags=["--words", "4"]).said


def test_a_team_draws_from_a_book_and_loses_when_time_is_up(save, tmp_path):
    book = tmp_path / "book.txt"
    book.write_bytes("The naïve knight rode past a castle, a cottage and a windmill.\r\n".encode("cp1252"))
    referee("play", "nebula", "--players", "Ana,Bo", "--space", SPACE, "--book", book, "--save", save, lines=["pass"])
    started = state(save)
    assert {started["goal"], *(sheet[0] for sheet in sheets(save))} < {"knight", "castle", "cottage", "windmill"}
    assert 1000 < started["seconds_left"] <= 1080
    with save.open("a") as record:
        record.write('{"type":"pause","clock":1080}\n')
    assert "Time is up" in referee("resume", save).said
    assert (state(save)["over"], state(save)["winner"]) == (True, None)


def test_a_team_draws_from_its_space(save):
    referee("play", "nebula", "--players", "Ana", "--coop", "--space", "Pirates", "--save", save)
    assert state(save)["goal"] in find_space("Pirates").words and state(save)["words_needed"] == 3


def test_a_newcomer_is_guided_into_a_game_and_finds_it_again():
    done = referee(lines=["1", "y", "Ana and Bo", "", "1", "Under the sea", "crab", "whale", "", ""])
    assert "NEBULA, by Henri Kermarrec" in done.said and "It is Ana's turn" in done.said
    assert [game["players"] for game in json.loads(referee("games", "--json").stdout)] == [["Ana", "Bo"]]
    assert "Nebula: Under the sea" in referee("resume").said


def test_a_rematch_deals_afresh(save):
    nebula(save, "resign", "y", "crab", "whale", "anchor", "rope")
    assert state(save)["winner"] == "Bo"
    assert sheets(json.loads(referee("games", "--json").stdout)[0]["file"]) == [["anchor"], ["rope"]]


def test_an_overruling_is_followed_in_any_order_or_spelling_until_undone(save):
    nebula(save, "cottage -> armour + teeth", "y")
    cited = ruling("absorb", "Tooth", "the armor", "COTTAGES")
    assert cited["verdict"] == "approve" and cited["findings"][0]["source"] == "precedent"
    line = json.dumps({"op": "sunder", "word": "cottage", "into": ["armour", "teeth"]})
    assert json.loads(referee("batch", "-", lines=[line]).stdout)["lean"] == "deny"
    referee("resume", save, lines=["undo"])
    assert ruling("sunder", "cottage", "armour", "teeth")["lean"] == "deny"


def test_a_refusal_is_of_the_whole_move_unless_a_word_is_named(save):
    nebula(save, "cottage -> walls + roof", "n")
    assert ruling("sunder", "cottage", "roofs", "wall")["verdict"] == "deny"
    assert ruling("sunder", "cottage", "roof", "door")["verdict"] == "approve"
    referee("resume", save, lines=["cottage -> door + roof", "n roof"])
    assert ruling("sunder", "cottage", "roof", "window")["verdict"] == "deny"
    assert ruling("sunder", "cottage", "door", "window")["verdict"] == "approve"


def test_an_ai_player_never_repeats_a_refused_move(save):
    done = nebula(save, "halo hero", "pass", *"nnn", players="Ana", starts="hero,cottage", flags=["--ai", "1"])
    offers = [line.partition(";")[0] for line in done.stdout.splitlines() if line.startswith("Vega: ")]
    assert len(offers) == len(set(offers)) >= 4


def test_markup_and_escape_codes_stay_text(save):
    done = nebula(save, "cottage -> [/closed] + <script>\x1b[2J", "y", players="[red]Ann,:smile:\x1b]0;x\x07")
    assert all(text in done.stdout for text in ("[red]Ann", "[/closed]", ":smile:")) and "\x1b" not in done.stdout
    chart = ElementTree.fromstring(referee("export", save).stdout)
    assert "<script>[2J" in {node.text for node in chart}


def test_any_script_plays_on_an_ascii_terminal(save):
    nebula(save, *WIN, players="Ана,美咲", env={"PYTHONIOENCODING": "ascii"})
    assert state(save)["winner"] == "Ана"


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"players": "Ana,ana"}, "Two players are called"),
        ({"players": "A,B,C,D,E"}, "1 to 4 players"),
        ({"secrets": "castle"}, "--secrets needs one word for each"),
        ({"starts": "hero,Heroes"}, "No word stands twice"),
        ({"starts": "hero," + "x" * 500}, "at most 80 characters"),
    ],
)
def test_a_bad_set_up_is_refused_and_saves_nothing(save, setup, message):
    assert message in nebula(save, status=2, **setup).stderr
    assert not save.exists()
