"""The speed of trials, for resources/docs/evaluation.md: python -m tests.benchmarks.trials"""

import statistics
import time

from threadpoolctl import threadpool_limits

from svmgui.document.datasets import generate
from svmgui.document.evaluation import TrialSettings
from svmgui.document.samples import samples_for
from svmgui.document.trials import repeated
from svmgui.svm.progress import last_of


def seconds(against):
    """The CPU time of 1,000 trials of 10 points from a random line, with the hard margin."""
    began = time.process_time()
    settings = TrialSettings(size=10, repeat=1000, against=against)
    trials = last_of(repeated(samples_for(generate("random-line")), settings))
    assert len(trials.certified) == 1000
    return time.process_time() - began


if __name__ == "__main__":
    with threadpool_limits(1):
        for against in ("", "perceptron"):
            median = statistics.median(seconds(against) for _ in range(3))
            print(f"1,000 trials of 10 points, against {against or 'nothing'}: {median:.2f} s")
