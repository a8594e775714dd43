"""A scene in a given place at a given moment: every turn of Here, a pivot of place, a period and an epilogue."""

from referee.games.story.state import Frame, Told
from referee.players.narrator.atlas import town_in
from referee.players.narrator.material import find_term, mark, passages
from referee.players.narrator.page import MOST_SENTENCES, Page, names, sentences, sex_in, starring
from referee.players.narrator.stage import Stage, in_place, stage_at
from referee.players.narrator.weaving import echo_line, thread_line


def tell_visit(page: Page, frame: Frame) -> str:
    """Goes on with the person whom this moment has already shown, or else brings in a new one."""
    stage = stage_of(frame)
    resumed = _resume(page, frame, stage)
    if resumed:
        beat, stage = resumed
    else:
        beat = page.ranked("arcs", stage)[0].text
        stage = page.cast(beat, stage)
    unlinked = "link" in frame.rules and not (resumed and "someone" in stage.facts)
    lines = [thread_line(page, frame, stage), echo_line(page, frame, stage, beat, needed=unlinked)]
    text = page.compose(beat, stage, [line for line in lines if line])
    wanted = MOST_SENTENCES - page.rng.randint(bool(resumed), 2 if resumed else 1)
    if len(sentences(text)) < wanted and (detail := page.line("details", stage)):
        return f"{text} {detail}" if resumed else f"{detail} {text}"
    return text


def tell_epilogue(page: Page, frame: Frame) -> str:
    stage = stage_of(frame).having(page.story.game)
    town = town_in(frame.where or "")
    stage = stage.having(place=town.name if town else "the place where the story began")
    closing = stage.having("closing")
    lines = [thread_line(page, frame, closing) or echo_line(page, frame, closing, "", needed=True)]
    return page.compose(page.ranked("epilogues", stage)[0].text, stage, lines)


def stage_of(frame: Frame) -> Stage:
    town = town_in(frame.where or "")
    stage = stage_at(frame.when, frame.when.hour if frame.when else None, town.latitude if town else 45)
    if town and stage.year >= town.since:
        stage = stage.having(town.facts[0])
    return in_place(stage, frame.where or "")


def _resume(page: Page, frame: Frame, stage: Stage) -> tuple[str, Stage] | None:
    """The next beat of an arc begun at this moment, or a sequel to a vignette, with the same person."""
    story = page.story
    for told in reversed(story.scenes):
        if told.frame.when != frame.when or told.frame.where != frame.where or not story.seats[told.seat].is_ai:
            continue
        text = told.text.lower()
        for arc in passages("arcs"):
            for beat, following in zip(arc.beats, arc.beats[1:], strict=False):
                if mark(beat) in text and not page.has_used(following) and (same := _same_person(beat, told, stage)):
                    return following, same
        for vignette in passages("vignettes"):
            if mark(vignette.text) in text and (same := _same_person(vignette.text, told, stage)):
                sequels = [sequel.text for sequel in page.ranked("sequels", same) if not page.has_used(sequel.text)]
                if sequels and sum(other.frame.where == frame.where for other in story.scenes) < 3:
                    return sequels[0], same
    return None


def _same_person(beat: str, told: Told, stage: Stage) -> Stage | None:
    """None if the table has edited the person out."""
    sex = sex_in(beat)
    if sex is None:
        return stage
    name = next((name for name in names(sex) if name in told.text and find_term(name, told.text)), None)
    return starring(stage, sex, name) if name else None
