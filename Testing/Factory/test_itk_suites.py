"""ITK's own tests, with and without an override for every filter that they instantiate."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from building import CACHE, QUICKLY, build, configure, itk_source, run
from conftest import BIN, ROOT, environment

TYPES = ["BinaryBallStructuringElement", "BinaryCrossStructuringElement", "FlatStructuringElement", "RGBAPixel"]
TYPES += ["RGBPixel", "SymmetricSecondRankTensor", "VectorImage"]


def instantiated_filters(folder, names):
    """The classes whose virtual tables the programs hold, but for those on image adaptors or a test's own types."""
    symbols = run("nm", "--demangle", *folder.glob("*/*TestDriver"), *folder.glob("*/*GTests"))
    classes = set(re.findall(r" vtable for itk::((\w+)ImageFilter<.*>)$", symbols, re.M))
    return sorted(text for text, name in classes if name in names and not re.search(r"Adaptor|\(", text))


def write_overrides(folder, classes):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for first in range(0, len(classes), 40):
        part = classes[first : first + 40]
        headers = TYPES + sorted({"OpenCL" + text.split("<")[0] for text in part})
        lines = [f'#include "itk{header}.h"' for header in headers]
        lines += ['#include "Plugin.h"', "using namespace itk::ocl::detail;", "static const bool added = (Append<"]
        lines += [",\n".join(f"itk::OpenCL{text}" for text in part), ">(PluginOverrides()), true);"]
        (folder / f"Overrides{first}.cxx").write_text("\n".join(lines))


def outcomes(folder, env):
    """For each test, whether it passed and what it printed."""
    command = ["ctest", "--output-junit", "results.xml", "--timeout", "900"]
    command += ["--test-output-size-passed", "100000000", "--test-output-size-failed", "100000000"]
    subprocess.run(command, cwd=folder, env=environment(env), capture_output=True)
    cases = ElementTree.fromstring((folder / "results.xml").read_text(errors="replace")).iter("testcase")
    return {case.get("name"): (case.get("status") == "run", case.findtext("system-out")) for case in cases}


@pytest.mark.plugin
def test_itk_suites_pass_with_the_overrides(itkcl):
    folder = CACHE / "itk/suites"
    run("cmake", "--install", BIN.parent, "--prefix", folder / "prefix")
    options = [f"-DITK_TREE={itk_source()}", f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}", *QUICKLY]
    options += [f"-DOVERRIDES={folder / 'overrides'}", f"-DPLUGIN_SOURCES={ROOT / 'Modules/Factory/plugin'}"]
    configure(ROOT / "Testing/Factory/ItkSuites", folder / "build", *options)
    build(folder / "build")
    names = {entry["name"] for entry in itkcl.json("filters") if not entry["differs_by_design"]} - {"Kernel"}
    write_overrides(folder / "overrides", instantiated_filters(folder / "build", names))
    configure(ROOT / "Testing/Factory/ItkSuites", folder / "build", *options)
    build(folder / "build", "Overrides")

    passing = {name for name, (passed, _) in outcomes(folder / "build", {}).items() if passed}
    env = {"ITK_AUTOLOAD_PATH": folder / "build/plugin", "ITKCL_VERBOSE": 1}
    results = outcomes(folder / "build", {**env, "ITKCL_FALLBACK": "warn", "ITKCL_MINIMUM_PIXELS": 0})
    places = {name: re.findall(r"itkcl: \w+ on (.*): ", results[name][1]) for name in passing}
    on_device = [name for name in passing if any(place != "the CPU" for place in places[name])]
    on_cpu = [name for name in passing if "the CPU" in places[name]]
    print(f"Of {len(results)} tests {len(passing)} pass alone; {len(on_device)} use the device. Fell back: {on_cpu}")
    assert [name for name in sorted(passing) if not results[name][0]] == []
    assert len(passing) > 100 and len(on_device) > len(passing) * 0.75
