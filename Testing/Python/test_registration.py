"""itkcl.register."""

import pickle

import numpy as np
import pytest
import SimpleITK as sitk
from support import assert_equal

import itkcl


def spots(shift=(0, 0)):
    y, x = np.ogrid[:90, :100]
    centres = [(30, 35, 60), (62, 40, 120), (45, 60, 90)]
    image = sum(np.exp(-((x - cx - shift[0]) ** 2 + (y - cy - shift[1]) ** 2) / width) for cx, cy, width in centres)
    return (200 * image).astype("float32")


def texture(shape, seed, width=2.5):
    """Smooth noise with a deviation of 1."""
    frequencies = sum(f**2 for f in np.meshgrid(*map(np.fft.fftfreq, shape), indexing="ij"))
    noise = np.fft.fftn(np.random.default_rng(seed).normal(size=shape))
    smooth = np.fft.ifftn(noise * np.exp(-2 * (np.pi * width) ** 2 * frequencies)).real
    return smooth / smooth.std()


def body(shape=(110, 96), seed=0, tissues=(60, 200, 120), air=0):
    """An oval of three tissues, which the seed arranges."""
    radius = np.sqrt(sum(x**2 for x in np.meshgrid(*(np.linspace(-1.15, 1.15, n) for n in shape), indexing="ij")))
    inside = np.interp(texture(shape, seed), (-0.7, 0, 0.7), tissues)
    return np.float32(air + np.clip(20 * (1 - radius), 0, 1) * (inside - air))


def other_contrast(shape=(110, 96)):
    return body(shape, tissues=(210, 70, 140))


def jacobians(result, shape):
    """By SimpleITK and NumPy alone, for an image of the default geometry."""
    field = sitk.TransformToDisplacementField(result.transform.to_sitk(), sitk.sitkVectorFloat64, shape[::-1])
    slopes = np.gradient(sitk.GetArrayFromImage(field), axis=(1, 0))
    return np.linalg.det(np.stack(slopes, -1) + np.eye(2))


def test_a_shift_is_found():
    fixed, moving = spots(), spots((6, -4))
    options = {"stages": "translation", "metric": "meansquares", "spacing": (0.5, 2)}
    result = itkcl.register(fixed, moving, **options)
    np.testing.assert_allclose(result.transform.matrix, [[1, 0, 3], [0, 1, -8], [0, 0, 1]], atol=0.1)
    assert result.levels[-1]["stage"] == "translation" and result.levels[-1]["final_value"] < 0.1

    warped = itkcl.resample(moving, transform=result, spacing=(0.5, 2))
    again = itkcl.register(
        itkcl.Image(fixed, spacing=(0.5, 2)), moving, fixed_mask=fixed > 5, initial_transform=result, **options
    )
    moving[:] = 0
    assert_equal(pickle.loads(pickle.dumps(result)).image, warped)
    assert np.abs(result.image - fixed).max() < 2
    assert again.initialization == "transform"
    np.testing.assert_allclose(again.transform.matrix, result.transform.matrix, atol=0.1)


def test_errors():
    with pytest.raises(ValueError, match="rigd"):
        itkcl.register(spots(), spots(), stages=["rigd"])
    with pytest.raises(ValueError, match="levels=-1"):
        itkcl.register(spots(), spots(), levels=-1)
    with pytest.raises(RuntimeError, match="constant|same value|one value"):
        itkcl.register(spots(), spots() * 0)
    with pytest.raises(RuntimeError, match="no finite pixel"):
        itkcl.register(spots(), spots() * np.nan)
    with pytest.raises(ValueError, match="background of -1000"):
        itkcl.register(spots(), spots().astype("uint8"), background=-1000)


@pytest.mark.parametrize("error", [0, 4])
@pytest.mark.parametrize(
    ("shape", "axis", "overlap"),
    [((110, 96), axis, overlap) for axis in (0, 1) for overlap in (0.2, 0.35, 0.6)] + [((28, 30, 64), 2, 0.4)],
)
def test_auto_ends_no_worse_than_its_starts(shape, axis, overlap, error):
    """Two crops that keep their place, but for an error in the headers."""
    length = round(shape[axis] / (2 - overlap))
    shift, origin = np.zeros((2, len(shape)))
    shift[-1 - axis], origin[-1 - axis] = error, shape[axis] - length + error
    fixed = body(shape).take(range(length), axis)
    moving = itkcl.Image(other_contrast(shape).take(range(-length, 0), axis), origin=origin)
    options = {"samples": 5000}
    result = itkcl.register(fixed, moving, **options)
    middle = np.array(shape[::-1]) / 2
    np.testing.assert_allclose((result.transform.matrix @ [*middle, 1])[:-1], middle + shift, atol=0.3)
    for start in ("headers", "moments", "centers"):
        other = itkcl.register(fixed, moving, initialization=start, force=True, **options)
        # Even at the right place, the metric jumps as a row of samples leaves the overlap.
        is_alike = np.abs((other.transform.matrix - result.transform.matrix) @ [*middle, 1]).max() < 0.05
        assert is_alike or result.levels[-1]["final_value"] < other.levels[-1]["final_value"] + 0.01


