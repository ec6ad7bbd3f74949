"""The structure that the architecture page promises, where no other tool checks it."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import svmgui

ROOT = Path(svmgui.__file__).parent
SOURCES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path.read_text(
        encoding="utf-8"
    )
    for path in ROOT.rglob("*.py")
    if "resources" not in path.relative_to(ROOT).parts
}
TREES = {name: ast.parse(source) for name, source in SOURCES.items()}


def imports_of(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in SOURCES else node.module


def test_no_modules_import_each_other_even_for_types():
    graph = {name: set(imports_of(tree)) & SOURCES.keys() for name, tree in TREES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(SOURCES)


def test_every_public_class_says_what_it_is():
    silent = [
        f"{name}.{node.name}"
        for name, tree in TREES.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_") and not ast.get_docstring(node)
    ]
    assert not silent


def test_few_files_tell_one_task_from_another():
    naming = re.compile(r"\b(CLASSIFICATION|REGRESSION|OUTLIER_DETECTION|Targets\.[A-Z]+)\b|task\.name ==")
    assert len([name for name, source in SOURCES.items() if naming.search(source)]) <= 20


def test_no_text_is_multiplied_by_a_condition():
    def is_trick(node):
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
            return False
        is_text = isinstance(node.left, ast.JoinedStr | ast.List) or isinstance(
            getattr(node.left, "value", 0), str
        )
        is_bool = isinstance(node.right, ast.Call) and getattr(node.right.func, "id", "") == "bool"
        return is_text and (is_bool or isinstance(node.right, ast.Compare | ast.BoolOp | ast.UnaryOp))

    assert not [
        f"{name}:{node.lineno}" for name, tree in TREES.items() for node in ast.walk(tree) if is_trick(node)
    ]
