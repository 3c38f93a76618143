"""A later build reuses what it kept, and replaces only its own files."""

import pytest

from cryptogames.base import language
from cryptogames.course.steps import Plot
from cryptogames.market import download, store
from cryptogames.site.ahead import MadeAhead
from cryptogames.site.kept import Kept
from cryptogames.site.output import LIST, Output
from tests.site.prices import daily


def test_only_what_has_changed_or_is_damaged_is_made_again(tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "cryptogames.site.ahead.draw_ahead", lambda step, pool: drawn.append(step) or {"page": 1}
    )

    def build(swing, spoken="en"):
        drawn.clear()
        with language.speaking(spoken):
            MadeAhead(Output(), Kept(tmp_path / "made"), None).chart(Plot("seesaw", {"swing": swing}))
        return len(drawn)

    assert [build(0.1), build(0.1), build(0.2), build(0.1, "es"), build(0.1)] == [1, 0, 1, 1, 0]
    store.save("BTC", daily("Bitcoin", download.CREDIT), "downloaded")
    assert [build(0.1), build(0.1)] == [1, 0]
    for path in (tmp_path / "made").iterdir():
        path.write_bytes(path.read_bytes()[:-1])
    assert build(0.1) == 1


def test_an_update_replaces_its_own_files_and_nobody_elses(tmp_path):
    def build(script, *pages):
        output = Output()
        for page in pages:
            output.put(page, output.add("page.js", script).encode())
        output.write(tmp_path / "www")
        return {path.name for path in (tmp_path / "www").rglob("*") if path.is_file()}

    first = build(b"1", "index.html", "old.html")
    for stranger in ("www/CNAME", "www/mine.html", "outside"):
        (tmp_path / stranger).write_text("mine")
    with (tmp_path / "www" / LIST).open("a") as listed:
        listed.write("../outside\n")
    assert build(b"2", "index.html") & first == {"index.html", LIST}
    with pytest.raises(ValueError, match=r"mine\.html is not from an earlier build"):
        build(b"3", "index.html", "mine.html")
    assert [(tmp_path / it).read_text() for it in ("www/CNAME", "www/mine.html", "outside")] == ["mine"] * 3
