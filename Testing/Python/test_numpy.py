"""An itkcl.Image where an array is expected, against NumPy itself."""

import dask.array as da
import numpy as np
import pytest
from conftest import IS_FULL_RUN
from skimage import exposure, feature, filters, measure, morphology, restoration, transform, util
from support import assert_equal, assert_same, blobs, budget, oblique

import itkcl

KEYS = [
    np.s_[2:9],
    np.s_[::-1, 40:3:-7, ::3],
    np.s_[..., -1],
    np.s_[np.int64(3), 1::2],
    np.s_[5:6, 7, :1000],
    np.s_[:, ::100],
]


def place(image, index):
    return image.origin + image.direction @ np.multiply(image.spacing, index)


def test_sizes():
    for array, is_vector in [(blobs(), False), (blobs(), True), (np.zeros((0, 4)), False)]:
        image = itkcl.Image(array, is_vector=is_vector)
        assert (image.ndim, image.size, len(image)) == (array.ndim, array.size, len(array))


@pytest.mark.parametrize("memory", [0, "100K"])
def test_slices_stay_on_the_device(memory):
    with budget(memory):
        image = itkcl.Image(blobs()) + 1
        parts = [image[key] for key in KEYS]
        assert all(isinstance(part, itkcl.Image) for part in parts)
        assert memory or itkcl.statistics()["downloads"] == 0
        for part, key in zip(parts, KEYS, strict=True):
            assert_equal(part, blobs()[key] + 1)


def test_slices_keep_their_place():
    scan = oblique(blobs())
    assert_same(itkcl.Image(scan)[20:3:-2, 5:, 1::3], scan[1::3, 5:, 20:3:-2])
    scan.SetDirection((-1, 0, 0, 0, 1, 0, 0, 0, -1))
    assert_same(itkcl.Image(scan)[3:, 7, ::-2], scan[::-2, 7, 3:])

    sagittal = itkcl.Image(blobs(), origin=(1, 2, 3), direction=[[0, 0, 1], [1, 0, 0], [0, -1, 0]], unit="um")
    assert (sagittal[4, 2:].origin, sagittal[4].unit) == ((2, 1), "um")
    assert_equal(sagittal[4].direction, np.diag([1.0, -1]))
    # An oblique plane keeps its lengths, and the offset between two of its parts.
    whole, part = itkcl.Image(oblique(blobs()))[:, 9], itkcl.Image(oblique(blobs()))[2:, 9, 5:]
    np.testing.assert_allclose(whole.direction, np.eye(2), atol=1e-12)
    np.testing.assert_allclose(part.origin, place(whole, (5, 2)))
    assert part.spacing == (0.7, 2.5)


def test_slices_of_channels_and_time(tmp_path):
    array = blobs((12, 5, 18)).reshape(3, 4, 5, 6, 3)
    image = itkcl.Image(array, axes="tzyxc", spacing=(1, 2, 3, 4))
    image.write(tmp_path / "a.nrrd")
    for source in (image, itkcl.read(tmp_path / "a.nrrd")):
        for key, axes in [(np.s_[1], "zyxc"), (np.s_[1:, ..., 2], "tzyx"), (np.s_[0, 1, ..., ::-2], "yxc")]:
            assert source[key].axes == axes
            assert_equal(source[key], array[key])
        for key in (np.s_[1, 2, 3], np.s_[..., :1], np.s_[1, 2, 3, 4, ::-1]):
            assert_equal(source[key], array[key])
    assert_equal(itkcl.Image(blobs() * 1j)[::2, 3], (blobs() * 1j)[::2, 3])


def test_other_keys_give_arrays():
    image = itkcl.Image(blobs())
    itkcl.statistics(reset=True)
    assert image[1, -2, 3] == blobs()[1, -2, 3] and itkcl.statistics()["downloaded_bytes"] == 2
    for key in (np.s_[1, 2, ::-3], np.s_[4:2], np.s_[[1, 5]], np.s_[None, 2], blobs() > 0):
        assert type(image[key]) is np.ndarray
        assert_equal(image[key], blobs()[key])
    assert_equal(image[image > 0], blobs()[blobs() > 0])
    assert_equal((image > 0)[2], blobs()[2] > 0)
    assert [part.shape for part in image[:2]] == [(41, 52)] * 2
    for key in (30, (0, 0, 0, 0), (..., ...), 0.5):
        with pytest.raises(IndexError):
            image[key]
    with pytest.raises(TypeError):
        image[0] = 1


