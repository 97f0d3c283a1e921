"""Starts the program itkcl, which lies in the package. Importing the package would only delay it."""

import os
import signal
import subprocess
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "itkcl", "itkcl")
    if os.name != "posix":
        sys.exit(subprocess.call([program, *sys.argv[1:]]))
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])
