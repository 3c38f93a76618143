"""The course's notebooks, as tests read them."""

import ast

import nbformat

from cryptogames.base.paths import data_folder

FOLDER = data_folder("notebooks")
LESSONS = ("bull-and-bear", "volatility", "scams", "bubbles", "build-a-bot")


def notebook(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def prose(name):
    """The Markdown that the app shows."""
    cells = [cell for cell in notebook(name).cells if cell.cell_type == "markdown"]
    return "\n\n".join(cell.source for cell in cells if "lab-only" not in cell.metadata.get("tags", []))


def run(name, exercises=False):
    """Run the code cells here. Gives what each would show, by its id, and the names that they made."""
    shown, names = {}, {}
    for cell in notebook(name).cells:
        if cell.cell_type == "code" and (exercises or "skip-execution" not in cell.metadata.get("tags", [])):
            lines = ast.parse(cell.source).body
            last = lines.pop().value if isinstance(lines[-1], ast.Expr) else ast.Constant(None)
            exec(compile(ast.Module(lines, []), name, "exec"), names)
            shown[cell.id] = eval(
                compile(ast.fix_missing_locations(ast.Expression(last)), name, "eval"), names
            )
    return shown, names