def test_astype():
    image = itkcl.Image(blobs(), spacing=2)
    for dtype in ("uint8", "int64", "float32", "bool", "complex64"):
        assert_equal(image.astype(dtype), blobs().astype(dtype))
        assert image.astype(dtype).spacing == image.spacing
    assert_equal((image / 7).astype(int), (blobs() / 7).astype(int))
    assert_equal((image / 7).astype("int8"), np.clip(blobs() / 7, -128, 127).astype("int8"))
    assert_equal((image * 1j).astype("complex64"), (blobs() * 1j).astype("complex64"))
    for source, dtype in [(image, "float16"), (image, str), (image * 1j, float)]:
        with pytest.raises(TypeError):
            source.astype(dtype)


@pytest.mark.parametrize(
    "array",
    [blobs(), blobs() > 0, blobs().astype("float32"), blobs() / 1e3 + 1e9, blobs().astype("int32") + 2**30],
    ids=lambda array: array.dtype.name,
)
@pytest.mark.parametrize("is_vector", [False, True])
def test_reductions_download_nothing(array, is_vector):
    array = array[..., :3] if is_vector else array
    image = itkcl.Image(array, is_vector=is_vector)
    itkcl.statistics(reset=True)
    for name in ("min", "max", "sum", "mean", "std", "var", "any", "all"):
        ours, theirs = getattr(np, name)(image), getattr(np, name)(array)
        assert type(ours) is type(theirs)
        assert ours == (pytest.approx(theirs, 1e-5 if array.dtype == "float32" else 1e-9) if ours != theirs else theirs)
    assert image.std(ddof=1) == pytest.approx(array.std(ddof=1), 1e-5) and image.std(ddof=1) != image.std()
    assert itkcl.statistics()["downloads"] == 0


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_reductions_that_are_left_to_numpy():
    for array in ([[1, np.nan]], [[np.inf, np.inf]], [[2**60 + 1, 3]], [[1j, 2]], [[1e200, -1e200]]):
        for name in ("min", "max", "sum", "mean", "std"):
            assert_equal(getattr(itkcl.Image(array), name)(), getattr(np.array(array), name)())
    assert_equal(itkcl.Image(blobs()).max(0), blobs().max(0))
    assert_equal(np.sum(itkcl.Image(blobs()), keepdims=True), np.sum(blobs(), keepdims=True))
    assert itkcl.Image(np.zeros((0, 3))).sum() == 0


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("dtype", ["float32", "int16", "float64", "uint64", "bool"] if IS_FULL_RUN else ["float32"])
def test_ufuncs(dtype):
    names = {*itkcl._formulas.FUNCTIONS} if IS_FULL_RUN else {"sqrt", "isnan", "sign", "minimum", "fmax", "logical_xor"}
    values = np.array([0, 1, -1, 0.5, -2.5, 3, 100, np.nan, np.inf])
    a = np.tile(values if "float" in dtype else values[:7].astype(int), (7 + 2 * ("float" in dtype), 1)).astype(dtype)
    image = itkcl.Image(a, spacing=2)
    for ufunc in (getattr(np, name) for name in sorted(names) if dtype != "bool" or name not in ("sign", "positive")):
        ours, theirs = ufunc(*[image, a.T][: ufunc.nin]), ufunc(*[a, a.T][: ufunc.nin])
        assert ours.spacing == (2, 2) and ours.dtype == ("float32" if theirs.dtype == "float16" else theirs.dtype)
        np.testing.assert_allclose(ours, theirs, 1e-3 if theirs.dtype == "float16" else 1e-6, err_msg=ufunc.__name__)


