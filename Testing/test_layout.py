"""The folders of Modules, against the order that CMake/Sources.cmake states."""

import re
from collections import Counter

from conftest import ROOT

LISTED = re.search(r"set\(library_folders([^)]*)", (ROOT / "CMake/Sources.cmake").read_text())[1].split()
FOLDERS = [*LISTED, "IO", "CommandLine"]
FILES = {
    file: rank
    for rank, folder in enumerate(FOLDERS)
    for file in (ROOT / "Modules" / folder).rglob("*")
    if file.suffix in (".h", ".cxx", ".cl", ".clh")
}


def test_every_source_is_in_a_listed_folder():
    assert {file for file in (ROOT / "Modules").rglob("*.*") if file.name != "CMakeLists.txt"} == set(FILES)


def test_a_folder_uses_only_those_before_it():
    ranks = {file.name: rank for file, rank in FILES.items()}
    kernels = {file.stem: rank for file, rank in FILES.items() if file.suffix == ".cl"}
    filters = {
        found[1]: rank
        for file, rank in FILES.items()
        if (found := re.fullmatch(r"itkOpenCL(\w+?)(Image|Registration)?Filter", file.stem))
        and "itkOpenCLFilterMacro(" in file.read_text()
    }
    uses = [
        (ranks, r'#include \\?"(?:\w+/)?([\w.]+)'),
        (kernels, r'(?:KernelSource \w*\(|Kernel\(\{? ?|Source\()\s*"(\w+)"'),
        (filters, r'(?:ApplyStep\(\s*\w+,|Find\(|Step \w+\(|make\(|changed\()\s*"(\w+)"'),
    ]
    for known, pattern in uses:
        found = [(file, name) for file in FILES for name in re.findall(pattern, file.read_text()) if name in known]
        assert len(found) > 10 and [(file.name, name) for file, name in found if known[name] > FILES[file]] == []


def test_the_graph_knows_nothing_of_itks_pipeline():
    for file, rank in FILES.items():
        if FOLDERS[rank] in ("Graph", "Catalogue", "Primitives"):
            assert not re.search(r"\b(ProcessObject|DataObject|ImageSource)\b", file.read_text()), file


def test_only_the_command_line_touches_the_process():
    for file, rank in FILES.items():
        if FOLDERS[rank] != "CommandLine":
            assert not re.search(r"^(?! \*).*(\b(sigaction|signal|dup2)\(|std::cout)", file.read_text(), re.M), file


def test_no_folder_of_sources_or_kernels_is_crowded():
    counts = Counter(file.parent for file in FILES if file.parent.name != "include")
    assert max(counts.values()) <= 25, counts.most_common(1)
