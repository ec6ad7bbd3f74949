import numpy as np
import pytest

from svmgui import cross_validate
from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.svm.analysis.grid_search import FoldScaling
from svmgui.svm.analysis.power_grid import coarse_values, fine_values, search_range
from svmgui.svm.analysis.tuning import tune
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.predictor import train
from svmgui.svm.progress import last_of
from svmgui.svm.ranges import Range
from svmgui.svm.tasks.registry import task_named

MOONS = generate("moons", 30, 0.8)
RBF = Model(Gaussian())


def exponents(name, X, scaled, model=RBF):
    return np.log2(coarse_values(search_range(name, model, X, MOONS.labels, scaled)))


def test_the_grid_is_the_guides_and_follows_the_size_of_unscaled_points():
    assert exponents("C", MOONS.X, True).tolist() == list(range(-5, 16, 2))
    assert exponents("gamma", MOONS.X, True).tolist() == list(range(-15, 4, 2))
    assert (exponents("gamma", MOONS.X * 1024, False) == exponents("gamma", MOONS.X, False) - 20).all()
    linear = edits.configure(MOONS, kernel="linear").model
    assert (
        exponents("C", MOONS.X * 2**11, False, linear) == exponents("C", MOONS.X * 2**10, False, linear) - 2
    ).all()


def test_the_fine_grid_lies_halfway_to_the_neighbours():
    span, degrees = Range("C", 0.5, 32), Range("degree", 1, 8)
    assert fine_values(span, coarse_values(span), 2) == (1, 2, 4)
    assert fine_values(span, coarse_values(span), 32) == (16, 32)
    assert set(fine_values(degrees, coarse_values(degrees), 3)) <= {2, 3, 4}


@pytest.mark.parametrize(("folds", "scaling"), [(3, None), (3, "min-max"), ("loo", "standard")])
def test_each_cell_is_the_error_of_cross_validate(folds, scaling):
    ranges = Range("C", 1, 16), Range("gamma", 0.25, 4)
    steps = list(tune(RBF, MOONS.problem, ranges, folds, scaling=FoldScaling(scaling)))
    shares, tuning = [step.done for step in steps], steps[-1]
    assert shares == sorted(shares) and [step.winner for step in steps[:-1]] == [None] * (len(steps) - 1)
    rows = tuning.rows(["validated"]) + tuning.fine.rows(["validated"])
    for C, gamma, error, _ in rows:
        assert error == cross_validate(MOONS.X, MOONS.labels, folds, "rbf", C, gamma, scaling=scaling).error
    assert tuning.winner[1] == min(row[2] for row in rows)


def test_a_best_at_the_end_of_a_range_is_told_but_a_tie_is_not():
    rings, blobs = generate("rings", 40, 0.1), generate("blobs", 30, 0.01)
    strict = RBF.having("C", 4)
    assert last_of(tune(strict, rings.problem, [Range("gamma", 2**-12, 2**-4)], 3)).at_edge == ("gamma",)
    assert last_of(tune(RBF.having("gamma", 0.05), blobs.problem, [Range("C", 1, 256)], 3)).at_edge == ()


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
@pytest.mark.parametrize(("task", "classes"), [("classes", 2), ("classes", 3), ("regression", 0)])
def test_shared_kernel_values_give_the_same_f(kernel, task, classes):
    X, new = np.random.default_rng(0).normal(size=(2, 30, 4))
    model = edits.configure(MOONS, kernel=kernel, task=task_named(task), C=5, hard=False).model
    fit = train(model, X, np.arange(30) % classes if classes else X[:, 0] ** 2)
    assert fit.values_with(new, model.kernel(new, X)) == pytest.approx(fit.values(new), abs=1e-9)
