import doctest
import re
from pathlib import Path

import pytest

import cryptogames as cg

ROOT = Path(__file__).parent.parent
API = ROOT / "docs" / "python" / "api.md"


@pytest.mark.parametrize("name", ["README.md", "api.md", "notebooks.md"])
def test_the_examples_run_as_shown(name):
    failed, tried = doctest.testfile(str(API.with_name(name)), module_relative=False, encoding="utf-8")
    assert tried > 5
    assert not failed


@pytest.mark.parametrize("name", cg.__all__)
def test_each_public_name_loads_and_is_documented(name):
    assert getattr(cg, name).__doc__
    assert f"`{name}" in API.read_text(encoding="utf-8")


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.is_file()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page",
    sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]),
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)]+)", prose)
    assert [link for link in links if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize("reader", ["teaching", "games", "python", "hosting", "maintaining"])
def test_a_folders_first_page_is_short_and_leads_to_its_other_pages(reader):
    first = ROOT / "docs" / reader / "README.md"
    text = first.read_text(encoding="utf-8")
    assert len([word for word in text.split() if re.search(r"\w", word)]) < 900
    others = {page.name for page in first.parent.glob("*.md")} - {first.name}
    assert others <= set(re.findall(r"\]\(([^)#]+)", text))
