import doctest
import re
from pathlib import Path

import pytest

import cryptogames as cg

ROOT = Path(__file__).parent.parent
API = ROOT / "docs" / "python" / "api.md"


@pytest.mark.parametrize("page", [API, API.with_name("notebooks.md")], ids=lambda page: page.name)
def test_the_examples_run_as_shown(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried > 5
    assert not failed


@pytest.mark.parametrize("name", cg.__all__)
def test_each_public_name_loads_and_is_documented(name):
    assert getattr(cg, name).__doc__
    assert f"`{name}" in API.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
