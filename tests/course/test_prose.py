"""A cell's Markdown, as a class gets it."""

import base64
import io
import re
import subprocess
import sys
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.image import imsave

from cryptogames.base import language
from cryptogames.course import prose
from cryptogames.course.notebooks import formulas, pictures
from cryptogames.course.prose import Heading

imsave(_file := io.BytesIO(), [[0, 1], [1, 0]])
PNG = _file.getvalue()
DATA = base64.b64encode(PNG).decode()
ADDRESS = f"data:image/png;base64,{DATA}"


def screens(source, folder=Path(), attachments=None):
    pieces = prose.pieces(prose.contained(source, attachments or {}, folder).markdown)
    return [piece for piece in pieces if isinstance(piece, str)]


def words(source):
    return " ".join(unescape(re.sub("<[^>]*>", "", prose.html(source))).split())


def losses(source, folder=Path()):
    return [loss.words.format(cell=1, **loss.facts) for loss in prose.contained(source, {}, folder).losses]


@pytest.mark.parametrize(
    "comment",
    [
        "<!--\n## SECRET\n\nSECRET\n\n---\n\n![a](SECRET.png)\n-->",
        "Mid <!-- SECRET --> line.",
        "Mid <!-- SECRET\n\n## SECRET\n\n--> line.",
        "Mid <!-- SECRET\n\n```\n--> and <!-- SECRET --> line.",
        "<!--- SECRET -- SECRET --->",
        "<div>\n<!-- SECRET\n\nSECRET -->\n</div>",
        "- One\n  <!-- SECRET\n\n  SECRET -->\n- Two",
        "> Quoted\n> <!-- SECRET\n> SECRET -->",
        "| a | b |\n|---|---|\n| 1 <!-- SECRET | SECRET --> | 2 |",
        "## Title <!-- SECRET -->",
        "$5 <!-- SECRET $ -->",
        "[//]: # (SECRET)\n[//]: # (SECRET too)",
        '[comment]: <> "SECRET"',
        "<!--\r\nSECRET\r\n\r\n-->",
    ],
)
def test_nothing_of_a_comment_is_kept_or_shown(comment):
    source = f"Before.\n\n{comment}\n\nAfter."
    assert "SECRET" not in f"{prose.contained(source, {}, Path())} {list(prose.pieces(source))}"
    assert "SECRET" not in prose.html(source) and re.fullmatch(r"Before\..*After\.", words(source))


def test_a_comment_that_never_ends_takes_the_rest_of_its_cell():
    assert screens("Before.\n\n<!-- Key\n\nSECRET") == ["Before."]


@pytest.mark.parametrize("source", ["`<!-- a -->`", "```\n<!-- a -->\n```", "    <!-- a -->", r"\<!-- a -->"])
def test_a_comment_in_code_is_code(source):
    assert [words(screen) for screen in screens(source)] == ["<!-- a -->"]


def test_a_comment_does_not_break_the_table_around_it():
    (screen,) = screens("<table>\n    <!-- a -->\n    <tr><td>1</td><td>20</td></tr>\n</table>")
    assert "<td>1</td><td>20</td>" in prose.html(screen)


@pytest.mark.parametrize(
    "hiding",
    [
        "hidden",
        *(
            f'style="{rule}"'
            for rule in ("display: none", "opacity:0", "font-size: 0px", "color: transparent")
        ),
    ],
)
def test_what_jupyterlab_hides_is_not_sent(hiding):
    source = f"<div {hiding}>\n\n## SECRET\n\n<div>a</div>\n\n---\n\nSECRET\n\n</div>\n\nAfter."
    assert list(prose.pieces(source)) == ["After."] and words(source) == "After."


