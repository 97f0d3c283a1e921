"""What goes into an itkcl.Image, and what comes out."""

import pickle

import numpy as np
import pytest
import SimpleITK as sitk
from support import assert_equal, assert_same, blobs, budget, oblique

import itkcl

TYPES = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64"]


@pytest.mark.parametrize("dtype", [*TYPES, "bool"])
@pytest.mark.parametrize("shape", [(3, 5), (1, 1, 1), (2, 3, 4, 5), (0, 4, 4)])
def test_round_trip(dtype, shape):
    array = np.random.default_rng(0).integers(0, 3, shape).astype(dtype)
    image = itkcl.Image(array)
    assert (image.shape, image.dtype) == (shape, dtype)
    assert_equal(image, array)


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        lambda a: a[::-1, 1::2, ::3],
        lambda a: a.transpose(1, 2, 0),
        lambda a: a.astype(">i2"),
        lambda a: np.broadcast_to(a[:1], a.shape),
        lambda a: np.frombuffer(b"." + a.tobytes(), a.dtype, offset=1).reshape(a.shape),
    ],
)
def test_strides_byte_order_and_alignment(form):
    array = form(blobs())
    assert_equal(itkcl.median(array), itkcl.median(np.array(array, "int16", order="C")))


@pytest.mark.parametrize("memory", [0, "100K"])
def test_later_changes_have_no_effect(memory):
    expected = np.asarray(itkcl.median(blobs()))
    with budget(memory):
        array = blobs()
        image = itkcl.Image(array)
        outputs = [itkcl.median(array), itkcl.median(image)]
        array[:] = 0
        np.asarray(image)[:] = 0
        for output in outputs:
            np.asarray(output)[:] = 0
            assert_equal(output, expected)


def test_simpleitk_images_keep_their_geometry():
    for image in (oblique(blobs()), oblique(np.stack([blobs()] * 2, -1), isVector=True)):
        assert_same(itkcl.Image(image), image)
        assert_same(pickle.loads(pickle.dumps(itkcl.Image(image))), image)
    series = sitk.JoinSeries([oblique(blobs())] * 2, 5, 2000)
    assert_same(itkcl.Image(series), series)
    np.testing.assert_array_equal(itkcl.Image(series).direction.ravel(), series.GetDirection())


def test_vector_pixels():
    array = np.random.default_rng(0).integers(0, 256, (7, 9, 3), "uint8")
    image = itkcl.Image(array, is_vector=True, spacing=(2, 3))
    assert_equal(itkcl.vector_index_selection_cast(image, index=2), array[..., 2])
    assert_equal(image * (array[..., 0] > 99), array * (array[..., :1] > 99))


def test_the_array_protocol():
    image = itkcl.Image(blobs())
    assert np.array(image, "float32").dtype == "float32"
    with pytest.raises(ValueError, match="copy"):
        image.__array__(copy=False)
    with pytest.raises(ValueError, match="neither true nor false"):
        bool(image)


def picture(image, folder):
    (folder / "picture.png").write_bytes(image._repr_png_())
    return sitk.GetArrayFromImage(sitk.ReadImage(folder / "picture.png"))


def test_a_notebook_shows_a_picture(tmp_path):
    ramp = picture(itkcl.Image(np.tile(np.arange(10.0), (5, 1)), spacing=(1, 0.5)), tmp_path)
    assert ramp.shape == (80, 320, 3) and (ramp[0, 0, 0], ramp[0, -1, 0]) == (0, 255)

    itkcl.statistics(reset=True)
    labels = picture(itkcl.connected_component(itkcl.Image(blobs()) > 150), tmp_path)
    assert labels.shape[1] > 2 * 320 and (labels[..., 0] != labels[..., 1]).any()
    assert itkcl.statistics()["downloaded_bytes"] < blobs().nbytes / 4
    assert not picture(itkcl.Image(np.full((2, 2), np.nan)), tmp_path).any()
