"""Drawing a story's table, and saying what the next scene must do."""

from referee.cli.screen import heading, say, say_rows
from referee.games.seats import Seat
from referee.games.story.state import TITLES, Frame, Story, Told
from referee.keepsakes.captions import caption, say_time
from referee.text import counted


def show_story(story: Story) -> None:
    corner = {"scenes": f"scene {len(story.scenes) + 1}", "epilogue": "epilogue", "over": "the end"}[story.phase]
    heading(TITLES[story.game], corner)
    rows = []
    if story.game != "now":
        rows.append(("Place", story.place or "that of the last scene"))
    if story.game != "here":
        rows.append(("Moment", say_time(story.moment) if story.moment else "that of the last scene"))
        several = len(story.threads) > 1
        threads = [f"{number}. {thread}" if several else thread for number, thread in enumerate(story.threads, 1)]
        rows.append(("Threads" if several else "Thread", "  ".join(threads)))
    if story.pivot:
        rows.append(("Pivot", f"of {story.pivot}"))
    rows.append(("Papers", "\n".join([*_papers(story), f"{story.blank_papers} blank"])))
    if story.game != "here":
        hands = zip(story.seats, story.tokens, strict=True)
        rows.append(("Tokens", ", ".join(f"{seat.name} {tokens}" for seat, tokens in hands)))
    if story.checks_off:
        rows.append(("Not checked", ", ".join(sorted(story.checks_off))))
    say_rows(rows)


def show_teller(teller: Seat, frame: Frame) -> None:
    say(f"\n{teller.name}: {caption(frame)}", "bold")


def show_told(story: Story, told: Told) -> None:
    show_teller(story.seats[told.seat], told.frame)
    say(told.text or "(told aloud)", lead="  ")


def show_scenes(story: Story) -> None:
    for told in story.scenes:
        show_told(story, told)


def task(story: Story, frame: Frame) -> str:
    """What a scene so framed must do."""
    mention = f"mention {' or '.join(frame.threads)}"
    when = say_time(frame.when) if frame.when else None
    if frame.epilogue:
        subject = {
            "now": f"the story's first place{f' ({frame.where})' if frame.where else ''} at the real time",
            "here": f"{frame.where} as it really is",
            "here-and-now": f"where you really are, briefly, with {' and '.join(frame.threads)}",
        }[story.game]
        return f"the epilogue. Describe {subject}. It is now {frame.when.describe() if frame.when else 'over'}"
    if story.game == "here":
        if not story.scenes:
            return f"open the story: {frame.where}, in the present"
        return f"the same place, {when}; bring back a person, thing, image or theme"
    if frame.paper is not None:
        return f"develop {when}, with its causes and consequences; {mention}"
    if frame.pivot == "place":
        return f"the same place, {when or 'another moment'}; {mention}"
    elsewhere = frame.where or ("another place" if story.scenes else "any real place")
    return f"{'the same' if story.scenes else 'this'} moment, {elsewhere}; {mention}"


def _papers(story: Story) -> list[str]:
    return [
        f"{number + 1}. {say_time(paper.moment)}: "
        + (counted(paper.tokens, "token") if paper.tokens or story.game != "here" else "closed")
        for number, paper in story.papers_in_time()
    ]
