"""Results that must not depend on the scale of the data, the spacing or the sign of a NaN."""

import itertools

import numpy as np
import pytest
import SimpleITK as sitk
from numpy.lib.stride_tricks import sliding_window_view
from support import assert_equal, blobs, budget

import itkcl

DIFFUSIONS = ["gradient_anisotropic_diffusion", "curvature_anisotropic_diffusion"]
NOISE = np.random.default_rng(0).random((12, 14, 16), "float32")


@pytest.mark.parametrize("memory", [0, "300K"])
@pytest.mark.parametrize("dtype", ["uint8", "int16", "int64", "float32", "float64"])
def test_a_labels_median_is_exact(dtype, memory):
    image = (blobs() / (1 if "int" in dtype else 7)).astype(dtype)
    labels = (np.indices(image.shape).sum(0) // 9 * 1000).astype("int32")
    with budget(memory):
        results = itkcl.label_statistics(image, labels).results
    medians = [np.median(image[labels == label].astype(float)) for label in np.unique(labels)]
    assert results["median_per_label"] == medians


@pytest.mark.parametrize("count", [300, 9000])
@pytest.mark.parametrize("dtype", ["int16", "float32"])
def test_the_medians_of_many_labels_are_exact(dtype, count):
    image = np.random.default_rng(1).normal(0, 900, (count, 6)).astype(dtype)
    labels = np.indices(image.shape, "uint32")[0]
    medians = itkcl.label_statistics(image, labels).results["median_per_label"]
    assert medians == np.median(image.astype(float), axis=1).tolist()


def test_a_median_of_bins_has_to_be_asked_for():
    image, labels = np.resize(np.arange(30, 51, dtype="float32"), (7, 6, 5)), np.ones((7, 6, 5), "uint8")
    assert itkcl.label_statistics(image, labels, use_histograms=True).results["median_per_label"] == [40]
    assert itkcl.label_statistics(image, labels, histogram_parameters=(2, 0, 200)).results["median_per_label"] == [50]
    image[0, 0, 0] = np.nan
    assert np.isnan(itkcl.label_statistics(image, labels).results["median_per_label"][0])


@pytest.mark.parametrize("method", ["li", "huang", "otsu", "triangle", "yen", "iso_data"])
def test_every_threshold_scales_with_its_data(method):
    classes = np.r_[np.linspace(0.05, 0.15, 3000), np.linspace(0.6, 0.8, 1096)].astype("float32").reshape(16, 16, 16)
    function = getattr(itkcl, f"{method}_threshold")
    usual = function(classes * 2**14).results["threshold"] / 2**14
    assert 0.05 < usual < 0.7
    for scale in (2.0**-30, 1, 255, 2.0**40):
        # Within two bins.
        assert function(classes * np.float32(scale)).results["threshold"] / scale == pytest.approx(usual, abs=0.006)


def test_several_thresholds_scale_with_their_data():
    usual, tiny = (itkcl.otsu_multiple_thresholds(NOISE * scale, number_of_thresholds=2) for scale in (1, 2.0**-40))
    assert_equal(tiny, np.asarray(usual))


@pytest.mark.parametrize("valleys", [False, True])
def test_many_otsu_thresholds_are_the_best(valleys):
    image = blobs().astype("float32")
    settings = {"number_of_thresholds": 6, "number_of_histogram_bins": 54, "valley_emphasis": valleys}
    theirs = sitk.OtsuMultipleThresholds(sitk.GetImageFromArray(image), 6, 0, 54, valleys)
    assert_equal(itkcl.otsu_multiple_thresholds(image, **settings), sitk.GetArrayFromImage(theirs))


def test_twenty_otsu_thresholds_part_as_many_clusters():
    clusters = np.arange(21 * 50).reshape(21, 50) // 50
    assert_equal(itkcl.otsu_multiple_thresholds(clusters * 10.0, number_of_thresholds=20), clusters.astype("uint8"))


@pytest.mark.parametrize("sigma", [3, 14, 20, 60])
def test_a_gaussian_has_the_width_asked_for(sigma):
    offsets = np.arange(-400, 401)
    blurred = np.asarray(itkcl.discrete_gaussian((offsets == 0)[None] * 1.0, variance=sigma**2))[0]
    # The hundredth that is cut off costs 4% of the deviation.
    assert np.sqrt(blurred @ offsets**2) == pytest.approx(0.97 * sigma, rel=0.01)
    assert blurred.max() == pytest.approx(1 / (sigma * np.sqrt(2 * np.pi)), rel=0.025)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int64"])
def test_a_flat_region_keeps_its_level(dtype):
    for level in (1, 100, 255) if dtype == "uint8" else (-1000, 3071):
        flat = np.full((8, 8, 8), level, dtype)
        results = [itkcl.discrete_gaussian(flat, variance=variance) for variance in (1, 3, 4)]
        results += [function(flat) for function in (itkcl.bilateral, itkcl.unsharp_mask, itkcl.mean, itkcl.box_mean)]
        results += [itkcl.convolution(flat, np.ones((3, 3, 5), "uint8"), normalize=True)]
        results += [itkcl.rgb_to_luminance(itkcl.compose(flat, flat, flat))]
        assert [np.unique(result).tolist() for result in results] == [[level]] * len(results)


def test_the_top_of_a_range_maps_to_the_top():
    for top in range(1, 60):
        ramp = np.array([[0, top]], "uint8")
        assert np.max(itkcl.rescale_intensity(ramp)) == 255
        assert np.max(itkcl.intensity_windowing(ramp, window_maximum=top)) == 255


@pytest.mark.parametrize("name", [*DIFFUSIONS, "curvature_flow"])
@pytest.mark.parametrize("spacing", [0.005, (0.005, 0.005, 1), 5])
def test_the_default_time_step_is_stable(name, spacing):
    smooth = np.asarray(getattr(itkcl, name)(NOISE, number_of_iterations=30, spacing=spacing))
    assert smooth.min() >= -0.1 and smooth.max() <= 1.1 and smooth.std() < NOISE.std()


@pytest.mark.parametrize("name", [*DIFFUSIONS, "curvature_flow"])
@pytest.mark.parametrize("step", [0.0625, -1e-9])
def test_an_unstable_time_step_is_refused(name, step):
    with pytest.raises(ValueError, match="is unstable. At this spacing it must be from 0 to"):
        getattr(itkcl, name)(NOISE, time_step=step, spacing=0.005)


@pytest.mark.parametrize(
    ("name", "dtype", "exponent"),
    [
        *itertools.product(DIFFUSIONS, ["float32"], [66, 120]),
        (DIFFUSIONS[0], "float32", -80),
        (DIFFUSIONS[0], "float64", 700),
    ],
)
def test_diffusion_scales_with_its_data(name, dtype, exponent):
    def run(scale):
        return np.asarray(getattr(itkcl, name)(NOISE.astype(dtype) * scale, number_of_iterations=3)) / scale

    np.testing.assert_allclose(run(2.0**exponent), run(1), atol=1e-5)


def test_a_nan_spoils_a_diffusion_only_near_it():
    image = NOISE.copy()
    image[6, 6, 6] = np.nan
    assert 1 < np.isnan(itkcl.gradient_anisotropic_diffusion(image)).sum() <= 27


@pytest.mark.parametrize("nan", [np.nan, -np.nan])
@pytest.mark.parametrize("radius", [1, 6])
def test_a_nan_counts_as_above_infinity(nan, radius):
    image = np.where(NOISE[0] > 0.8, nan, NOISE[0]).astype("float32")
    image[:8, :8], image[9, 9], image[-1, -1] = nan, np.inf, -np.inf
    windows = sliding_window_view(np.pad(image, radius, "edge"), (2 * radius + 1,) * 2)
    ordered = np.sort(windows.reshape(*image.shape, -1))
    box = {"radius": radius, "shape": "box"}
    assert_equal(itkcl.grayscale_erode(image, **box), ordered[..., 0])
    assert_equal(itkcl.grayscale_dilate(image, **box), ordered[..., -1])
    assert_equal(itkcl.rank(image, rank=0, **box), ordered[..., 0])
    assert_equal(itkcl.median(image, radius=radius), ordered[..., ordered.shape[-1] // 2])
    for pair in ((image, NOISE[1]), (NOISE[1], image)):
        assert_equal(itkcl.minimum(*pair), np.fmin(*pair))
        assert_equal(itkcl.maximum(*pair), np.maximum(*pair))


def test_an_open_bound_takes_in_infinity():
    assert np.asarray(itkcl.binary_threshold(np.array([[0, np.inf]]), lower_threshold=1)).tolist() == [[0, 255]]


@pytest.mark.parametrize("name", ["FastSymmetricForcesDemons", "DiffeomorphicDemons"])
def test_demons_register_integers_as_they_do_reals(name):
    fixed, moving = ((np.roll(blobs()[10], shift, axis=1) > 0) * np.uint8(255) for shift in (0, 1))
    oracle = getattr(sitk, f"{name}RegistrationFilter")()
    oracle.SetMaximumRMSError(0)
    theirs = oracle.Execute(*(sitk.GetImageFromArray(image.astype("float32")) for image in (fixed, moving)))
    ours = getattr(itkcl, itkcl._catalogue.snake_case(name))(fixed, moving)
    np.testing.assert_allclose(ours, sitk.GetArrayFromImage(theirs), atol=1e-9)


def test_an_overlays_brightest_grey_is_white():
    for top in range(100, 121):
        grey = np.array([[0, top]], "int16")
        colours = itkcl.label_overlay(grey, label_image=np.zeros(grey.shape, "uint8"))
        assert np.asarray(colours).tolist() == [[[0] * 3, [255] * 3]]
