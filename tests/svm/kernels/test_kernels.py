"""Every kernel against a plain calculation of the same thing."""

import random
import shutil
import subprocess
import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from svmgui.svm.kernels.feature_map import feature_map
from svmgui.svm.kernels.formula.syntax import MAX_DEPTH, MAX_LENGTH
from svmgui.svm.kernels.from_text import FormulaError, kernel_of
from svmgui.svm.kernels.gaussian import squared_distances
from svmgui.svm.kernels.given import Given
from svmgui.svm.kernels.texts import MAX_LETTERS, MAX_TEXTS

A, B = np.split(np.random.default_rng(0).uniform(0.1, 2, (9, 3)), [5])
TEXTS = np.array(["The cat sat", "the CAT, the hat", "", "a", "Élan élan", "sat on a mat"], object)
VALUES = {"gamma": 0.7, "degree": 2, "coef0": 0.5}
norm = np.linalg.norm
FORMULAS = {
    "(dot(x, z) + 1)^2": lambda x, z: (x @ z + 1) ** 2,
    "exp(-gamma * dist(x, z))": lambda x, z: np.exp(-0.7 * norm(x - z)),
    "exp(-sum(abs(x - z)) / 2)": lambda x, z: np.exp(-abs(x - z).sum() / 2),
    "sum(min(x, z))": lambda x, z: np.minimum(x, z).sum(),
    "x1*z1 + 2*x3*z3 - -coef0": lambda x, z: x[0] * z[0] + 2 * x[2] * z[2] + 0.5,
    "rbf(x, z) + 0.5 * linear": lambda x, z: np.exp(-0.7 * norm(x - z) ** 2) + x @ z / 2,
    "poly(z, x) * rbf(x2, z2)": lambda x, z: (0.7 * x @ z + 0.5) ** 2 * np.exp(-0.7 * (x[1] - z[1]) ** 2),
    "dot(x, z) / sqrt(dot(x, x) * dot(z, z))": lambda x, z: x @ z / norm(x) / norm(z),
    "-dist(x^2, z^2)^2^-1 + 8/2/2 - (1 - 3)": lambda x, z: 4 - norm(x**2 - z**2) ** 0.5,
    "sum(x / sum(x) * z / sum(z)) ** degree": lambda x, z: (x @ z / x.sum() / z.sum()) ** 2,
    "cos(pi * (x1 - z1)) * tanh(1)": lambda x, z: np.cos(np.pi * (x[0] - z[0])) * np.tanh(1),
    "sum(sin(gamma * (z - x) / 3)^2)": lambda x, z: (np.sin(0.7 * (x - z) / 3) ** 2).sum(),
    "1 / (1 + 2 * dist(z, x)^2) - dist(x, z)": lambda x, z: 1 / (1 + 2 * norm(x - z) ** 2) - norm(x - z),
    "2 * dot(x, z) + (dot(x, z) + 1) * dot(x, z)": lambda x, z: 2 * x @ z + (x @ z + 1) * (x @ z),
    "dot(x1 + z1, x * z) + dist(x1, z1)^2": lambda x, z: (x[0] + z[0]) * x @ z + (x[0] - z[0]) ** 2,
    "2": lambda x, z: 2,
}


def scripted(kernel, A, B):
    scope = {"np": np}
    exec(kernel.code("py"), scope)
    return scope["k"](A, B)


def every_kind():
    for description in ("linear", "poly", "rbf", "sigmoid", *FORMULAS):
        yield kernel_of(description, **VALUES), A, B
    yield kernel_of("", phi="(1, x, gamma * x2^2, dot(x, x))", **VALUES), A, B
    for description in ("spectrum", "words", "spectrum + 2 * words(x, z)^2"):
        yield kernel_of(description, k=2), TEXTS, TEXTS[:4]
    yield Given(A @ A.T), np.array([[4.0], [0], [2]]), np.array([[1.0], [2]])


@pytest.mark.parametrize("source", FORMULAS)
def test_a_formula_has_the_values_that_it_says(source):
    kernel = kernel_of(source, **VALUES)
    kernel.check(A)
    assert kernel(A, B) == pytest.approx(np.array([[FORMULAS[source](x, z) for z in B] for x in A]))


def test_a_formulas_matrix_is_its_callers_own():
    X = A[:, :1].copy()
    for source in ("sum(x1)", "x", "2", "x1 * z1 + 1"):
        kernel_of(source)(X, X[:1])[:] = 0
    assert (A[:, :1] == X).all()


@pytest.mark.parametrize("columns", [1, 2, 4, 5])
def test_distances_keep_their_digits_far_from_the_origin(columns):
    X = 1e9 + np.random.default_rng(0).normal(size=(30, columns))
    squares = squared_distances(X, X[:7])
    assert squares == pytest.approx(cdist(X, X[:7], "sqeuclidean"), rel=1e-12, abs=0)


