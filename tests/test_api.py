import ast
import doctest
import re
import subprocess
import sys
from collections import Counter

from playing import ROOT

import referee

PAGE = ROOT / "docs" / "python.md"


def test_the_page_runs():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_every_public_name_exists_and_is_on_the_page():
    on_the_page = set(re.findall(r"\w+", PAGE.read_text(encoding="utf-8")))
    assert [name for name in referee.__all__ if not getattr(referee, name) or name not in on_the_page] == []


def test_importing_the_package_loads_nothing_else():
    listing = "import sys, referee; print([name for name in sys.modules if name.startswith('referee.')])"
    assert subprocess.check_output([sys.executable, "-c", listing], text=True).strip() == "[]"


def test_one_class_name_means_one_thing():
    modules = (ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "referee").rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
