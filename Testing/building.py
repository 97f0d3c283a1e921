"""Builds the project and its consumers as users would."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import ROOT, environment

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "itkcl-development"

# These builds show that the parts fit together, which does not need the optimiser.
QUICKLY = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG", "-DCMAKE_C_FLAGS_RELEASE=-DNDEBUG"]
FROM_PACKAGE = "find_package(OpenCLFilters REQUIRED)", "OpenCLFilters::OpenCLFilters"
FROM_ITK = "", ""


def run(*command, env=None, **options):
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, env=environment(env), **options)
    assert result.returncode == 0, (result.stdout + result.stderr)[-6000:]
    return result.stdout


def configure(source, build, *options):
    launchers = [f"-DCMAKE_{language}_COMPILER_LAUNCHER=ccache" for language in ("C", "CXX") if shutil.which("ccache")]
    run("cmake", "-S", source, "-B", build, "-G", "Ninja", *launchers, *options)


def build(folder, *targets):
    # Relative paths let ccache serve a build in a new temporary folder.
    run("cmake", "--build", folder, *(["--target", *targets] if targets else []), env={"CCACHE_BASEDIR": folder.parent})


def clone(folder):
    """A git repository with the working tree's files."""
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)
    run("git", "init", "--initial-branch=main", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@invalid", "commit", "-m", "Copy", cwd=folder)
    return folder


def consumer(folder, way, *options):
    """Builds Examples/Segment.cxx in a project that never mentions OpenCL's own package, and gives the program."""
    finding, library = way
    folder.mkdir(exist_ok=True)
    shutil.copy2(ROOT / "Examples/Segment.cxx", folder)
    (folder / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.20)
project(Consumer C CXX)
{finding}
find_package(ITK REQUIRED COMPONENTS ITKIOMeta {"" if library else "OpenCLFilters"})
if(ITK_VERSION_MAJOR LESS 6)
  include("${{ITK_USE_FILE}}")
  set(itk ${{ITK_LIBRARIES}})
else()
  itk_generate_factory_registration(ImageIO)
  set(itk ${{ITK_INTERFACE_LIBRARIES}} ITK::ITKImageIO)
endif()
add_executable(Segment Segment.cxx)
target_link_libraries(Segment PRIVATE {library} ${{itk}})
""")
    configure(folder, folder / "build", *QUICKLY, *options)
    build(folder / "build")
    return folder / "build/Segment"


def waves():
    z, y, x = np.ogrid[:30, :40, :50]
    return (400 * np.sin(x / 4) * np.sin(y / 5) * np.sin(z / 4)).astype("int16")


def check_main_job(program, folder, launch=run, **options):
    """Runs the five-step chain with `Segment` or `itkcl`, on the device, and compares it with SimpleITK's."""
    image = sitk.GetImageFromArray(waves())
    scan, result = folder / "scan.mha", folder / "labels.mha"
    sitk.WriteImage(image, scan)
    result.unlink(missing_ok=True)
    if program.name == "itkcl":
        steps = "Median DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=150"
        steps += " BinaryMorphologicalClosing Radius=3 ConnectedComponent"
        launch(program, "run", scan, result, *steps.split(), **options)
    else:
        said = launch(program, scan, result, 150, **options)
        assert re.match(r"\d+ objects, on ", said) and "CPU filters" not in said
    smooth = sitk.DiscreteGaussian(sitk.Cast(sitk.Median(image), sitk.sitkFloat32), 4)
    expected = sitk.GetArrayFromImage(sitk.ConnectedComponent(sitk.BinaryMorphologicalClosing(smooth >= 150, [3] * 3)))
    assert expected.max() > 1
    np.testing.assert_array_equal(sitk.GetArrayFromImage(sitk.ReadImage(result)), expected)


def small_itk(source, folder, *options):
    """Configures an ITK with little more than the module needs. It is kept, because it takes minutes to build."""
    common = [
        "-DITK_BUILD_DEFAULT_MODULES=OFF",
        "-DITKGroup_Core=OFF",
        "-DBUILD_EXAMPLES=OFF",
        "-DBUILD_SHARED_LIBS=ON",
    ]
    common += [
        "-DCMAKE_CXX_STANDARD=17",
        "-DITK_USE_SYSTEM_ZLIB=ON",
        "-DITK_USE_CLANG_FORMAT=OFF",
        *QUICKLY,
        "-DITK_LEGACY_REMOVE=ON",
        "-DITK_FUTURE_LEGACY_REMOVE=ON",
    ]
    configure(source, folder, *common, *options)
    return folder


def needed_modules(state):
    return [
        f"-DModule_{name}={state}"
        for name in re.findall(r"^ +(ITK\w+)$", (ROOT / "itk-module.cmake").read_text(), re.M)
    ]


def itk_source():
    """The tree of Debian's source package, which Utilities/test --full fetches."""
    if not (CACHE / "itk/source/CMakeLists.txt").exists():
        pytest.skip("Utilities/test --full has not fetched ITK's sources.")
    return CACHE / "itk/source"
