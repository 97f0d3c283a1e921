"""python -m itkcl.accelerate"""

import argparse
import os
import runpy
import sys

from . import install


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m itkcl.accelerate", description="Runs a SimpleITK program with its filters on an OpenCL device."
    )
    parser.add_argument("--profile", action="store_true", help="print where each call ran, for how long, and why")
    parser.add_argument("--strict", action="store_true", help="fail on a call that cannot run on the device")
    parser.add_argument("-m", dest="is_module", action="store_true", help="the program is a module's name")
    parser.add_argument("program", nargs=argparse.PARSER, help="a script, and its arguments")
    given = parser.parse_args()
    program = given.program[0]
    if not given.is_module and not os.path.exists(program):
        parser.error(f"there is no script {program}")
    try:
        install(profile=given.profile, strict=given.strict)
    except (ImportError, ValueError) as error:
        parser.error(str(error))
    sys.argv = given.program
    if given.is_module:
        runpy.run_module(program, run_name="__main__", alter_sys=True)
        return
    if not sys.flags.safe_path:
        sys.path[0] = os.path.dirname(os.path.realpath(program))
    runpy.run_path(program, run_name="__main__")


if __name__ == "__main__":
    main()
