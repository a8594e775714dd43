"""Every game in real Chromium, from phones on a name that is no secure context.

A test that is numbered answers that fault in the list at the top of test_host.py.
"""

import io
import json
import signal

import pytest
import zxingcpp
from hosting import LAPTOP, Caller, Host, Phone, launch
from PIL import Image
from playing import SPACE, nebula, referee, state
from playwright.sync_api import expect, sync_playwright

SCENE = "In a kitchen in Leeds, Ilse shakes out an umbrella. Her son Peter is in Hamburg, and has not rung."


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def host():
    yield (running := Host())
    running.stop()


@pytest.fixture
def phone(browser, host):
    """Opens a phone, and at the end requires that none has met an error, unless the test has cut it off."""
    opened = []

    def open_phone(name=None, address=None, **options):
        opened.append(Phone(browser, address or host.join, name, **options))
        return opened[-1]

    yield open_phone
    faults = [fault for one in opened for fault in one.faults]
    for one in opened:
        one.context.close()
    assert faults == []


@pytest.fixture
def saved(home):
    """A game begun in the terminal. Ana has cottage and seeks castle, and Bo has hero and seeks ship."""
    path = home / "games" / "begun.jsonl"
    nebula(path)
    return path


def resume(host, saved):
    Caller.of_the_host(host).must("host-resume", file=saved.name)


def sunder(phone, word, first, second):
    phone.sees("Your turn")
    phone.tick(word)
    phone.type("New word", first)
    phone.type("Second new word", second)
    phone.tap("Play it")


def only_game(home):
    (path,) = (home / "games").glob("*.jsonl")
    return path


def test_14_nebula_from_the_code_to_the_rematch_where_nothing_is_secure(host, phone, home):
    screen = phone(address=host.screen, device=LAPTOP)
    screen.sees("Nobody has joined yet")
    code = Image.open(io.BytesIO(screen.page.get_by_alt_text("A QR code").screenshot()))
    assert zxingcpp.read_barcode(code).text == host.join
    ana = phone()
    ana.sees("What is your name?")
    ana.check("join")
    assert ana.page.evaluate("isSecureContext") is False and "#" not in ana.page.url
    ana.type("Your name", "Ana")
    ana.page.keyboard.press("Enter")
    ana.sees("You are in, Ana")
    bo, cy = phone("Bo"), phone("Cy")
    ana.check("lobby")
    screen.type("The Space", SPACE)
    screen.check("screen-lobby")
    screen.tap("Begin")

    for player in (ana, bo, cy):
        player.type("Your word", "knight")
        if player is ana:
            ana.check("scrap")
        player.tap("Put it in")
    for giver, word in ((cy, "cottage"), (ana, "soldier"), (bo, "horse")):
        giver.type("Their starting word", word)
        giver.tap("Give it")
    ana.sees("Your turn")
    assert "knight" not in ana.text
    ana.open("Show my secret")
    ana.sees("knight")
    ana.tick("cottage")
    ana.check("move")
    sunder(ana, "cottage", "Walls ", "roof")
    bo.sees("Your turn")
    assert "Fair" in bo.text and "cottage → Walls + roof" in bo.text
    screen.sees("It is Bo's turn")

    sunder(bo, "soldier", "sword", "teapot")
    cy.sees("Your vote")
    cy.check("vote")
    screen.check("screen-vote")
    bo.tap("Withdraw it, and try again")
    bo.sees("Your turn")
    assert bo.field("New word").input_value() == "sword"
    bo.type("Second new word", "armour")
    bo.tap("Play it")
    settle(cy, ana, then="Your turn")

    cy.tap("I object to sunder cottage into Walls and roof")
    cy.sees("A refusal also takes back")
    assert "sunder soldier into sword and armour" in cy.text
    cy.check("objection")
    for voter in (bo, cy):
        voter.tap("Let it stand")
    cy.sees("Your turn")
    assert not cy.page.get_by_role("button", name="I object to sunder cottage").count()
    cy.tap("A hint")
    cy.page.locator("p.note").wait_for()
    cy.tap("Pass", sure=True)
    ana.tap("Halo on roof")
    expect(ana.page.get_by_role("button", name="Halo on roof")).to_have_attribute("aria-pressed", "true")
    ana.tap("Pass", sure=True)
    bo.sees("Your turn")
    bo.tick("horse", "Comet")
    bo.tap("Play it", sure=True)
    bo.type("Their starting word", "tower")
    bo.tap("Give it")
    for player in (cy, ana):
        player.tap("Pass", sure=True)
    bo.sees("Your turn")
    bo.tick("sword", "armour", "horse")
    bo.tap("Play it", sure=True)
    for voter in (ana, cy):
        voter.tap("Let it stand")

    screen.sees("Bo wins with knight!")
    ana.tap("Review the game")
    ana.sees("Bo: from soldier to knight")
    ana.check("won")
    screen.check("screen-won")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Save the star chart").click()
    assert download.value.path().read_text() == referee("export", only_game(home)).stdout
    assert state(only_game(home))["players"][0]["haloes"] == ["roof"]
    screen.tap("Rematch")
    bo.sees("Write your scrap")


