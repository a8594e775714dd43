import re
import shlex

import pytest
from playing import ROOT, referee

from tools import list_commands

SESSION = re.compile(r"^\$ referee (.*)\n((?:(?!\$ |```).*\n)+)", re.M)
TYPED = re.compile(r"^(\w+>|.*undo:|.*\[y/n\]) (.*)", re.M)
README = (ROOT / "README.md").read_text(encoding="utf-8")
GAMES = SESSION.findall((ROOT / "docs" / "examples.md").read_text(encoding="utf-8"))
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("data/**/README.md")]


def without_percentages(text):
    """The last digit of a confidence can differ from one processor to another."""
    return re.sub(r"\d+%", "%", text)


def test_the_examples_print_what_the_readme_shows():
    assert len(SESSION.findall(README)) == README.count("$ referee ") > 0
    for command, shown in SESSION.findall(README):
        assert without_percentages(referee(*shlex.split(command)).stdout) == without_percentages(shown)


@pytest.mark.parametrize("game", ["nebula", "now", "here", "here-and-now"])
def test_a_worked_game_goes_as_the_manual_shows(game):
    [(command, shown)] = [(command, shown) for command, shown in GAMES if command.split()[1] == game]
    printed = referee(*shlex.split(command), lines=[typed for _, typed in TYPED.findall(shown)]).stdout
    for excerpt in (shown, *re.findall(r"```text\n(.*?)```", README, re.S) * (game == "nebula")):
        to_come = iter(without_percentages(printed).splitlines())
        for line in without_percentages(TYPED.sub(r"\1", excerpt)).splitlines():
            assert line in to_come, printed


def test_the_list_of_commands_is_up_to_date():
    assert list_commands.PAGE.read_text(encoding="utf-8") == list_commands.page(), "Run python -m tools.list_commands"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
