"""`referee host` by bare requests: who may do what, what each screen is sent, and starting and stopping.

A test that is numbered, here or in test_phones.py, answers that fault which players report of phone party games: 1 a
locked phone; 2 a leaver blocks the table; 3 a lost seat; 4 two players of one name; 5 secrets sent to all; 6 a double
tap; 7 the question changes under the thumb; 8 stale screens and dead buttons; 9 typing is wiped; 10 Back, and
autocorrect; 11 zoom, and the keyboard over a field; 12 the wrong address in the code; 13 firewalls and proxies; 14 it
works on localhost only; 15 a busy port, and Ctrl-C.
"""

import asyncio
import json
import re
import signal
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import zxingcpp
from hosting import NAME, Caller, Host
from llm_server import STALL, LlmServer
from PIL import Image
from playing import ROOT, SPACE, Terminal, nebula, referee, sheets, state

from referee.table.table import Refereeing
from referee.web.addresses import Adapter
from referee.web.door import new_evening
from referee.web.pages import contents
from referee.web.room import Room
from referee.web.serving import reach, warn_if_cut_off

COTTAGE = {"operation": "sunder", "word": "cottage", "first": "walls", "second": "roof"}
NOW = {"game": "now", "moment": "noon, 1 May 1950", "thread": "a kite"}


@pytest.fixture
def hosts():
    started = []
    yield lambda *flags, **options: started.append(Host(*flags, **options)) or started[-1]
    for host in started:
        host.stop()


@pytest.fixture
def resumed(hosts, home):
    """Hosts a game that was begun in the terminal, and gives the host's screen and the players."""

    def resume(*flags, players="Ana,Bo", folder=home, **setup):
        env = {"REFEREE_HOME": str(folder)}
        nebula(folder / "games" / "begun.jsonl", players=players, **setup)
        host = hosts(*flags, env=env)
        laptop, callers = Caller.of_the_host(host), [Caller(host, host.code, name) for name in players.split(",")]
        laptop.must("host-resume", file="begun.jsonl")
        callers[0].wait_for("Your turn")
        return laptop, *callers

    return resume


def seated(host, *names):
    return Caller.of_the_host(host), *(Caller(host, host.code, name) for name in names)


def test_nothing_is_shown_or_done_without_the_code_and_guesses_are_slowed(hosts):
    host = hosts()
    laptop, _ = seated(host, "Ana")
    stranger = Caller(host)
    for path in ("/", "/screen", "/view", "/view?page=screen"):
        assert not re.search(f"Ana|{host.code}", stranger.request("GET", path)[1])
    assert [stranger.request("GET", path)[0] for path in ("/code.svg", "/keepsake.svg")] == [403, 403]
    assert stranger.tap("join", name="Eve")["status"] == 403
    statuses = [stranger.request("POST", "/enter", f"code=é{guess}")[0] for guess in range(7)]
    assert statuses == [403] * 5 + [429] * 2
    assert stranger.request("POST", "/enter", f"code={host.code}")[0] == 429
    assert "Ana" in laptop.look() and "Ana" in Caller.of_the_host(host).look()


def test_foreign_names_and_origins_and_too_much_are_refused_and_the_first_page_is_small(hosts):
    host = hosts()
    ana = Caller(host, f" {host.code[:3].lower()}-{host.code[3:]}")
    assert "HttpOnly" in ana.headers["Set-Cookie"] and "Secure" not in ana.headers["Set-Cookie"]
    names = ("localhost", "192.168.1.20:8642", "[::1]:80", NAME, "evil.example", "localhost.evil.example", "[")
    assert [ana.request("GET", "/", Host=name)[0] for name in names] == [200] * 4 + [421] * 3
    origins = ("http://evil.example", f"http://{NAME}:1", "null", "")
    assert {ana.request("POST", "/do", "do=join&name=Ana", Origin=origin)[0] for origin in origins} == {403}
    assert "default-src 'none'" in ana.headers["Content-Security-Policy"]
    assert ana.request("POST", "/do", **{"Content-Length": "500000"})[0] == 413
    assert ana.request("POST", "/book", "words")[0] == 403
    files = [f"/static/{path.name}" for path in (ROOT / "referee" / "web" / "static").iterdir()]
    assert sum(len(ana.request("GET", path)[1]) for path in ("/", "/code.svg", *files)) < 150_000
    assert 429 in {ana.request("POST", "/do", b"do=\xff&at=%ff")[0] for _ in range(400)}
    assert "Nobody has joined" in Caller.of_the_host(host).look()


