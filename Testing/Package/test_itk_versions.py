"""The module with each ITK whose source ITKCL_TEST_ITK_SOURCES names, without its legacy and future legacy code."""

import hashlib
import os
import re
import sys
from pathlib import Path

import pytest
from building import CACHE, FROM_ITK, build, check_main_job, configure, consumer, needed_modules, run, small_itk
from conftest import BIN, ROOT

pytestmark = pytest.mark.versions

SOURCES = [Path(name).resolve() for name in os.environ.get("ITKCL_TEST_ITK_SOURCES", "").split(os.pathsep) if name]
# itkcl needs these too. The system's libraries of the formats save minutes.
FORMATS = [f"-DModule_ITKIO{name}=ON" for name in ("GDCM", "JPEG", "NRRD", "PNG")]
FORMATS += [f"-DModule_ITKIOTransform{name}=ON" for name in ("HDF5", "InsightLegacy", "Matlab")]
FORMATS += ["-DModule_ITKExpat=ON"]
FORMATS += [f"-DITK_USE_SYSTEM_{name}=ON" for name in ("EXPAT", "HDF5", "JPEG", "PNG")]
# The tests in their short forms, which compare every filter with its parent.
SHORT = {"ITKCL_TEST_FULL": None}


class Module:
    """A build against ITK's build tree, as ITK's remote modules have. Both are kept, because they take many minutes."""

    def __init__(self, source):
        name = f"{source.name}-{hashlib.sha1(bytes(source)).hexdigest()[:8]}"
        self.itk, self.folder = CACHE / "itk-trees" / name, BIN.parents[1] / f"build-itk-{name}"
        self.bin = self.folder / "bin"
        options = ["-DBUILD_TESTING=OFF", *needed_modules("ON"), *FORMATS]
        try:
            small_itk(source, self.itk, *options, "-DITK_USE_SYSTEM_GDCM=ON")
        except AssertionError:
            # ITK 6.0b02 can be configured only with its own.
            small_itk(source, self.itk, *options, "-DITK_USE_SYSTEM_GDCM=OFF")
        # Other checkouts share ITK's tree, so the programs stay out of it.
        places = {"RUNTIME": self.bin, "LIBRARY": self.folder / "lib", "ARCHIVE": self.folder / "lib"}
        configure(
            ROOT,
            self.folder,
            f"-DITK_DIR={self.itk}",
            "-DCMAKE_BUILD_TYPE=Debug",
            "-DCMAKE_CXX_FLAGS_DEBUG=-DNDEBUG",
            "-DBUILD_TESTING=ON",
            "-DOpenCLFilters_TEST_OPTIONS=-O0",
            f"-DPython_EXECUTABLE={sys.executable}",
            *(f"-DOpenCLFilters_{name}=ON" for name in ("BUILD_COMMAND_LINE", "BUILD_PYTHON", "WARNINGS_AS_ERRORS")),
            *(f"-DCMAKE_{kind}_OUTPUT_DIRECTORY={place}" for kind, place in places.items()),
        )

    def build(self, *targets):
        """Of ITK's libraries, it builds only those that the targets link."""
        commands = run("ninja", "-C", self.folder, "-t", "commands", *targets)
        build(self.itk, *sorted(set(re.findall(rf"{re.escape(str(self.itk))}/(lib/\S+\.(?:a|so\.1))\s", commands))))
        build(self.folder, *targets)

    def pytest(self, *tests):
        paths = f"pythonpath={self.folder / 'python'} Testing/Python"
        run(sys.executable, "-m", "pytest", "-q", "-o", paths, *tests, cwd=ROOT, env={**SHORT, "ITKCL_BIN": self.bin})


@pytest.fixture(scope="module", params=SOURCES or [None], ids=lambda source: source and source.name)
def module(request):
    if request.param is None:
        pytest.skip("ITKCL_TEST_ITK_SOURCES names no folder of ITK's source.")
    return Module(request.param)


def test_the_main_job(module, tmp_path):
    build(module.itk)
    module.build("itkcl")
    check_main_job(module.bin / "itkcl", tmp_path)
    check_main_job(consumer(tmp_path / "consumer", FROM_ITK, f"-DITK_DIR={module.itk}"), tmp_path)


def test_every_filter_equals_its_parent(module):
    # Two take long and hardly touch ITK, and the others are ITK's own checks of style.
    chosen = ["--test-dir", module.folder, "--exclude-regex", "Trust|Catalogue|^OpenCLFilters"]
    names = re.findall(r"#\d+: (\w+)$", run("ctest", *chosen, "--show-only"), re.M)
    assert "EveryFilterHasAParityTest" in names
    module.build("Probe", *(f"{name}Tests" for name in names if "Parity" not in name))
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", 1)
    run("ctest", *chosen, "--output-on-failure", "--parallel", jobs, env=SHORT)


def test_steps_give_what_they_give_with_the_systems_itk(module):
    module.build("EveryResult")
    ours, usual = (run(folder / "EveryResult", env=SHORT).splitlines() for folder in (module.bin, BIN))
    assert len(ours) > 200 and ours == usual


def test_the_plug_in_and_the_examples(module):
    module.build("itkcl", "SmallPlugin", "PlainItk", "CheckedExamples")
    module.pytest("Testing/Factory/test_plugin.py")


def test_python_where_it_runs_itks_code(module):
    module.build("itkcl-package")
    # ITK 6 says in other words why LBFGS2 has stopped. Its inverse of an oblique grid has other last bits, which decide
    # whether the pixels on the border of a spline count.
    chosen = "not LBFGS2 and not a_spline_that_is_refined"
    module.pytest("Testing/Python/test_accelerate_registration.py", "Testing/Python/test_transforms.py", "-k", chosen)
