#!/usr/bin/env python3
"""Runs clang-tidy on a built tree's sources, or on those given, and remembers which were clean.

Most of clang-tidy's time goes on ITK's headers, so it checks the units that the build compiles: the sources of a folder
together. A result is kept outside the checkout, under a digest of the options and of every file that the unit includes.
Targets that the tests do not build are checked every time.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "itkcl-development/clang-tidy"

# Debian's ITK 5.2 has a compiler detection header that knows only GCC. These stand in for it.
ITK_FOR_CLANG = [
    "-DITK_COMPILER_DETECTION_H",
    "-DITK_COMPILER_CXX_STATIC_ASSERT=1",
    "-DITK_CONSTEXPR=constexpr",
    "-DITK_NOEXCEPT=noexcept",
]


class Unit(NamedTuple):
    sources: list[Path]
    options: list[str]
    stamp: Path | None


def sources_of(path: Path) -> list[Path]:
    """The project's own sources in a file that the build compiles."""
    united = re.findall(r'#include "(.*)"', path.read_text()) if path.parent.name == "Unity" else [path]
    return [source for source in map(Path, united) if is_ours(source)]


def is_ours(source: Path) -> bool:
    return any(ROOT / folder in source.parents for folder in ("Modules", "Wrapping", "Testing", "Examples"))


def check(unit: Unit, build: Path) -> bool:
    """The sources are joined, and not included, because some checks look only at the main file."""
    with tempfile.NamedTemporaryFile("w", suffix=".cxx") as joined:
        joined.write("".join(f'#line 1 "{source}"\n{source.read_text()}' for source in unit.sources))
        joined.flush()
        folders = {f"-iquote{source.parent}" for source in unit.sources}
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", joined.name, "--"]
        # A template's body is then read only in the units that use it, which spares most of ITK's.
        command += [*unit.options, *folders, *ITK_FOR_CLANG, "-fdelayed-template-parsing"]
        result = subprocess.run(command, capture_output=True, text=True, cwd=build, check=False)
    if result.returncode != 0:
        print(f"In the unit of {unit.sources[0].parent}:\n{result.stdout}{result.stderr}", flush=True)
    elif unit.stamp:
        unit.stamp.touch()
    return result.returncode == 0


@functools.cache
def digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def included_files(build: Path) -> dict[str, list[Path]]:
    """What each object file was made from, as Ninja recorded it."""
    listing = subprocess.run(["ninja", "-C", build, "-t", "deps"], capture_output=True, text=True, check=True).stdout
    blocks = [block.splitlines() for block in listing.split("\n\n") if block.strip()]
    return {lines[0].split(": #deps")[0]: [build / line.strip() for line in lines[1:]] for lines in blocks}


def options_of(command: str) -> tuple[list[str], str]:
    """A compile command's options that clang needs, and its object file. Clang cannot read GCC's precompiled header."""
    words = shlex.split(command)
    options = [word for word in words if word.startswith(("-I", "-D", "-std"))]
    options += [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]
    return options, words[words.index("-o") + 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("sources", type=Path, nargs="*")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    version = subprocess.run(["clang-tidy", "--version"], capture_output=True, text=True, check=True).stdout
    settings = [line for line in version.splitlines() if "version" in line] + [digest_of(ROOT / ".clang-tidy")]
    includes = included_files(build)

    wanted = {source.resolve() for source in arguments.sources}
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        sources = sources_of(Path(entry["file"]))
        if sources and (not wanted or wanted & set(sources)):
            options, target = options_of(entry["command"])
            contents = sorted({digest_of(file) for file in includes.get(target, []) if "cmake_pch" not in file.name})
            macros = [option for option in options if not option.startswith(("-I", "-isystem"))]
            key = "\n".join(settings + macros + contents).replace(str(ROOT), "")
            units.append(Unit(sources, options, CACHE / hashlib.sha256(key.encode()).hexdigest() if contents else None))
    CACHE.mkdir(parents=True, exist_ok=True)
    unknown = [unit for unit in units if not unit.stamp or not unit.stamp.exists()]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failed = list(pool.map(functools.partial(check, build=build), unknown)).count(False)
    print(f"clang-tidy: {len(units) - failed} of {len(units)} units are clean.")
    return 0 if units and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