def test_a_seat_acts_for_itself_and_only_the_host_has_the_hosts_powers(resumed, home):
    laptop, ana, bo = resumed()
    assert "waiting for Ana" in bo.tap("move", seat=0, name="Ana", **COTTAGE)["refusal"]
    assert "waiting for Ana" in bo.tap("hint")["refusal"]
    assert laptop.tap("move", **COTTAGE)["status"] == 403
    for power in ("host-lobby", "host-go-on-without", "host-share", "host-remove", "host-new-code"):
        assert bo.tap(power, name="Ana")["status"] == 403
    assert "sets a precedent" in bo.tap("ask-yes")["refusal"]
    ana.must("move", **COTTAGE)
    bo.wait_for("Your turn")
    assert "no longer be taken back" in bo.tap("undo")["refusal"]
    ana.must("undo")
    assert sheets(home / "games" / "begun.jsonl") == [["cottage"], ["hero"]]
    laptop.must("host-share", name="Bo")
    bo.must("host-lobby")
    assert "The host is choosing" in ana.look()


def test_an_objection_takes_back_later_moves_and_the_terminal_goes_on_from_there(resumed, home):
    laptop, ana, bo, cy = resumed(players="Ana,Bo,Cy", starts="cottage,hero,horse", secrets="castle,ship,king")
    objection = {"position": 0, "move": "sunder cottage into walls and roof"}
    ana.must("move", **COTTAGE)
    bo.wait_for("Your turn")
    bo.must("move", operation="comet", word="roof")
    assert "no longer be objected to" in bo.tap("object", **objection)["refusal"]
    cy.must("object", **objection)
    assert "A refusal also takes back: Bo: comet roof" in laptop.look()
    bo.must("yes")
    assert "too late" in cy.tap("undo")["refusal"]
    cy.must("no", blamed="roof")
    assert "has voted on that" in cy.tap("undo")["refusal"]
    assert "Taken back: comet roof" in ana.wait_for("Your turn")
    save = home / "games" / "begun.jsonl"
    assert "another window" in referee("resume", save, status=2).stderr
    laptop.must("host-lobby")
    assert 'because of "roof"' in referee("precedents").said
    referee("resume", save, lines=["comet hero"])
    assert sheets(save) == [["cottage", "hero"], [], ["horse"]]


def test_2_the_host_goes_on_without_a_leaver_in_every_phase_of_nebula(hosts):
    laptop, ana, bo, cy = seated(hosts(), "Ana", "Bo", "Cy")

    def without_bo(awaited, then):
        laptop.wait_for(awaited)
        laptop.must("host-go-on-without", name="Bo")
        laptop.wait_for(then)
        assert "gone on without you" in bo.look()
        laptop.must("host-give-back", name="Bo")

    laptop.must("host-begin", game="nebula", space=SPACE, variant="classic", plays=["Ana", "Bo", "Cy"])
    ana.must("scrap", word="castle")
    cy.must("pick-scrap")
    without_bo("Waiting for Bo to write a scrap", "Waiting for Cy to give")
    cy.must("start", word="cottage")
    ana.must("start", word="teapot")
    without_bo("Waiting for Bo to give a starting word", "It is Ana's turn")
    ana.must("move", **COTTAGE | {"second": "rocket"})
    cy.wait_for("Your vote")
    cy.must("yes")
    without_bo("Waiting for Bo to vote", "It is Cy's turn")
    assert "Bo passes" in laptop.text
    cy.must("pass")
    ana.must("pass")
    laptop.must("host-hand-to-ai", name="Bo")
    assert "gone on without you" in bo.tap("pass")["refusal"]
    laptop.must("host-go-on-without", name="Cy")
    assert "only while another is playing" in laptop.tap("host-go-on-without", name="Ana")["refusal"]
    assert re.search(r"Bo (sunders|absorbs|inverts|transmutes|takes)", ana.wait_for("Your "))


