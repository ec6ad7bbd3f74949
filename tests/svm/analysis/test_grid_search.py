import math

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC

from svmgui.document import edits
from svmgui.document.datasets import first_example, generate
from svmgui.document.evaluation import EvaluationSettings
from svmgui.scene.views.evaluation.curve import curve_search
from svmgui.scene.views.evaluation.grid import map_search
from svmgui.scene.views.evaluation.ranges import map_ranges
from svmgui.svm.analysis.grid_search import grid_search
from svmgui.svm.analysis.path import c_path
from svmgui.svm.analysis.sampling import stratified_sample
from svmgui.svm.progress import last_of
from svmgui.svm.ranges import Range
from tests.samples import set_a


def hard_from(document):
    return last_of(c_path(document.model, *document.problem)).hard_from


def test_the_path_finds_where_the_hard_margin_begins():
    assert hard_from(set_a()) == pytest.approx(0.25)
    assert hard_from(edits.weigh(set_a(), range(6), 2)) == pytest.approx(0.125)
    assert hard_from(edits.new([(0, 0), (0, 1), (2, 0), (2, 1)], [0, 0, 1, 1])) == pytest.approx(0.25)
    assert hard_from(edits.configure(generate("xor", 4, 0), kernel="linear")) == math.inf


def test_the_curve_agrees_with_scikit_learn():
    document = edits.hold_out(generate("moons", 40, 0.6), 0.3)
    search = last_of(curve_search(document, EvaluationSettings("loo", ranges=(Range("gamma", 0.1, 10),))))
    (X, y, _), held = document.problem, document.held_out
    for gamma, trial in list(zip(search.grids[0], search.trials, strict=True))[::10]:
        peer = SVC(C=10, gamma=gamma, tol=1e-9).fit(X, y)
        scores = peer.score(X, y), peer.score(document.X[held], document.labels[held])
        scores += (cross_val_score(peer, X, y, cv=LeaveOneOut()).mean(),)
        assert trial[1:4] == pytest.approx(1 - np.array(scores))


def test_the_map_tries_the_chosen_kernel_and_its_own_parameters():
    def names(**settings):
        return [
            span.name
            for span in map_ranges(EvaluationSettings(), edits.configure(first_example(), **settings))
        ]

    assert names() == ["C"] and names(kernel="poly") == ["C", "degree"]
    assert names(kernel="rbf", use_nu=True) == ["nu", "gamma"]
    rbf = edits.configure(first_example(), kernel="rbf")
    assert len(map_ranges(EvaluationSettings(mapped=("C",)), rbf)) == 2
    assert len(map_ranges(EvaluationSettings(mapped=("gamma", "C")), first_example())) == 1
    search = last_of(map_search(rbf, EvaluationSettings()))
    errors = search.table("validated")
    assert errors.shape == (10, 11) and errors[search.best] == errors.min()
    narrow = last_of(map_search(rbf, EvaluationSettings(ranges=(Range("gamma", 1, 1024),))))
    assert narrow.table("undecided").max() == 0.5 and narrow.table("validated").max() < 1


def test_a_setting_without_an_answer_is_a_gap_and_large_sets_are_sampled():
    document = edits.configure(edits.delete(generate("blobs", 60), range(0, 40, 2)), use_nu=True)
    search = last_of(grid_search(document.model, document.problem, None, {Range("nu", 0.1, 0.9): 2}, 3, 20))
    assert [trial.status for trial in search.trials] == ["optimal", "nu_too_large"]
    assert search.best == (0,) and search.sampled and search.points == 20


def test_ranges_have_round_values_and_refuse_nonsense():
    assert Range("C", 0.01, 100).values(5) == (0.01, 0.1, 1, 10, 100)
    assert Range("degree", 1, 3).values(31) == (1, 2, 3)
    assert len(Range("gamma", 1, 1.1).values(31)) == 31
    for bad in (("C", 2, 1), ("epsilon", 0, 1), ("nu", 0.5, 2), ("degree", 1, 2.5), ("C", 1, math.inf)):
        with pytest.raises(ValueError, match=r"must"):
            Range(*bad)


def test_samples_are_seeded_and_keep_the_proportions():
    labels = np.repeat([1, -1], [900, 100])
    sample = stratified_sample(labels, 100)
    assert len(set(sample)) == 100 and np.count_nonzero(labels[sample] < 0) == 10
    assert sample.tolist() == stratified_sample(labels, 100).tolist()