def test_diagonals_sums_and_python_scripts_agree_with_the_matrix():
    for kernel, left, right in every_kind():
        K, weights = kernel(left, right), np.arange(len(right)) - 1.0
        assert kernel.diagonal(left) == pytest.approx(kernel(left, left).diagonal())
        assert kernel.weighted_sum(left, right, weights) == pytest.approx(K @ weights)
        assert scripted(kernel, left, right) == pytest.approx(K)
        assert kernel(left[:0], right).shape == (0, len(right))
        assert kernel(left, right[:0]).shape == (len(left), 0)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_r_scripts_agree_with_the_matrix(tmp_path):
    def literal(points):
        values = "c(" + ", ".join(map(ascii, points.T.ravel().tolist())).replace("\\x", "\\u00") + ")"
        return values if points.ndim == 1 else f"matrix({values}, {len(points)})"

    cases = list(every_kind())
    lines = (f"{k.code('R')}\ncat(t(k({literal(a)}, {literal(b)})), '\\n')" for k, a, b in cases)
    (tmp_path / "k.R").write_text("\n".join(lines), encoding="utf-8")
    output = subprocess.run(
        ["Rscript", tmp_path / "k.R"], capture_output=True, encoding="utf-8", check=True
    ).stdout
    for line, (kernel, left, right) in zip(output.splitlines(), cases, strict=True):
        assert list(map(float, line.split())) == pytest.approx(kernel(left, right).ravel(), rel=1e-5)


def test_a_formula_keeps_only_the_parameters_that_it_uses():
    assert kernel_of("dot(x, z)^degree", **VALUES).parameters == ("degree",)
    assert kernel_of("rbf + linear", **VALUES).parameters == ("gamma",)
    assert kernel_of("spectrum + 1").parameters == ("k",)
    assert kernel_of("dot(x, z)", gamma=2) == kernel_of("dot(x, z)", gamma=3)


def test_a_formula_that_is_the_gaussian_says_so():
    sources = ("exp(-dist(x, z)^2 / 4)", "rbf(x, z)", "rbf(x1, z1)", "exp(dist(x, z)^2)", "exp(-dist(x, z))")
    assert [kernel_of(source, gamma=2).gaussian_gamma for source in sources] == [0.25, 2, None, None, None]


def test_formulas_are_written_out():
    kernel = kernel_of("exp(-gamma*dist(x,z)^2) * (dot(x,z)+1)^2 - (x1-z1)/2")
    assert kernel.text == "exp(−γ ‖x − z‖²) (x·z + 1)² − (x₁ − z₁) / 2"
    assert kernel_of("(dot(x,z)+coef0)^degree").latex == r"{\left(x \cdot z + c_0\right)}^{d}"


def test_a_map_is_its_own_features():
    kernel = kernel_of("linear", phi="(x, x^2)")
    assert kernel.features(np.array([[-2.0], [3]])).tolist() == [[-2, 3], [4, 9]]
    assert kernel.part_names(1) == ["x", "x²"]
    assert kernel_of("linear", phi="(x1 + 1) * 2, x2").features(A)[0] == pytest.approx(2 * A[:, 0] + 2)


@pytest.mark.parametrize(
    ("source", "marked", "words"),
    [
        ("dot(x, z) + gama", "gama", "did you mean gamma"),
        ("exp(dot(x, z)", "(", "never closed"),
        ("dot(x, z))", ")", "never opened"),
        ("2 x1", "x1", "operator"),
        ("dot(x, z) +", "", "must follow"),
        ("1 + dot(x)", "dot(x)", "two arguments"),
        ("x.real", ".", "cannot be used"),
        ("__import__('os')", "__import__", "unknown"),
        ("1e999", "1e999", "too large"),
        ("x1 * z4", "z4", "3 features"),
        ("x * z", "x * z", "sum"),
        ("x1 * z2", "x1 * z2", "symmetric"),
        ("1 + 1 / dist(x, z)", "1 / dist(x, z)", "infinite"),
        ("2 * sqrt(x1 * z1 - 9)", "sqrt(x1 * z1 - 9)", "no value"),
        ("9^9^9^9", "9^9^9", "infinite"),
        ("words + x1", "x1", "whole"),
        ("words + 1", "words + 1", "numbers"),
        ("(" * 60 + "1" + ")" * 60, "(", f"{MAX_DEPTH} deep"),
        ("1" + "+1" * 60, "+", f"{MAX_DEPTH} deep"),
        ("1" * (MAX_LENGTH + 1), "1", "longer"),
    ],
)
def test_a_mistake_is_named_at_its_place(source, marked, words):
    with pytest.raises(FormulaError, match=words) as caught:
        kernel_of(source).check(A)
    assert source[caught.value.position : caught.value.end] == marked