def test_2_the_host_goes_on_without_a_teller_and_the_epilogue_passes_on(hosts, home):
    laptop, _, bo = seated(hosts(), "Ana", "Bo")
    laptop.must("host-begin", plays=["Ana", "Bo"], **NOW)
    laptop.wait_for("It is Ana's turn")
    laptop.must("host-go-on-without", name="Ana")
    bo.wait_for("Your turn")
    bo.must("aloud", where="a roof")
    bo.wait_for("Told aloud")
    bo.wait_for("Your turn")
    bo.must("end")
    bo.wait_for("The epilogue. Describe the story's first place (a roof)")
    bo.must("aloud")
    laptop.wait_for("The story is told")
    assert [scene["player"] for scene in state(*home.glob("games/*.jsonl"))["scenes"]] == ["Bo", "Bo"]


def test_3_a_seat_is_taken_back_only_with_the_hosts_consent_and_the_old_cookie_dies(resumed):
    laptop, ana, _ = resumed()
    again = Caller(ana.host, ana.host.code)
    assert "is taken" in again.tap("join", name="ana")["refusal"]
    again.must("claim", name="Ana")
    number = re.search(r"as number (\w+)", again.look())[1]
    assert again.tap("host-grant", claim=number, name="Ana")["status"] == 403
    assert "castle" not in "".join(again.heard) and f"shows the number {number}" in laptop.look()
    laptop.must("host-grant", claim=number, name="Ana")
    assert "castle" in again.look()
    assert "castle" not in ana.look() and ana.tap("pass")["status"] == 403


def test_3_a_restart_during_the_deal_keeps_every_secret(hosts, home):
    host = hosts()
    laptop, ana, bo = seated(host, "Ana", "Bo")
    laptop.must("host-begin", game="nebula", space=SPACE, variant="four", plays=["Ana", "Bo"])
    assert "Did you mean “castle”" in ana.tap("scrap", word="casstle")["refusal"]
    ana.must("scrap", word="casstle")
    bo.must("pick-scrap")
    bo.wait_for("Give a starting word")
    bo.must("start", word="cottage")

    def secrets():
        return [re.search(r"Show my secret (.+?) Get", one.wait_for("Show my secret"))[1] for one in (ana, bo)]

    dealt = secrets()
    host.restart()
    assert secrets() == dealt and stat.S_IMODE((home / "evening.json").stat().st_mode) == 0o600
    ana.must("start", word="hero")
    assert "Get 4 words" in ana.wait_for("Your turn") and secrets() == dealt
    assert sheets(*home.glob("games/*.jsonl")) == [["cottage"], ["hero"]]


def test_4_names_are_told_apart_and_stay_text(hosts):
    host = hosts()
    laptop, _ = seated(host, "Ana")
    laptop.must("host-add-ai", seated=0, level="easy")
    newcomer = Caller(host, host.code)
    for name in ("ana ", "ＡＮＡ", "A\u200bna", "\u0410na", "Ana\u3164", " ", "\u2800", "vega", "x" * 31):
        assert newcomer.tap("join", name=name)["refusal"], name
    newcomer.must("join", name='<img src=x>"{{7*7}}')
    laptop.look()
    assert "&lt;img src=x&gt;&#34;{{7*7}}" in laptop.html and "<img src=x" not in laptop.html


def test_5_twin_games_send_the_same_bytes_to_all_but_the_seat_whose_secret_differs(resumed, tmp_path):
    def heard(secret, seed):
        laptop, ana, bo = resumed(folder=tmp_path / secret, secrets=f"{secret},ship", flags=["--seed", seed])
        watcher = Caller(ana.host, ana.host.code, "Wyn")
        others, pages = (laptop, bo, watcher), []

        def note(awaited):
            laptop.wait_for(awaited)
            for one in others:
                paths = ("/", "/screen", "/view", "/keepsake.svg", "/keepsake.md")
                pages.extend(one.request("GET", path)[1] for path in paths)
                pages.extend(one.tap(do).get("refusal", "") for do in ("review", "scrap", "undo"))

        note("It is Ana's turn")
        ana.must("hint")
        ana.must("ask", question=f"is a wall part of a {secret}?")
        assert secret in ana.look()
        ana.must("move", **COTTAGE | {"second": "rocket"})
        note("Waiting for Bo to vote")
        bo.must("yes")
        note("It is Bo's turn")
        everything = "".join(text for one in others for text in one.heard) + ana.host.stop()
        assert secret not in everything and seed not in everything
        return [re.sub(rf"\b[0-9a-f]{{8}}\b(\.\d+)?|{ana.host.code}|{ana.host.port}", "", page) for page in pages]

    assert heard("trebuchet", "987654321") == heard("portcullis", "123456789")


