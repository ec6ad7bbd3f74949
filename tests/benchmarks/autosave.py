"""What one edit of the largest documents costs in autosave: python -m tests.benchmarks.autosave"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

from svmgui.document import edits
from svmgui.document.screen import Screen
from svmgui.files.autosaved import WorkWriter, read_work
from svmgui.files.disk import write_atomically
from svmgui.files.saved import Saved

SHAPES = ((10_000, 800), (200_000, 40))


def autosave(writer, path, document):
    work = Saved(document, Screen())
    write_atomically(path, writer.dump(work))
    writer.keep_only([work])


def measure(name, function, *arguments):
    tracemalloc.start()
    began = time.process_time()
    function(*arguments)
    seconds, peak = time.process_time() - began, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"  {name:18} {seconds:5.2f} s of CPU, {peak / 1e6:4.0f} MB more memory")


def main():
    for rows, columns in SHAPES:
        print(f"{rows:,} × {columns}")
        document = edits.new(np.random.default_rng(0).normal(size=(rows, columns)), np.arange(rows) % 2)
        with tempfile.TemporaryDirectory() as folder:
            writer, path = WorkWriter(Path(folder)), Path(folder, "work.json")
            autosave(writer, path, document)
            edited = edits.delete(document, [0])
            measure("a deleted point", autosave, writer, path, edited)
            measure("another C", autosave, writer, path, edits.configure(edited, C=2.0))
            measure("recovery", read_work, path)


if __name__ == "__main__":
    main()
