"""Molecules and trees, from a table to the window."""

import numpy as np
import pytest

from svmgui.cli import main
from svmgui.document import edits
from svmgui.document.datasets import real_data
from svmgui.document.solution import solve
from svmgui.files.readers.reading import read_text
from svmgui.files.tables.choice import Choice, guess_choice
from svmgui.files.tables.points import extract
from svmgui.qt.plane.helpers import hover_marks
from svmgui.scene.drawing.graph_layout import layout
from svmgui.scene.drawing.shapes import Label
from svmgui.svm.kernels.graphs.notation import graph_of
from tests.qt.panels.test_points_table import edit

SMILES = ["CCO", "CC(C)O", "C1CC1O", "OCC#C", "CCN", "CC(C)N", "C1CC1N", "NCC#C"]
TREES = [f"(S (NP {who}) (VP {does}))" for does in ("runs", "sits") for who in ("she", "he", "it", "Rex")]
CHAINS = ["C" * count for count in range(2, 10)]


def table(header, texts, row="{}"):
    return "\n".join([header, *(f"{row.format(text, at)},{'ab'[at // 4]}" for at, text in enumerate(texts))])


@pytest.mark.parametrize(
    ("header", "row", "texts", "kernel"),
    [
        ("molecule,class", "{}", SMILES, "graph"),
        ("formula,about,class", "{},a long description of compound {}", SMILES, "graph"),
        ("parse,class", "{}", TREES, "graph"),
        ("smiles,class", "{}", CHAINS, "graph"),
        ("sequence,class", "{}", CHAINS, "spectrum"),
    ],
)
def test_a_column_gets_its_kernel(header, row, texts, kernel):
    read = read_text(table(header, texts, row) + "\n")
    document = extract(read, guess_choice(read, Choice())).document
    assert document.texts.tolist() == texts and document.settings.kernel == kernel


def test_a_bad_row_to_predict_gets_its_reason_and_the_others_their_class(tmp_path):
    train, new, out = (tmp_path / f"{name}.csv" for name in ("train", "new", "out"))
    train.write_text(table("smiles,class", SMILES) + "\n", "utf-8")
    new.write_text("smiles\nCCCO\nC1CC\nCCCN\n", "utf-8")
    main(["predict", str(train), str(new), "-C", "100", "-k", "1", "-o", str(out)])
    rows = out.read_text("utf-8-sig").replace('"', "").splitlines()[1:]
    assert rows[0].startswith("CCCO,a") and "a ring is not closed" in rows[1] and rows[2].startswith("CCCN,b")


def test_a_bad_graph_has_the_documents_row_among_test_points():
    document = edits.new(texts=SMILES, labels=np.arange(8) // 4, held_out=np.arange(8) % 4 == 0)
    document = edits.configure(document, kernel="graph")
    for point in (4, 5):
        refusal = solve(edits.retype(document, np.array([point]), "C(")).refusal
        assert str(refusal).startswith(f"in row {point + 1}, ")


def test_no_two_nodes_are_drawn_at_one_place():
    for text in (*real_data("molecules").texts[:12], *TREES[:1], "CC(C)(C)C.[Na+].O", "CO"):
        places = layout(graph_of(text))
        apart = np.linalg.norm(places - places[:, None], axis=2) + np.eye(len(places))
        assert apart.min() > 0.5, text


def test_the_weights_reveal_the_planted_group(app):
    app.ready_made("Molecules")
    weights = app.panel("Kernel", "Feature weights").result
    assert {weights.substructures[at].name for at in np.argsort(-weights.values)[:2]} == {"N(C O O)", "O(N)"}


@pytest.mark.parametrize(("texts", "drawn"), [(SMILES, ["O"]), (TREES, ["S", "NP", "he", "VP", "runs"])])
def test_pointing_at_a_point_draws_its_graph(app, texts, drawn):
    app.load(edits.configure(edits.new(texts=texts, labels=np.arange(8) // 4), kernel="graph"))
    app.hover(app.workspace.display.projection.places[1])
    point = app.workspace.selection.hover[0]
    assert np.allclose(*app.workspace.display.projection.places[[1, point]])
    *nodes, card = (shape.text for shape in hover_marks(app.workspace, 1) if isinstance(shape, Label))
    assert nodes == drawn and texts[1] in card


def test_a_bad_graph_that_is_typed_is_named_and_can_be_corrected(app):
    app.ready_made("Molecules")
    page = app.panel("By hand", "Probe")
    app.enter(page.place, "CC(")
    assert 'a "(" is not closed' in page.runner.message
    edit(app, 2, "Text", "C1CC")
    assert "row 3" in app.notice and "a ring is not closed" in app.notice
    for title, name in (("Kernel", "Gram matrix"), ("Kernel", "Feature weights"), ("Theory", None)):
        app.panel(title, name)
    edit(app, 2, "Text", "C1CC1")
    assert app.workspace.solution.fit.certified
