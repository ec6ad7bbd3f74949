"""Everything that is registered works everywhere: in the window, in files, in scripts and in exports.

A new task, method, kernel, learner or view is covered here by being registered.
"""

import runpy
from dataclasses import replace

import pytest

from svmgui.document import edits
from svmgui.document.datasets import SHAPES, generate, real_data
from svmgui.document.learning import learner_result
from svmgui.document.screen import screen_of
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.files.saved import dump_saved, parse_saved
from svmgui.files.writers.scripts import LIBRARIES, dump_script
from svmgui.lessons.lesson import Lesson, Step
from svmgui.qt.lessons.handout import handout
from svmgui.qt.render.export import printout_bytes
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.evaluation.learners import errors_text
from svmgui.scene.views.printing import printout
from svmgui.scene.views.registry import PAGES, VIEWS
from svmgui.scene.views.view import Scene
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.kernels.registry import KERNELS
from svmgui.svm.learners.registry import LEARNERS
from svmgui.svm.methods.registry import METHODS, Choice
from svmgui.svm.tasks.registry import TASKS

LIGHT = THEMES["light"]
SAMPLES = {
    Reads.NUMBERS: lambda: generate("overlap", 10),
    Reads.TEXTS: lambda: edits.sample(real_data("dna"), 10),
}


def document_for_method(method):
    shape = next(name for name, shape in SHAPES.items() if shape.settings.task == method.task)
    document = generate(shape, 10)
    choice = Choice.of(method)
    return edits.configure(
        document, hard=False, use_nu=choice.with_nu, loss=choice.loss, fit_intercept=choice.fit_intercept
    )


def document_for_kernel(name):
    kernel = KERNELS[name]()
    sample = edits.sample(real_data("molecules"), 10) if kernel.reads_graphs else SAMPLES[kernel.reads]()
    return edits.configure(sample, kernel=name, degree=2, gamma=0.1)


DOCUMENTS = {name: (document_for_method, method) for name, method in METHODS.items()}
DOCUMENTS |= {name: (document_for_kernel, name) for name in KERNELS}


@pytest.fixture(params=DOCUMENTS)
def document(request):
    build, part = DOCUMENTS[request.param]
    document = build(part)
    assert request.param in (document.model.method.name, document.kernel.name)
    return document


def with_coarse_evaluation(document):
    screen = screen_of(document)
    return replace(screen, evaluation=replace(screen.evaluation, folds=2))


def test_every_task_has_a_method_and_a_sample():
    assert {method.task for method in METHODS.values()} == set(TASKS.values())


def test_every_view_applies_somewhere():
    documents = [build(part) for build, part in DOCUMENTS.values()]
    assert all(any(map(view.applies, documents)) for view in VIEWS.values())


def test_the_window_shows_every_page_and_exports_every_view(app, document):
    app.load(document, with_coarse_evaluation(document))
    assert app.workspace.solution.fit.certified and app.function.startswith("f(x) = ")
    scene = Scene(app.workspace.solution, app.workspace.screen, LIGHT)
    for name, view in VIEWS.items():
        if not view.applies(document):
            continue
        if name in PAGES:
            app.stage.open_page(name)
            app.settle()
            page = app.stage.panels.host.panel.page
            assert page.view is view and page.isVisible()
            assert page.runner.answer and not page.runner.outdated, (name, page.runner.message)
            printed = view.draw_on_paper(page.result, scene)
        else:
            printed = printout(view, scene)
        figures = [drawing((400, 300)) for drawing in printed.drawings if drawing]
        assert printed.text or any(figure.shapes or figure.caption for figure in figures), name


@pytest.mark.parametrize("learner", LEARNERS.values(), ids=list(LEARNERS))
def test_a_learner_is_drawn_saved_exported_and_printed_in_handouts(app, learner):
    app.load(edits.configure(generate("overlap", 10), kernel="rbf"))
    app.press(app.panel("Evaluate", "Compare").learners.boxes[learner.name])
    document, screen = app.workspace.document, app.workspace.screen
    entry = f"{learner.label}: {errors_text(learner_result(app.workspace.solution, learner))}"
    scene = Scene(solve(document), screen, LIGHT)
    for figure in (app.workspace.fitter.figure, printout(VIEWS["plane"], scene).drawings[0]((600, 400))):
        (stroke,) = (sample for sample, text in figure.legend if text.startswith(entry))
        assert stroke.lines and any(shape is stroke for shape in figure.shapes)
    assert entry in printout(VIEWS["compare"], scene).drawings[0]((600, 400)).caption
    assert parse_saved(dump_saved(document, screen)).screen.learners == (learner.name,)
    without, with_learner = (
        handout(
            Lesson("One", (Step("", "Words", document, replace(screen, page="none", learners=names)),)), False
        )
        for names in ((), screen.learners)
    )
    assert len(with_learner) > len(without) + 100


def test_every_learner_trains_beside_every_model_or_says_why_not(document):
    solution = solve(document)
    for learner in LEARNERS.values():
        result = learner_result(solution, learner)
        if not document.class_names:
            assert "two classes" in str(result.refusal)
        elif result.refusal:
            assert not document.kernel.definite and "semidefinite" in str(result.refusal)
        else:
            assert 0 <= result.error <= 1


def test_a_saved_file_gives_the_same_fit(document):
    opened = parse_saved(dump_saved(document, screen_of(document))).document
    assert opened.same_as(document) and opened.model == document.model


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_script_runs_and_prints_the_same_bias(document, library, tmp_path, capsys):
    solution = solve(document)
    if solution.status != "optimal":  # another solver may stop at another stationary point
        return
    if library == "sklearn" and not document.model.fit_intercept and document.kernel.name != "linear":
        with pytest.raises(UserError, match="use a quadprog script"):
            dump_script(document, "py", library, solution)
        return
    (path := tmp_path / "script.py").write_bytes(dump_script(document, "py", library, solution))
    runpy.run_path(str(path), run_name="__main__")
    (line,) = (line for line in capsys.readouterr().out.splitlines() if line.startswith("b "))
    low, high = solution.fit.b_interval
    assert low - 1e-4 <= float(line.split()[-1]) <= high + 1e-4
    assert dump_script(document, "R", "quadprog", solution).startswith(b"#")


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_is_exported_in_every_format_and_printed_in_handouts(qapp, name):
    view = VIEWS[name]
    document = next(each for build, part in DOCUMENTS.values() if view.applies(each := build(part)))
    screen = replace(with_coarse_evaluation(document), probe=(0.5,) * len(document.input_columns))
    printed = printout(view, Scene(solve(document), screen, LIGHT))
    for ending, start in ((".png", b"\x89PNG"), (".svg", b"<?xml"), (".pdf", b"%PDF")):
        assert printout_bytes(printed, LIGHT, ending, 0.5).startswith(start)
    if name in PAGES:
        without, with_page = (
            handout(Lesson("One", (Step("", "Words", document, replace(screen, page=page)),)), False)
            for page in ("none", name)
        )
        assert len(with_page) > len(without) + 100