@pytest.mark.parametrize(
    ("source", "tex", "display"),
    [
        ("So $a*b*c$.", "a*b*c", False),
        (r"So $\bar{x}_{1} + \bar{y}_{2}$.", r"\bar{x}_{1} + \bar{y}_{2}", False),
        ("So $[a+b](c)$.", "[a+b](c)", False),
        ("So $ 2 + 2 $ and", " 2 + 2 ", False),
        ("The $2^n$th", "2^n", False),
        (r"So $\$5 + \$6$.", r"\$5 + \$6", False),
        ("Pay $5 or $x$.", "x", False),
        ("<div>$a<b>c$</div>", "a<b>c", False),
        ("| a |\n|---|\n| $|x|$ |", "|x|", False),
        (r"So \\(a_1 * b_1\\).", "a_1 * b_1", False),
        (r"\\[a_1\\]", "a_1", True),
        ("So: $$\na\n=\nb\n- c\n$$ and on", "\na\n=\nb\n- c\n", True),
        ("1. So\n   $$a\n   + b$$", "a\n   + b", True),
        ("> $$a\n> + b$$", "a\n+ b", True),
        (
            "\\begin{align*}\na &= 1 \\\\\n- b\n\\end{align*}",
            "\\begin{align*}\na &= 1 \\\\\n- b\n\\end{align*}",
            True,
        ),
    ],
)
def test_a_formula_is_found_whole_where_jupyterlab_finds_it(source, tex, display):
    (screen,) = screens(source)
    masked = formulas.Masked(screen)
    (formula,) = [part for part in masked.shown(masked.text) if not isinstance(part, str)]
    assert (formula.tex, formula.display) == (tex, display)
    assert prose.html(screen).count("cg-formula") == 1 and "@@" not in prose.html(screen)


@pytest.mark.parametrize(
    ("source", "signs", "tag"),
    [
        ("$a*b*c<d$", "a*b*c<d", "<mi>"),
        (r"$\frac{\$5}{10\%}$", "$510%", "<mfrac>"),
        (r"$\text{<b> \$5}$", "<b> $5", "<mtext>"),
        (r"$$\begin{aligned}a&=1\\b&=2\end{aligned}$$", "a=1b=2", "<mtable"),
        (r"$a\not= 3$", "a≠3", "<mo>"),
        (r"$$E=1\tag{2}$$", "E=1(2)", "<mspace"),
        (r"$$a=1\\b=2$$", "a=1b=2", "<mtable"),
        (r"$\href{https://example.org}{x}$", "x", "<mrow><mi>"),
    ],
)
def test_a_formula_is_typeset_with_all_its_signs(source, signs, tag):
    assert words(source) == signs and tag in prose.html(source) and not losses(source)
    assert "example.org" not in prose.html(source)


@pytest.mark.parametrize(
    "source", [r"$\unheard{a*b*c}$", r"$\frac{1}$", r"$\left(a<b$", "$r = 5% + x$", "$a_$"]
)
def test_a_formula_that_cannot_be_typeset_is_shown_as_typed_and_the_teacher_is_told(source):
    (loss,) = losses(source)
    assert words(source) == source and source in loss


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("from $12 to **$30**", "from $12 to $30"),
        ("$12-$30 or $1,000/$2,000", "$12-$30 or $1,000/$2,000"),
        ("from 12 $ to *30* or 40 $.", "from 12 $ to 30 or 40 $."),
        ("$BTC and $ETH", "$BTC and $ETH"),
        ("| Price ($) | Value ($) |\n|---|---|\n| $1 | $20 |", "Price ($) Value ($) $1 $20"),
        (r"from \\$12 to \\$30, \$x and \$y", "from $12 to $30, $x and $y"),
        (r"<div>\\$12</div>", "$12"),
        ("One $ here.\n\nOne $ there.", "One $ here. One $ there."),
        (r"`$a*b$` and `\\$` and `$` or `$`", r"$a*b$ and \\$ and $ or $"),
        ("- A\n  ```\n  $$\n  x\n  $$\n  ```", "A$$ x $$"),
        ("@@0@@ and &#64;&#64;7&#64;&#64;", "@@0@@ and @@7@@"),
    ],
)
def test_money_and_code_are_no_formulas(source, shown):
    assert words(source) == shown and "cg-formula" not in prose.html(source)


