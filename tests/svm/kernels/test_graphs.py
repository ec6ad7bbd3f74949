"""The graph kernel, against graphs that are written out as lists and labels that are never hashed."""

import shutil
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import svmgui
from svmgui.errors import UserError
from svmgui.svm.arrays import Cancelled
from svmgui.svm.kernels.from_text import kernel_of
from svmgui.svm.kernels.graphs.kernel import _labels
from svmgui.svm.kernels.graphs.notation import graph_of, look_like_graphs
from svmgui.svm.kernels.graphs.substructures import substructures

# Each text with its labels, and its edges as pairs of digits.
GRAPHS = {
    "c1ccccc1[N+](=O)[O-]": ("C C C C C C N O O", "01 12 23 34 45 50 56 67 68"),
    "C1=CC=CC=C1": ("C C C C C C", "01 12 23 34 45 50"),
    "[H]O[13CH2][C@@H](Cl)Br": ("O C C Cl Br", "01 12 23 24"),
    "CC(=O)[O-].[Na+]": ("C C O O Na", "01 12 13"),
    "C%10CC%10C1C[se]1": ("C C C C C Se", "01 12 20 23 34 45 53"),
    "F/C=C\\Sc1cc1": ("F C C S C C C", "01 12 23 34 45 56 64"),
    "C(C)(C)(C)(C)C": ("C C C C C C", "01 02 03 04 05"),
    " C ": ("C", ""),
    "": ("", ""),
    "(S (NP she) (VP runs))": ("S NP she VP runs", "01 12 03 34"),
    "( (S (NP She) (VP runs C .)) )": ("S NP She VP runs C .", "01 12 03 34 35 36"),
    "(a bc)": ("a bc", "01"),
    "(ab c)": ("ab c", "01"),
}
TEXTS = np.array(list(GRAPHS), object)


def expected(rounds):
    counts = []
    for labels, edges in GRAPHS.values():
        labels, pairs = labels.split(), [(int(a), int(b)) for a, b in edges.split()]
        pairs += [(b, a) for a, b in pairs]
        counts.append(Counter(labels))
        for _ in range(rounds):
            labels = [(own, *sorted(labels[b] for a, b in pairs if a == at)) for at, own in enumerate(labels)]
            counts[-1].update(labels)
    products = np.array([[sum(x[label] * z[label] for label in x) for z in counts] for x in counts])
    lengths = np.sqrt(products.diagonal()).clip(1)
    return products / np.outer(lengths, lengths)


@pytest.mark.parametrize("rounds", [1, 2, 4])
def test_it_is_the_cosine_of_the_counts_of_labels(rounds):
    assert kernel_of("graph", k=rounds)(TEXTS, TEXTS) == pytest.approx(expected(rounds), abs=1e-14)


def test_a_formula_can_use_it():
    kernel = kernel_of("graph(x, z)^2", k=2)
    assert kernel.reads_graphs and kernel(TEXTS, TEXTS) == pytest.approx(expected(2) ** 2)
    assert list(kernel.faults(np.array(["CC", "C1"], object))) == [1]


def test_its_python_code_gives_the_same_matrix():
    exec(kernel_of("graph", k=2).code("py"), names := {"np": np})
    assert names["k"](TEXTS, TEXTS[:5]) == pytest.approx(expected(2)[:, :5])


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_its_r_code_gives_the_same_matrix(tmp_path):
    code = f"{kernel_of('graph', k=2).code('R')}\nX <- c({', '.join(map(repr, GRAPHS))})\ncat(k(X, X[1:5]))"
    (path := tmp_path / "kernel.R").write_text(code, "utf-8")
    printed = subprocess.run(["Rscript", path], capture_output=True, check=True).stdout.split()
    assert list(map(float, printed)) == pytest.approx(expected(2)[:5].ravel(), abs=1e-6)


