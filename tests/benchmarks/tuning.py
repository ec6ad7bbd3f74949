"""Tune against GridSearchCV on the practical guide's grid: python -m tests.benchmarks.tuning FILE

FILE is a LIBSVM file, such as svmguide3. Both scale it to [−1, 1] in each fold, and use the same folds.
"""

import argparse
import time

import numpy as np
from sklearn.datasets import load_svmlight_file
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from svmgui.svm.analysis.grid_search import FoldScaling, GridSearch
from svmgui.svm.analysis.power_grid import coarse_values, search_range
from svmgui.svm.analysis.tuning import cross_validated
from svmgui.svm.analysis.validation import assigned_folds
from svmgui.svm.arrays import never_cancel
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.methods.model import Model
from svmgui.svm.progress import last_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--only", choices=("svmgui", "scikit-learn"))
    options = parser.parse_args()
    X, y = load_svmlight_file(options.file)
    X, model = X.toarray(), Model(Gaussian())
    ranges = tuple(search_range(name, model, X, y, scaled=True) for name in ("C", "gamma"))
    grids = tuple(map(coarse_values, ranges))

    def ours():
        search = GridSearch(model, ranges, grids, 5, len(X), False)
        _, trials = last_of(cross_validated(search, (X, y, None), never_cancel, FoldScaling("min-max")))
        return np.array([trial.validated for trial in trials])

    def theirs():
        pipeline, grid = (
            make_pipeline(MinMaxScaler((-1, 1)), SVC()),
            {"svc__C": grids[0], "svc__gamma": grids[1]},
        )
        folds = PredefinedSplit(assigned_folds(model.task, y, 5))
        return (
            1 - GridSearchCV(pipeline, grid, cv=folds, refit=False).fit(X, y).cv_results_["mean_test_score"]
        )

    for name, work in {"svmgui": ours, "scikit-learn": theirs}.items():
        if options.only in (None, name):
            with threadpool_limits(1):
                began = time.process_time()
                errors = work()
                seconds = time.process_time() - began
            cells = np.isfinite(errors).sum()
            print(f"{name}: {seconds:.2f} s of CPU for {cells} cells; least error {np.nanmin(errors):.2%}")


if __name__ == "__main__":
    main()
