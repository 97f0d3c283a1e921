"""N4, denoising and percentiles."""

import itertools

import numpy as np
import pytest
import SimpleITK as sitk
from skimage.restoration import denoise_tv_chambolle
from support import budget
from test_registration import body

import itkcl


@pytest.fixture
def random():
    """Each test has its own, so that its images do not depend on which tests ran before it."""
    return np.random.default_rng(0)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "uint32", "int64", "float32", "float64"])
def test_percentiles_are_numpys(dtype, random):
    values = (
        random.normal(20 if dtype[0] == "u" else -3, 9, (31, 45, 50)).clip(0 if dtype[0] == "u" else -99).astype(dtype)
    )
    if dtype[0] == "f":
        values[3, :9], values[4, 4, 4] = np.nan, -1e30
    percents, mask = [0, 0.5, 12.34, 25, 50, 75, 99.5, 100], random.integers(0, 3, values.shape).astype("uint8")
    expected = np.nanpercentile(values.astype(float), percents)
    np.testing.assert_allclose(itkcl.percentile(values, percents), expected, rtol=1e-12)
    with budget("100K"):
        ours = itkcl.percentile(values, 99.9, mask_image=mask)
    assert np.shape(ours) == () and ours == pytest.approx(
        np.nanpercentile(values[mask != 0].astype(float), 99.9), 1e-12
    )


def test_percentiles_clamp_and_take_channels(random):
    values = random.normal(size=(20, 30, 2)).astype("float32")
    clamped = itkcl.percentiles(values, percents=(2, 90), clamp=True)
    assert np.array_equal(clamped, values.clip(*np.float32(np.percentile(values.astype(float), (2, 90)))))
    ours = itkcl.percentile(itkcl.Image(values, axes="yxc"), [10, 50, 60])
    np.testing.assert_allclose(ours, np.percentile(values.astype(float), [10, 50, 60], axis=(0, 1)))
    with pytest.raises(RuntimeError, match="empty"):
        itkcl.percentile(values, 50, mask_image=values > 99)
    with pytest.raises(ValueError, match="100"):
        itkcl.percentile(values, 101)


def brute_force(image, sigma, patch, search, strength, is_rician):
    def window(array, offset, margins):
        return array[tuple(slice(m + o, n - m + o) for n, o, m in zip(array.shape, offset, margins, strict=True))]

    def offsets(radii):
        return itertools.product(*(range(-radius, radius + 1) for radius in radii))

    padded = np.pad(image.astype(float), [(p + s, p + s) for p, s in zip(patch, search, strict=True)], "symmetric")
    sums = totals = 0
    for offset in offsets(search):
        other = window(padded, offset, search)
        squares = (other - window(padded, [0] * image.ndim, search)) ** 2
        distance = np.mean([window(squares, place, patch) for place in offsets(patch)], axis=0)
        weight = np.exp(-np.maximum(distance - 2 * sigma**2, 0) / (strength * sigma) ** 2)
        sums, totals = sums + weight * window(other, [0] * image.ndim, patch) ** (1 + is_rician), totals + weight
    return np.sqrt(np.maximum(sums / totals - 2 * sigma**2, 0)) if is_rician else sums / totals


@pytest.mark.parametrize(
    ("shape", "patch", "search", "noise"),
    [
        ((9, 14, 21), (1, 1, 1), (3, 3, 3), "Gaussian"),
        ((9, 14, 21), (1, 2, 0), (0, 1, 2), "Rician"),
        ((11, 6, 9), (3, 1, 2), (1, 1, 1), "Gaussian"),
        ((3, 37), (3, 3), (5, 5), "Gaussian"),
    ],
)
def test_non_local_means_equal_brute_force(shape, patch, search, noise, random):
    image = np.int16(100 + body(shape) + random.normal(0, 10, shape))
    settings = {
        "sigma": 12,
        "patch_radius": patch[::-1],
        "search_radius": search[::-1],
        "strength": 1.1,
        "noise": noise,
    }
    ours = np.asarray(itkcl.non_local_means(image, **settings))
    np.testing.assert_allclose(
        ours, brute_force(image, 12, patch, search, 1.1, noise == "Rician"), atol=1e-4 * image.max()
    )
    with budget("60K"):
        assert np.array_equal(itkcl.non_local_means(image, **settings), ours)


@pytest.mark.parametrize(("noise", "scale"), [("Gaussian", 1e-4), ("Rician", 30)])
def test_non_local_means_find_the_noise_and_remove_it(noise, scale, random):
    clean = np.kron(body((10, 12, 12)), np.ones((4, 4, 4))) * scale
    first, second = random.normal(0, 12 * scale, (2, *clean.shape))
    noisy = np.float32(clean + first if noise == "Gaussian" else np.hypot(clean + first, second))
    noisy[5, 5, 5] = np.nan
    result = itkcl.non_local_means(noisy, noise=noise)
    assert result.results["sigma"] == pytest.approx(12 * scale, rel=0.2)
    errors = np.asarray(result) - clean
    assert np.isnan(errors).sum() == 1 and np.nanmean(errors**2) < np.nanmean((noisy - clean) ** 2) / 4
    assert np.array_equal(itkcl.non_local_means(np.full((5, 5), 7, "uint8")), np.full((5, 5), 7))