def test_6_7_a_double_tap_acts_once_and_a_late_vote_is_refused(hosts, home):
    save = home / "games" / "alone.jsonl"
    nebula(save, players="Ana", secrets="castle", starts="cottage")
    laptop, ana = seated(hosts(), "Ana")
    laptop.must("host-resume", file=save.name)
    ana.wait_for("Your turn")
    at = ana.at
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: ana.tap("pass", at=at).get("refusal"), range(3)))
    assert answers.count(None) == 1 and "moved on" in ana.tap("pass", at=at)["refusal"]
    assert "round 2" in ana.look()

    ana.must("move", **COTTAGE | {"second": "rocket"})
    ana.wait_for("Your vote")
    first_poll = ana.at
    ana.must("undo")
    ana.must("move", **COTTAGE | {"second": "teapot"})
    ana.wait_for("Your vote")
    assert "moved on" in ana.tap("yes", at=first_poll)["refusal"] and sheets(save) == [["cottage"]]


def test_8_15_a_stalled_llm_freezes_no_screen_and_one_ctrl_c_still_ends_it_all(resumed, home):
    server = LlmServer()
    server.reply = STALL
    laptop, ana, bo = resumed(*server.flags)
    ana.must("move", **COTTAGE)
    bo.wait_for("Your turn")
    bo.must("move", operation="invert", word="hero", first="teapot")
    ana.wait_for("Your vote")
    ana.must("second-opinion")
    server.asked.wait(60)
    callers = [laptop, ana, bo, Caller(ana.host, ana.host.code, "Cy")]
    assert all("The referee is thinking" in one.look() for one in callers)
    with ThreadPoolExecutor() as pool:
        polls = [pool.submit(one.look, one.version) for one in callers]
        time.sleep(0.5)
        assert not any(poll.done() for poll in polls)
        assert ana.host.stop() == "" and ana.host.process.returncode == 0
        assert all("The referee is thinking" in poll.result() for poll in polls)
    server.stop()
    assert sheets(home / "games" / "begun.jsonl") == [["walls", "roof"], ["hero"]]


def test_a_teller_cannot_switch_off_a_check_alone_and_is_not_tripped_by_a_listener(hosts):
    laptop, ana, bo = seated(hosts(), "Ana", "Bo")
    laptop.must("host-begin", plays=["Ana", "Bo"], **NOW)
    ana.wait_for("Your turn")
    at = ana.at
    ana.must("check-off", rule="thread")
    bo.must("decline")
    assert not ana.tap("tell", at=at, told=0, scene="A boy eats chips on a pier.").get("refusal")
    assert "Thread." in ana.wait_for("The referee has a doubt")


def test_9_a_half_typed_scene_is_in_the_record_when_the_host_is_stopped(hosts, home):
    host = hosts()
    laptop, ana, _ = seated(host, "Ana", "Bo")
    laptop.must("host-begin", plays=["Ana", "Bo"], **NOW)
    ana.wait_for("Your turn")
    ana.must("draft", told=0, scene="On a roof in </textarea>")
    host.restart(signal.SIGTERM)
    assert "On a roof in &lt;/textarea&gt;" in ana.wait_for("Your turn")
    assert "On a roof" not in laptop.look()


def test_every_screen_hears_that_a_scene_was_not_checked(hosts, tmp_path):
    laptop, ana, bo = seated(hosts(env={"HF_HUB_CACHE": str(tmp_path)}), "Ana", "Bo")
    laptop.must("host-begin", plays=["Ana", "Bo"], **NOW)
    ana.wait_for("Your turn")
    ana.must("tell", told=0, scene="A boy flies a kite for ten years.")
    assert all(screen.wait_for("The referee has not checked: moment, thread, realism.") for screen in (laptop, bo))