@pytest.mark.parametrize("stages", ["rigid", "bspline"])
def test_auto_leaves_wrong_headers(stages):
    result = itkcl.register(body(), itkcl.Image(other_contrast(), origin=(40, -30)), stages=stages)
    np.testing.assert_allclose(result.transform.to_sitk().TransformPoint((48, 55)), (88, 25), atol=0.3)


def test_a_level_ends_at_its_best_step():
    """In a narrow overlap the metric is rough."""
    moving = itkcl.Image((other_contrast() + 20 * texture((110, 96), 3, width=0))[:, 50:], origin=(52, 1))
    options = {"stages": "translation", "levels": 1, "initialization": "headers", "force": True}
    results = [itkcl.register(body()[:, :65], moving, iterations=n, **options) for n in range(1, 13)]
    values = [result.levels[0]["final_value"] for result in results]
    assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("metric", ["auto", "correlation", "meansquares"])
@pytest.mark.parametrize("stages", ["translation", "rigid,affine", "bspline", "rigid,demons"])
def test_unrelated_images_are_an_error(stages, metric):
    for moving in (body((100, 120), seed=1), np.float32(100 + 50 * texture((110, 96), 2, width=0))):
        with pytest.raises(RuntimeError, match="do not support the result"):
            itkcl.register(body(), moving, stages=stages, metric=metric)


def test_a_result_can_be_forced():
    assert itkcl.register(body(), body((100, 120), seed=1), force=True).agreement < 0.25


@pytest.mark.parametrize(("spacing", "noise"), [((1, 1), 60), ((1.25, 1.25), 0), ((1.2, 0.85), 0)])
def test_hard_pairs_pass(spacing, noise):
    first, second = np.random.default_rng(0).normal(0, noise, (2, 110, 96))
    result = itkcl.register(body() + first, itkcl.Image(other_contrast() + second, spacing=spacing))
    np.testing.assert_allclose(result.transform.matrix[:2, :2], np.diag(spacing), atol=0.02)


def test_demons_are_refused_for_unlike_contrasts():
    with pytest.raises(RuntimeError, match="unlike contrasts"):
        itkcl.register(body(), other_contrast(), stages="rigid,demons")


@pytest.mark.parametrize("stages", ["bspline", "bspline,demons", "bspline,translation", "demons,bspline"])
def test_no_stage_folds(stages):
    """A large disc is to shrink to a dot."""
    y, x = np.indices((110, 96))
    fixed, moving = (np.where(np.hypot(x - 48, y - 55) < r, 255, 100 + 30 * texture(x.shape, 0, 6)) for r in (26, 3))
    result = itkcl.register(fixed, moving, stages=stages, metric="meansquares", initialization="headers", force=True)
    volumes = jacobians(result, fixed.shape)
    assert volumes.min() > 0
    assert result.smallest_jacobian == pytest.approx(volumes[1:-1, 1:-1].min(), abs=1e-3)


def test_demons_leave_every_pixel_some_volume():
    fixed, moving = texture((110, 96), 2, 6), texture((110, 96), 11, 6)
    result = itkcl.register(fixed, moving, stages="demons", initialization="headers", force=True)
    assert jacobians(result, fixed.shape)[1:-1, 1:-1].min() >= 0.05


def test_smooth_images_keep_their_size():
    y, x = np.indices((64, 64))
    fixed, moving = (np.exp(-((x - 30 - d) ** 2 + (y - 33 - d) ** 2) / 128) for d in (0, 2.5))
    result = itkcl.register(fixed, moving)
    np.testing.assert_allclose(np.linalg.svd(result.transform.matrix[:2, :2])[1], 1, atol=0.002)
    assert result.levels[-1]["metric"] == "correlation"


@pytest.mark.parametrize(
    ("image", "background"),
    [
        (body(tissues=(-800, 40, 400), air=-1000).astype("int16"), -1000),
        (body(tissues=(-1000, 40, 400), air=40).astype("int16"), -1000),
        (body(), 0),
        (np.float32(200 + 40 * texture((110, 96), 0)), 0),
        (body(air=250).astype("uint8"), 250),
        (body() > 100, False),
    ],
    ids=["ct", "ct without air around it", "mr", "mr without air", "bright field", "mask"],
)
def test_the_background_fills_the_warped_image(image, background):
    part = image[:, :-12]
    assert (np.asarray(itkcl.register(image, part, stages="translation").image)[:, -10:] == background).all()
    assert (np.asarray(itkcl.register(image, part, stages="translation", background=1).image)[:, -10:] == 1).all()


def test_missing_pixels_do_not_count():
    """Both scans lack the same rows. Any value there would be an edge that holds them in place."""
    fixed = body(tissues=(-900, -800, -700), air=-1000)
    moving = np.roll(fixed, 5, 0)
    fixed[40:60] = moving[40:60] = np.nan
    for metric in ("auto", "meansquares"):
        found = itkcl.register(fixed, moving, stages="translation", metric=metric).transform.matrix
        np.testing.assert_allclose(found[:2, 2], (0, 5), atol=0.05)