@pytest.mark.parametrize(
    "kept",
    [
        '<table><tbody><tr><th colspan="2">Day</th></tr><tr><td>1</td><td>20</td></tr></tbody></table>',
        "<div>buy<br>sell</div>",
        '<div class="alert alert-info"><font color="red">a</font><span style="color:blue">b</span></div>',
        "<details><summary>Why</summary>So.</details>",
    ],
)
def test_html_is_kept(kept):
    assert [prose.html(screen).strip() for screen in screens(kept)] == [kept]


def test_only_a_whole_page_has_anchors_and_links_to_other_notebooks():
    source = "# Bull *and* bear\n\n[a](moon.ipynb) [b](https://example.org/$a$)\n\n- [x] Done"
    step, page = prose.html(source), prose.html(source, whole_page=True)
    assert 'data-page="moon.ipynb"' in step and "<h1>" in step and "☑" in step
    assert 'href="moon.ipynb"' in page and '<h1 id="Bull-and-bear">' in page
    assert 'href="https://example.org/$a$" target="_blank"' in step


class Tags(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert tag not in (
            "script",
            "style",
            "iframe",
            "svg",
            "video",
            "link",
            "meta",
            "form",
            "object",
            "base",
        )
        for name, value in attrs:
            assert not name.startswith("on") and name not in ("srcset", "background", "poster")
            assert name != "src" or value.startswith("data:image/")
            assert name != "href" or not re.match(r"\s*(javascript|data)", value, re.IGNORECASE)
            assert name != "style" or not re.search("background(-image)?:|position", value)


SCRAPS = [
    *[
        "<script>a()</script>",
        "<style>p{}</style>",
        "<b onclick=a()>",
        "<svg onload=a()>",
        "</svg>",
        "<iframe>",
    ],
    *[
        "[a](javascript:a())",
        '<a href=" JavaScript:a()">',
        "[a](data:text/html,a)",
        "<form>",
        "<base href=/>",
    ],
    *[
        "![a](https://example.org/a.png)",
        "<img src=//example.org/a srcset=a.png onerror=a()>",
        "<video poster=a>",
    ],
    *[
        '<p style="background:url(a.png);position:fixed">',
        "<table background=a.png>",
        "<link href=a>",
        "<![a[",
    ],
    *[
        "$",
        "$$",
        "`",
        "```",
        "\n",
        "\n\n",
        "<!--",
        "-->",
        '"',
        "<",
        ">",
        "\\",
        "- ",
        "## ",
        "|",
        "[a]",
        "[a]: b",
    ],
    *["<div>", "</div>", "<math><mtext>", "@@0@@", f"![a]({ADDRESS})", "![a]", "    ", "1. ", "---"],
]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_no_markdown_runs_a_script_calls_another_host_or_stops_the_lesson(source):
    for text in (source, *screens(source)):
        Tags().feed(prose.html(text) + prose.html(text, whole_page=True))


@pytest.mark.parametrize(
    "source",
    [
        f"![A dog]({ADDRESS})",
        '![A dog](attachment:my%20dog.png "Rex")',
        "![A dog](dog%20(1).PNG)",
        "![A dog](<dog (1).PNG>)",
        "![A\ndog](./more/../dog%20(1).PNG?raw=true)",
        "> ![A\n> dog](attachment:my%20dog.png)",
        "[![A dog](attachment:my%20dog.png)](https://example.org)",
        f"![A dog][1]\n\n---\n\nText.\n\n[1]: <{ADDRESS}>",
        "| a |\n|---|\n| ![A dog](attachment:my%20dog.png) |",
        "## Title ![A dog](attachment:my%20dog.png)",
        '<center>\n<IMG alt="A dog"\n  src="dog (1).PNG" width=200/>\n</center>',
        "Text <img src='attachment:my dog.png' alt='A dog'>",
    ],
)
def test_a_picture_travels_inside_its_screen(tmp_path, source):
    (tmp_path / "more").mkdir()
    (tmp_path / "dog (1).PNG").write_bytes(PNG)
    html = "".join(map(prose.html, screens(source, tmp_path, {"my dog.png": {"image/png": [DATA, "\n"]}})))
    assert html.count(f'src="{ADDRESS}"') == 1 and 'alt="A dog"' in html


def test_a_picture_in_code_is_code(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    (screen,) = screens("Type `![](a.png)` for ![](a.png)", tmp_path)
    assert screen == f"Type `![](a.png)` for ![]({ADDRESS})"


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("![Words](https://example.org/a.png)", "example.org/a.png is on another site"),
        ('<img src="//example.org/a.png" alt="Words">', "is on another site"),
        ("![Words](attachment:gone.png)", "gone.png was not found"),
        ("![Words](marks.csv)", "marks.csv was not found"),
        (r'<img src="C:\Users\me\a.png" alt="Words">', "was not found"),
        ("![Words](data:image/png;base64,A)", "is damaged"),
        ("![Words](large.svg)", "large.svg is over 500 KB"),
        ('Words <iframe src="https://example.org">No frames.</iframe>', "its <iframe> is left out"),
        ("<video><source src=a.mp4></video>\n\nWords", "its <video> is left out"),
        ("[Words](marks.csv)", "cannot follow its link to marks.csv"),
        ("```mermaid\nWords\n```", "Mermaid"),
    ],
)
def test_the_teacher_is_told_what_is_left_out_and_the_rest_stays(tmp_path, source, told):
    (tmp_path / "marks.csv").write_text("Ana,7")
    (tmp_path / "large.svg").write_bytes(b" " * (pictures.LARGEST + 1))
    (loss,) = losses(source, tmp_path)
    assert told in loss and [words(screen) for screen in screens(source, tmp_path)] == ["Words"]


