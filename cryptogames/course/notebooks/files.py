"""A notebook's file, of any of nbformat's versions."""

import json
import re
from pathlib import Path
from typing import Any

from cryptogames.base.environment import skip_iri_grammar
from cryptogames.base.words import Refused

VERSION = 4


def load(path: Path) -> Any:
    """It as nbformat's current version. Like JupyterLab, this puts up with what only the schema forbids."""
    skip_iri_grammar()
    import nbformat

    stored = _json(path)
    if not isinstance(stored, dict) or stored.keys().isdisjoint({"cells", "worksheets"}):
        raise Refused("It has no cells.")
    version = stored.setdefault("nbformat", VERSION)
    if version not in list(nbformat.versions):
        raise Refused("Its format, {version}, is unknown here.", version=repr(version)[:20])
    stored.setdefault("metadata", {})
    try:
        notebook = nbformat.versions[version].to_notebook_json(stored)
        if version != VERSION:
            notebook = nbformat.convert(notebook, VERSION)  # type: ignore[no-untyped-call]
            notebook.nbformat_minor = 4  # the last without cells' ids, which would be new at each reading
            for cell in notebook.cells:
                cell.pop("id", None)
    except (AttributeError, KeyError, TypeError, ValueError, nbformat.ValidationError) as error:
        raise Refused("A part of it is missing or wrong: {part}.", part=str(error)[:200]) from error
    return notebook


def _json(path: Path) -> object:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Refused("The file could not be opened: {cause}.", cause=error.strerror) from error
    try:
        return json.loads(data)
    except (UnicodeDecodeError, RecursionError) as error:
        raise Refused("It is not a notebook’s text, in UTF-8.") from error
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Refused("The file is empty.") from error
        if re.search(r"^<{7} ", error.doc, re.MULTILINE):
            raise Refused(
                "It holds both sides of a merge conflict, from line {line}.", line=error.lineno
            ) from error
        if error.doc.lstrip().startswith("<"):
            raise Refused("It is a web page. Download the notebook’s raw file instead.") from error
        raise Refused("It is cut short or mistyped at line {line}.", line=error.lineno) from error
