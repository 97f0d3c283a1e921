"""The examples, built as a user would build them: against the installed package, which has been moved."""

import json
import re
import subprocess

import numpy as np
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
    configure(
        ROOT / "Examples", prefix.parent / "build", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_FLAGS=-Wall -Werror"
    )
    build(prefix.parent / "build")
    return prefix.parent / "build"


def test_the_package_does_not_refer_to_the_checkout(prefix):
    assert not any(str(ROOT) in file.read_text() for file in prefix.rglob("*.cmake"))


def test_the_headers_are_the_public_ones_and_what_they_include(prefix):
    ours = {header.name for header in ROOT.glob("Modules/**/include/*.h")}
    installed = {header.name: header.read_text() for header in (prefix / "include/OpenCLFilters").iterdir()}
    public = set(re.findall(r"^\w+\.h\b", (ROOT / "Testing/Package/interface.txt").read_text(), re.MULTILINE))
    included = set(re.findall(r'#include "(.*)"', "".join(installed.values())))
    assert installed.keys() == public | (included & ours) | {"OpenCLFiltersExport.h", "itkOpenCLOverrideTable.h"}


def test_segment(examples, prefix, tmp_path):
    check_main_job(examples / "Segment", tmp_path)
    check_main_job(prefix / "bin/itkcl", tmp_path)


def test_own_kernel(examples, tmp_path):
    sitk.WriteImage(sitk.GetImageFromArray(waves()), tmp_path / "in.mha")
    run(examples / "OwnKernel", tmp_path / "in.mha", tmp_path / "out.mha")
    window = waves()[8:13, 18:23, 28:33].astype(int)
    close = window[abs(window - window[2, 2, 2]) <= 20]
    assert sitk.ReadImage(tmp_path / "out.mha")[30, 20, 10] == int(close.mean())


@pytest.fixture
def documented(itkcl, tmp_path):
    """Runs the manual's own command for an application, and gives its result."""

    def result_of(heading, source):
        text = (ROOT / "docs/segmentation.md").read_text().split(f"## {heading}")[1]
        words = text.split("```")[1].replace("\\\n", " ").splitlines()[1].split()
        itkcl("run", "--report", "r.json", *words[2:4], source, *words[5:], cwd=tmp_path)
        assert json.loads((tmp_path / "r.json").read_text())["uploads"] == 1 and (tmp_path / words[3]).exists()
        return pixels_of(tmp_path / words[5])

    return result_of


def pixels_of(path):
    return sitk.GetArrayFromImage(sitk.ReadImage(path))


def test_lungs(examples, documented, data, tmp_path):
    scan = data / "ct_lung/3DCT_lung.mha"
    assert run(examples / "Lungs", scan, tmp_path / "cpp.mha").endswith("uploads: 1\n")
    lungs = pixels_of(tmp_path / "cpp.mha")
    np.testing.assert_array_equal(documented("Lungs", scan), lungs)
    reference = pixels_of(data / "ct_lung/3DCT_lung_baseline_mask.mha") > 0
    dice = 2 * (reference & (lungs > 0)).sum() / (reference.sum() + (lungs > 0).sum())
    print(f"Dice {dice:.4f}")
    assert dice >= 0.9


def score(labels, truth):
    """The nuclei that a label overlaps by more than half of their union, and the F1 score of those matches."""
    pairs = np.zeros((truth.max() + 1, labels.max() + 1))
    np.add.at(pairs, (truth.ravel(), labels.ravel()), 1)
    matches = int((2 * pairs > pairs.sum(0) + pairs.sum(1)[:, None] - pairs)[1:, 1:].sum())
    return matches, 2 * matches / (len(np.unique(truth)) + len(np.unique(labels)) - 2)


def test_nuclei(examples, documented, data, tmp_path):
    picture = data / "microscopy/img2d.tif"
    said = subprocess.run([examples / "Nuclei", picture, tmp_path / "cpp.mha"], capture_output=True, text=True)
    assert said.stderr == "uploads: 1\n"
    labels = pixels_of(tmp_path / "cpp.mha")
    np.testing.assert_array_equal(documented("Touching nuclei", picture), labels)
    inside = [pixels_of(picture)[labels == label] for label in range(1, labels.max() + 1)]
    expected = [(label, len(values), values.mean()) for label, values in enumerate(inside, 1)]
    np.testing.assert_allclose(np.loadtxt(said.stdout.splitlines()[1:], delimiter=","), expected, rtol=1e-5)

    smooth = sitk.DiscreteGaussian(sitk.Cast(sitk.ReadImage(picture), sitk.sitkFloat32), 2)
    bright = sitk.BinaryFillhole(sitk.LiThreshold(smooth, 0, 1))
    basins = sitk.MorphologicalWatershed(sitk.SignedMaurerDistanceMap(bright, False, False, True), 1, False)
    on_cpu = sitk.GetArrayFromImage(sitk.RelabelComponent(sitk.Mask(basins, bright), 20))
    truth = pixels_of(data / "microscopy/mask2d.tif")
    ours, theirs = score(labels, truth), score(on_cpu, truth)
    print(f"Matches and F1: {ours}; with ITK's CPU filters {theirs}")
    assert ours[0] >= theirs[0] and ours[1] >= theirs[1] > 0.7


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
