import re
import shlex

import pytest
from playing import ROOT, referee

EXAMPLES = re.findall(
    r"^\$ referee (.*)\n((?:(?!\$ |```).*\n)+)", (ROOT / "README.md").read_text(encoding="utf-8"), re.M
)
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("data/**/README.md")]


def without_percentages(text):
    """The last digit of a confidence can differ from one processor to another."""
    return re.sub(r"\d+%", "%", text)


def test_the_examples_print_what_the_readme_shows():
    assert len(EXAMPLES) == (ROOT / "README.md").read_text(encoding="utf-8").count("$ referee ") > 0
    for command, shown in EXAMPLES:
        assert without_percentages(referee(*shlex.split(command)).stdout) == without_percentages(shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
