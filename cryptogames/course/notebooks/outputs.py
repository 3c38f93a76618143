"""What a code cell shows, as Markdown."""

import base64
import re
from html import escape
from typing import Any

from cryptogames.course.notebooks.cleaning import Reading
from cryptogames.course.notebooks.running import Output, Printed

LONGEST_TEXT, MOST_LINES = 4_000, 40  # more would not be read from a screen
LONGEST_HTML = 50_000
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")


def _is_picture(output: Output) -> bool:
    return any(kind in output.data for kind in _PICTURES)


def worth_showing(shown: list[Any]) -> list[Any]:
    """All but a plain value beside a figure: nobody means to show the `[<Line2D>]` of `plt.plot`."""
    outputs = [each for each in shown if isinstance(each, Output)]
    if not any(map(_is_picture, outputs)):
        return shown
    values = [output for output in outputs if output.is_result and set(output.data) == {"text/plain"}]
    return [each for each in shown if each not in values]


def as_markdown(output: Output | Printed) -> str | None:
    """Of its forms, the one that JupyterLab prefers. None if only a notebook can show it."""
    if isinstance(output, Printed):
        return _plain(output.text.getvalue())
    data = output.data
    if "text/html" in data:
        if (html := _html(data["text/html"])) or not _is_picture(output):
            return html
    elif "text/markdown" in data or "text/latex" in data:
        return str(data.get("text/markdown", data.get("text/latex")))
    if _is_picture(output):
        return _picture(output)
    if set(data) == {"text/plain"} and not re.match(r"\[?<.*>\]?$", data["text/plain"], re.DOTALL):
        return _plain(data["text/plain"])
    return None


def _plain(text: str) -> str | None:
    text = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text).replace("\r\n", "\n")  # a terminal's colours
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip().split("\n")]
    text = "\n".join(lines).strip("\n")
    if len(text) > LONGEST_TEXT or len(lines) > MOST_LINES:
        return None
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    return f"{fence}\n{text}\n{fence}" if text else ""


def _html(html: str) -> str | None:
    """On one line, since an empty one would hand the rest back to Markdown."""
    if Reading(html).active or len(re.sub(r"data:image/[^\"']*", "", html)) > LONGEST_HTML:
        return None
    return (
        "<div>"
        + " ".join(_keeping_lines(part) for part in re.split(r"(?is)(<pre\b.*?</pre>)", html))
        + "</div>"
    )


def _keeping_lines(part: str) -> str:
    return re.sub(r"\r?\n", "&#10;" if part[:4].lower() == "<pre" else " ", part)


def _picture(output: Output) -> str:
    kind = next(kind for kind in _PICTURES if kind in output.data)
    content = output.data[kind]
    if kind == "image/svg+xml":
        content = content.encode()
    if isinstance(content, bytes):
        content = base64.b64encode(content).decode()
    about = output.metadata.get(kind, output.metadata)
    attributes = {name: about[name] for name in ("alt", "width") if name in about}
    attributes["src"] = f"data:{kind};base64,{content.strip()}"
    return "<img" + "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items()) + ">"