FAULTS = {
    "C1CC": "a ring is not closed",
    "C(C": "is not closed",
    "CC)C(": "has no",
    "C11": "misplaced",
    "CC=": "an atom is missing",
    "C()C": "an atom is missing",
    "=C": "an atom is missing",
    "GATTACA": '"G" at letter 1 is no atom',
    "CC O": '" " at letter 3',
    "C[Xx]": "[Xx] is no atom",
    "C[N": '"[" at letter 2',
    "C²": "no atom or bond",
    "()": "no label",
    "(())": "no label",
    "((a) (b))": "after its root",
    "(a b) c": "after its root",
    "C" * 1001: "1,001 atoms, and the limit is 1,000",
    "(a" + " b" * 1000 + ")": "1,001 nodes, and the limit is 1,000",
    "(a " * 3000 + ")" * 3000: "3,000 levels of brackets, and the limit is 100",
    "C" * 10**6: "the limit is 20,000",
}


@pytest.mark.parametrize("text", FAULTS, ids=lambda text: text[:12])
def test_a_bad_graph_is_named_with_its_row(text):
    fit = svmgui.fit(["CO", "CN"], [1, -1], "graph")
    for use in (lambda X: svmgui.fit(X, [1, -1], "graph"), fit.predict):
        with pytest.raises(UserError, match=r"^in row 1, ") as refusal:
            use(["CO", text])
        assert FAULTS[text] in str(refusal.value) and len(str(refusal.value)) < 160


def test_too_many_graphs_are_refused():
    with pytest.raises(UserError, match="limit is 10,000"):
        svmgui.fit(["C"] * 10_002, [1, -1] * 5001, "graph")
    with pytest.raises(UserError, match="limit is 300,000"):
        svmgui.fit(["C" * 1000] * 302, [1, -1] * 151, "graph")


def test_the_libraries_load_on_first_use_and_print_nothing():
    code = (
        "import sys, svmgui; svmgui.fit(['ab', 'cd'], [1, -1], 'words');"
        "assert 'networkx' not in sys.modules;"
        "svmgui.fit(['C(C)(C)(C)(C)C', 'F/C=C/[C@H](N)c1cc1'], [1, -1], 'graph')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_substructure_is_written_from_its_centre():
    kernel, text = kernel_of("graph", k=2), "CC[N+](=O)[O-]"
    pieces = kernel.pieces(text)[2 :: len(graph_of(text))]
    found = substructures(kernel, ["CCC", text], pieces)
    assert [found[piece].name for piece in pieces] == ["N", "N(C O O)", "N(C(C) O O)"]
    assert [len(found[piece].graph.edges) for piece in pieces] == [0, 3, 4]


@pytest.mark.parametrize(
    ("texts", "graphs"),
    [
        (["CCO", "c1ccccc1", "CC(=O)O", "what?"], True),
        (["(S (NP she) (VP runs))", "(S he)"], True),
        (["CCCC", "CCCCCC", "cccc", "CNNC"], False),
        (["C85", "C123", "B22", "C11", "B57"], False),
        (["(see above)", "(none)"], False),
        (["(a) yes (b) no", "(a) no (b) no"], False),
        (["[none]", "[deleted]", "[removed]"], False),
        (["f(x)", "sin(x)", "cos(x)"], False),
        (["(1, (2, 3)) and more", "NO", "SOS"], False),
        ([""], False),
    ],
)
def test_only_graphs_look_like_graphs(texts, graphs):
    assert look_like_graphs(texts) == graphs


def test_a_fit_can_be_cancelled_while_the_graphs_are_hashed():
    before = _labels.cache_info().misses

    def checkpoint():
        if _labels.cache_info().misses > before:
            raise Cancelled

    with pytest.raises(Cancelled):
        texts = [f"(cancelled {number})" for number in range(20)]
        svmgui.fit(texts, [0, 1] * 10, kernel="graph", checkpoint=checkpoint)
    assert _labels.cache_info().misses == before + 1
