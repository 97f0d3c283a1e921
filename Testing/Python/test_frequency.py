"""Complex pixels, transforms, deconvolution and correlation, against NumPy and against what was blurred or shifted."""

import pickle

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from conftest import Itkcl
from support import assert_equal, blobs

import itkcl

SCAN = blobs((9, 14, 19)).astype("float32")
WAVES = (SCAN + 1j * SCAN[::-1]).astype("complex64")
SPREAD = np.exp(-((np.indices((5, 5, 5)) - 2) ** 2).sum(0) / 2) * 700


def assert_close(ours, theirs, share=1e-5):
    assert ours.dtype == theirs.dtype
    np.testing.assert_allclose(np.asarray(ours), theirs, rtol=0, atol=share * np.abs(theirs).max())


def test_transforms_equal_numpys():
    spectrum = itkcl.forward_fft(SCAN)
    assert_close(spectrum, np.fft.fftn(SCAN))
    assert_close(itkcl.fft_shift(spectrum), np.fft.fftshift(np.fft.fftn(SCAN)))
    assert_close(
        itkcl.real_to_half_hermitian_forward_fft(SCAN.astype("int32")), np.fft.rfftn(SCAN.astype(float)), 1e-12
    )
    assert_close(itkcl.inverse_fft(WAVES), np.fft.ifftn(WAVES).real)
    assert_close(itkcl.half_hermitian_to_real_inverse_fft(WAVES), np.fft.irfftn(WAVES))


def test_complex_pixels_come_in_and_go_out_every_way(tmp_path):
    image = itkcl.Image(WAVES, spacing=2)
    assert (image.shape, image.dtype, image.axes) == (WAVES.shape, np.complex64, "zyx")
    assert image.to_sitk().GetPixelID() == sitk.sitkComplexFloat32
    for copy in (pickle.loads(pickle.dumps(image)), itkcl.Image(image.to_sitk())):
        assert_equal(copy, WAVES)
    for name in ("a.nii.gz", "a.nrrd"):
        image.write(tmp_path / name)
        assert_equal(itkcl.read(tmp_path / name), WAVES)
        assert_equal(sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / name)), WAVES)
    Itkcl()("run", "a.nrrd", "b.nii", "ComplexToComplexFFT", "Multiply", "Constant=0,2", cwd=tmp_path)
    assert_close(itkcl.read(tmp_path / "b.nii"), np.fft.fftn(WAVES) * 2j)
    assert_close(itkcl.dask.map_steps(da.from_array(WAVES, 7), [("complex_to_modulus", {})]).compute(), abs(WAVES))


@pytest.mark.parametrize(
    "text", ["z * z[::-1]", "z / z[::-1]", "z - r", "r * z", "2j / z", "r * 1j", "z + 3", "-z", "abs(z)"]
)
def test_operators_are_numpys(text):
    images = {"z": itkcl.Image(WAVES), "r": itkcl.Image(SCAN), "y": itkcl.Image(WAVES[::-1])}
    kept = (WAVES != 0) & (WAVES[::-1] != 0)
    with np.errstate(all="ignore"):
        assert_close(
            np.asarray(eval(text.replace("z[::-1]", "y"), images))[kept], eval(text, {"z": WAVES, "r": SCAN})[kept]
        )


def test_what_has_no_meaning_for_complex_pixels_is_refused():
    for filter in (itkcl.median, itkcl.abs, itkcl.maximum_projection, itkcl.forward_fft):
        with pytest.raises(ValueError, match="Use ComplexToModulus"):
            filter(WAVES)
    with pytest.raises(TypeError, match="complex"):
        itkcl.Image(WAVES) < 3  # noqa: B015
    with pytest.raises(ValueError, match="must be complex"):
        itkcl.inverse_fft(SCAN)
    with pytest.raises(ValueError, match="float or double"):
        itkcl.cast(WAVES, dtype="int16")


@pytest.mark.parametrize("scale", [1e-9, 1, 1e6])
def test_richardson_lucy_sharpens_beads_at_any_scale(scale):
    beads = np.zeros((16, 18, 20), "float32")
    beads[8, 9, 6] = beads[7, 8, 13] = scale
    blurred = itkcl.convolution(beads, SPREAD, normalize=True)
    restored = np.asarray(itkcl.richardson_lucy_deconvolution(blurred, SPREAD, number_of_iterations=60)) / scale
    assert restored.min() >= 0 and restored.sum() == pytest.approx(2, rel=1e-3)
    assert restored[8, 9, 6] > 0.6 and restored[7, 8, 13] > 0.6


@pytest.mark.parametrize("name", ["landweber", "tikhonov", "wiener", "richardson_lucy"])
def test_deconvolution_keeps_the_brightness_and_refuses_nan(name):
    deconvolve = getattr(itkcl, f"{name}_deconvolution")
    flat = np.full((6, 7, 8), 50, "uint8")
    assert_close(deconvolve(flat, SPREAD), flat.astype("float32"))
    with pytest.raises(ValueError, match="NaN"):
        deconvolve(np.where(SCAN > 300, np.nan, SCAN), SPREAD)


def test_richardson_lucy_takes_what_is_under_zero_for_zero():
    assert SCAN.min() < 0
    clamped = sitk.GetImageFromArray(np.maximum(SCAN, 0))
    expected = sitk.RichardsonLucyDeconvolution(clamped, sitk.GetImageFromArray(SPREAD.astype("float32")), 10, True)
    assert_close(itkcl.richardson_lucy_deconvolution(SCAN, SPREAD), sitk.GetArrayFromImage(expected), 1e-4)


def test_a_diverging_deconvolution_is_refused():
    with pytest.raises(ValueError, match="would diverge"):
        itkcl.landweber_deconvolution(SCAN, SPREAD, normalize=False)


def test_correlation_peaks_where_the_part_lies():
    scan = SCAN + 30000
    image = itkcl.fft_normalized_correlation(scan, scan[2:7, 3:10, 8:17])
    scores = np.asarray(image)
    peak = np.unravel_index(scores.argmax(), scores.shape)
    assert scores.max() == pytest.approx(1) and (np.array(image.origin) + peak[::-1]).tolist() == [12, 6, 4]


def test_compute_does_the_work_and_downloads_nothing():
    spectrum = itkcl.forward_fft(SCAN)
    itkcl.statistics(reset=True)
    assert spectrum.compute() is spectrum
    done = itkcl.statistics(reset=True)
    assert done["launches"] > 0 and done["downloads"] == 0
    assert_close(spectrum, np.fft.fftn(SCAN))
    assert itkcl.statistics()["launches"] == 0
