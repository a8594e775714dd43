"""What a storyteller's taps mean. These run on the table's thread, and may return a note for that player alone."""

from referee.errors import BadInput
from referee.games.rulebooks import RULES
from referee.games.story.moves import Check, EarlyEnd, NewThread, Note, Period, ThreadRemoval, Title
from referee.games.story.state import Story
from referee.table.actions import Action, AnswerQuestion, GoOn, KeepDraft, Object, Propose, PutToTable, Retell, SetScene
from referee.table.story import StoryTable
from referee.text import within_limit
from referee.web.forms import NOT_OFFERED, Form
from referee.web.sitting import Sitting


def scenes_told_by(story: Story, seat: int | None) -> int:
    """It tells one draft of a player's from the next."""
    return sum(told.seat == seat for told in story.scenes)


def tap(sitting: Sitting, table: StoryTable, seat: int, form: Form) -> str | None:
    version, story = sitting.version_in(form.at), table.view().story
    match form.do:
        case "draft":
            if form.number("told") == scenes_told_by(story, seat):
                table.act(seat, KeepDraft(within_limit(form.text("scene"), "scene")))
        case "tell" | "aloud" | "spark" | "period":
            return _as_teller(sitting, table, seat, form, version)
        case "oracle":
            if not form.text("question"):
                raise BadInput("Ask something that yes or no can answer.")
            return table.oracle(f"{form.text('question')} {form.text('odds')}")
        case "cast":
            listed = (f"{heading}:\n" + "\n".join(lines) for heading, lines in table.cast().items())
            return "\n\n".join(listed) or "It remembers nothing yet."
        case "correct":
            sitting.act(seat, Propose(table.read_correction(form.text("correction"))), version)
        case _:
            sitting.act(seat, _action(seat, form), version)
    return None


def _as_teller(sitting: Sitting, table: StoryTable, seat: int, form: Form, version: int | None) -> str | None:
    """One form holds the setting and the scene."""
    if form.do == "tell" and form.text("told") == str(scenes_told_by(table.view().story, seat)):
        version = None  # It names its scene, and so outlasts what a listener does meanwhile.
    if form.do == "tell" and not form.text("scene"):
        raise BadInput("Type your scene first. If you have told it out loud, tap “I told it aloud”.")
    if choice := _setting(table.view().story, form):
        sitting.act(seat, choice, version)
        version = None
    if form.do == "spark":
        if table.view().to_choose:
            table.act(seat, SetScene())
        return table.spark(seat)
    move = Period() if form.do == "period" else form.text("scene") * (form.do == "tell")
    sitting.report(table.act(seat, Propose(move), version))
    return None


def _setting(story: Story, form: Form) -> SetScene | None:
    rulebook, way = story.rulebook, form.text("way")
    when, where = form.text("when") or None, form.text("where") or None
    if story.phase != "scenes" or (rulebook.returns_to_moments and not story.scenes):
        return None
    if way.isdecimal():
        return SetScene(paper=form.number("way"))
    if rulebook.returns_to_moments:
        if not (when or form.do == "spark"):
            raise BadInput("Say when your scene is, such as “1932” or “a week later”, or return to a paper.")
        return SetScene(when)
    if rulebook.pivot:
        return SetScene(where=where)
    if way not in ("place", "time"):
        raise BadInput("Choose first what your scene keeps: the place, or the moment.")
    if way == "place":
        return SetScene(when or (None if story.scenes else story.moment), pivot="place")
    return SetScene(where=where or (None if story.scenes else story.place), pivot="time")


def _action(seat: int, form: Form) -> Action:
    text = form.text("text")
    match form.do:
        case "thread":
            return Propose(NewThread(seat, text, form.text("replaces") or None))
        case "check-on" | "check-off":
            return Propose(Check(form.choice("rule", RULES), on=form.do == "check-on"))
        case "answer" | "edit" if not text:
            raise BadInput("Type something first.")
    actions: dict[str, Action] = {
        "remove-thread": Propose(ThreadRemoval(text)),
        "go-on": GoOn(),
        "put-to-table": PutToTable(),
        "object": Object(within_limit(form.text("reason"), "note")),
        "another": Retell(wish=text),
        "edit": Retell(text),
        "answer": AnswerQuestion(text),
        "note": Propose(Note(text)),
        "title": Propose(Title(text)),
        "end": Propose(EarlyEnd()),
    }
    if form.do not in actions:
        raise BadInput(NOT_OFFERED)
    return actions[form.do]