def settle(first, *others, then):
    """Let a move stand, whether or not the referee is sure of it."""
    first.page.locator("#status").filter(has_text="Your").wait_for()
    if "Your vote" in first.text:
        for voter in (first, *others):
            voter.tap("Let it stand")
    first.sees(then)


def test_now_with_an_ai_a_flag_and_a_thread_picked_from_a_scene(host, phone, home):
    screen, ana, bo = phone(address=host.screen, device=LAPTOP), phone("Ana"), phone("Bo")
    screen.tap("Add an AI")
    screen.tick("Now")
    screen.type("The moment", "10:20 AM, August 5th, 1982")
    screen.type("The thread", "an umbrella")
    screen.tap("Begin")
    ana.sees("Your turn")
    ana.type("Your scene", f"{SCENE} Ten years later she has moved abroad.")
    ana.tap("Tell it")
    expect(ana.page.locator("mark")).to_contain_text("Ten years later", timeout=90_000)
    ana.check("flag")
    assert "Ten years" not in bo.text
    ana.tap("Revise it")
    assert ana.field("Your scene").input_value().startswith(SCENE)
    ana.type("Your scene", SCENE)
    ana.tap("Tell it")

    bo.open("Take a thread")
    for word in ("a", "kitchen"):
        bo.tap(word)
    bo.check("picking")
    bo.tap("Take it")
    ana.sees('Bo makes "a kitchen" a thread')
    bo.type("Your scene", "On a pier in Sydney a boy eats chips. Nothing else is going on.")
    bo.tap("Tell it")
    bo.tap("Put it to the table")
    ana.sees("Your vote")
    ana.tap("Let it stand")
    ana.tap("Go on, and hear Vega")
    ana.sees("Your turn")
    ana.check("telling")
    screen.check("screen-story")
    ana.open("More that you can do")
    ana.tap("What the co-narrator remembers")
    expect(ana.page.locator("p.note")).to_contain_text("Peter")
    ana.tap("End the story", sure=True)
    bo.tap("I agree")
    ana.type("Your scene", "The kitchen is empty now, and the tap drips.")
    ana.tap("Tell it")
    bo.type("Give it a title", "Rain <b>check</b>")
    bo.tap("Name it")
    ana.sees("Rain <b>check</b>")
    ana.check("told")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Save the story").click()
    assert download.value.path().read_text() == referee("export", only_game(home), "--format", "html").stdout
    assert [scene["player"] for scene in state(only_game(home))["scenes"]] == ["Ana", "Bo", "Vega", "Ana"]


def test_here_until_every_paper_is_closed(host, phone, home):
    ana, bo = phone("Ana"), phone("Bo")
    Caller.of_the_host(host).must("host-begin", game="here", place="a ford", plays=["Ana", "Bo"])
    ana.tap("I told it aloud", sure=True)
    for number in range(18):
        teller = (bo, ana)[number % 2]
        teller.sees("Your turn")
        if number < 6:
            teller.type("The new moment", str(1900 + number))
        if number == 3:
            teller.check("here")
        teller.tap("I told it aloud", sure=True)
    ana.sees("The epilogue. Describe a ford as it really is.")
    ana.tap("I told it aloud", sure=True)
    bo.sees("The story is told.")
    assert len(state(only_game(home))["scenes"]) == 20


def test_here_and_now_with_a_period_and_switches_until_no_token_is_left(host, phone, home):
    ana, bo = phone("Ana"), phone("Bo")
    set_up = {"place": "a ford", "moment": "noon, 1 May 1950", "thread": "a kite", "plays": ["Ana", "Bo"]}
    Caller.of_the_host(host).must("host-begin", game="here-and-now", **set_up)
    ana.type("At what moment?", "1932")
    ana.tap("Make the moment a period", sure=True)
    bo.sees("on paper 1")
    ana.tap("I told it aloud", sure=True)
    ways = ["The same moment", "1932", "1932", "The same place", "1932", "1932", "The same place", "1932"]
    for number, way in enumerate([*ways, "The same place", "1932"]):
        teller = (bo, ana)[number % 2]
        teller.sees("Your turn")
        teller.tick(way)
        if number == 1:
            teller.check("here-and-now")
        teller.tap("I told it aloud", sure=True)
    ana.sees("The epilogue.")
    ana.tap("I told it aloud", sure=True)
    bo.sees("The story is told.")
    assert [player["tokens"] for player in state(only_game(home))["players"]] == [0, 0]


