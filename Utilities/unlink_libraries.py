"""Frees a folder's libraries from others whose features are not used: unlink_libraries.py FOLDER PREFIX...

Each function that they import from a library with such a name becomes one that does nothing and returns 0. To the
callers of curl, OpenSSL and libxml2 that is a null handle or a failure, except in the calls that only start or end the
library. The function has a name of its own, so it never stands in for the real ones in an OpenCL driver.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile

ABSENT = "libitkcl-absent.so"
FUNCTION = "itkcl_absent"


def imports(library: Path, prefixes: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    """Each function from those libraries, with its library and its version."""
    with library.open("rb") as file:
        section: Any = ELFFile(file).get_section_by_name
        if section(".gnu.version_r") is None:
            return {}
        versions = {
            version["vna_other"]: (needed.name, version.name)
            for needed, listed in section(".gnu.version_r").iter_versions()
            for version in listed
            if needed.name.startswith(prefixes)
        }
        symbols = section(".gnu.version").iter_symbols()
        return {symbol.name: versions[symbol["ndx"]] for symbol in symbols if symbol["ndx"] in versions}


def patch(library: Path, *options: str | Path) -> str:
    return subprocess.check_output(["patchelf", *options, library], text=True)


def main(folder: Path, prefixes: tuple[str, ...], work: Path) -> None:
    versions: set[str] = set()
    for library in sorted(folder.iterdir()):
        if functions := imports(library, prefixes):
            versions |= {version for _, version in functions.values()}
            (work / "names").write_text("".join(f"{name} {FUNCTION}\n" for name in functions))
            patch(library, *(word for name in functions for word in ("--clear-symbol-version", name)))
            patch(library, "--rename-dynamic-symbols", work / "names")
            for needed in {needed for needed, _ in functions.values()}:
                patch(library, "--replace-needed", needed, ABSENT)
            patch(library, "--force-rpath", "--set-rpath", "$ORIGIN")
        if left := [name for name in patch(library, "--print-needed").split() if name.startswith(prefixes)]:
            sys.exit(f"{library.name} still needs {left[0]}, whose functions have no versions to know them by.")
    # The libraries still ask for the versions, though no function has them.
    (work / "versions").write_text("".join(f"{version} {{}};\n" for version in sorted(versions)))
    (work / "absent.c").write_text(f"void * {FUNCTION}(void) {{ return 0; }}\n")
    if versions:
        options = ["-shared", "-fPIC", f"-Wl,-soname,{ABSENT},--version-script,{work / 'versions'}"]
        subprocess.run(["cc", *options, work / "absent.c", "-o", folder / ABSENT], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), tuple(sys.argv[2:]), Path(temporary))
