"""The course's notebooks, as tests read them."""

import ast

import nbformat

from cryptogames.base.paths import data_folder

FOLDER = data_folder("notebooks")
LESSONS = ("bull-and-bear", "volatility", "scams", "build-a-bot", "bubbles")


def notebook(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def prose(name):
    """The Markdown that the app shows."""
    cells = [cell for cell in notebook(name).cells if cell.cell_type == "markdown"]
    return "\n\n".join(cell.source for cell in cells if "lab-only" not in cell.metadata.get("tags", []))


def run(name):
    """Run the code cells here, and give what each would show."""
    shown, names = [], {}
    for cell in notebook(name).cells:
        if cell.cell_type == "code":
            *steps, last = ast.parse(cell.source).body
            exec(compile(ast.Module(steps, []), name, "exec"), names)
            shown.append(eval(compile(ast.Expression(last.value), name, "eval"), names))
    return shown
