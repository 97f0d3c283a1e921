"""The stage dense, local correlation, and the search for a start."""

import runpy
import sys

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import ROOT
from test_registration import body, jacobians, other_contrast, texture

import itkcl


def points_of(shape):
    return np.stack(np.indices(shape)[::-1], -1).astype(float)


def bent(image, amplitude=3.0):
    """The image through a smooth deformation, and where that takes each of its pixels."""
    field = np.stack([amplitude * texture(image.shape, 20 + axis, 14) / 2 for axis in range(image.ndim)], -1)
    warped = itkcl.warp(image, displacement_field=itkcl.Image(field, is_vector=True))
    return np.asarray(warped), points_of(image.shape) + field


def error(result, truth, where):
    return np.linalg.norm(result.transform.apply(points_of(where.shape)) - truth, axis=-1)[where].mean()


@pytest.mark.parametrize(
    ("moving", "metric", "chosen"),
    [
        (body(), "auto", "localcorrelation"),
        (body() * np.linspace(0.4, 1.6, 96, dtype="f") + 30, "auto", "localcorrelation"),
        (body() / 1e4 + 1, "auto", "localcorrelation"),
        (other_contrast(), "auto", "mattes"),
        (body(), "meansquares", "meansquares"),
        (body(), "correlation", "correlation"),
    ],
)
def test_a_deformation_is_found(moving, metric, chosen):
    fixed, truth = bent(body())
    result = itkcl.register(fixed, moving, stages="dense", metric=metric)
    assert result.levels[-1]["metric"] == chosen
    assert error(result, truth, fixed > 30) < 0.3
    assert result.smallest_jacobian == pytest.approx(jacobians(result, fixed.shape)[1:-1, 1:-1].min(), rel=1e-3)


def test_a_volume_of_unequal_spacing_goes_there_and_back():
    volume = body((30, 44, 40))
    fixed, truth = bent(volume, 2)
    turn = np.reshape(sitk.Euler3DTransform((0, 0, 0), 0.3, 0.2, 1).GetMatrix(), (3, 3)) * (1, -1, 1)
    grid = {"spacing": (0.002, 0.002, 0.003), "origin": (5, -3, 1), "direction": turn}
    first, second = (
        itkcl.register(*(itkcl.Image(x, **grid) for x in (fixed, volume)), stages="rigid,dense") for _ in "12"
    )
    points, wanted = (x * grid["spacing"] @ turn.T + grid["origin"] for x in (points_of(fixed.shape), truth))
    there = first.transform.apply(points)
    assert np.array_equal(there, second.transform.apply(points))
    before, after = (np.linalg.norm(x - wanted, axis=-1)[fixed > 30].mean() for x in (points, there))
    assert after < before / 2
    assert np.linalg.norm(first.transform.inverse().apply(there) - points, axis=-1).mean() < 0.05 * 0.002


@pytest.mark.parametrize("side", ["fixed_mask", "moving_mask"])
def test_what_a_mask_hides_has_no_effect(side):
    moving = body()
    fixed, truth = bent(moving, 2)
    keep = np.ones(fixed.shape, bool)
    keep[35:75, 30:60] = False
    damaged = fixed if side == "fixed_mask" else moving
    damaged[39:71, 34:56] = damaged[42:74, 38:60].copy()
    errors = [error(itkcl.register(fixed, moving, stages="dense", **mask), truth, ~keep) for mask in ({side: keep}, {})]
    assert errors[0] < 1 < 2 < errors[1]


def test_nothing_folds_between_unrelated_images():
    result = itkcl.register(body(), body(seed=4), stages="dense", metric="localcorrelation", iterations=150, force=True)
    mapped = result.transform.apply(points_of((110, 96)))
    right, down = np.diff(mapped, axis=1), np.diff(mapped, axis=0)
    for a in (right[:-1], right[1:]):
        for b in (down[:, :-1], down[:, 1:]):
            assert (a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]).min() > 0.049


