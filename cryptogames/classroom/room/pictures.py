"""A lesson's own charts, from a file that anyone may have written. A page shows them as markup."""

import re

import nh3

TAGS = {
    *("svg", "g", "defs", "title", "desc", "clipPath", "pattern", "linearGradient", "radialGradient", "stop"),
    *(
        "path",
        "rect",
        "circle",
        "ellipse",
        "line",
        "polyline",
        "polygon",
        "text",
        "tspan",
        "use",
        "image",
        "img",
    ),
}
ATTRIBUTES = {
    *(
        "id",
        "class",
        "style",
        "role",
        "aria-label",
        "aria-hidden",
        "alt",
        "src",
        "href",
        "transform",
        "offset",
    ),
    *("viewBox", "preserveAspectRatio", "width", "height", "x", "y", "dx", "dy", "x1", "x2", "y1", "y2"),
    *("cx", "cy", "r", "rx", "ry", "d", "points", "clip-path", "patternUnits", "opacity", "stop-color"),
    *("fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"),
    *("stroke-linecap", "stroke-linejoin", "font-size", "font-weight", "font-family", "text-anchor"),
}
STYLES = {
    *("fill", "fill-opacity", "opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"),
    *("stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "font", "font-size", "font-weight"),
    *("font-style", "font-family", "text-anchor", "color", "background", "width", "max-width", "height"),
}
INSIDE = re.compile(r"#|data:image/(png|jpeg|gif|webp|svg\+xml);base64,")
OUTSIDE = re.compile(r"url\((?!#)|image-set|\\", re.IGNORECASE)


def _kept(tag: str, attribute: str, value: str) -> str | None:
    if attribute in ("href", "src"):
        return value if INSIDE.match(value) and (tag != "use" or value.startswith("#")) else None
    return None if OUTSIDE.search(value) else value


def cleaned(svg: str) -> str:
    """Only what draws: no script, no link, and nothing that is fetched."""
    return nh3.clean(
        svg,
        tags=TAGS,
        attributes={"*": ATTRIBUTES},
        attribute_filter=_kept,
        url_schemes={"data"},
        filter_style_properties=STYLES,
    )
