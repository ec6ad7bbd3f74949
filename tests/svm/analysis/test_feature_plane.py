from dataclasses import replace

import numpy as np
import pytest

import svmgui
from svmgui.svm.analysis import feature_plane
from svmgui.svm.analysis.feature_plane import feature_plane_of
from svmgui.svm.kernels.from_text import kernel_of


def fitted(name, n=60, m=5, **parameters):
    rng = np.random.default_rng(n + m)
    X = rng.normal(size=(n, m)) * np.linspace(3, 1, m)
    y = np.sign(X[:, 1] + rng.normal(size=n) / 2)
    parameters = {"gamma": 0.1 / m, **parameters}
    return kernel_of(name, **parameters), X, svmgui.fit(X, y, kernel=name, **parameters)


def first_component(K):
    centring = np.eye(len(K)) - 1 / len(K)
    values, vectors = np.linalg.eigh(centring @ K @ centring)
    return vectors[:, -1] * np.sqrt(values[-1])


@pytest.mark.parametrize(
    ("name", "n", "m"), [("linear", 60, 5), ("linear", 30, 400), ("rbf", 60, 5), ("poly", 90, 3)]
)
def test_along_is_the_first_principal_component_of_what_w_leaves(name, n, m):
    kernel, X, fit = fitted(name, n, m)
    K, found = kernel(X, X), feature_plane_of(kernel, X, fit, fit.values)
    u = K @ fit.beta * fit.margin
    along = first_component(K - np.outer(u, u))
    assert found.across == pytest.approx(u + fit.b * fit.margin, abs=1e-6)
    assert found.along * np.sign(found.along @ along) == pytest.approx(along, abs=1e-6)


def test_without_a_fit_it_is_the_two_first_components():
    kernel, X, _ = fitted("rbf")
    found, first = feature_plane_of(kernel, X), first_component(kernel(X, X))
    second = first_component(kernel(X, X) - np.outer(first, first))
    assert found.slope is None
    assert np.abs([found.across, found.along]) == pytest.approx(np.abs([first, second]), abs=1e-6)


def test_a_direction_from_a_sample_is_still_an_orthogonal_projection(monkeypatch):
    kernel, X, fit = fitted("rbf", 300)
    exact = feature_plane_of(kernel, X, fit, fit.values)
    monkeypatch.setattr(feature_plane, "MAX_EXACT", 200)
    monkeypatch.setattr(feature_plane, "_SAMPLE", 150)
    found = feature_plane_of(kernel, X, fit, fit.values)
    shown = sum(np.square(axis[:, None] - axis) for axis in (found.across, found.along))
    assert (shown <= 2 - 2 * kernel(X, X) + 1e-9).all()
    assert abs(np.corrcoef(found.along, exact.along)[0, 1]) > 0.98


@pytest.mark.parametrize("name", ["linear", "rbf"])
def test_the_sign_is_steady_as_points_go(name):
    kernel, X, fit = fitted(name)
    y, before = fit.y, feature_plane_of(kernel, X, fit, fit.values)
    for _ in range(12):
        kept = np.delete(np.arange(len(X)), np.abs(before.along).argmax())
        X, y = X[kept], y[kept]
        fit = svmgui.fit(X, y, kernel=name, gamma=0.02)
        after = feature_plane_of(kernel, X, fit, fit.values, before)
        assert after.along @ before.along[kept] > 0
        before = after


@pytest.mark.parametrize("name", ["linear", "rbf"])
@pytest.mark.parametrize("X", [np.zeros((0, 3)), np.ones((1, 3)), np.ones((4, 3))])
def test_points_with_no_spread_lie_at_zero(name, X):
    found = feature_plane_of(kernel_of(name), X)
    assert found.across.tolist() == found.along.tolist() == [0] * len(X)


@pytest.mark.parametrize("name", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("most", [40, 2000])
def test_a_new_point_equal_to_a_known_one_gets_its_place(name, most, monkeypatch):
    monkeypatch.setattr(feature_plane, "MAX_EXACT", most)
    monkeypatch.setattr(feature_plane, "_SAMPLE", 30)
    kernel, X, fit = fitted(name)
    found = feature_plane_of(kernel, X, fit, fit.values)
    turned = feature_plane_of(kernel, X, fit, fit.values, replace(found, along=-found.along))
    for plane in (found, turned):
        places = np.column_stack((plane.across, plane.along))
        assert plane.places_of(X[5:], fit.values[5:]) == pytest.approx(places[5:], abs=1e-6)
