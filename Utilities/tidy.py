#!/usr/bin/env python3
"""Runs clang-tidy on a built tree's sources, or on those given, and remembers which were clean.

A result is kept outside the checkout, under a digest of the options and of every file that the source includes.
"""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "itkcl-development/clang-tidy"

# Debian's ITK 5.2 has a compiler detection header that knows only GCC. These stand in for it.
ITK_FOR_CLANG = [
    "-DITK_COMPILER_DETECTION_H",
    "-DITK_COMPILER_CXX_STATIC_ASSERT=1",
    "-DITK_CONSTEXPR=constexpr",
    "-DITK_NOEXCEPT=noexcept",
]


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

    def check(entry: dict[str, str]) -> bool:
        options, target = options_of(entry["command"])
        if target not in includes:
            print(f"{entry['file']} has not been built.", flush=True)
            return False
        contents = sorted({digest_of(path) for path in includes[target] if "cmake_pch" not in path.name})
        macros = [option for option in options if not option.startswith(("-I", "-isystem"))]
        key = "\n".join(settings + macros + contents).replace(str(ROOT), "")
        stamp = CACHE / hashlib.sha256(key.encode()).hexdigest()
        if stamp.exists():
            return True
        command = ["clang-tidy", "--quiet", entry["file"], "--", *options, *ITK_FOR_CLANG]
        result = subprocess.run(command, capture_output=True, text=True, cwd=entry["directory"], check=False)
        if result.returncode != 0:
            print(result.stdout + result.stderr, flush=True)
            return False
        stamp.touch()
        return True

    wanted = {source.resolve() for source in arguments.sources}
    entries = [
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if ROOT in (source := Path(entry["file"])).parents
        and build not in source.parents
        and (not wanted or source in wanted)
    ]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(check, entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean.")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
