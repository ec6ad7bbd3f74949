"""Find the hand-ins in what a teacher has downloaded, and the students who have none."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from svmgui.errors import UserError
from svmgui.files.endings import DOCUMENT, HAND_IN
from svmgui.marking.file_tree import Node, TreeReader
from svmgui.svm.arrays import Checkpoint, never_cancel

NOT_A_HAND_IN = "it is not a file of answers, or it is damaged"
_MAX_NAMED = 3  # files, in one message

# Where a platform makes no folder for each student, the student begins each file's name.
_STUDENT = re.compile(
    r"""  .+?_\d+(?=_assignsubmission_)             # Moodle: Ann Lee_1234_assignsubmission_file_work.json
        | .+?(?=_attempt_\d{4}-\d\d-\d\d)           # Blackboard: Week 1_alee_attempt_2025-01-31-…_work.json
        | [^_]+(_LATE|_late)?_\d+(?=_\d+_|_text\.|_link\.)  # Canvas: leeann_1234_5678_work.json
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class HandIn:
    """A handed-in file's content; or why there is none where a student's should be."""

    place: str
    content: bytes | None = None
    problem: str = ""


@dataclass
class Gathered:
    """All that was found under some paths."""

    paths: list[Path]
    hand_ins: list[HandIn] = field(default_factory=list)
    others: list[Node] = field(default_factory=list)  # files that are no hand-in, and no student's
    files: list[Path] = field(default_factory=list)  # on disk, which no output may replace

    @property
    def contents(self) -> list[bytes]:
        return [each.content for each in self.hand_ins if each.content is not None]

    def nothing_found(self) -> UserError:
        causes = "".join(f"; {each.place}: {each.problem}" for each in self.hand_ins[:_MAX_NAMED])
        return UserError(f"No hand-in was found in {named(map(str, self.paths))}{causes}")


def gather(paths: Iterable[Path], checkpoint: Checkpoint = never_cancel) -> Gathered:
    """Each path is a hand-in, or a folder or a ZIP archive of them at any depth."""
    gathered, reader = Gathered(list(paths)), TreeReader(checkpoint)
    for root in filter(None, map(reader.read, gathered.paths)):
        gathered.files += _inputs(root)
        if root.children is None:
            gathered.hand_ins.append(_hand_in(root))
        elif len(gathered.paths) > 1 and not _hand_ins(root):  # as with `mark LESSON class/*`
            gathered.hand_ins.append(_missing(root.place, [root]))
        else:
            _add_class(gathered, root)
    return gathered


def named(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(names[:_MAX_NAMED]) + more


def _add_class(gathered: Gathered, folder: Node) -> None:
    """Each folder in it is a student's, unless it holds a class or a group of its own."""
    students: dict[str, list[Node]] = defaultdict(list)
    for child in folder.children or ():
        prefix = _STUDENT.match(child.name)
        students[prefix[0] if prefix else child.place].append(child)
    groups = _groups_in(folder)
    for student, nodes in students.items():
        first, found = nodes[0], [leaf for node in nodes for leaf in _hand_ins(node)]
        if first in groups:
            _add_class(gathered, first)
        elif any(map(_is_hand_in, found)) or first in found:
            gathered.hand_ins += map(_hand_in, found)
        elif first.children is not None or student != first.place:
            gathered.hand_ins.append(_missing(first.place, nodes))
        elif _is_named_as_work(first):
            gathered.hand_ins.append(_hand_in(first))
        else:
            gathered.others.append(first)


def _groups_in(folder: Node) -> list[Node]:
    """In doubt a folder counts as a group, since a row too many does less harm than one too few."""
    folders = [each for each in folder.children or () if each.children is not None]
    candidates = [each for each in folders if _hand_ins(each) and not _STUDENT.match(each.name)]
    several = [each for each in candidates if len(_hand_ins(each)) > 1]
    alone = len(_hand_ins(folder)) == 1

    def is_group(node: Node) -> bool:
        inside = node.children or ()
        if node in several or any(_STUDENT.match(each.name) for each in inside):
            return True
        holds_it_deeper = not any(map(_is_hand_in, inside))
        return (alone and len(folders) == 1) or (holds_it_deeper and (alone or bool(several)))

    return list(filter(is_group, candidates))


def _is_hand_in(node: Node) -> bool:
    return node.content is not None


def _is_named_as_work(node: Node) -> bool:
    """A student may hand in a saved document by mistake, and must still get a row."""
    return HAND_IN.matches(node.name) or DOCUMENT.matches(node.name)


def _hand_ins(node: Node) -> list[Node]:
    """A file that cannot be read may be one."""
    return [leaf for leaf in node.leaves if _is_hand_in(leaf) or leaf.problem]


def _hand_in(node: Node) -> HandIn:
    return HandIn(node.place, node.content, "" if _is_hand_in(node) else node.problem or NOT_A_HAND_IN)


def _missing(place: str, nodes: list[Node]) -> HandIn:
    files = [
        f"{leaf.name} ({leaf.problem})" if leaf.problem else leaf.name
        for node in nodes
        for leaf in node.leaves
    ]
    return HandIn(place, problem=f"there is no hand-in, only {named(files)}" if files else "it is empty")


def _inputs(node: Node, asked_for: bool = True) -> list[Path]:
    """An earlier table of marks in the same folder is not one."""
    below = [path for child in node.children or () for path in _inputs(child, asked_for=False)]
    is_input = asked_for or node.children is not None or _hand_ins(node) or _is_named_as_work(node)
    return [node.path, *below] if node.path and is_input else below
