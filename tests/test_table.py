"""The table, with no process and no model: a scripted referee and scripted AI players."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import (
    Agree,
    BadInput,
    CastVote,
    Consent,
    DecideForTable,
    EarlyEnd,
    GiveStart,
    GoOn,
    IllegalMove,
    KeepDraft,
    Listening,
    NewThread,
    NotAllowed,
    Object,
    OutOfDate,
    Over,
    Period,
    Propose,
    Retell,
    Scraps,
    SetScene,
    StartWord,
    ThreadRemoval,
    Turn,
    Undo,
    Working,
    WriteScrap,
)
from referee.games.nebula.moves import Sundering
from referee.games.nebula.typed_words import read_word
from referee.games.rulebooks import HERE, HERE_AND_NOW, NOW
from referee.games.story.moves import Correction, Scene, Title
from referee.games.storytime import StoryTime
from referee.judge.ruling import Ruling
from referee.judge.scenes import Flag, SceneRuling
from referee.players.ai_seats import seat_players
from referee.players.opponent import Proposal
from referee.storage.game import load_game, resume_game
from referee.storage.precedents import PrecedentFile
from referee.table import events, nebula, story
from referee.table.actions import AnswerQuestion
from referee.table.nebula import NebulaTable
from referee.table.opening import reopen_table
from referee.table.plans import NebulaPlan, StoryPlan
from referee.table.story import StoryTable
from referee.table.table import Refereeing

MOVE = Propose("cottage -> walls + roof")


class ScriptedReferee:
    """Approves every move, and flags a scene that says "later"."""

    llm = None

    def prepare(self, rulebook):
        pass

    def rule(self, question, second_opinion=False):
        return Ruling("approve", "approve", 0.99, ())

    def check(self, question):
        return SceneRuling((Flag("moment", "later", "Too late."),) * ("later" in question.text))

    def words_of_space(self, space):
        return ["apple", "bell", "cart", "drum", "egg", "flag", "goat", "harp"]

    def is_rich(self, word, space):
        return True


class ScriptedPlayer:
    def move(self, view):
        word, number = view.board.mover.words[0], len(view.board.history)
        return Proposal(Sundering(word, (read_word(f"top{number}"), read_word(f"base{number}"))), "Because.")

    def turn(self, story, now, wish):
        return Scene(f"AI scene {len(story.scenes)}, take {len(story.refused)}.")

    def listen(self, story, seat):
        return None


@pytest.fixture(autouse=True, scope="module")
def scripted_ai():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nebula, "make_opponent", lambda *_: ScriptedPlayer())
        patch.setattr(story, "make_narrator", lambda *_: ScriptedPlayer())
        yield


def refereeing(polls="unanimous", precedents=None):
    return Refereeing(ScriptedReferee(), precedents, polls)


def settle(table):
    happened = []
    while isinstance(table.view().waiting, Working):
        happened += table.advance()
    return happened


def do(table, seat, *actions):
    return [event for action in actions for event in table.act(seat, action) + settle(table)]


def words(text):
    return tuple(map(read_word, text.split()))


def nebula_table(names="Ana Bo", ai=0, path=None, house=None, now=lambda: 0, **variant):
    seats = seat_players(names.split(), ["easy"] * ai)
    given = {"starts": words("cottage tree moon boat")[: len(seats)]}
    if "goal" not in variant:
        given["secrets"] = words("dragon ship owl crown")[: len(seats)]
    table = NebulaTable.deal(NebulaPlan(seats, "Tales", **given | variant), house or refereeing(), 1, path, now)
    settle(table)
    return table


def story_table(rulebook=NOW, names="Ana Bo", ai=0, path=None, checks_off=()):
    seats = seat_players(names.split(), ["easy"] * ai)
    plan = StoryPlan(rulebook, seats, StoryTime("1950", 1950), "a bar", "rain", checks_off)
    table = StoryTable.begin(plan, refereeing(), 1, path)
    settle(table)
    return table


def sheets(table):
    return [[word.text for word in sheet.words] for sheet in table.view().board.sheets]


def scenes(table):
    return [told.text for told in table.view().story.scenes]


def record(path):
    return [json.loads(line) for line in path.read_text().splitlines()[1:]]


def test_scraps_come_in_any_order_and_each_seat_sees_only_its_own_secret():
    table = nebula_table(secrets=(), starts=(), extra_scraps=False)
    asked = table.view().version
    table.act("Bo", WriteScrap("griffin"), asked)
    assert table.view().waiting == Scraps((0,))
    with pytest.raises(NotAllowed, match="waiting for Ana to write a scrap"):
        table.act("Bo", WriteScrap("wyvern"))
    happened = table.act("Ana", WriteScrap("unicorn"), asked) + settle(table)
    secrets = [table.view(seat).secret.text for seat in (0, 1)]
    assert sorted(secrets) == ["griffin", "unicorn"] and table.view().waiting == StartWord(giver=1, seat=0)
    assert secrets[1] not in repr((table.view("Ana"), table.view(), happened))
    do(table, "Bo", GiveStart("cottage"))
    do(table, "Ana", GiveStart())
    assert sheets(table)[0] == ["cottage"] and table.view().waiting == Turn(0)


def test_only_the_awaited_seat_acts_and_nobody_for_an_ai():
    table = nebula_table(ai=1)
    for seat, message in (("Bo", "waiting for Ana"), (None, "waiting for Ana"), ("Vega", "nobody acts for it")):
        with pytest.raises(NotAllowed, match=message):
            table.act(seat, MOVE)
    do(table, "Ana", MOVE)
    for seat in ("Ana", "Vega", None):
        for action in (CastVote(True), DecideForTable(True)):
            with pytest.raises(NotAllowed):
                table.act(seat, action)
    with pytest.raises(NotAllowed, match="Only Ana can withdraw"):
        table.act("Bo", Undo())
    assert table.view().waiting.missing == (1,)


def test_an_answer_to_an_earlier_question_is_refused():
    table = nebula_table("Ana", ai=1)
    do(table, "Ana", MOVE)
    seen = table.view().version
    table.act("Ana", DecideForTable(True), seen)
    settle(table)
    assert table.view().waiting.mover == 1
    with pytest.raises(OutOfDate):
        table.act("Ana", DecideForTable(True), seen)


@pytest.mark.parametrize(("polls", "stands"), [("unanimous", False), ("majority", True)])
def test_the_record_says_who_moved_and_how_each_voted(save, polls, stands):
    table = nebula_table("Ana Bo Cy", path=save, house=refereeing(polls))
    do(table, "Ana", MOVE)
    seen = table.view().version
    table.act("Cy", CastVote(False), seen)
    with pytest.raises(NotAllowed, match="A poll has begun"):
        table.act("Bo", DecideForTable(True))
    assert events.Polled(1, 1, stands) in table.act("Bo", CastVote(True), seen)
    do(table, "Ana", Undo(), Propose("draw"))
    do(table, "Bo", Agree(False))
    moved, undone, declined = record(save)
    assert (moved["by"], moved["votes"], moved["polled"]) == ("Ana", {"Bo": True, "Cy": False}, True)
    assert (moved["stands"], undone["by"], declined["by"], declined["votes"]) == (stands, "Ana", "Ana", {"Bo": False})


def test_the_last_human_votes_when_the_others_have_resigned():
    table = nebula_table("Ana Bo Cy", ai=1)
    do(table, "Ana", Propose("pass"))
    do(table, "Bo", Propose("resign"))
    do(table, "Cy", Propose("resign"))
    do(table, "Ana", DecideForTable(True), MOVE)
    assert table.view().waiting.voters == (0,)
    do(table, "Ana", CastVote(False))
    assert sheets(table)[0] == ["cottage"]


def test_withdrawing_a_proposal_leaves_no_move_and_no_precedent(save):
    table = nebula_table(path=save, house=refereeing(precedents=PrecedentFile()))
    do(table, "Ana", MOVE, Undo())
    assert (table.view().waiting, record(save), PrecedentFile().read()) == (Turn(0), [], [])


def test_undo_at_an_ai_s_proposal_takes_back_the_human_s_move():
    table = nebula_table("Ana", ai=1)
    do(table, "Ana", MOVE, DecideForTable(True), Undo())
    assert (table.view().waiting, sheets(table)) == (Turn(0), [["cottage"], ["tree"]])


def test_the_clock_is_a_deadline_that_only_runs_for_the_players(save):
    time = [100.0]
    table = nebula_table("Ana", path=save, now=lambda: time[0], goal=read_word("ship"))
    assert table.view().deadline == 640
    time[0] += 40
    table.act("Ana", MOVE)
    time[0] += 1000  # The referee is thinking.
    settle(table)
    assert table.view().seconds_left == 500
    time[0] += 30
    table.tick()
    assert load_game(save).clock == 70
    time[0] += 470
    with pytest.raises(NotAllowed, match="over"):
        table.act("Ana", DecideForTable(True))
    settle(table)
    assert (table.view().waiting, table.view().board.ending, sheets(table)) == (Over(), "time", [["cottage"]])


@pytest.mark.parametrize("twin", ["people", "Peoples", "per\u00adson", "per\u200dson", "PERSONS\ufe0f", "per-son"])
def test_a_word_stands_once_however_it_is_written(twin):
    table = nebula_table(starts=words("crowd person"))
    with pytest.raises(IllegalMove, match="No word stands twice"):
        table.act("Ana", Propose(f"crowd -> {twin} + noise"))


ACTIONS = [MOVE, Propose("pass"), Propose("comet tree"), Propose("draw"), Propose("tree -> leaf + bark"), Undo()]
ACTIONS += [CastVote(True), CastVote(False), DecideForTable(True), DecideForTable(False, "roof"), Agree(False)]
ACTIONS += [GiveStart(), GiveStart("hat"), Propose("declare walls, roof, tree as cat")]


@given(st.lists(st.tuples(st.sampled_from([0, 0, 1, 1, 2, None]), st.sampled_from(ACTIONS)), min_size=20, max_size=60))
def test_twin_tables_look_the_same_and_a_refused_action_changes_nothing(tries):
    def seen(secrets):
        table, shown = nebula_table(ai=1, secrets=words(secrets)), []
        for seat, action in tries:
            before = table.view(0)
            try:
                shown += do(table, seat, action)
            except BadInput as error:
                shown.append(str(error))
                assert table.view(0) == before
            shown += [table.view(0), table.view()]
        return shown

    assert seen("dragon ship owl") == seen("dragon lantern harp")


def test_every_human_listener_gets_a_chance_before_an_ai_tells():
    table = story_table(ai=2)
    do(table, "Ana", Propose("One."))
    do(table, "Bo", Propose("Two."))
    assert table.view().waiting == Listening((0,))
    do(table, "Ana", Propose(NewThread(0, "a tram")))
    assert table.view().story.scenes[2].frame.threads == ("rain", "a tram")
    assert table.view().waiting == Listening((0, 1))
    do(table, "Bo", GoOn())
    do(table, "Ana", GoOn())
    assert (len(scenes(table)), table.view().waiting) == (4, Turn(0))


def test_nobody_spends_another_s_token():
    table = story_table(names="Ana", ai=1)
    do(table, "Ana", Propose("One."))
    for seat in ("Ana", "Vega"):
        with pytest.raises(NotAllowed):
            table.act(seat, Propose(NewThread(1, "a tram")))
    assert table.view().story.tokens == (3, 3)


@pytest.mark.parametrize(
    "act", [[Retell("Mine now.")], [Retell()], [Object(), DecideForTable(False)], [Propose(NewThread(0, "a tram"))]]
)
def test_undo_takes_back_one_human_act_also_after_resuming(save, act):
    with story_table(names="Ana", ai=1, path=save) as table:
        do(table, "Ana", Propose("One."))
        before = table.view().story
        do(table, "Ana", *act)
        assert table.view().story != before
    with reopen_table(save, refereeing()) as table:
        settle(table)
        do(table, "Ana", Undo())
        assert table.view().story == before == load_game(save).state
        do(table, "Ana", Undo())
        assert scenes(table) == []


def test_a_refused_edit_leaves_the_ai_s_scene_and_keeps_the_edit():
    table = story_table(names="Ana", ai=1)
    do(table, "Ana", Propose("One."), Retell("Years later."), Undo())
    assert scenes(table)[1] == "AI scene 1, take 0." and table.ai_scene() == (1, "Years later.")


def test_undo_takes_back_the_latest_of_a_choice_and_a_move():
    table = story_table(HERE_AND_NOW)
    do(table, "Ana", SetScene(pivot="place", when="1975"), Propose(NewThread(0, "a bell")), Undo())
    assert (table.view().story.threads, table.view().setting.when.year) == (("rain",), 1975)
    do(table, "Ana", Undo())
    assert table.view().to_choose == "pivot"


@pytest.mark.parametrize(
    "acts", [[SetScene("May 1975"), Propose(Period())], [Propose(Period(StoryTime("1975", 1975)))]]
)
def test_a_period_is_the_teller_s_own_moment(acts):
    table = story_table(HERE_AND_NOW)
    do(table, "Ana", SetScene(pivot="place", when="1800"), Propose("One."))
    do(table, "Bo", *acts)
    assert [paper.moment.year for paper in table.view().story.papers] == [1975] == [table.view().frame.when.year]
    do(table, "Bo", Undo())
    assert table.view().story.papers == () and bool(table.view().setting.when) == (len(acts) == 2)


@pytest.mark.parametrize(
    ("rulebook", "choice"),
    [(NOW, SetScene("1800")), (NOW, SetScene(pivot="place")), (NOW, SetScene(paper=0)), (HERE, SetScene(where="Oslo"))],
)
def test_a_choice_that_the_game_does_not_leave_open_is_refused(rulebook, choice):
    with pytest.raises(IllegalMove):
        story_table(rulebook).act("Ana", choice)


@pytest.mark.parametrize("last", [NewThread(1, "a bell"), ThreadRemoval("rain")])
def test_the_last_token_is_only_spent_with_its_owner_s_consent(last):
    table = story_table()
    for teller, listener, count in ((0, 1, 2), (1, 0, 3)):
        do(table, teller, Propose("A scene."))
        for number in range(count):
            replaces = table.view().story.threads[1:2]
            do(table, listener, Propose(NewThread(listener, f"thing {listener}{number}", *replaces)))
    do(table, "Ana", Propose("Another."))
    do(table, "Bo", Propose(last))
    assert table.view().waiting == Consent(last, 1, (1,))
    do(table, "Bo", Agree(False))
    assert table.view().story.tokens == (0, 1)
    do(table, "Bo", Propose(last), Agree())
    assert table.view().story.phase == "epilogue" or table.view().last_scene


def test_a_draft_outlives_a_refusal_and_a_resume_until_it_is_told_or_cleared(save):
    def draft_after(*actions):
        with reopen_table(save, refereeing()) as table:
            settle(table)
            do(table, "Ana", *actions)
        return resume_draft()

    def resume_draft():
        game = resume_game(save)
        game.close()
        return game.drafts.get("Ana", "")

    story_table(path=save).close()
    assert draft_after(Propose("Years later.")) == "Years later."  # Closed at the flag.
    assert draft_after() == "Years later."
    assert draft_after(KeepDraft("")) == ""
    assert draft_after(KeepDraft("Half a"), Propose("Half a scene.")) == ""


STORY_ACTIONS = [Propose("A scene."), Propose("Much later."), Propose("1800: A scene."), Propose(EarlyEnd()), GoOn()]
STORY_ACTIONS += [Propose(NewThread(0, "a")), Propose(NewThread(1, "b")), Propose(ThreadRemoval("rain")), Object()]
STORY_ACTIONS += [Propose(Period()), SetScene(pivot="time"), SetScene("1975"), SetScene(paper=0), Undo(), Retell()]
STORY_ACTIONS += [Retell("Edited."), DecideForTable(True), DecideForTable(False), CastVote(False), Agree(False)]


@given(st.sampled_from([NOW, HERE, HERE_AND_NOW]), st.lists(st.sampled_from(STORY_ACTIONS), min_size=20, max_size=50))
def test_whatever_is_done_to_a_story_its_record_replays_to_it(tmp_path_factory, rulebook, tries):
    path = tmp_path_factory.mktemp("story") / "game.jsonl"
    with story_table(rulebook, ai=int(rulebook is NOW), path=path) as table:
        for action in tries:
            for seat in (0, 1):
                with suppress(BadInput):
                    do(table, seat, action)
                    break
        assert load_game(path).state == table.view().story


def test_a_rematch_after_resuming_keeps_the_checks_that_were_off(save):
    story_table(path=save, checks_off=("realism",)).close()
    with reopen_table(save, refereeing()) as table:
        assert table.rematch() == StoryPlan(NOW, table.seats, checks_off=("realism",))


def test_a_word_in_two_alphabets_is_refused():
    with pytest.raises(BadInput, match="two alphabets"):
        nebula_table().act("Ana", Propose("cottage -> walls + tr\u0435e"))


def test_an_answer_joins_the_ais_scene_and_can_be_undone(monkeypatch):
    monkeypatch.setattr(ScriptedPlayer, "turn", lambda *_: Scene("Peter waits. What does he say?"))
    table = story_table(names="Ana", ai=1)
    do(table, 0, Propose("One."))
    do(table, 0, Propose(NewThread(0, "Peter")))
    assert table.view().question == "What does he say?"
    do(table, 0, AnswerQuestion("sorry, ten years later"))
    assert scenes(table) == ["One.", "Peter waits. What does he say? Sorry, ten years later."]
    assert table.view().story.threads == ("rain", "Peter") and table.view().question is None
    with pytest.raises(BadInput):
        table.act(0, AnswerQuestion("Again"))
    do(table, 0, Undo())
    assert table.view().question and table.view().story.threads == ("rain", "Peter")


def test_a_wish_is_for_one_scene_and_a_correction_outlives_the_scene_before_it(monkeypatch):
    monkeypatch.setattr(ScriptedPlayer, "turn", lambda _, story, now, wish: Scene(f"{len(story.corrections)} {wish}."))
    table = story_table(names="Ana", ai=1)
    do(
        table,
        0,
        Propose("One."),
        Propose(Correction("Peter", "presence", "dead")),
        Retell(wish="sadder"),
        Propose("Two."),
    )
    assert scenes(table) == ["One.", "1 sadder.", "Two.", "1 ."]


@pytest.mark.parametrize(("agrees", "threads"), [(True, ("a bell",)), (False, ("rain",))])
def test_an_ai_replaces_a_humans_thread_only_with_consent(agrees, threads, monkeypatch, save):
    monkeypatch.setattr(ScriptedPlayer, "listen", lambda _, story, seat: NewThread(seat, "a bell", "rain"))
    with story_table(names="Ana", ai=1, path=save) as table:
        do(table, 0, Propose("One."))
        assert table.view().waiting == Consent(NewThread(1, "a bell", "rain"), 1, (0,))
        do(table, 0, Agree(agrees))
        assert table.view().story.threads == threads and table.view().waiting == Turn(0)


def test_a_title_may_follow_the_end(save):
    with story_table(path=save) as table:
        do(table, 0, Propose(EarlyEnd()))
        do(table, 1, Agree())
        do(table, 0, Propose("The end."), Propose(Title(" Rain ")))
        with pytest.raises(NotAllowed):
            table.act(0, Propose("More."))
    assert load_game(save).state.title == "Rain"
