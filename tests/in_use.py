"""A file that another program has open."""

import errno
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch


@contextmanager
def in_use(path):
    """On Windows it really is open. Elsewhere that stops nothing, so Windows's refusal is imitated."""

    def refusing(change):
        def changed(*paths, **options):
            if Path(paths[-1]) == path:
                raise PermissionError(errno.EACCES, "Access is denied")
            return change(*paths, **options)

        return changed

    if sys.platform == "win32":
        with path.open("rb"):
            yield
    else:
        with patch("os.replace", refusing(os.replace)), patch("os.unlink", refusing(os.unlink)):
            yield
