import numpy as np
import pytest
from sklearn.svm import SVC

from svmgui.document import edits
from svmgui.document.datasets import first_example, generate, real_data
from svmgui.document.evaluation import TrialSettings
from svmgui.document.samples import FreshSamples, RandomSplits, samples_for
from svmgui.document.scaling import standardize, unstandardize
from svmgui.document.trials import repeated
from svmgui.svm.arrays import Cancelled
from svmgui.svm.progress import last_of
from svmgui.svm.tasks.regression import REGRESSION


def run(document, **settings):
    return last_of(repeated(samples_for(document), TrialSettings(**settings)))


def test_samples_are_fresh_while_the_points_are_those_of_their_shape():
    moons = generate("moons", 30)
    assert isinstance(samples_for(standardize(moons)), FreshSamples)
    assert isinstance(samples_for(edits.shift(moons, range(30), (1, 1))), RandomSplits)
    assert samples_for(moons).bayes_error > 0
    assert samples_for(edits.configure(moons, task=REGRESSION)).bayes_error is None


def test_a_split_has_every_class_learns_its_own_scale_and_spares_the_test_points():
    wine = edits.hold_out(real_data("wine"), 0.3)
    samples = samples_for(wine)
    assert set(samples.draw(3, 0).problem[1]) == {0, 1, 2}
    sample = samples.draw(40, 1)
    assert sample.training[0].mean(axis=0) == pytest.approx(0, abs=1e-9)
    assert sample.training[0].std(axis=0) == pytest.approx(1)
    raw = np.sort(unstandardize(wine).training[0], axis=0)
    assert np.sort(unstandardize(sample).X, axis=0) == pytest.approx(raw)
    assert (sample.held_out != samples.draw(40, 2).held_out).any()


def test_each_test_error_is_that_of_scikit_learn():
    trials = run(generate("moons", 40, 0.8), repeat=5)
    assert len(trials.solutions) == 5
    for trial, solution in zip(trials.trials, trials.solutions, strict=True):
        sample = solution.document
        peer = SVC(C=10, gamma=0.5, tol=1e-9).fit(*sample.training)
        accuracy = peer.score(sample.X[sample.held_out], sample.y[sample.held_out])
        assert trial.test_error == pytest.approx(1 - accuracy)


@pytest.mark.parametrize("name", ["three-blobs", "wave", "clusters", "dna"])
def test_every_task_has_trials_that_follow_the_seed(name):
    document = real_data(name) if name == "dna" else generate(name)
    first, again, other = (run(document, size=12, repeat=4, against="logistic", seed=at) for at in (0, 0, 1))
    assert first.values("test_error").tolist() == again.values("test_error").tolist()
    assert first.values("test_error").tolist() != other.values("test_error").tolist()
    assert np.isfinite(first.mean("against_error")) == bool(document.class_names)


def test_trials_can_be_cancelled():
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        last_of(repeated(samples_for(first_example()), TrialSettings(), cancel))
