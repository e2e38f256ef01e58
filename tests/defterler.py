"""Reach the mechanisms as the notebooks define them, without running the experiments."""

import ast
import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb")) + sorted(ROOT.glob("notebooks/[0-9]*/*.ipynb"))
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def notebook_path(lesson):
    return next(path for path in NOTEBOOKS if path.name.startswith(f"{lesson:02d}-"))


def code_cells(path):
    return [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]


def _is_constant_or_alias(statement):
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name[0].isupper()
        case ast.Assign([ast.Tuple(names)]):
            return all(isinstance(name, ast.Name) and name.id[0].isupper() for name in names)
    return False


def load(lesson, **parameters):
    """A lesson's imports, parameters, functions, classes and Capitalised assignments."""
    path = notebook_path(lesson)
    names = {"__name__": "__main__"}  # so that cloudpickle ships the functions by value
    for cell in code_cells(path):
        tree = ast.parse("".join(cell["source"]))
        is_parameters = "parameters" in cell["metadata"].get("tags", [])
        if not is_parameters:
            tree.body = [
                s for s in tree.body if isinstance(s, DEFINITIONS) or _is_constant_or_alias(s)
            ]
        exec(compile(tree, path.name, "exec"), names)
        if is_parameters:
            names.update(parameters)
    return SimpleNamespace(**names)


def run(scenario):
    """Run a notebook's coroutine; one that hangs fails the test instead of the suite."""
    return asyncio.run(asyncio.wait_for(scenario, 120))
