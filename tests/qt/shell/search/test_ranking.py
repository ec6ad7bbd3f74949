import pytest

from svmgui.qt.shell.search.ranking import Index, Names

NAMES = [
    Names("Curve", description="The errors against γ"),
    Names("C", ("cost",)),
    Names("γ"),
    Names("Errors and ROC", ("AUC", "ROC curve")),
    Names("Feature weights", ("feature importance",)),
    Names("Curves", handicap=4),
]
INDEX = Index((names.title, names) for names in NAMES)


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("c", ["C", "Curve", "Errors and ROC", "Curves"]),
        ("COST", ["C"]),
        ("gamma", ["γ", "Curve"]),
        ("Γ", ["γ", "Curve"]),
        ("the ROC curve", ["Errors and ROC"]),
        ("the features' weights", ["Feature weights"]),
        ("imp feat", ["Feature weights"]),
        ("feature improtance", ["Feature weights"]),
        ("zebra", []),
        ("(*[\\", []),
        ("", []),
    ],
)
def test_matches_come_best_first(query, titles):
    assert [title for _, title in INDEX.find(query)] == titles
