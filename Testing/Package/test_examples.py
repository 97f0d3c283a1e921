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


def test_register(examples, tmp_path):
    image = sitk.GetImageFromArray(waves())
    sitk.WriteImage(image, tmp_path / "fixed.mha")
    turn = sitk.Euler3DTransform((24.5, 19.5, 14.5), 0, 0, 0.05, (1, -2, 0.5))
    moving = sitk.Resample(image, turn.GetInverse(), sitk.sitkBSpline, useNearestNeighborExtrapolator=True)
    sitk.WriteImage(moving, tmp_path / "moving.mha")
    said = run(examples / "Register", tmp_path / "fixed.mha", tmp_path / "moving.mha")
    found = [float(word) for word in said[said.index("[") + 1 : said.index("]")].split(",")]
    assert found[:3] == pytest.approx(turn.GetParameters()[:3], abs=0.01)
    assert found[3:] == pytest.approx(turn.GetParameters()[3:], abs=0.1) and "CPU metric" not in said
