"""Every hand-in gets a row, however it was saved, named and packed."""

import csv
import io
import json
from pathlib import Path

import pytest

from svmgui.lessons import marking
from svmgui.lessons.library import load_lesson
from svmgui.marking import file_tree, marks
from svmgui.marking.gathering import HandIn, gather
from svmgui.svm.arrays import Cancelled
from svmgui.svm.progress import finished
from tests.archives import zipped

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release_2_0"
LESSON = FIXTURES / "exercise.toml"


def work(name, *changes, encoding="utf-8"):
    """A hand-in with all 5 marks, unless changes replace parts of its text."""
    text = (FIXTURES / "handed_in.json").read_text(encoding="utf-8").replace("Zoë", name)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text.encode(encoding)


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).mkdir() if name.endswith("/") else (folder / name).write_bytes(content)
    return folder


@pytest.fixture(params=["folder", "zip", "zip of a folder"])
def mark(request, cli, tmp_path):
    def run(files):
        if request.param == "folder":
            path = unpacked(tmp_path / "class", files)
        else:
            top = "" if request.param == "zip" else "class/"
            (path := tmp_path / "class.zip").write_bytes(zipped({top + at: files[at] for at in files}))
        status, out, _ = cli("mark", LESSON, path)
        return status, list(csv.DictReader(io.StringIO(out)))

    return run


def test_a_hand_in_is_known_by_its_content(mark):
    pretty = json.dumps(json.loads(work("F")), indent=4, sort_keys=True).replace("\n", "\r\n").encode()
    files = {"a.json": work("A", encoding="utf-8-sig"), "b.JSON": work("B"), "c.json.txt": work("C")}
    files |= {"d": work("Dö", encoding="utf-16"), "e.pdf": work("E", encoding="utf-16-be"), "f.json": pretty}
    files |= {"._a.json": b"\0\5", "__MACOSX/x/._b": b"\0", ".DS_Store": b"\0", "notes.txt": b"for me"}
    status, rows = mark(files)
    assert status == 0
    assert [(row["name"], row["marks"]) for row in rows] == [
        (n, "5") for n in ("A", "B", "C", "Dö", "E", "F")
    ]


def test_each_students_folder_gets_a_row(mark):
    files = {"A_1_assignsubmission_file_/w.json": work("A"), "A_1_assignsubmission_onlinetext_/t.html": b"hi"}
    files |= {"b/deep/w.json": work("B"), "b/pictures/p.png": b"png", "b/points.json": b"{}"}
    files |= {"c/w.zip": zipped({"in.zip": zipped({"w.json": work("C")})}), "d/essay.pdf": b"%PDF", "e/": b""}
    files |= {"f/w.zip": b"PK\3\4cut", "g/w.json": work("G")[:200], "h/essay.docx": zipped({"mimetype": b""})}
    status, rows = mark(files)
    assert status == 2 and [row["name"] for row in rows] == ["A", "B", "C", "", "", "", "", ""]
    causes = ["only essay.pdf", "empty", "not a ZIP archive", "damaged", "only essay.docx"]
    assert [cause for cause, row in zip(causes, rows[3:], strict=True) if cause not in row["notes"]] == []


def test_students_without_a_hand_in_are_found_beside_a_single_one_and_in_groups(mark):
    assert [row["name"] for row in mark({"a/w.json": work("A"), "b/essay.pdf": b"%PDF"})[1]] == ["A", ""]
    files = {f"{group}/{name}/w.json": work(name) for group, name in ("1C", "1D", "2E")} | {"2/F/x.pdf": b"%"}
    names = [row["name"] for row in mark(files)[1] if Path(row["file"]).parent.name not in ("a", "class")]
    assert names[:4] == ["C", "D", "E", ""]


@pytest.mark.parametrize(
    "names",
    [
        ("aa_11_501_w.json", "aa_11_502_plot.png", "bb_LATE_12_503_essay.pdf"),
        ("W1_a_attempt_2025-01-31_w.json", "W1_a_attempt_2025-01-31.txt", "W1_b_attempt_2025-01-30.txt"),
    ],
)
def test_a_platform_that_makes_no_folders_names_the_student_in_each_file(mark, names):
    _, rows = mark(dict(zip(names, (work("A"), b"other", b"other"), strict=True)))
    assert [row["name"] for row in rows] == ["A", ""] and names[2] in rows[1]["notes"]


