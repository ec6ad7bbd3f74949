"""Fresh samples of the shapes, and their Bayes rules."""

import numpy as np
import pytest
from scipy.stats import ks_2samp, norm

from svmgui.document.datasets import SHAPES, bayes_of, fresh_sample, generate
from svmgui.document.document import Recipe
from svmgui.document.solution import solve

WITHOUT_TARGETS = ("clusters", "ring-cloud")


def usual(name):
    return Recipe(name, 100, SHAPES[name].noise, 0)


@pytest.mark.parametrize("more_noise", [0, 0.5])
@pytest.mark.parametrize("name", [name for name in SHAPES if name not in WITHOUT_TARGETS])
def test_the_bayes_rule_makes_its_error_on_a_large_sample(name, more_noise):
    recipe, size = usual(name)._replace(noise=SHAPES[name].noise + more_noise), 50_000
    bayes, sample = bayes_of(recipe), fresh_sample(recipe, size, recipe.seed, 0)
    predicted = bayes.predict(sample.inputs)
    if sample.class_names:
        spread = np.sqrt(bayes.error * (1 - bayes.error) / size)
        assert np.mean(predicted != sample.labels) == pytest.approx(bayes.error, abs=4 * spread + 1e-9)
    else:
        assert np.sqrt(np.mean((predicted - sample.targets) ** 2)) == pytest.approx(bayes.error, rel=0.015)


def test_the_bayes_error_of_two_normal_classes_is_the_tail_past_their_middle():
    assert bayes_of(usual("overlap")).error == pytest.approx(norm.sf(np.hypot(0.9, 0.6) / 0.9), abs=1e-5)
    assert bayes_of(usual("moons")._replace(noise=0.0)).error == pytest.approx(0, abs=1e-12)
    assert [bayes_of(usual(name)) for name in WITHOUT_TARGETS] == [None, None]


@pytest.mark.parametrize("name", SHAPES)
def test_training_points_test_points_and_the_ready_made_shape_have_one_distribution(name):
    shown = generate(name, 2000)
    sample = fresh_sample(shown.recipe, 2000, 0, 2000)
    assert sample.held_out.tolist() == [False] * 2000 + [True] * 2000
    assert len(np.unique(sample.X, axis=0)) > 3900 and sample.classes == shown.classes
    for part in (sample.held_out, ~sample.held_out):
        for label in np.unique(shown.labels):
            mine, theirs = sample.X[part & (sample.labels == label)], shown.X[shown.labels == label]
            assert ks_2samp(mine, theirs).pvalue.min() > 1e-4


def test_each_seed_has_its_own_random_line_with_both_classes():
    recipe, slopes = usual("random-line"), set()
    for seed in range(40):
        sample = fresh_sample(recipe, 2, seed)
        assert sample.has_both_classes and generate("random-line", 4, seed=seed).has_both_classes
        assert np.abs(sample.X).max() <= 1 and sample.same_as(fresh_sample(recipe, 2, seed))
        bayes = bayes_of(recipe._replace(seed=seed))
        assert np.array_equal(bayes.predict(sample.X), sample.labels) and bayes.error == 0
        slopes.add(bayes.scores(np.ones((1, 2)))[0, 0])
    assert len(slopes) == 40 and solve(generate("random-line")).solved
