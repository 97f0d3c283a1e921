"""Steps with no settings give values that can be worked out by hand. Testing/Python has each kind in full."""

import json
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk


@pytest.fixture
def run(itkcl, folder):
    def steps(array, words, **geometry):
        image = sitk.GetImageFromArray(array)
        for name, value in geometry.items():
            getattr(image, "Set" + name)(value)
        sitk.WriteImage(image, "in.nii")
        itkcl("run", "--report", "report.json", "in.nii", "out.nrrd", *words.split())
        return sitk.ReadImage("out.nrrd")

    return steps


def pixels(image):
    return sitk.GetArrayFromImage(image)


@pytest.mark.parametrize(("dtype", "value"), [("uint8", 1), ("int16", 7), ("float32", 0.5)])
def test_a_mask_of_any_value_is_filled_and_eroded(run, dtype, value):
    cube = np.pad(np.full((3, 3, 3), value, dtype), 3)
    hollow = cube.copy()
    hollow[4, 4, 4] = 0
    assert np.array_equal(pixels(run(hollow, "BinaryFillhole")), cube)
    assert np.array_equal(pixels(run(cube, "BinaryErode")), cube - hollow)


def test_resampling_invents_and_loses_nothing(run):
    assert (pixels(run(np.full((31, 31, 31), -1000, "int16"), "Resample OutputSpacing=2")) == -1000).all()
    grid = {"Spacing": (0.7, 0.7, 2.5), "Origin": (10, 20, 30)}
    noise = np.random.default_rng(0).integers(-1000, 1000, (7, 9, 11)).astype("int16")
    assert np.array_equal(pixels(run(noise, "Resample", **grid)), noise)
    ones = np.ones((7, 9, 11), "uint8")
    assert (pixels(run(ones, "Resample OutputSpacing=0.3 Interpolator=bspline", **grid)) == 1).all()


def test_a_growth_in_a_ras_file_has_its_jacobian(run):
    sitk.WriteTransform(sitk.ScaleTransform(3, (1.2, 1.2, 1.2)), "grow.tfm")
    steps = "TransformToDisplacementField Transform=grow.tfm DisplacementFieldJacobianDeterminant"
    result = run(np.zeros((8, 8, 8), "float32"), steps, Direction=(-1, 0, 0, 0, -1, 0, 0, 0, 1))
    np.testing.assert_allclose(pixels(result)[1:-1, 1:-1, 1:-1], 1.728, rtol=1e-6)


@pytest.mark.parametrize(("settings", "origin"), [("", (10, 20, 35)), ("ProjectionDimension=0", (13, 20, 30))])
def test_a_projection_lies_in_the_middle(run, settings, origin):
    result = run(np.ones((5, 6, 7), "int16"), f"MaximumProjection {settings}", Origin=(10, 20, 30), Spacing=(1, 1, 2.5))
    assert result.GetOrigin() == origin


@pytest.mark.parametrize("method", ["Li", "Huang"])
def test_a_threshold_divides_reals_below_one(run, method):
    values = np.r_[np.linspace(0.05, 0.15, 3000), np.linspace(0.6, 0.8, 1096)].astype("float32").reshape(16, 16, 16)
    marked = pixels(run(values, f"{method}Threshold")) != 0
    assert not marked[values > 0.5].any() and marked[values < 0.149].all()


@pytest.mark.parametrize("dtype", ["int16", "float32"])
def test_a_median_is_exact(run, dtype):
    values = np.resize(np.arange(30, 51), (7, 6, 5)).astype(dtype)
    sitk.WriteImage(sitk.GetImageFromArray(np.ones(values.shape, "uint8")), "labels.nii")
    run(values, "LabelStatistics LabelInput=labels.nii")
    assert json.loads(Path("report.json").read_text())["steps"][0]["results"]["MedianPerLabel"] == [40]