@pytest.mark.parametrize("stages", ["rigid,affine", "translation,bspline"])
def test_local_correlation_sees_through_uneven_light(stages):
    fixed = np.roll(body(), (3, -4), (0, 1))
    result = itkcl.register(
        fixed, body() * np.linspace(0.1, 3, 96, dtype="f"), stages=stages, metric="localcorrelation"
    )
    assert error(result, points_of(fixed.shape) + np.array([4, -3]), fixed > 30) < 0.15


def nuclei(shape):
    return np.float32(np.clip(texture(shape, 3, 3) - 0.7, 0, 1) * 200 + np.random.default_rng(1).normal(20, 3, shape))


@pytest.mark.parametrize(
    ("shift", "stages"), [((30, 30), "rigid,affine"), ((128, 9), "translation"), ((7, 5, 24), "rigid")]
)
def test_a_far_shift_is_found(shift, stages):
    edge = 256 if len(shift) == 2 else 48
    whole = nuclei([edge + step for step in shift[::-1]])
    moving = whole[(slice(edge),) * len(shift)]
    fixed = whole[tuple(slice(step, None) for step in shift[::-1])]
    result = itkcl.register(fixed, moving, stages=stages)
    assert result.initialization == "search"
    np.testing.assert_allclose(result.transform.apply([10] * len(shift)), np.add(shift, 10), atol=0.1)


@pytest.mark.parametrize(
    ("image", "truth"),
    [
        (nuclei((256, 256)), sitk.Euler2DTransform((128, 128), np.pi / 2, (20, -9))),
        (nuclei((200, 256)), sitk.Euler2DTransform((128, 100), 2.4, (3, 4))),
        (np.pad(body((32, 40, 36)), 6), sitk.Euler3DTransform((24, 26, 22), np.pi / 2, 0, 0)),
        (np.pad(body((32, 40, 36)), 6), sitk.Euler3DTransform((24, 26, 22), 0.8, -1.1, 2.5, (1, 2, 0))),
    ],
)
def test_a_wide_turn_is_found(image, truth):
    result = itkcl.register(itkcl.resample(image, transform=truth), image, stages="rigid")
    points = np.array(image.shape[::-1]) / 2 + 10 * np.eye(image.ndim)
    np.testing.assert_allclose(result.transform.apply(points), itkcl.Transform(truth).apply(points), atol=0.2)


def test_the_search_can_be_named():
    result = itkcl.register(body(), np.roll(body(), 4, 1), stages="translation", initialization="search")
    assert result.initialization == "search"
    np.testing.assert_allclose(result.transform.apply([0, 0]), (4, 0), atol=0.05)


def test_real_nuclei_are_found_again(data):
    cells = np.asarray(itkcl.read(data / "microscopy/img2d.tif"))
    for moving, point in [
        (cells[30:286, 30:286], (120, 70)),
        (cells[:256, 128:384], (22, 100)),
        (np.rot90(cells[:256, :256]), (100, 105)),
    ]:
        np.testing.assert_allclose(
            itkcl.register(cells[:256, :256], moving).transform.apply((150, 100)), point, atol=0.1
        )


def test_the_example_carries_labels_there_and_back(data, tmp_path, monkeypatch):
    scans = [data / f"labelled_pairs/hippocampus_{name}.nii.gz" for name in ("135_t1", "135_labels", "026_t1")]
    outputs = [tmp_path / "carried.nii.gz", tmp_path / "returned.nii.gz"]
    monkeypatch.setattr(sys, "argv", ["carry_labels.py", *map(str, scans + outputs)])
    runpy.run_path(str(ROOT / "Examples/carry_labels.py"), run_name="__main__")
    for output, truth, least in zip(outputs, ("026", "135"), (0.8, 0.95), strict=True):
        ours, theirs = (
            np.asarray(itkcl.read(p)) for p in (output, data / f"labelled_pairs/hippocampus_{truth}_labels.nii.gz")
        )
        assert 2 * np.sum((ours == theirs) & (ours > 0)) / (np.sum(ours > 0) + np.sum(theirs > 0)) > least
