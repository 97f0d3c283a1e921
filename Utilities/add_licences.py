"""Adds to an unpacked wheel the licences of the code of others that is in it: add_licences.py FOLDER"""

import gzip
import hashlib
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

INDEX = """The libraries in itkcl.libs come from these packages of {system}. Each has a folder here with its terms.
The texts that those cite under /usr/share/common-licenses are in common-licenses. The system's archive has each one's
source, under the name and version given. The extension holds nanobind, and its tsl::robin_map.
The library holds VkFFT, and the command CLI11. The command and the extension hold nlohmann/json.
In the libraries, calls to curl, OpenSSL and libxml2 have been bound to libitkcl-absent, where they do nothing.

"""


def dpkg_query(*arguments: str) -> list[str]:
    if not shutil.which("dpkg-query"):
        return []
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout.splitlines()


def package_of(library: str) -> str:
    """auditwheel has put the start of the original file's SHA-256 into its name."""
    if parts := re.fullmatch(r"([^.]*)-([0-9a-f]{8})(\..*)", library):
        for line in dpkg_query("--search", f"*/{parts[1]}{parts[3]}"):
            package, _, path = line.partition(": ")
            if Path(path).is_file() and hashlib.sha256(Path(path).read_bytes()).hexdigest().startswith(parts[2]):
                return package
    sys.exit(f"No Debian package owns {library}, so its licence is unknown. Build with the system's ITK.")


def texts_of(package: str) -> dict[str, bytes]:
    """A package's copyright file, the notice that the Apache licence asks for, and the common licences cited."""
    name = package.partition(":")[0]
    folder = Path("/usr/share/doc", name)
    if not (folder / "copyright").is_file():
        sys.exit(f"{folder}/copyright is missing. Install {name} again, with its documentation.")
    texts = {}
    for file in [folder / "copyright", *folder.glob("NOTICE*")]:
        text = file.read_bytes()
        texts[f"{name}/{file.name.removesuffix('.gz')}"] = gzip.decompress(text) if file.suffix == ".gz" else text
    cited = b"".join(texts.values())
    for file in Path("/usr/share/common-licenses").iterdir():
        if f"common-licenses/{file.name}".encode() in cited:
            texts[f"common-licenses/{file.name}"] = file.read_bytes()
    return texts


def texts_of_nanobind() -> dict[str, bytes]:
    """Its hash map has no file of terms, only the comment at the head of each header."""
    files = {file.name: file.read_binary() for file in metadata.files("nanobind") or [] if file.suffix in ("", ".h")}
    return {"nanobind/LICENSE": files["LICENSE"], "nanobind/robin_map": files["robin_map.h"].partition(b"#ifndef")[0]}


def licences(libraries: list[str]) -> dict[str, bytes]:
    system = re.findall(r'^PRETTY_NAME="?([^"\n]*)', Path("/etc/os-release").read_text(), re.MULTILINE)[0]
    index = INDEX.format(system=system)
    texts = texts_of_nanobind() | texts_of("libvkfft-dev") | texts_of("libcli11-dev") | texts_of("nlohmann-json3-dev")
    for library in sorted(libraries):
        package = package_of(library)
        (origin,) = dpkg_query("--show", "--showformat=${Package}, from ${source:Package} ${source:Version}", package)
        index += f"{library}: {origin}\n"
        texts |= texts_of(package)
    return {f"bundled/{name}": text for name, text in {"README": index.encode(), **texts}.items()}


def main(wheel: Path) -> None:
    (about,) = wheel.glob("*.dist-info")
    texts = licences([library.name for library in (wheel / "itkcl.libs").iterdir()])
    for name, text in texts.items():
        (about / "licenses" / name).parent.mkdir(parents=True, exist_ok=True)
        (about / "licenses" / name).write_bytes(text)
    fields = "".join(f"\nLicense-File: {name}" for name in texts).encode()
    (about / "METADATA").write_bytes((about / "METADATA").read_bytes().replace(b"\n\n", fields + b"\n\n", 1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
