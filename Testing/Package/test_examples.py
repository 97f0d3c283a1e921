"""The examples, built as a user would build them: against the installed package, which has been moved."""

import pytest
import SimpleITK as sitk
from building import build, check_main_job, configure, run, waves
from conftest import BIN, ROOT

pytestmark = pytest.mark.xdist_group("examples")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    run("cmake", "--install", BIN.parent, "--prefix", folder / "installed")
    return (folder / "installed").rename(folder / "moved")


@pytest.fixture(scope="module")
def examples(prefix):
    configure(ROOT / "Examples", prefix.parent / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    build(prefix.parent / "build")
    return prefix.parent / "build"


def test_the_package_does_not_refer_to_the_checkout(prefix):
    assert not any(str(ROOT) in file.read_text() for file in prefix.rglob("*.cmake"))


def test_segment(examples, prefix, tmp_path):
    check_main_job(examples / "Segment", tmp_path)
    check_main_job(prefix / "bin/itkcl", tmp_path)


def test_own_kernel(examples, tmp_path):
    sitk.WriteImage(sitk.GetImageFromArray(waves()), tmp_path / "in.mha")
    run(examples / "OwnKernel", tmp_path / "in.mha", tmp_path / "out.mha")
    window = waves()[8:13, 18:23, 28:33].astype(int)
    close = window[abs(window - window[2, 2, 2]) <= 20]
    assert sitk.ReadImage(tmp_path / "out.mha")[30, 20, 10] == int(close.mean())
