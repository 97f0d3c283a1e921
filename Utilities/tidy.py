#!/usr/bin/env python3
"""Runs clang-tidy on a built tree's sources, or on those given, and remembers which were clean.

Most of clang-tidy's time goes on ITK's headers, so the sources of a folder are checked together, as one unit. Those of
a unit that fails are checked one by one. A result is kept outside the checkout, under a digest of the options and of
every file that the source includes.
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


# A name that a source declares outside any class or function, as clang-format lays that out.
DECLARED = re.compile(
    r"^(?:(?:enum )?(?:class|struct|enum|using) (?!namespace)(\w+)"
    r"|(?!namespace)[\w\[][^\n=({;]* [*&]?(\w+)(?:[({;\[]| =))",
    re.MULTILINE,
)
LARGEST_UNIT = 24


class Source(NamedTuple):
    path: Path
    options: tuple[str, ...]
    stamp: Path

    def text(self, number: int) -> str:
        """As a part of a unit. Tests repeat each other's names, and nothing refers to them, so each gets a scope."""
        text = self.path.read_text()
        if self.path.name.endswith("Test.cxx"):
            text = re.sub(r"^namespace test$", f"namespace test::part{number}", text, flags=re.MULTILINE)
        return f'#line 1 "{self.path}"\n{text}'

    def names(self) -> set[str]:
        found = [] if self.path.name.endswith("Test.cxx") else DECLARED.findall(self.path.read_text())
        return {first or second for first, second in found}


def units_of(sources: list[Source]) -> list[list[Source]]:
    """Sources that share a folder and their options, but no name."""
    units: list[tuple[list[Source], set[str]]] = []
    for source in sources:
        names = source.names()
        for members, taken in units:
            is_alike = (members[0].path.parent, members[0].options) == (source.path.parent, source.options)
            if is_alike and len(members) < LARGEST_UNIT and not names & taken:
                members.append(source)
                taken |= names
                break
        else:
            units.append(([source], names))
    return sorted((members for members, _ in units), key=len, reverse=True)


def check(unit: list[Source], build: Path) -> int:
    """How many of the sources are clean."""
    with tempfile.NamedTemporaryFile("w", suffix=".cxx") as joined:
        joined.write("".join(source.text(number) for number, source in enumerate(unit)))
        joined.flush()
        file = joined.name if len(unit) > 1 else str(unit[0].path)
        options = [*unit[0].options, f"-iquote{unit[0].path.parent}", *ITK_FOR_CLANG]
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", file, "--", *options]
        result = subprocess.run(command, capture_output=True, text=True, cwd=build, check=False)
    if result.returncode == 0:
        for source in unit:
            source.stamp.touch()
        return len(unit)
    if len(unit) == 1:
        print(result.stdout + result.stderr, flush=True)
        return 0
    finding = next((line for line in result.stdout.splitlines() if "error: " in line), "")
    print(f"Checking {len(unit)} files of {unit[0].path.parent} one by one, for this: {finding}", flush=True)
    return sum(check([source], build) for source in unit)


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
    sources = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        if ROOT not in path.parents or build in path.parents or (wanted and path not in wanted):
            continue
        options, target = options_of(entry["command"])
        if target not in includes:
            print(f"{path} has not been built.")
            return 1
        contents = sorted({digest_of(file) for file in includes[target] if "cmake_pch" not in file.name})
        macros = [option for option in options if not option.startswith(("-I", "-isystem"))]
        key = "\n".join(settings + macros + contents).replace(str(ROOT), "")
        sources.append(Source(path, tuple(options), CACHE / hashlib.sha256(key.encode()).hexdigest()))
    CACHE.mkdir(parents=True, exist_ok=True)
    unknown = [source for source in sources if not source.stamp.exists()]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        clean = len(sources) - len(unknown) + sum(pool.map(functools.partial(check, build=build), units_of(unknown)))
    print(f"clang-tidy: {clean} of {len(sources)} files are clean.")
    return 0 if sources and clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
