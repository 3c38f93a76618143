"""Join the browser's small ES modules, with their CSS and icons, into the one module that a page loads."""

import json
import re
from functools import cache
from pathlib import Path
from zlib import crc32

from cryptogames.base import language
from cryptogames.base.paths import data_folder

OURS = "cryptogames/"  # how a renderer of one's own imports from widgets/
_LANGUAGE = "kit/language.json"
_IMPORT = re.compile(r"""^import\s+(\{[^}]*\}|\w+)\s+from\s+["']([^"']+)["'];?[ \t]*$""", re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|const|class) (\w+)", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*/\*(?:(?!\*/).)*\*/[ \t]*\n", re.MULTILINE | re.DOTALL)

# Each sheet enters a page once, so that a second widget never puts the kit's rules after a game's.
_HEAD = """const modules = {};
function addStyle(name, text) {
  const id = `cg-style-${name}`;
  let sheet = document.getElementById(id);
  sheet ??= document.head.appendChild(Object.assign(document.createElement("style"), { id }));
  if (sheet.textContent !== text) sheet.textContent = text;
}
"""
_FOOT = """
export const entries = {{ {} }};
export default {{
  render(context) {{
    modules["kit/words.js"]?.learnFrom(context.model);
    return entries.render({{ ...context, ...entries }});
  }},
}};
"""


def bundle(*entries: str | Path) -> str:
    """One module from these paths below `widgets/`, or files of someone's own, and all that they import.

    It exports `entries`, which holds all that those paths export. Its default export suits anywidget: that
    calls the entry named `render` with the other entries beside `model` and `el`. It is in the language that
    is being spoken: `kit/language.json` stands for that, with the module's own phrases.
    """
    ours = all(isinstance(entry, str) for entry in entries)  # a file of one's own may have been edited since
    return (_join if ours else _join.__wrapped__)(language.current(), *entries)


@cache
def _join(spoken: str, *entries: str | Path) -> str:
    root = data_folder("widgets").resolve()
    parts = {"": _HEAD}
    importers: list[str] = []

    def name_of(path: Path) -> str:
        inside = path.is_relative_to(root)
        return path.relative_to(root).as_posix() if inside else f"{crc32(bytes(path)):x}/{path.name}"

    def add(path: Path) -> str:
        name = name_of(path)
        slot = f"modules[{json.dumps(name)}]"
        if name in importers:
            cycle = [*importers[importers.index(name) :], name]
            raise ValueError(f"These modules import each other in a cycle: {' → '.join(cycle)}")
        if not path.exists():
            raise ValueError(
                f"There is no {path.name}{f', which {importers[-1]} imports' if importers else ''}."
            )
        if name not in parts:
            if path.suffix in (".js", ".mjs"):
                importers.append(name)
                code = f"{slot} = {module(path)};\n"
                parts[importers.pop()] = style(path.with_suffix(".css")) + code
            else:
                parts[name] = f"{slot} = {json.dumps(_data(path), separators=(',', ':'))};\n"
        return slot

    def module(path: Path) -> str:
        def link(found: re.Match[str]) -> str:
            target = (
                root / found[2].removeprefix(OURS) if found[2].startswith(OURS) else path.parent / found[2]
            )
            return f"const {found[1].replace(' as ', ': ')} = {add(target.resolve())};"

        source = _IMPORT.sub(link, _read(path))
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        source = _EXPORT.sub(r"\1 \2", source)
        if stray := re.search(r"^(import|export)\b.*", source, re.MULTILINE):
            raise ValueError(f"{path.name} has a form that cannot be joined: {stray[0]}")
        if path.is_relative_to(root):  # none of our strings spans lines
            source = re.sub(r"(?m)^ +", "", source)
        return f"(() => {{\n{source}\nreturn {{ {names} }};\n}})()"

    def style(path: Path) -> str:
        return (
            f"addStyle({json.dumps(name_of(path))}, {json.dumps(_read(path))});\n" if path.is_file() else ""
        )

    parts["theme"] = style(root / "kit" / "theme.css")
    slots = [add(root / entry) for entry in entries]
    if spoken != language.ENGLISH and _LANGUAGE in parts:
        phrases = language.phrases_in("".join(parts.values()))
        words = json.dumps({"tag": language.catalog().tag, "phrases": phrases}, ensure_ascii=False)
        parts[_LANGUAGE] = f'modules["{_LANGUAGE}"] = {words};\n'
    return "".join(parts.values()) + _FOOT.format(", ".join(f"...{slot}" for slot in slots))


def _read(path: Path) -> str:
    return _COMMENT.sub("", path.read_text(encoding="utf-8-sig"))


def _data(path: Path) -> object:
    if path.is_dir():
        return {file.stem: _data(file) for file in sorted(path.glob("*.svg"))}
    text = path.read_text(encoding="utf-8").strip()
    return json.loads(text) if path.suffix == ".json" else text
