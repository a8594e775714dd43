"""Drawing a story's table."""

from referee.cli.screen import heading, say, say_rows
from referee.export.captions import caption, say_time
from referee.games.seats import Seat
from referee.games.story.rules import tokens_left
from referee.games.story.state import Frame, Story, Told
from referee.table.views import ToChoose
from referee.text import counted


def show_story(story: Story) -> None:
    corner = {"scenes": f"scene {len(story.scenes) + 1}", "epilogue": "epilogue", "over": "the end"}[story.phase]
    heading(f"{story.rulebook.title}: {story.title}" if story.title else story.rulebook.title, corner)
    rows = []
    if "place" in story.rulebook.needs:
        rows.append(("Place", story.place or "that of the last scene"))
    if "moment" in story.rulebook.needs:
        rows.append(("Moment", say_time(story.moment) if story.moment else "that of the last scene"))
        several = len(story.threads) > 1
        threads = [f"{number}. {thread}" if several else thread for number, thread in enumerate(story.threads, 1)]
        rows.append(("Threads" if several else "Thread", "  ".join(threads)))
    if story.pivot:
        rows.append(("Pivot", f"of {story.pivot}"))
    rows.append(("Papers", "\n".join([*_papers(story), f"{story.blank_papers} blank"])))
    if story.rulebook.tokens_in_hand:
        hands = zip(story.seats, story.tokens, strict=True)
        rows.append(("Tokens", ", ".join(f"{seat.name} {tokens}" for seat, tokens in hands)))
    if story.checks_off:
        rows.append(("Not checked", ", ".join(sorted(story.checks_off))))
    say_rows(rows)
    if story.phase == "scenes" and tokens_left(story) == 1:
        say("One token is left. Spending it brings on the epilogue.", "bold yellow")


def show_teller(teller: Seat, frame: Frame) -> None:
    say(f"\n{teller.name}: {caption(frame)}", "bold")


def show_told(story: Story, told: Told) -> None:
    show_teller(story.seats[told.seat], told.frame)
    say(told.text or f"(told aloud) {told.note}".strip(), lead="  ")


def show_scenes(story: Story) -> None:
    for told in story.scenes:
        show_told(story, told)


def question(story: Story, to_choose: ToChoose) -> str:
    """What the teller is asked before the scene."""
    if to_choose == "moment or paper":
        ways = ["name a new moment"] * bool(story.blank_papers)
        ways += ["give the number of a paper to return to"] * any(paper.tokens for paper in story.papers)
        return f"when is your scene? {', or '.join(ways).capitalize()}."
    if to_choose == "pivot":
        return "pick the pivot: type place (this place at any moment) or time (this moment in any place)."
    asked = "in the same place, when" if to_choose == "when" else "at the same moment, where"
    return f"{asked} is your scene? (Enter leaves it unsaid; /switch changes the pivot.)"


def _papers(story: Story) -> list[str]:
    return [
        f"{number + 1}. {say_time(paper.moment)}: "
        + (counted(paper.tokens, "token") if paper.tokens or story.rulebook.has_periods else "closed")
        for number, paper in story.papers_in_time()
    ]
