"""ARFF, KEEL, Orange, LIBSVM, MATLAB and Octave, by their specifications; and code pages."""

import tracemalloc

import numpy as np
import pytest
from scipy.sparse import csc_array

from svmgui.files.tables.table import Layout
from tests.files.sample_tables import csv_of, matlab, points_in, workbook

X = np.array([[1.5, 2], [2.5, 4], [0.25, -1], [3, 0.5], [1, 1.25], [2, 7]])
Y = np.array([0, 1, 0, 1, 0, 1])
ARFF = "@relation r\n@attribute u numeric\n@attribute v numeric\n@attribute kind {a,b}\n@data\n"


def content(points):
    return points.document.X.tolist(), (points.document.y > 0).tolist()


@pytest.mark.parametrize(
    ("rows", "weights"),
    [
        ("1,0,a%c\n3,4,b % it's, a comment\n", None),
        ("1\t0\ta\n3 4 'b'\n", None),
        ("1, 0, a, {5}\n3,4,b{0.5} % c\n", [5, 0.5]),
        ('{0 1}, {5}\n{0 3,1 4, 2 "b"}\n', [5, 1]),
    ],
)
def test_arff_rows(rows, weights):
    points = points_in(ARFF + rows)
    assert content(points) == ([[1, 0], [3, 4]], [False, True]) and not points.notes
    assert points.document.point_weights.tolist() == (weights or [1, 1])


def test_arff_escapes_and_declared_names():
    head = ARFF.replace("{a,b}", r"{'it\'s, 5%',NA,'?'}").replace("u numeric", r"'leg \'a\'' real % cm")
    points = points_in(head + "1,2,'it\\'s, 5%'\n2,3,NA\n3,4,'?'\n4,5,?\n")
    assert (set(points.classes), points.skipped) == ({"it's, 5%", "NA", "?"}, (9,))
    assert points.features == ("leg 'a'", "v")


def test_arff_strings_are_texts():
    head = "@relation r\n@attribute s string\n@attribute c {0,1}\n@data\n"
    assert points_in(head + "'a b\\nc',0\n'-d',1\n").document.texts.tolist() == ["a b\nc", "-d"]


def test_keel_inputs_leave_the_other_attributes_out():
    head = ARFF.replace("@attribute u", "@attribute t integer [1, 9]\n@attribute u")
    points = points_in(head.replace("@data", "@inputs u, v\n@data") + "7,1,2,a\n9,<null>,4,b\n8,3,4,b\n")
    assert (points.features, points.unused, points.skipped) == (("u", "v"), ("t",), (9,))


@pytest.mark.parametrize(
    "header",
    [
        "t\tkind\tu\tv\tw\nc\ta b\tcontinuous\tc\tc\nmeta\tclass k=1\tunit=c\\ m\t\tweight\n",
        "i#t\tcD#kind\tC#u\tv\tw#w\n",
    ],
)
def test_orange_flags(header):
    points = points_in(header + csv_of("\t", False, t=X[:, 1], k="ababab", u=X[:, 0], v=X[:, 1], w=Y + 1))
    assert (points.features, points.label, points.notes) == (("u", "v"), "kind", ())
    assert content(points) == (X.tolist(), Y.tolist()) and (points.document.weights == Y + 1).all()


def test_orange_without_flags_and_with_a_continuous_class():
    rows = csv_of("\t", False, u=X[:, 0], v=X[:, 1], k=Y)
    assert points_in("u\tv\tk\nc\tc\td\n\t\t\n" + rows).classes == {"0": 3, "1": 3}
    assert points_in("u\tv\tk\nc\tc\tc\n\t\tclass\n" + rows).document.task.name == "regression"


@pytest.mark.parametrize(
    "data",
    [
        "1,3 1:1 2:2\n2 1:2 2:1\n",
        "1 1:1\n2 1:2\n3 1:4\n1, 2 1:3\n",
        ARFF.replace("@data", "@outputs v, kind\n@data") + "1,2,a\n",
        ARFF.replace("relation r", "relation 'r: -C -2'") + "1,2,a\n",
        "u,c#v,c#w\n1,2,3\n",
        matlab(X=X, Y=np.ones((6, 3))),
    ],
    ids=range(6),
)
def test_several_labels_a_row_are_refused(data):
    with pytest.raises(ValueError, match="several labels"):
        points_in(data)


