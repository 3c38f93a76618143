"""HTML that is safe on any phone: it runs no script, and asks no other host for anything."""

import re
from html import escape

import nh3

from cryptogames.course.notebooks import mathml
from cryptogames.course.notebooks.formulas import Formula, Masked
from cryptogames.course.notebooks.tags import TagReader

ACTIVE = {"script", "iframe", "object", "embed", "video", "audio", "svg", "canvas", "select", "textarea"}
"""What plays, runs or draws. It is left out with all that it holds."""
_UNSEEN = {"style", "template", "title", "noscript"}
_EMPTY = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_CODE = {"code", "pre"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])color\s*:\s*transparent"
    r"|(opacity|font-size)\s*:\s*0(\.0*)?(?![\d.])",
    re.IGNORECASE,
)
_OUTSIDE = re.compile(r"(?:https?://|mailto:)", re.IGNORECASE)
_BOXES = {"alert", "alert-info", "alert-success", "alert-warning", "alert-danger"}
# None of these can hold an address, or move a thing out of its place.
_STYLES = {"color", "background-color", "text-align", "vertical-align", "text-decoration", "width"}
_STYLES |= {"font-weight", "font-style", "font-size", "font-family", "padding", "border-radius"}
_STYLES |= {"border", "border-left", "border-right", "border-top", "border-bottom"}


def _checked(tag: str, attribute: str, value: str) -> str | None:
    """`data:` is for pictures alone, and is all that a picture may be."""
    if attribute == "src":
        return value if value.startswith("data:image/") else None
    if attribute == "href":
        return value if _OUTSIDE.match(value) or ":" not in value.partition("#")[0] else None
    return value


_ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {
    "*": {"style", "title", "lang", "dir", "align"},
    "a": {"href", "target", "data-page", "id"},
    "ol": {"start", "type", "reversed"},
    "details": {"open"},
    "figure": {"data-picture"},
    "font": {"color", "size"},
}
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"area", "map"} | {"tfoot", "section", "font", "big"} | mathml.TAGS,
    clean_content_tags=ACTIVE | _UNSEEN,
    attributes=_ATTRIBUTES
    | {heading: {"id"} for heading in _HEADINGS}
    | dict.fromkeys(mathml.TAGS, mathml.ATTRIBUTES),
    attribute_filter=_checked,
    allowed_classes={"div": _BOXES, "span": {"cg-formula", "cg-display"}},
    filter_style_properties=_STYLES,
    url_schemes={"http", "https", "mailto", "data"},
)


class Reading(TagReader):
    """One pass over rendered Markdown, to put its formulas back and to note what it holds.

    Safety does not rest on this: `html` is what the sanitiser makes of the result.
    """

    def __init__(self, markup: str, masked: Masked | None = None, whole_page: bool = False) -> None:
        super().__init__()
        self.active: list[str] = []  # the tags that were left out
        self.pages: list[str] = []  # the addresses of links that stay on this host
        self.formulas: list[Formula] = []
        self.text = ""
        self._masked, self._whole_page = masked or Masked(""), whole_page
        self._parts: list[str] = []
        self._skipping: list[str] = []  # an element that is not shown, and those of its kind within it
        self._in_code = 0
        self._heading: tuple[int, int] | None = None  # where it starts, in the parts and in the text
        self.feed(markup)
        self.close()

    @property
    def html(self) -> str:
        return _CLEANER.clean("".join(self._parts))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: self._masked.typed(value or "") for name, value in attrs}
        if self._skipping:
            if tag == self._skipping[0]:
                self._skipping.append(tag)
        elif tag in ACTIVE | _UNSEEN or "hidden" in given or _HIDING.search(given.get("style", "")):
            if tag in ACTIVE:
                self.active.append(tag)
            if tag not in _EMPTY:
                self._skipping.append(tag)
        elif tag == "input" and given.get("type") == "checkbox":
            self.handle_data("☑" if "checked" in given else "☐")
        elif tag == "img" and not given.get("src", "").startswith("data:image/"):
            self.handle_data(given.get("alt", ""))
        else:
            self._open(tag, given)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """As in a browser, the slash of <div/> closes nothing."""
        self.handle_starttag(tag, attrs)
        if tag == "svg":
            self.handle_endtag(tag)

    def _open(self, tag: str, given: dict[str, str]) -> None:
        anchor = given.pop("id", None) or given.pop("name", None)
        if anchor and self._whole_page:
            given["id"] = anchor
        if "style" in given:
            given["style"] = re.sub(r"\bbackground\s*:", "background-color:", given["style"])
        if tag == "img":
            given.setdefault("alt", "")
        elif tag == "a":
            self._link(given)
        elif tag in _CODE:
            self._in_code += 1
        elif tag in _HEADINGS and self._whole_page and not anchor:
            self._heading = len(self._parts), len(self.text)
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in given.items())
        self._parts.append(f"<{tag}{attributes}>")

    def _link(self, given: dict[str, str]) -> None:
        """A step has no address of its own for a link to start from, so its host decides on `data-page`."""
        given.pop("target", None)
        if _OUTSIDE.match(address := given.get("href", "")):
            given["target"] = "_blank"
        elif address:
            self.pages.append(address)
            if not self._whole_page:
                given["data-page"] = given.pop("href")

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            if tag == self._skipping[0]:
                self._skipping.pop()
            return
        if tag in _CODE:
            self._in_code = max(self._in_code - 1, 0)
        elif tag in _HEADINGS and self._heading:
            part, start = self._heading
            anchor = self.text[start:].strip().replace(" ", "-")  # as JupyterLab names it
            self._parts[part] = f'{self._parts[part].removesuffix(">")} id="{escape(anchor)}">'
            self._heading = None
        self._parts.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self._skipping:
            return
        for part in [self._masked.typed(data)] if self._in_code else self._masked.shown(data):
            if isinstance(part, str):
                self.text += part
                self._parts.append(escape(part))
            else:
                self.text += part.typed
                self.formulas.append(part)
                self._parts.append(mathml.html(part))