def random_formula(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        atoms = "dot(x,z) dist(x,z) (x1-z1) abs(x2-z2) sum((x-z)^2) x1*z1 rbf sigmoid gamma 2 0.5 1 3 -1 x z2"
        return rng.choice(atoms.split())
    forms = (
        "({}+{}) {}-{} {}*{} {}/{} ({})^{} -{} exp({}) exp(-{}) cos({}) sin({})^2 sqrt({}) sum({}) min({},{})"
    )
    return rng.choice(forms.split()).format(random_formula(rng, depth - 1), random_formula(rng, depth - 1))


def test_any_text_is_a_formula_or_a_placed_mistake():
    rng, good = random.Random(0), 0
    noise = [
        *"()[]{},.;:'\"\\^*-+/=<@_ \n\0e9xzé²٣",
        "**",
        "lambda",
        "negative",
        "number",
        "words",
        "x0",
        "1e308",
    ]
    for _ in range(3000):
        letters = list(random_formula(rng, 3))
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(letters) + 1)
            letters[at : at + rng.randrange(2)] = [rng.choice(noise)]
        source = "".join(letters)
        try:
            kernel = kernel_of(source, phi=source.replace("z", "x") if rng.random() < 0.2 else None)
            kernel.check(A)
        except FormulaError as error:
            assert 0 <= error.position <= len(source)
        else:
            good += 1
            assert np.isfinite(kernel(A, A)).all() and kernel.text and kernel.latex
    assert 300 < good < 2700


def test_a_formula_that_is_proved_valid_has_no_negative_eigenvalue():
    rng, X, proved = random.Random(1), np.random.default_rng(1).normal(size=(25, 2)), 0
    for _ in range(3000):
        kernel = kernel_of(f"({random_formula(rng, 3)})")
        if kernel.definite and not kernel.trees[0].is_vector and np.isfinite(K := kernel(X, X)).all():
            proved += 1
            K /= max(np.abs(K).max(), 1e-300)
            assert np.allclose(K, K.T) and np.linalg.eigvalsh(K)[0] > -1e-9, kernel.source
    assert proved > 300
    for source in (
        "exp(-gamma*dist(x,z))",
        "1/(1+dist(x,z)^2)",
        "exp(-2*sum(sin((x-z)/2)^2))",
        "rbf*linear+1",
    ):
        assert kernel_of(source).definite
    assert kernel_of("dist(x, z)").definite is None


def test_many_features_take_little_memory():
    X = np.random.default_rng(0).normal(size=(40, 20_000))
    tracemalloc.start()
    K = kernel_of("sum(abs(x - z))")(X, X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert pytest.approx(cdist(X, X, "cityblock")) == K and peak < X.nbytes


@pytest.mark.parametrize("m", [2, 64])
def test_the_gaussian_keeps_its_digits_far_from_the_origin(m):
    X = np.random.default_rng(0).normal(size=(30, m)) + np.repeat([1e9, -1e7], 15)[:, None]
    expected = np.exp(-cdist(X, X, "sqeuclidean") / m)
    assert kernel_of("rbf", gamma=1 / m)(X, X) == pytest.approx(expected, abs=1e-13)


@pytest.mark.parametrize(
    ("kernel", "counter"),
    [
        (kernel_of("spectrum", k=3), CountVectorizer(analyzer="char", ngram_range=(3, 3))),
        (kernel_of("words"), CountVectorizer(token_pattern=r"\w+")),
    ],
)
def test_text_kernels_are_cosines_of_counts(kernel, counter):
    rng = random.Random(0)
    made = (" ".join("".join(rng.choices("abcdeFGH", k=3)) for _ in range(5)) for _ in range(200))
    texts = np.array([*TEXTS, *made], object)
    assert np.allclose(kernel(texts, texts), cosine_similarity(counter.fit_transform(texts)))


def test_too_many_texts_or_letters_are_refused():
    for texts in (["a"] * (MAX_TEXTS + 1), ["a" * MAX_LETTERS, "b"]):
        with pytest.raises(ValueError, match="the limit is"):
            kernel_of("words").check(np.array(texts, object))


def test_given_kernels_are_equal_if_they_hold_the_same_matrix():
    K = np.eye(3)
    assert len({Given(K), Given(K), Given(K.copy())}) == 2


@pytest.mark.parametrize("source", ["poly", "(dot(x, z) + 1)^2", "(1 + x1*z1 + x2*z2) * (1 + linear)"])
def test_a_polynomial_of_degree_two_is_written_out_however_it_is_spelled(source):
    kernel, X = kernel_of(source, degree=2), A[:, :2]
    written = feature_map(kernel, X)
    assert written.names == ["x₁²", "√2 x₁x₂", "x₂²", "√2 x₁", "√2 x₂", "1"]
    assert written.parts(X) @ written.parts(X).T == pytest.approx(kernel(X, X))


@pytest.mark.parametrize("size", [1e-2, 1, 1e4])
def test_only_polynomials_of_degree_two_are_written_out(size):
    for source in ("poly", "rbf", "linear", "sigmoid", "(dot(x, z) - 1)^2", "dot(x, z)^2 + x1 * z1"):
        assert feature_map(kernel_of(source), A * size) is None
    assert len(feature_map(kernel_of("poly", degree=2, gamma=0.5), A * size).names) == 10
