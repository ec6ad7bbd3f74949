"""The earlier home of `stratified_sample`."""

from svmgui.svm.analysis.sampling import stratified_sample

__all__ = ["stratified_sample"]
