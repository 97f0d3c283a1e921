"""The module with other ITKs than the system's: conda-forge's 5.4, a build tree, and ITK's own source tree."""

import os
import shutil

import pytest
from building import (
    CACHE,
    FROM_ITK,
    FROM_PACKAGE,
    QUICKLY,
    build,
    check_main_job,
    clone,
    configure,
    consumer,
    itk_source,
    needed_modules,
    run,
    small_itk,
)
from conftest import BIN, ROOT


@pytest.fixture
def itk_5_4():
    if not (CACHE / "itk-5.4/include/ITK-5.4").exists():
        assert not os.environ.get("ITKCL_TEST_NEEDS_ITK_5_4"), "Utilities/test needs micromamba to fetch ITK 5.4."
        pytest.skip("Utilities/test fetches ITK 5.4 if micromamba is installed.")
    return CACHE / "itk-5.4"


def test_itk_5_4(itk_5_4, tmp_path):
    folder = BIN.parents[1] / "build-itk-5.4"
    itk = f"-DITK_DIR={itk_5_4}/lib/cmake/ITK-5.4"
    # conda-forge's libraries need its own C++ library.
    linking = [f"-DCMAKE_{kind}_LINKER_FLAGS=-L{itk_5_4}/lib -Wl,-rpath,{itk_5_4}/lib" for kind in ("EXE", "SHARED")]
    options = ["-DOpenCLFilters_BUILD_COMMAND_LINE=OFF", "-DOpenCLFilters_WARNINGS_AS_ERRORS=ON"]
    configure(ROOT, folder, *QUICKLY, itk, *linking, *options)
    build(folder)
    run("cmake", "--install", folder, "--prefix", tmp_path / "prefix")
    program = consumer(tmp_path / "consumer", FROM_PACKAGE, itk, *linking, f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}")
    check_main_job(program, tmp_path)


@pytest.mark.itk
def test_every_filter_compiles_with_itk_5_4_and_without_its_legacy(itk_5_4, tmp_path):
    headers = [header for header in ROOT.glob("Modules/**/include/*.h") if header.parts[-3] != "IO"]
    source = "".join(f'#include "{header.name}"\n' for header in headers)
    source += "void Use() { itk::OpenCLFilterFactory::Register<itk::Image<short, 3>, itk::Image<float, 3>>(); }\n"
    (tmp_path / "All.cxx").write_text(source)
    folders = {header.parent for header in headers} | {BIN.parent / "generated"}
    folders |= {itk_5_4 / "include/ITK-5.4", itk_5_4 / "include/eigen3", itk_5_4 / "include"}
    options = ["-std=c++17", "-fsyntax-only", "-DITK_LEGACY_REMOVE", "-DITK_FUTURE_LEGACY_REMOVE"]
    run("c++", *options, *(f"-I{folder}" for folder in folders), tmp_path / "All.cxx")


def debians_itk(*options):
    return small_itk(itk_source(), CACHE / "itk/build", *options)


def remove_module():
    """Takes away what an earlier test has added to ITK's trees."""
    shutil.rmtree(itk_source() / "Modules/Remote/OpenCLFilters", ignore_errors=True)
    (itk_source() / "Modules/Remote/OpenCLFilters.remote.cmake").unlink(missing_ok=True)
    for file in (CACHE / "itk/build/lib").rglob("*OpenCLFilters*"):
        file.unlink()


def check_tests(folder, target_folder):
    """The tests are registered, and the first program of them builds and passes."""
    listed = run("ctest", "--test-dir", folder, "--show-only", "--label-regex", "OpenCLFilters")
    assert "Smoothing" in listed and "EveryFilterHasAParityTest" in listed
    build(folder, "CoreTests")
    assert "PASSED" in run(target_folder / "CoreTests")


@pytest.mark.itk
@pytest.mark.xdist_group("itk")
def test_against_a_build_tree(tmp_path):
    remove_module()
    itk = debians_itk("-DBUILD_TESTING=OFF", "-DModule_OpenCLFilters=OFF", *needed_modules("ON"))
    build(itk)
    source = clone(tmp_path / "source")
    configure(source, source / "build", *QUICKLY, f"-DITK_DIR={itk}", "-DBUILD_TESTING=ON")
    build(source / "build", "OpenCLFilters")
    check_main_job(consumer(tmp_path / "consumer", FROM_ITK, f"-DITK_DIR={itk}"), tmp_path)
    check_tests(source / "build", itk / "bin")


@pytest.mark.itk
@pytest.mark.xdist_group("itk")
def test_inside_the_source_tree(tmp_path):
    remove_module()
    shutil.copy(ROOT / "CMake/OpenCLFilters.remote.cmake", itk_source() / "Modules/Remote")
    remote = ["-DModule_OpenCLFilters=ON", f"-DOpenCLFilters_GIT_REPOSITORY={clone(tmp_path / 'source').as_uri()}"]
    itk = debians_itk("-DBUILD_TESTING=ON", *remote, *needed_modules("OFF"))
    check_tests(itk, itk / "bin")

    # ITK installs Eigen in the prefix that it was configured with, whatever --prefix says.
    debians_itk("-DBUILD_TESTING=OFF", "-DModule_ITKIOMeta=ON", f"-DCMAKE_INSTALL_PREFIX={tmp_path / 'prefix'}")
    build(itk)
    run("cmake", "--install", itk)
    remove_module()
    assert (tmp_path / "prefix/include/ITK-5.2/itkOpenCLMedianImageFilter.h").exists()
    program = consumer(tmp_path / "consumer", FROM_ITK, f"-DITK_DIR={tmp_path}/prefix/lib/cmake/ITK-5.2")
    check_main_job(program, tmp_path, env={"LD_LIBRARY_PATH": tmp_path / "prefix/lib"})