def test_ufuncs_fuse_and_take_numbers_on_either_side():
    def function(a):
        return np.logical_and(np.less(3, np.maximum(np.subtract(np.float32(9), a), 2)), np.minimum(0.5, a))

    image = itkcl.Image(blobs())
    itkcl.statistics(reset=True)
    assert_equal(function(image), function(blobs()))
    assert itkcl.statistics()["launches"] == 1
    row = np.arange(52, dtype="int16")
    assert isinstance(row * image, itkcl.Image)
    assert_equal(row * image, row * blobs())
    with pytest.raises(ValueError, match="grid|spacing"):
        np.maximum(image, itkcl.Image(blobs(), spacing=2))


def test_ufuncs_that_are_left_to_numpy():
    image, array = itkcl.Image(blobs()), blobs()
    for function in (np.deg2rad, np.add.reduce, lambda a: np.add(a, 1, dtype="int32"), lambda a: np.exp(a * 1j)):
        assert type(function(image)) is np.ndarray
        np.testing.assert_allclose(function(image), function(array))
    assert_equal(np.add(np.stack([array] * 2), image), np.stack([2 * array] * 2))
    assert np.add(array, image, out=array, where=image > 0) is array
    assert np.subtract(array, image, out=array) is array
    assert_equal(array, np.maximum(blobs(), 0))
    for change in (lambda: np.sqrt(array, out=image), lambda: np.add.at(image, 0, 1)):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()


def test_an_array_plus_an_image_in_place_makes_a_new_image():
    total = array = blobs()
    total += itkcl.Image(blobs(), spacing=2)
    assert total.spacing == (2, 2, 2)
    assert_equal(total, 2 * array)


@pytest.mark.parametrize(
    "function",
    [
        filters.gaussian,
        filters.sobel,
        filters.median,
        filters.threshold_otsu,
        filters.threshold_li,
        filters.frangi,
        exposure.equalize_hist,
        exposure.rescale_intensity,
        feature.canny,
        morphology.dilation,
        restoration.denoise_tv_chambolle,
        util.img_as_float32,
        lambda a: transform.resize(a, (9, 9)),
        lambda a: morphology.remove_small_objects(a > 99),
        lambda a: measure.regionprops_table(measure.label(a > 99), a, ["intensity_mean"])["intensity_mean"],
    ],
)
def test_scikit_image(function):
    np.testing.assert_allclose(function(itkcl.Image(blobs()[5])), function(blobs()[5]), atol=1e-9)


def test_dask():
    lazy = da.from_array(itkcl.Image(blobs()), chunks=16)
    assert_equal((lazy + 1).max(axis=0).compute(), (blobs() + 1).max(axis=0))
    assert_equal(lazy - itkcl.Image(blobs()), 0 * blobs())
    assert_equal(itkcl.dask.map_steps(lazy, [("median", {})]).compute(), itkcl.median(blobs()))


def test_a_mask_is_never_dropped():
    masked, image = np.ma.masked_less(blobs(), 0), itkcl.Image(blobs())
    for use in (
        itkcl.Image,
        itkcl.median,
        lambda a: image + a,
        lambda a: np.maximum(image, a),
        lambda a: itkcl.dask.map_steps(da.from_array(a, 16), [("median", {})]).compute(),
        lambda a: itkcl.dask.label(da.from_array(a, 16)),
    ):
        with pytest.raises(TypeError, match="mask would be lost"):
            use(masked)
    assert (masked * image).sum() == (masked * blobs()).sum()
    assert_equal(itkcl.Image(np.ma.masked_less(blobs(), -9999)), blobs())


class Tensor:
    """It has nothing but DLPack. Without `device` it is on the host."""

    def __init__(self, array, device=1):
        self.array, self.device = array, device

    def __dlpack_device__(self):
        return self.device, 0

    def __dlpack__(self, **options):
        assert self.device == 1 or options["dl_device"] == (1, 0)
        return self.array.__dlpack__(**options)


def test_dlpack():
    for device in (1, 2):
        assert_equal(itkcl.median(Tensor(blobs()[::2], device)), itkcl.median(blobs()[::2]))
    image = itkcl.Image(blobs())
    assert_equal(image - Tensor(blobs()), 0 * blobs())
    assert_equal(np.from_dlpack(image > 0), blobs() > 0)
    with pytest.raises(BufferError, match="without a copy"):
        np.from_dlpack(image, copy=False)
