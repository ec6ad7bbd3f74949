"""Every method and kernel through `svmgui fit` and `svmgui export`."""

import json

import pytest
from PIL import Image

from svmgui.document import datasets, edits
from svmgui.document.screen import screen_of
from svmgui.files.saved import dump_saved
from svmgui.scene.views.registry import VIEWS
from tests.samples import set_b


@pytest.fixture
def saved(tmp_path):
    def save(document):
        (path := tmp_path / "work.json").write_bytes(dump_saved(document, screen_of(document)))
        return path

    return save


@pytest.fixture
def fit(cli, saved):
    def run(document, flags=""):
        status, out, errors = cli(
            "fit", saved(document), "--json", *(flags.split() if isinstance(flags, str) else flags)
        )
        return status, json.loads(out) if out else errors

    return run


def test_nu(fit):
    status, report = fit(set_b(), "--nu 0,6")
    assert (status, [*report["w"], report["C"]]) == (0, pytest.approx([2 / 7, 2 / 7, 0.1058], abs=1e-4))
    assert [(status, report["status"]) for status, report in [fit(set_b(), "--nu 0.9")]] == [
        (1, "nu_too_large")
    ]


def test_regression(fit):
    status, report = fit(edits.new([(0, 0), (1, 1), (2, 2)]), "--task regression -C 10 --epsilon 1/2")
    assert (status, report["task"], report["beta"]) == (0, "regression", pytest.approx([-0.25, 0, 0.25]))
    assert report["error"] == pytest.approx((0.5 / 3) ** 0.5)


def test_several_classes(fit, cli, saved):
    iris = datasets.real_data("iris-species")
    for strategy, errors in (("ovo", 5), ("ovr", 11)):
        report = fit(iris, f"--multiclass {strategy}")[1]
        assert (len(report["machines"]), round(150 * report["error"])) == (3, errors)
        assert sum(row[at] for at, row in enumerate(report["confusion"])) == 150 - errors
    assert "setosa (+1) against virginica" in cli("fit", saved(iris))[1]


def test_class_weights(fit):
    assert max(fit(set_b(), "--class-weight=-1=0.5 -C 0.01")[1]["alpha"][3:]) == pytest.approx(0.005)
    assert max(fit(set_b(), "--class-weight balanced -C 0.01")[1]["alpha"]) == pytest.approx(0.07 / 6)


def test_own_kernels(fit):
    xor = edits.new([(1, -1), (-1, 1), (1, 1), (-1, -1)], [0, 0, 1, 1])
    assert fit(xor, ["--kernel", "(dot(x, z) + 1)^2"])[1]["alpha"] == pytest.approx([1 / 8] * 4)
    assert fit(xor, ["--phi", "x1 * x2"])[1]["error"] == 0
    status, report = fit(set_b(), "--kernel sigmoid --gamma 0.1")
    assert (status, report["status"]) == (1, "stationary")


def test_test_points_and_leave_one_out(fit):
    cancer = datasets.real_data("cancer-30")
    report = fit(cancer, "--cv loo")[1]
    assert (round(569 * report["cv_error"]), report["confusion"]) == (13, [[206, 6], [2, 355]])
    report = fit(edits.mark_test(set_b(), [6]))[1]
    assert (report["n"], report["error"], report["test_error"]) == (6, 0, 1)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--nu 2", "at most 1"),
        ("--nu 0.5 -C 3", "give only one"),
        ("--epsilon 1", "is for regression"),
        ("--task one-class --hard", "hard margin is for classes"),
        ("--class-weight cat=2", "the classes are"),
        ("--class-weight 1=-2", "at least 0"),
        ("--kernel cubic", "cubic"),
        ("--kernel spectrum", "the points are numbers"),
        ("--phi x3", "x3"),
        ("--cv 1", "folds must be"),
    ],
)
def test_a_bad_option_is_named(fit, flags, cause):
    status, errors = fit(set_b(), flags)
    assert status == 2 and cause in errors


@pytest.mark.parametrize("name", ["overlap", "three-blobs", "wave", "clusters", "digits", "dna"])
def test_every_view_that_applies_is_exported(cli, saved, qapp, name):
    document = edits.sample(datasets.ready_made(name)[0], 18)
    path = saved(document)
    for view, kind in VIEWS.items():
        status, _, errors = cli("export", path, "--view", view, "-o", out := path.with_name(f"{view}.svg"))
        assert (status, out.exists()) == ((0, True) if kind.can_be_exported(document) else (2, False)), (
            view,
            errors,
        )


@pytest.mark.parametrize("view", ["plane", "lift", "gram", "path", "map"])
def test_a_figure_of_a_fit_that_is_not_certified_exits_with_1(cli, saved, qapp, view):
    path = saved(set_b(hard=True))
    status, _, errors = cli("export", path, "--view", view, "-o", path.with_suffix(".svg"))
    assert status == 1 and "not_separable" in errors


def test_a_sweep_is_recorded_as_a_gif(cli, saved, qapp):
    path = saved(datasets.generate("rings", 16, 0.6))
    assert cli("export", path, "--sweep", "gamma", "--range", 1, 4, "-o", path.with_suffix(".gif"))[0] == 0
    with Image.open(path.with_suffix(".gif")) as animation:
        assert animation.size == (800, 600) and animation.n_frames > 10
    status, _, errors = cli("export", path, "--sweep", "nu", "-o", path.with_suffix(".gif"))
    assert status == 2 and "no nu to sweep" in errors


def test_a_caption_and_a_focus(cli, saved, qapp):
    path = saved(datasets.real_data("iris-species"))
    assert cli("export", path, "--caption", "-C", 7, "--focus", 3, "-o", path.with_suffix(".svg"))[0] == 0
    assert "C = 7" in path.with_suffix(".svg").read_text(encoding="utf-8").replace("\xa0", " ")
    assert "from 1 to 3" in cli("export", path, "--focus", 4, "-o", path.with_suffix(".svg"))[2]


def test_the_loss_is_a_flag_and_a_saved_setting(fit):
    squared = edits.configure(set_b(), loss="squared")
    for document, flags in ((set_b(), "--loss squared"), (squared, "")):
        status, report = fit(document, flags)
        assert status == 0 and report["w"] == pytest.approx([0.1773, 0.3370], abs=1e-4)
    assert fit(squared, "--loss hinge")[1]["w"] == fit(set_b())[1]["w"]
    assert b'"loss"' not in dump_saved(set_b(), screen_of(set_b()))
    status, message = fit(set_b(), "--loss squared --nu 0.6")
    assert status == 2 and "does not apply" in message


def test_no_bias_is_a_flag_and_a_saved_setting(fit):
    for document, flags in ((set_b(), "--no-bias"), (edits.configure(set_b(), fit_intercept=False), "")):
        status, report = fit(document, flags)
        assert status == 0 and report["b"] == 0
    assert b"fit_intercept" not in dump_saved(set_b(), screen_of(set_b()))
    for flags in ("--nu 0.6", "--task one-class", "--penalize-bias"):
        status, message = fit(set_b(), f"--no-bias {flags}")
        assert status == 2 and "bias" in message
