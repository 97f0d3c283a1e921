"""What cpack makes, a static library, FetchContent and a bundle: each is used away from its sources and build."""

import re
import shutil
import subprocess
import tarfile

import pytest
from building import FROM_PACKAGE, QUICKLY, build, check_main_job, clone, configure, consumer, run
from conftest import BIN, ROOT


def test_only_the_interface_is_exported():
    library = BIN.parent / "lib/libOpenCLFilters.so"
    if not library.exists():
        pytest.skip("The library is not a shared ELF one.")
    symbols = run("nm", "--dynamic", "--defined-only", "--demangle", library)
    assert "itk::ocl_v1::OpenCLContext::GetDefault" in symbols
    assert not re.search(r" T itk::ocl::detail::(FilterExecutor|Engine|Schedule)::", symbols)


def test_a_bundle_needs_neither_itk_nor_the_build(tmp_path):
    if not BIN.is_relative_to(ROOT) or not shutil.which("patchelf"):
        pytest.skip("It needs patchelf, and a build inside the checkout.")
    run(ROOT / "Utilities/bundle", "a bundle.tar", BIN / "itkcl", cwd=tmp_path)
    run("tar", "--extract", "--file", "a bundle.tar", cwd=tmp_path)
    program = tmp_path / BIN.relative_to(ROOT) / "itkcl"
    places = dict(re.findall(r"(\S+) => (.*?)(?: \(0x\w+\))?$", run("ldd", program), re.M))
    foreign = {name.split(".")[0] for name, place in places.items() if not place.startswith(str(tmp_path))}
    assert "libOpenCL" in foreign and not any(re.search("itk|OpenCLFilters", name, re.I) for name in foreign)
    check_main_job(program, tmp_path)


@pytest.mark.parametrize(("path", "cause"), [(ROOT / "build/bin/absent", "does not exist"), ("/", "is not inside")])
def test_a_bundle_refuses_a_wrong_path(tmp_path, path, cause):
    result = subprocess.run([ROOT / "Utilities/bundle", tmp_path / "a.tar", path], capture_output=True, text=True)
    assert result.returncode == 1 and cause in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.packages
def test_archive_and_deb(tmp_path):
    source = clone(tmp_path / "source")
    configure(source, source / "build")
    build(source / "build")
    run("cpack", "-B", tmp_path / "packages", cwd=source / "build")
    shutil.rmtree(source)
    shutil.rmtree(tmp_path / "packages/_CPack_Packages")

    with tarfile.open(next((tmp_path / "packages").glob("*.tar.gz"))) as archive:
        archive.extractall(tmp_path / "unpacked")
    prefixes = [next((tmp_path / "unpacked").iterdir())]
    if shutil.which("dpkg-shlibdeps"):
        deb = next((tmp_path / "packages").glob("*.deb"))
        depends = run("dpkg-deb", "--field", deb, "Depends")
        for package in "libinsighttoolkit5.", "libinsighttoolkit5-dev", "libopencl", "opencl-icd", "libstdc++6":
            assert package in depends
        run("apt-get", "install", "--simulate", deb)
        run("dpkg-deb", "--extract", deb, tmp_path / "root")
        prefixes.append(tmp_path / "root/usr")
    for prefix in prefixes:
        check_main_job(prefix / "bin/itkcl", tmp_path)
        check_main_job(consumer(prefix.parent / "consumer", FROM_PACKAGE, f"-DCMAKE_PREFIX_PATH={prefix}"), tmp_path)


@pytest.mark.packages
def test_static_library(tmp_path):
    source = clone(tmp_path / "source")
    configure(source, source / "build", *QUICKLY, "-DBUILD_SHARED_LIBS=OFF", "-DOpenCLFilters_BUILD_COMMAND_LINE=OFF")
    build(source / "build")
    run("cmake", "--install", source / "build", "--prefix", tmp_path / "prefix")
    shutil.rmtree(source)
    program = consumer(tmp_path / "consumer", FROM_PACKAGE, f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}")
    shutil.rmtree(tmp_path / "prefix")
    check_main_job(program, tmp_path)


@pytest.mark.packages
def test_fetch_content(tmp_path):
    fetching = f"""include(FetchContent)
FetchContent_Declare(OpenCLFilters GIT_REPOSITORY {clone(tmp_path / "source").as_uri()} GIT_TAG main)
FetchContent_MakeAvailable(OpenCLFilters)"""
    program = consumer(tmp_path / "consumer", (fetching, FROM_PACKAGE[1])).rename(tmp_path / "Segment")
    shutil.rmtree(tmp_path / "source")
    shutil.rmtree(tmp_path / "consumer")
    check_main_job(program, tmp_path)
