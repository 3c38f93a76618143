"""A formula as MathML, which a browser typesets with no script and no font to fetch."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from cryptogames.course.notebooks.formulas import Formula

LONGEST = 2_000  # characters
_ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2}
_ARGUMENTS |= {"msubsup": 3, "munderover": 3}
TAGS = {*_ARGUMENTS, "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msqrt", "mstyle", "mpadded"}
TAGS |= {"mphantom", "menclose", "mtable", "mtr", "mtd"}
ATTRIBUTES = {"display", "displaystyle", "scriptlevel", "mathvariant", "mathcolor", "mathsize", "notation"}
ATTRIBUTES |= {"form", "fence", "separator", "stretchy", "largeop", "movablelimits", "accent", "accentunder"}
ATTRIBUTES |= {"lspace", "rspace", "minsize", "maxsize", "width", "linethickness", "columnalign"}
# The converter knows only this one of them, and JupyterLab numbers none.
_ALIGNED = re.compile(r"\\(begin|end)\{(?:align|aligned|eqnarray|gather|gathered)\*?\}")
# After a bare %, TeX drops the line. A macro may grow without end.
_UNTRUSTED = re.compile(r"(?<!\\)%|\\(?:def|newcommand|renewcommand|newenvironment)\b|\\not(?![a-z]|\s*=)")
_REWRITES = {  # the converter would set the stroke beside its sign, and a number against its equation
    re.compile(r"\\not\s*="): r"\\ne ",
    re.compile(r"\\tag\{([^{}]*)\}"): r"\\qquad\\text{(\1)}",
}


def html(formula: Formula) -> str:
    """Typeset, or else exactly as it was typed."""
    kind = "cg-formula cg-display" if formula.display else "cg-formula"
    return f'<span class="{kind}">{typeset(formula) or f"<code>{escape(formula.typed)}</code>"}</span>'


@lru_cache(maxsize=500)
def typeset(formula: Formula) -> str | None:
    """None if a browser would not show all that was typed."""
    from latex2mathml.converter import convert_to_element  # few lessons have a formula

    if len(formula.tex) > LONGEST or _UNTRUSTED.search(formula.tex):
        return None
    tex = _ALIGNED.sub(r"\\\1{align*}", formula.tex)
    for typed, meant in _REWRITES.items():
        tex = typed.sub(meant, tex)
    if formula.display and r"\\" in tex and r"\begin" not in tex:
        tex = rf"\begin{{matrix}}{tex}\end{{matrix}}"  # only a table breaks lines
    try:
        math = convert_to_element(tex, display="block" if formula.display else "inline")
    except Exception:  # its errors have no base class
        return None
    for element in math.iter():
        element.text = re.sub(r"\\([$%&_#{}])", r"\1", unescape(element.text or ""))
    if not all(map(_is_sound, math.iter())):
        return None
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _is_sound(element: Element) -> bool:
    """The converter passes on a command that it does not know, and a fraction that lacks a half."""
    unknown = re.search(r"\\[a-zA-Z]", element.text or "")
    complete = len(element) == _ARGUMENTS.get(element.tag, len(element))
    return element.tag in TAGS and complete and not unknown and "linebreak" not in element.attrib
