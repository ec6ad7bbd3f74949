"""Choosing a command, which is a module with `parser` and `run`, and turning a refusal into a message."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from svmgui.cli.streams import prepare_streams
from svmgui.cli.wildcards import expand_wildcards
from svmgui.errors import UserError

BAD_INPUT = 2
_IMPORTED_OBJECTS = 50_000  # about as many as a command's modules make
COMMANDS = ("fit", "tune", "trials", "predict", "export", "lessons", "mark")


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # run as a program, and not called by one
        # Imports make no garbage, yet looking for some costs a tenth of the start, and as much at the exit.
        gc.set_threshold(_IMPORTED_OBJECTS)
        atexit.register(gc.freeze)
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    prepare_streams()
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "window"
    if name == "window" or sys.stderr is None:
        from svmgui.cli.reporting import reported

        return reported(lambda: _run(name, arguments))
    return _run(name, arguments)


def _run(name: str, arguments: list[str]) -> int:
    command = import_module(f"svmgui.cli.{name}")  # only its own, so that each starts quickly
    options = command.parser().parse_args(arguments)
    try:
        expand_wildcards(options)
        return int(command.run(options))
    except (UserError, OSError) as error:  # anything else is a fault, and ends in its traceback
        print(f"svmgui: {error}", file=sys.stderr)
        return BAD_INPUT
