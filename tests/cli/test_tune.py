import csv
import json
import sys
from dataclasses import replace

import pytest

from svmgui.cli import tune
from svmgui.cli.main import main
from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.screen import Screen
from svmgui.files.saved import dump_saved


@pytest.fixture
def moons(tmp_path):
    document = edits.configure(edits.hold_out(generate("moons", 40, 0.8), 0.3), kernel="linear")
    (path := tmp_path / "moons.json").write_bytes(dump_saved(document, Screen()))
    return str(path)


def test_the_saved_best_and_the_map_agree_with_the_report(moons, tmp_path, capsys):
    best, numbers = str(tmp_path / "best.json"), tmp_path / "map.csv"
    assert main(["tune", moons, "--json", "-o", best]) == 0
    out, err = capsys.readouterr()
    found = json.loads(out)
    assert not err and isinstance(found["at_edge"], bool)
    assert main(["fit", best, "--json", "--cv", "5"]) == 0
    fitted = json.loads(capsys.readouterr().out)
    assert (fitted["cv_error"], fitted["test_error"]) == (found["cv_error"], found["test_error"])
    assert main(["export", moons, "--view", "map", "-o", str(numbers)]) == 0
    errors = {
        float(row["C"]): float(row["cv_error"])
        for row in csv.DictReader(numbers.read_text(encoding="utf-8").split())
    }
    assert len(errors) > 11 and errors[found["C"]] == min(errors.values()) == found["cv_error"]


def test_a_terminal_gets_a_bar_and_ctrl_c_ends_the_search_cleanly(moons, tmp_path, capsys, monkeypatch):
    search = tune.map_search

    def interrupted(*arguments):
        yield next(search(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(tune, "map_search", interrupted)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["tune", moons, "-o", str(tmp_path / "best.json")]) == 130
    err = capsys.readouterr().err
    assert "Searching [" in err and err.endswith("was stopped\n") and not (tmp_path / "best.json").exists()


@pytest.mark.parametrize(
    ("flags", "cause"), [(["-o", "best.csv"], ".json"), (["--task", "one-class"], "labels")]
)
def test_what_cannot_be_done_is_refused(moons, capsys, flags, cause):
    assert main(["tune", moons, *flags]) == 2
    assert cause in capsys.readouterr().err


def test_features_chosen_on_the_same_rows_are_told(tmp_path, capsys):
    document = replace(edits.configure(generate("moons", 30), kernel="linear"), features_selected=True)
    (path := tmp_path / "pair.json").write_bytes(dump_saved(document, Screen()))
    for flags in ([], ["--json"]):
        assert main(["tune", str(path), *flags]) == 0
        assert "same rows" in capsys.readouterr().out


def test_the_report_of_a_fit_says_that_it_counts_wrong_points(moons, capsys):
    assert main(["fit", moons, "--cv", "5"]) == 0
    rows = dict(line.split(maxsplit=1) for line in capsys.readouterr().out.splitlines())
    assert " of 12 wrong (" in rows["test"] and " of 28 wrong (" in rows["cv"]
