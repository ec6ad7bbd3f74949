"""The build hook that compiles the solver's C. SVMGUI_TARGET names a zig target other than this machine."""

import os
import runpy
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NATIVE = "svmgui/svm/solver/native"


class CompileHook(BuildHookInterface):
    """Puts the libraries in a wheel, or beside their sources for an editable install."""

    def initialize(self, version, build_data):
        script = runpy.run_path(str(Path(self.root, NATIVE, "build.py")))
        target = os.environ.get("SVMGUI_TARGET") or script["own_target"]()
        if target is None:  # the package works without the library, only slower
            return
        if version == "editable":
            script["build"](target)
            return
        build_data.update(pure_python=False, tag=f"py3-none-{script['PLATFORM_TAGS'][target]}")
        self.scratch = tempfile.TemporaryDirectory()
        for library in script["build"](target, Path(self.scratch.name)):
            build_data["force_include"][str(library)] = f"{NATIVE}/{library.name}"
