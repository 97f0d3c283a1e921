"""On a device without fp64, a type that the user has not named is float, and nothing is refused for it."""

import os
import subprocess
import sys

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import ROOT, environment

import itkcl as package

OFF = {"ITKCL_DOUBLE": "off"}
IS_OFF = os.environ.get("ITKCL_DOUBLE") == "off"
SHORTS = np.random.default_rng(1).integers(-900, 900, (7, 9, 11)).astype("int16")


def without_double(test):
    """The device is found once in a process, so such a test is collected only in the one that the test below starts."""
    return test if IS_OFF else None


@pytest.mark.skipif(IS_OFF, reason="This is the process that it starts.")
def test_in_a_process_without_double():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "not command_line"]
    result = subprocess.run(command, env=environment(OFF), capture_output=True, text=True, cwd=ROOT)
    assert result.returncode == 0 and "6 passed" in result.stdout, result.stdout[-4000:]


def test_the_command_line(itkcl, tmp_path):
    sitk.WriteImage(sitk.GetImageFromArray(SHORTS), tmp_path / "in.mha")
    run = ["run", tmp_path / "in.mha", tmp_path / "out.mha", "Normalize"]
    itkcl(*run, env=OFF)
    result = sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "out.mha"))
    assert result.dtype == np.float32
    np.testing.assert_allclose(result, (SHORTS - SHORTS.mean()) / SHORTS.std(ddof=1), atol=1e-6)
    assert "The output of Normalize has double" in itkcl(*run, "Type=double", env=OFF, status=1).stderr
    assert not any(device["double"] for device in itkcl.json("devices", env=OFF))


@without_double
def test_filters_that_give_doubles_give_floats():
    mask = (SHORTS > 0).astype("uint8")
    results = [
        package.curvature_flow(SHORTS, number_of_iterations=1),
        package.demons(SHORTS, SHORTS[::-1], number_of_iterations=1),
        package.sqrt(abs(SHORTS).astype("int32")),
        package.staple([mask, mask[::-1]]),
        package.sum_projection(SHORTS),
        package.transform_to_displacement_field(SHORTS),
        mean := package.mean_projection(SHORTS, projection_dimension=2),
    ]
    assert {np.asarray(result).dtype.name for result in results} == {"float32"}
    np.testing.assert_allclose(np.asarray(mean)[0], SHORTS.mean(0), atol=1e-4)


@without_double
def test_a_named_double_is_refused():
    with pytest.raises(RuntimeError, match="output of Normalize has double.*Use float"):
        package.normalize(SHORTS, dtype="float64")
    with pytest.raises(RuntimeError, match="An image has double.*Use float"):
        package.median(SHORTS.astype("float64"))


@without_double
def test_arithmetic_gives_floats():
    image = package.Image(SHORTS)
    floats = SHORTS.astype("float32")
    for result, expected in [
        (image / 7, floats / 7),
        (image * 0.5, floats * 0.5),
        (image - np.float64(0.25), floats - 0.25),
        (np.floor(image.astype("int32") / 2), np.floor(floats / 2)),
    ]:
        np.testing.assert_array_equal(np.asarray(result), expected, strict=True)


@without_double
def test_comparisons_stay_exact():
    floats = np.float32([[0.1, 0.7, 2**24, -(2**24), 2**31, np.nan, np.inf]])
    integers = np.int32([[0, 1, 2**24 + 1, -(2**24) - 1, 2**31 - 1, 0, 5]])
    for compare in (np.less, np.less_equal, np.equal, np.greater):
        for other in (np.float64(0.1), np.float64(0.7), np.float64(1e300), np.int64(2**24 + 1), integers):
            np.testing.assert_array_equal(np.asarray(compare(package.Image(floats), other)), compare(floats, other))


@without_double
def test_a_large_offset_costs_no_digits():
    bright = np.float32(1e5) + SHORTS.astype("float32") / 64

    def deviations(image):
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 1, "edge"), (3, 3, 3))
        return windows.std((3, 4, 5), ddof=1)

    exact = bright.astype("float64")
    for result, expected in [
        (package.normalize(bright), (exact - exact.mean()) / exact.std(ddof=1)),
        (package.rescale_intensity(bright), (exact - exact.min()) / np.ptp(exact) * 255),
        (package.noise(bright), deviations(exact)),
        (package.noise(SHORTS // 300 + 30000, dtype="float32"), deviations(SHORTS // 300)),
        (package.shift_scale(bright, shift=-100000.03), exact - 100000.03),
    ]:
        np.testing.assert_allclose(np.asarray(result), expected, rtol=0, atol=1e-6 * abs(expected).max())


@without_double
def test_flat_regions_keep_their_level():
    for level in (-1000, 3, 255, 1023, 32767):
        flat = np.full((20, 20), level, "int16")
        for result in (
            package.discrete_gaussian(flat, variance=3),
            package.bilateral(flat, domain_sigma=1),
            package.convolution(flat, np.ones((5, 5), "int16"), normalize=True),
            package.rgb_to_luminance(package.compose(flat, flat, flat)),
        ):
            np.testing.assert_array_equal(np.asarray(result), flat)
