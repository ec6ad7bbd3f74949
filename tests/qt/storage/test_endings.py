"""Documents and lessons have endings of their own, and the older ones work as well."""

from zipfile import ZipFile

import pytest

from svmgui.files.readers.reading import read_file
from svmgui.qt.storage.file_actions import recent_files
from tests.qt.driver import answer, file
from tests.qt.lessons.test_marking import cells, drop, homework  # noqa: F401 - a fixture

DOCUMENTS = ["a.svmgui", "a.SVMGUI", "a.json", "a.Json"]
LESSONS = ["a.svmlesson", "a.SvmLesson", "a.toml", "a.TOML"]


def test_a_document_gets_its_own_ending(app, tmp_path):
    app.expect(file(tmp_path / "mine"))
    app.key("Ctrl+S")
    assert len(read_file(tmp_path / "mine.svmgui").document) == 6


def test_a_lesson_gets_its_own_ending(app, tmp_path):
    app.window.teaching.start("widest-street")
    lesson = app.stage.player.lesson
    app.window.teaching.editor.show_lesson(lesson, saved=False)
    app.expect(file(tmp_path / "mine"))
    app.window.teaching.editor.save()
    app.expect(file(tmp_path / "mine.svmlesson"))
    app.key("Ctrl+O")
    assert app.stage.player.lesson_session.source == str(tmp_path / "mine.svmlesson")


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_is_saved_dropped_and_saved_over(app, tmp_path, name):
    (folder := tmp_path / "work").mkdir()
    app.expect(file(path := folder / name))
    app.key("Ctrl+S", "Ctrl+N")
    drop(app, path)
    app.click((5, 4))
    app.key("Ctrl+S")
    assert [each.name for each in folder.iterdir()] == [name]
    assert len(read_file(path).document) == 7 and recent_files() == [path]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_commands_write_and_read_a_document(cli, tmp_path, name):
    rows = "".join(f"{at},{at % 3},{'ab'[at > 5]}\n" for at in range(12))
    (table := tmp_path / "table.csv").write_text(f"u,v,kind\n{rows}", encoding="utf-8")
    assert cli("export", table, "-o", tmp_path / name)[0] == 0
    assert cli("tune", tmp_path / name, "-o", best := tmp_path / f"best-{name}")[0] == 0
    assert cli("fit", best)[0] == 0 and len(read_file(best).document) == 12


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_played_exported_and_marked(app, cli, homework, tmp_path, name):  # noqa: F811
    path, archive, _ = homework
    path = path.rename(tmp_path / name)
    assert cells(drop(app, archive, path).students)[0][:2] == ["A", "3 of 3"]
    assert cli("mark", path, archive)[1].count("\n") == 5
    assert "a lesson is exported as a handout" in cli("export", path, "-o", tmp_path / "a.png")[2]
    app.expect(answer("Cancel", seen := []))
    drop(app, path)
    assert seen == ["Each student gets other points"]


@pytest.mark.parametrize("name", ["work.json", "work.svmgui"])
def test_an_opened_hand_in_is_marked_and_replaces_no_work(app, homework, tmp_path, name):  # noqa: F811
    path, archive, _ = homework
    with ZipFile(archive) as zipped:
        (tmp_path / name).write_bytes(zipped.read("A_1_assignsubmission_file_/work.json"))
    app.expect(file(tmp_path / name), file(path), answer("Mark it"))
    app.key("Ctrl+O")
    assert cells(app.window.teaching.marker.dialog.students)[0][:2] == ["A", "3 of 3"]
    assert app.workspace.editor.session.name == "Set A"


def test_a_document_handed_in_by_mistake_gets_a_row(cli, homework, tmp_path):  # noqa: F811
    path, archive, _ = homework
    (folder := tmp_path / "class").mkdir()
    archive.rename(folder / archive.name)
    (folder / "E.SVMGUI").write_text('{"format": "svmgui"}', encoding="utf-8")
    assert "E.SVMGUI" in cli("mark", path, folder)[1]