def test_a_precomputed_kernel_follows_its_serial_numbers():
    K, order = X @ X.T, [4, 0, 3, 1]
    rows = (f"{Y[i]} 0:{i + 1} " + " ".join(f"{j + 1}:{K[i, j]}" for j in range(6)) for i in order)
    assert (points_in("\n".join(rows)).document.matrix == K[np.ix_(order, order)]).all()


def test_a_sparse_file_counts_only_the_indices_in_use():
    points = points_in("1 5:1 99999999:2 # a\n-1 cost:3 70000:3\n", every=True)
    assert (points.features, points.document.weights.tolist()) == (("5", "70000", "99999999"), [1, 3])
    wide = csc_array(([1.0, 2, 3], ([0, 1, 2], [0, 80_000, 90_000])), (6, 100_000))
    assert points_in(matlab(X=wide, y=Y), every=True).features == ("X(:,1)", "X(:,80001)", "X(:,90001)")


def octave(**variables):
    blocks = (
        f"# name: {name}\n# type: matrix\n# rows: {len(value)}\n# columns: {value.shape[1]}\n"
        + "".join(f" {' '.join(map(str, row))}\n" for row in value)
        for name, value in variables.items()
    )
    return "\n\n".join(blocks)


OCTAVE_LABELS = "# name: y\n# type: cell\n# rows: 6\n# columns: 1\n" + "".join(
    f"# name: <cell-element>\n# type: sq_string\n# elements: 1\n# length: 1\n{name}\n\n\n"
    for name in "ababab"
)
SAME_VARIABLES = {
    "version 4": matlab("4", X=X, y=Y * 1.0),
    "vectors": matlab(y=Y, x1=X[:, 0], x2=X[:, 1]),
    "y as a coordinate": matlab(z=Y, x=X[:, 0], y=X[:, 1]),
    "a struct": matlab(data={"X": X, "y": Y}),
    "a struct for each sample": matlab(
        s=np.array(list(zip(X, Y, strict=True)), [("x", object), ("label", object)])
    ),
    "names in cells": matlab(meas=X, species=np.array(list("ababab"), object)),
    "one column for each class": matlab(inputs=X.T, targets=np.eye(2)[Y].T),
    "unknown names": matlab(A=X, d=Y),
    "Octave": "# Created by Octave\n" + octave(X=X, y=Y[:, None]),
    "Octave's struct": "# name: d\n# type: scalar struct\n# ndims: 2\n 1 1\n# length: 2\n"
    + octave(X=X)
    + OCTAVE_LABELS,
    "Octave's integers": octave(X=X) + "# name: y\n# type: uint8 matrix\n# ndims: 2\n 6 1\n" + " 0\n 1\n" * 3,
}


@pytest.mark.parametrize("kind", SAME_VARIABLES)
def test_every_form_of_variables_gives_the_same_points(kind):
    points = points_in(SAME_VARIABLES[kind])
    assert (content(points), points.notes) == ((X.tolist(), Y.tolist()), ())


@pytest.mark.parametrize(
    "names",
    [
        "Xtest ytest X y",
        "Xval yval X y",
        "X_test y_test X_train y_train",
        "xTe yTe xTr yTr",
        "testData testLabels trainData trainLabels",
    ],
)
def test_arrays_of_equal_length_are_paired_by_name(names):
    test_X, test_y, train_X, train_y = names.split()
    points = points_in(matlab(**{test_X: -X, train_y: Y, test_y: 1 - Y, train_X: X}))
    assert content(points) == ([*X.tolist(), *(-X).tolist()], [*Y, *(1 - Y)]) and not points.notes
    assert points.document.held_out.tolist() == [False] * 6 + [True] * 6