def test_two_files_under_one_name_are_noted(mark):
    _, rows = mark({"1.json": work("Zoë B"), "2.json": work("zoe\u0308  b"), "3.json": work("C")})
    assert "2.json" in rows[0]["notes"] and "1.json" in rows[1]["notes"] and not rows[2]["notes"]


def test_finding_nothing_is_an_error(cli, tmp_path):
    status, out, err = cli("mark", LESSON, unpacked(tmp_path, {"notes.txt": b"for me"}))
    assert (status, out) == (2, "") and "No hand-in was found" in err


def test_a_file_is_read_once_and_never_written_over(cli, tmp_path):
    path = unpacked(tmp_path, {"a/w.txt": work("A")}) / "a" / "w.txt"
    assert len(gather([tmp_path, path]).hand_ins) == 1
    assert cli("mark", LESSON, tmp_path, "-o", path)[0] == 2 and path.read_bytes() == work("A")
    assert [cli("mark", LESSON, tmp_path, "-o", tmp_path / "marks.csv")[0] for _ in range(2)] == [0, 0]


def test_one_archive_past_a_limit_costs_only_its_own_row(mark, monkeypatch):
    monkeypatch.setattr(file_tree, "MAX_INNER_UNPACKED", 2**20)
    monkeypatch.setattr(file_tree, "MAX_INNER_FILES", 9)
    deep = work("D")
    for _ in range(5):
        deep = zipped({"in.zip": deep})
    files = {
        "a.zip": zipped({"w.json": work("A") + b" " * 2**20}),
        "b.zip": zipped(dict.fromkeys("0123456789", "")),
    }
    _, rows = mark(files | {"c.zip": deep, "d.json": work("D")})
    assert [row["marks"] for row in rows] == ["", "", "", "5"]
    assert all("the limit of" in row["notes"] for row in rows[:3])


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_an_enormous_C_stops_nobody(mark, kernel):
    huge = ('"kernel":"linear","hard":true,"C":10.0', f'"kernel":"{kernel}","hard":false,"C":1e308')
    _, rows = mark({"1.json": work("A", huge, ("[5.0,5.0,1]", "[3.0,3.0,-1]")), "2.json": work("B")})
    assert [row["marks"] for row in rows] == ["5", "5"]


def test_a_C_that_overflowed_in_release_2_is_marked(cli, tmp_path):
    step = 'caption = "c"\ndata = { name = "trend", size = 30 }\ngoal = { text = "g", margin.min = 0.1 }'
    (path := tmp_path / "b.toml").write_text(
        f'format = "svmgui-lesson"\nversion = 2\ntitle = "B"\n[[step]]\n{step}', encoding="utf-8"
    )
    steps = [{"step": 1, "document": {"settings": {"C": 1e308, "use_nu": True}}}]
    file = {"format": "svmgui-progress", "version": 1, "lesson": "B", "edition": "", "name": "A", "at": 1}
    unpacked(tmp_path, {"a.json": json.dumps(file | {"steps": steps}).encode()})
    status, out, _ = cli("mark", path, tmp_path / "a.json")
    assert (status, next(csv.DictReader(io.StringIO(out)))["marks"]) == (0, "0")


def test_a_built_in_goal_from_release_2_keeps_its_mark():
    settings = {"kernel": "rbf", "hard": False, "C": 10.0, "gamma": 100.0, "degree": 1}
    file = {"format": "svmgui-progress", "version": 1, "lesson": "Kernels and the Gram matrix", "name": "A"}
    file |= {
        "edition": "726a1f734ca29f91",
        "at": 1,
        "steps": [{"step": 4, "document": {"settings": settings}}],
    }
    hand_in = HandIn("a", json.dumps(file).encode())
    assert finished(marks.mark_class(load_lesson("kernels"), [hand_in])).rows[0].marks == 1


def test_a_slow_or_failing_hand_in_stops_nobody(monkeypatch):
    lesson, hand_ins = load_lesson(str(LESSON)), [HandIn(name, work(name)) for name in "AB"]
    monkeypatch.setattr(marking, "_MAX_SECONDS", -1)
    slow = finished(marks.mark_class(lesson, hand_ins)).rows[1]
    assert slow.marks == 3 and "not solved within" in slow.notes[0]
    monkeypatch.setattr(marking, "meets_goal", lambda *_: [][0])
    assert ["IndexError" in row.notes[0] for row in finished(marks.mark_class(lesson, hand_ins)).rows] == [
        True
    ] * 2


def test_marking_can_be_cancelled_within_a_fit():
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        finished(marks.mark_class(load_lesson(str(LESSON)), [HandIn("a", work("A"))], cancel))