@pytest.mark.parametrize("numbers", [range(1, 16), [1] * 15])
def test_a_long_text_is_cut_into_screens_and_its_list_counts_on(numbers):
    source = "\n".join(f"{number}. Point" for number in numbers) + "\n\n---\n\nThe end."
    first, second, last = map(prose.html, screens(source))
    assert first.count("<li>") + second.count("<li>") == 15 and last == "<p>The end.</p>\n"
    assert f'<ol start="{first.count("<li>") + 1}">' in second


def test_headings_and_rules_are_those_of_commonmark():
    source = "Guess *it* (5 min)\n---\nA\n***\n~~~\n## Code\n\n---\n~~~\n ### Pay \\$5 ###\nB"
    code = "~~~\n## Code\n\n---\n~~~"
    assert list(prose.pieces(source)) == [Heading("Guess it", 5), "A", code, Heading("Pay $5", None), "B"]


def test_an_answer_stays_folded_and_a_link_keeps_its_definition():
    folded = "<details><summary>Why</summary>\n\n## Key\n\n---\n\n" + "So.\n\n" * 20 + "</details>"
    first, second = screens(f"See [it].\n\n{folded}\n\n[it]: https://example.org")
    assert 'href="https://example.org"' in prose.html(first) and second == folded


def test_code_is_never_translated():
    with language.speaking("es"):
        assert (
            prose.translated("Home\n\n~~~\n\nHome\n\n~~~")
            == language.translate("Home") + "\n\n~~~\n\nHome\n\n~~~"
        )


def test_steps_and_pages_can_be_imported_without_the_libraries():
    """The site's Python has none of them."""
    absent = "import sys; sys.modules.update(dict.fromkeys(['markdown_it', 'nh3', 'nbformat']))"
    subprocess.run(
        [sys.executable, "-c", f"{absent}; from cryptogames.course import steps, pages"], check=True
    )


def test_a_bold_term_carries_its_meaning_but_a_sentences_first_word_does_not():
    made = prose.html("**Run** it. A **bear market**, two **rigs** and a **banana**.")
    assert re.findall(r'data-meaning="[^"]+">([^<]+)', made) == ["bear market", "rigs"]


@pytest.mark.parametrize(("name", "drawn"), [("climb", True), ("nothing", False), ("../app/icon", False)])
def test_a_figure_holds_only_one_of_our_own_pictures(name, drawn):
    source = f'<figure data-picture="{name}"></figure>'
    assert ("<svg" in prose.html(source)) == drawn and prose.phrases(source) == []