def test_variables_that_are_not_used_are_named():
    points = points_in(matlab(X2=-X, y1=Y, y2=1 - Y, X1=X, Xtest=X))
    assert content(points) == ((-X).tolist(), (1 - Y).tolist()) and "y1, X1, Xtest" in points.remarks
    with pytest.raises(ValueError, match="y has 5 labels"):
        points_in(matlab(X=X, y=Y[:5]))


def test_a_matrix_alone_is_outliers_and_a_matrix_called_k_is_a_kernel():
    assert points_in(matlab(X=X)).document.task.name == "one-class"
    assert (points_in(matlab(K=X @ X.T, y=Y)).document.matrix == X @ X.T).all()


@pytest.mark.parametrize("start", [b"MATLAB 7.0 MAT-file".ljust(512, b"\0"), b""])
def test_hdf5_is_told_to_save_with_v7(start):
    with pytest.raises(ValueError, match="-v7"):
        points_in(start + b"\x89HDF\r\n\x1a\n" + bytes(99))


def test_a_workbook_keeps_its_texts_whole():
    points = points_in(workbook([["PM1.0", "v", "kind"], [1.0, 2, "Web 2.0"], [2, 3.5, 1.0]]))
    assert (points.features[0], list(points.classes)) == ("PM1.0", ["1", "Web 2.0"])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("T (°C)", "cp1252"), ("Größe", "cp1252"), ("température", "cp1252"), ("температура", "cp1251")],
)
def test_a_guessed_code_page_is_noted(name, encoding):
    data = csv_of(**{name: X[:, 0]}, v=X[:, 1], kind=Y).encode(encoding)
    points = points_in(data)
    assert points.features[0] == name and [note.option for note in points.notes] == ["--encoding NAME"]
    assert not points_in(data, Layout(encoding)).notes
    with pytest.raises(ValueError, match="not utf-8"):
        points_in(data, Layout("utf-8"))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("正 负", "gb18030"), ("赤 青", "cp932"), ("良性 悪性", "cp932"), ("café thé", "cp1252")],
)
def test_labels_that_repeat_do_not_mislead_the_code_page(names, encoding):
    data = csv_of(u=range(40), v=range(40), kind=names.split() * 20).encode(encoding)
    assert set(points_in(data).classes) == set(names.split())


def test_a_damaged_sparse_matrix_is_refused():
    data = matlab(X=csc_array(X), y=Y)
    rows = np.arange(6, dtype="<i4").tobytes()
    with pytest.raises(ValueError, match="damaged"):
        points_in(data.replace(rows, rows[:-1] + b"\x7f", 1))


def test_a_byte_that_would_crash_scipy_is_refused():
    data = matlab(X=X, y=Y)
    with pytest.raises(ValueError, match="damaged"):
        points_in(data[:176] + b"\xff" + data[177:])


def test_beside_a_label_y_is_a_coordinate_and_a_lone_vector_is_a_matrix():
    assert points_in(matlab(x=X[:, 0], y=X[:, 1], label=Y)).features == ("x", "y")
    assert points_in(matlab(X=X[:, :1], y=Y)).features == ("X(:,1)",)


def test_only_sheets_that_hold_something_are_noted():
    rows = [["u", "v", "kind"], *np.c_[X, Y].tolist()]
    assert not points_in(workbook(rows, [], [])).notes
    assert 'and not "Sheet2"' in points_in(workbook(rows, [], rows)).remarks


@pytest.mark.parametrize("start", ["", "u,v\n1,2\n", ARFF])
@pytest.mark.parametrize("cell", [",", "1 ", "1:1 "])
def test_a_line_far_too_wide_is_refused_before_it_is_split(start, cell):
    data = (start + cell * 2_000_000).encode()
    tracemalloc.start()
    with pytest.raises(ValueError, match="60,000 columns"):
        points_in(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(data)


def test_arff_may_open_with_many_comments():
    assert points_in("% a\n" * 2000 + ARFF + "1,2,a\n3,4,b\n").features == ("u", "v")


def test_ascii_is_never_taken_for_another_encoding():
    assert list(points_in(csv_of(u=X[:, 0], v=X[:, 1], kind=["CD4+CD8-", "x"] * 3)).classes) == [
        "CD4+CD8-",
        "x",
    ]