@pytest.mark.parametrize("shape", [(19, 24, 31), (40, 1100)])
@pytest.mark.parametrize(("weight", "tolerance", "most"), [(10, 2e-4, 200), (90, 2e-4, 200), (30, 0, 7)])
def test_total_variation_is_scikit_images(shape, weight, tolerance, most, random):
    image = np.int16(body(shape) + random.normal(0, 10, shape))
    ours = itkcl.total_variation(image, weight=weight, tolerance=tolerance, maximum_number_of_iterations=most)
    expected = denoise_tv_chambolle(image.astype(float), weight, tolerance, most)
    np.testing.assert_allclose(ours, expected, rtol=0, atol=1e-5 * image.max())


@pytest.mark.parametrize(("count", "share"), [(20, 1e-5), (200, 5e-3)])
def test_total_variation_magnifies_roundings_no_more_than_it_says(count, share, random):
    image = np.float32(body((40, 1100)) + random.normal(0, 10, (40, 1100)))
    ours = itkcl.total_variation(image, weight=90, tolerance=0, maximum_number_of_iterations=count)
    errors = np.abs(np.asarray(ours) - denoise_tv_chambolle(image.astype(float), 90, 0, count)) / image.max()
    assert errors.max() < share and np.mean(errors > 1e-5) < 0.02


def test_total_variation_ends_at_the_same_iteration_in_tiles(random):
    image = np.float32(body((300, 400)) + random.normal(0, 10, (300, 400)))
    whole = itkcl.total_variation(image, weight=40, tolerance=4e-5).compute()
    with budget("900K"):
        tiled = itkcl.total_variation(image, weight=40, tolerance=4e-5)
        assert np.array_equal(tiled, whole) and tiled.results == whole.results
    assert 16 < whole.results["elapsed_iterations"] < 200


@pytest.mark.parametrize("scale", [1e-25, 1, 1e25])
def test_total_variation_removes_noise_at_any_scale(scale, random):
    clean = np.kron(body((10, 12, 12)), np.ones((4, 4, 4)))
    noisy = clean + random.normal(0, 12, clean.shape)
    noisy[5, 5, 5] = np.nan
    result = itkcl.total_variation(np.float32(noisy * scale))
    assert result.results["weight"] / scale == pytest.approx(12, rel=0.2)
    errors = np.asarray(result) / scale - clean
    assert np.isnan(errors).sum() == 1 and np.nanmean(errors**2) < 12**2 / 3
    assert np.array_equal(itkcl.total_variation(np.full((5, 5), 7, "uint8")), np.full((5, 5), 7))


@pytest.mark.parametrize(("dtype", "scale", "radius"), [("f8", 1e9, 4), ("u2", 250, 4), ("u1", 1, 12), ("i2", 9, 25)])
def test_adaptive_equalization_is_simpleitks(dtype, scale, radius, random):
    image = sitk.GetImageFromArray(((body((60, 70)) + random.uniform(0, 9, (60, 70))) * scale).astype(dtype))
    expected = sitk.GetArrayFromImage(sitk.AdaptiveHistogramEqualization(image, [radius] * 2)).astype(float)
    errors = np.abs(np.asarray(itkcl.adaptive_histogram_equalization(image, radius=radius)) - expected)
    assert errors.max() <= max(1e-5 * expected.max(), 1) and (dtype == "f8" or errors.mean() < 0.005)


def test_adaptive_equalization_of_a_single_column(random):
    values = random.permutation(np.linspace(0, 1, 40))
    ranks = [np.sign(value - values[max(z - 2, 0) : z + 3]).mean() for z, value in enumerate(values)]
    ours = itkcl.adaptive_histogram_equalization(values[:, None, None], radius=2, alpha=0, beta=0)
    np.testing.assert_allclose(np.ravel(ours), (np.array(ranks) + 1) / 2, atol=1e-6)


@pytest.mark.parametrize("scale", [1, 1e-3])
def test_n4_finds_a_field_at_any_scale(scale):
    tissues = np.select([body() > 160, body() > 90, body() > 30], [200, 120, 60]) * scale
    field = np.exp(0.25 * np.linspace(-1, 1, 96) * np.linspace(0, 1, 110)[:, None])
    scan, inside = np.float32(tissues * field), tissues > 0
    corrected = np.asarray(itkcl.n4_bias_field_correction(scan))
    ratios = corrected[inside] / tissues[inside]
    assert ratios.std() / ratios.mean() < field[inside].std() / 4
    logarithm = np.asarray(itkcl.n4_bias_field_correction(scan, output_log_bias_field=True))
    np.testing.assert_allclose(corrected * np.exp(logarithm), scan, rtol=1e-5)


def test_n4_ends_when_itk_does_on_many_pixels():
    """With exact sums it would end sooner, 0.4% away."""
    y, x = np.ogrid[-1:1:700j, -1:1:600j]
    noise = np.random.default_rng(0).normal(0, 5, (700, 600))
    scan = sitk.GetImageFromArray(np.float32((100 + 40 * (np.sin(20 * x * y) > 0) + noise) * np.exp(0.3 * y + 0.1 * x)))
    expected = sitk.N4BiasFieldCorrection(scan, scan > 0, 0.002, [40])
    ours = itkcl.n4_bias_field_correction(scan, convergence_threshold=0.002, maximum_number_of_iterations=[40])
    np.testing.assert_allclose(ours, sitk.GetArrayFromImage(expected), rtol=1e-3)


def test_n4_on_a_head_is_simpleitks(data):
    head = sitk.Shrink(sitk.ReadImage(data / "mr_brain/ch2.nii.gz", sitk.sitkFloat32), [4] * 3)
    mask = sitk.OtsuThreshold(head, 0, 1)
    expected = sitk.GetArrayFromImage(sitk.N4BiasFieldCorrection(head, mask))
    np.testing.assert_allclose(itkcl.n4_bias_field_correction(head, mask_image=mask), expected, rtol=0.01)
