"""The rules of docs/architecture.md that import-linter cannot see."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for top in ("adapters", "bot", "kg")
    for path in (ROOT / top).rglob("*.py")
}


def test_no_adapter_reaches_into_the_store():
    reaching = [
        f"{path}:{node.lineno}"
        for path, tree in MODULES.items()
        for node in ast.walk(tree)
        if path.parts[0] == "adapters" and isinstance(node, ast.Attribute) and node.attr == "store"
    ]
    assert reaching == []


def test_only_the_runtime_and_the_router_hold_the_whole_application():
    holders = {
        path.as_posix()
        for path, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module == "bot.app"
    }
    assert {path for path in holders if not path.startswith("bot/runtime/")} == {
        "bot/router.py",
        "adapters/cli/wiring.py",
        "adapters/cli/commands/run.py",
        "adapters/cli/commands/web.py",
    }


def test_a_folder_can_be_taken_in_at_a_glance():
    sizes = Counter(path.parent for path in MODULES if path.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > 22} == {}


def test_each_public_class_says_what_it_is():
    silent = [
        f"{path}: {node.name}"
        for path, tree in MODULES.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_") and not ast.get_docstring(node)
    ]
    assert silent == []