@pytest.mark.parametrize(
    ("adapters", "players", "others"),
    [
        ("tailscale0=100.64.0.7 docker0=172.17.0.1 tun0=10.8.0.2 wlp3s0=10.0.0.12 lo=127.0.0.1", "10.0.0.12", 3),
        ("vEthernet_(WSL)=172.29.0.1 VirtualBox=192.168.56.1 Ethernet=10.1.1.4 Wi-Fi=192.168.1.9", "192.168.1.9", 3),
        ("utun3=10.5.0.2 bridge100=192.168.64.1 en0=172.20.10.3 en5=169.254.3.3", "172.20.10.3", 2),
        ("lo=127.0.0.1", "localhost", 0),
    ],
)
def test_12_wifi_wins(adapters, players, others):
    found = [Adapter(*pair.split("=")) for pair in adapters.split()]
    ways = reach(None, None, found)
    assert (ways.players, len(ways.others), ways.bind == "127.0.0.1") == (players, others, players == "localhost")
    assert reach(None, "laptop.local", found).players == "laptop.local"


def test_12_15_with_the_port_taken_the_terminals_code_holds_another():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        terminal = Terminal("host", "--bind", "127.0.0.1", "--port", port, env={"DISPLAY": "", "BROWSER": "true"})
        terminal.child.expect("Ctrl-C closes", timeout=60)
    shown = terminal.child.before.decode()
    rows = re.findall(r"\x1b\[97;40m([ ▀▄█]+)\x1b", shown)
    dots = [[255 * (block in half) for block in row] for row in rows for half in ("▀█", "▄█")]
    code = Image.frombytes("L", (len(dots[0]), len(dots)), bytes(dot for row in dots for dot in row))
    address = zxingcpp.read_barcode(code.resize((code.width * 6, code.height * 6), Image.NEAREST)).text
    assert address in shown and f":{port}/" not in address and "cannot be had" in shown
    assert "another window" in referee("host", "--bind", "127.0.0.1", status=2).stderr
    terminal.child.sendintr()
    assert terminal.exit_status() == 0 and "every move is saved" in terminal.everything()


def test_13_when_no_phone_has_called_the_causes_are_listed(home, caplog):
    async def screens():
        room = Room(new_evening(), Refereeing(), "http://127.0.0.1:1")
        room.door.enter(room.evening.host_key, None, "")
        before = contents(room, room.evening.guests[0], "screen")
        warn_if_cut_off(room)
        return before, contents(room, room.evening.guests[0], "screen")

    home.mkdir()
    before, after = asyncio.run(screens())
    assert "No phone has called" not in before and "No phone has called" in after
    assert all(cause in caplog.text for cause in ("firewall", "VPN", "Guest"))


def test_13_a_poll_is_one_whole_answer_which_no_proxy_can_hold_back(hosts):
    laptop, ana = seated(hosts(), "Ana")
    ana.look()
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ana.look, ana.version)
        laptop.must("host-add-ai", seated=0, level="hard")
        assert "Vega" in poll.result()
    assert int(ana.headers["Content-Length"]) == len(ana.heard[-1].encode())
    assert laptop.tap("host-add-ai", seated=0, level="hard")["refusal"]


def test_a_cooperative_game_draws_on_a_book_that_the_host_sends(hosts):
    laptop, ana = seated(hosts(), "Ana")
    set_up = {"game": "nebula", "space": "Pirates", "variant": "book", "plays": ["Ana"]}
    assert "Choose the book first" in laptop.tap("host-begin", **set_up)["refusal"]
    laptop.request("POST", "/book?name=../../sea.txt", "The ship had a cannon, and a barrel lay by the anchor. " * 9)
    laptop.must("host-begin", **set_up)
    assert re.search("goal is (ship|cannon|barrel|anchor)", ana.wait_for("Your turn"))


def test_an_evening_of_format_1_goes_on_but_not_a_stale_or_a_damaged_one(hosts, home):
    sample = json.loads((ROOT / "tests" / "samples" / "evening-1.json").read_text())
    home.mkdir()
    (home / "evening.json").write_text(json.dumps(sample | {"changed": time.time(), "game": str(home / "new.jsonl")}))
    host = hosts()
    assert host.code == sample["code"] and "Waiting for Ana to give" in Caller.of_the_host(host).wait_for("Waiting")
    host.stop()
    (home / "evening.json").write_text(json.dumps(sample | {"changed": time.time() - 13 * 3600}))
    host.start(0)
    assert host.code != sample["code"] and host.stop() == ""
    (home / "evening.json").write_text("{")
    host.start(0)
    assert "cannot be read" in host.stop() and (home / "evening-unread.json").read_text() == "{"