def test_one_person_on_the_laptop_asks_the_referee_and_then_plays_an_ai_against_the_clock(host, phone):
    laptop = phone(address=host.screen, device=LAPTOP)
    laptop.page.get_by_role("link", name="Playing on paper?").click()
    laptop.type("A question about words", "is a hearth part of a cottage?")
    laptop.tap("Ask")
    laptop.sees("says the referee")
    laptop.tap("We say not fair")
    laptop.sees("Remembered: this table refused")
    laptop.check("laptop-ask")
    assert len(json.loads(referee("precedents", "--json").stdout)) == 1
    laptop.type("Your name", "Ana")
    laptop.tap("Join")
    laptop.tap("Add an AI")
    laptop.type("The Space", "Pirates")
    laptop.field("The way to play").select_option("cooperative")
    laptop.tap("Begin")
    laptop.sees("Your turn")
    expect(laptop.page.get_by_role("timer")).to_contain_text("17:5")
    laptop.tap("Pass", sure=True)
    laptop.page.locator("#status").filter(has_text="Your").wait_for()
    laptop.sees("Vega")
    laptop.check("laptop-alone")


def test_1_a_locked_phone_catches_up_on_waking(saved, host, phone):
    ana, bo = Caller(host, host.code, "Ana"), phone("Bo")
    resume(host, saved)
    bo.sees("It is Ana's turn")
    stalled = []
    bo.page.route(
        "**/view?*",
        lambda route: stalled.append(route) if "since=&" not in f"{route.request.url}&" else route.continue_(),
    )
    bo.page.evaluate("dispatchEvent(new Event('online'))")
    while not stalled:
        bo.page.wait_for_timeout(50)
    ana.must("halo", word="cottage")
    ana.must("move", operation="sunder", word="cottage", first="teapot", second="rocket")
    ana.wait_for("Waiting for Bo to vote")
    assert "Your vote" not in bo.text
    bo.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    bo.sees("Your vote")
    assert len(stalled) <= 2  # It did not get there by giving up on dead polls.


def test_3_8_9_seat_secret_and_half_typed_words_outlast_others_a_reload_and_a_restart(saved, host, phone):
    ana = phone("Ana")
    Caller(host, host.code, "Bo")
    resume(host, saved)
    ana.sees("Your turn")
    ana.tick("cottage")
    ana.type("New word", "wals")
    ana.page.keyboard.press("ArrowLeft")
    ana.page.evaluate("window.typedIn = document.activeElement")
    laptop = Caller.of_the_host(host)
    laptop.must("host-hand-to-ai", name="Bo")
    ana.sees("An AI plays for Bo")
    ana.page.keyboard.type("l")
    assert ana.page.evaluate("[document.activeElement === typedIn, typedIn.value]") == [True, "walls"]

    ana.page.reload()
    ana.page.goto(host.join)
    ana.type("Second new word", "roof")
    host.stop(signal.SIGKILL)
    ana.sees("The table is not answering")
    ana.tap("Play it")
    ana.sees("That did not reach the table")
    host.start(host.port)
    expect(ana.page.locator("#offline")).to_be_hidden(timeout=60_000)
    ana.sees("played by an AI")
    ana.open("Show my secret")
    ana.sees("castle")
    ana.sees("Your turn")
    ana.tap("Play it")
    ana.sees("cottage → walls + roof")
    ana.faults = [fault for fault in ana.faults if "net::ERR_" not in fault]


def test_7_8_10_11_a_thumb_a_slow_network_the_back_button_and_a_keyboard(saved, host, phone):
    ana, bo = phone("Ana"), Caller(host, host.code, "Bo")
    resume(host, saved)
    ana.sees("Your turn")
    ana.tick("cottage", "Invert")
    field = ana.field("New word")
    assert [field.get_attribute(name) for name in ("autocorrect", "autocapitalize")] == ["off", "none"]
    field.fill("king’s palace")
    ana.page.set_viewport_size({"width": 320, "height": 300})
    button = ana.page.get_by_role("button", name="Play it")
    button.scroll_into_view_if_needed()
    expect(field).to_be_in_viewport(ratio=1)
    expect(button).to_be_in_viewport(ratio=1)
    ana.tap("Play it")
    ana.sees("only once in a game")
    ana.tap("Not yet")
    ana.page.go_back()
    ana.page.go_forward()
    assert "Your turn" in ana.text and field.input_value() == "king’s palace"

    ana.page.evaluate(
        """() => {
          const real = fetch, held = new Promise((release) => (window.release = release));
          window.fetch = (path, how) => real(path, how).then((answer) => (how.body ? held.then(() => answer) : answer));
        }"""
    )
    ana.page.get_by_role("button", name="Pass").click()
    ana.page.get_by_role("button", name="Yes, do it").click()
    ana.sees("It is Bo's turn")
    ana.page.evaluate(
        """() => new MutationObserver(() => {
          const button = document.querySelector("[value=agree]");
          if (button) window.atFirst ??= getComputedStyle(button).pointerEvents;
        }).observe(document.body, {childList: true, subtree: true})"""
    )
    bo.must("draw")
    ana.sees("Bo offers a draw")
    ana.page.evaluate("release()")
    ana.page.locator("main:not([aria-busy])").wait_for()
    assert "Bo offers a draw" in ana.text and ana.page.evaluate("atFirst") == "none"
