"""Steps that need all of an image that Dask holds, against the run in one piece."""

import gc

import dask
import dask.array as da
import numpy as np
import pytest
from conftest import IS_FULL_RUN
from dask.callbacks import Callback
from support import FIVE_STEPS, assert_equal, blobs, cluster, oblique, python, run_steps

import itkcl
import itkcl.dask

UNEVEN = ((1, 2, 0, 20, 7), (40, 1), (17, 3, 32))
MASK = ("binary_threshold", {"lower_threshold": 30})
LABELS = [MASK, ("connected_component", {})]

CHAINS = [
    [("otsu_threshold", {})],
    [("median", {}), ("otsu_threshold", {"mask_image": blobs(seed=1) > 99}), ("median", {})],
    [("cast", {"dtype": "float32"}), ("normalize", {}), ("statistics", {})],
    [("percentiles", {"percents": (2, 99.5), "clamp": True}), ("rescale_intensity", {})],
    [*LABELS, ("relabel_component", {"minimum_object_size": 3})],
    [MASK, ("connected_component", {"background_value": 7, "mask_image": blobs(seed=1) > 0, "dtype": "int16"})],
    [*LABELS, ("select_labels", {"measure": "volume", "minimum": 9})],
    [MASK, ("binary_fillhole", {})],
    [("otsu_threshold", {"dtype": "bool"}), ("binary_fillhole", {"fully_connected": True})],
    [("clamp", {"lower_bound": 0, "upper_bound": 9}), ("binary_fillhole", {"foreground_value": 9})],
    [MASK, ("binary_grind_peak", {"background_value": 3})],
    [("laplacian_recursive_gaussian", {"sigma": 2})],
    [MASK, ("signed_maurer_distance_map", {})],
]
if IS_FULL_RUN:
    NAMES = """li_threshold triangle_threshold yen_threshold huang_threshold iso_data_threshold otsu_multiple_thresholds
        minimum_maximum smoothing_recursive_gaussian unsharp_mask gradient_recursive_gaussian hessian_recursive_gaussian
        gradient_magnitude_recursive_gaussian multi_scale_hessian_based_measure b_spline_decomposition
        non_local_means"""
    CHAINS += [[(name, {})] for name in NAMES.split()]
    CHAINS += [[("histogram_matching", {"reference_image": blobs((9, 10, 11)) * 3})]]


def check(chunked, whole, steps):
    expected, found = {}, {}
    for name, arguments in steps:
        whole = getattr(itkcl, name)(whole, **arguments)
        expected |= whole.results
    result = itkcl.dask.map_steps(chunked, steps, results=found)
    assert (result.spacing, result.origin, result.axes) == (whole.spacing, whole.origin, whole.axes)
    assert_equal(result, whole)
    assert found == expected


@pytest.mark.parametrize("steps", CHAINS, ids=lambda steps: steps[-1][0])
def test_as_in_one_piece(steps):
    whole = itkcl.Image(blobs(), spacing=(0.7, 1.1, 2.5), origin=(3, 2, 1))
    check(itkcl.dask.Image(da.from_array(blobs(), UNEVEN), spacing=whole.spacing, origin=whole.origin), whole, steps)


@pytest.mark.parametrize(("axes", "shape"), [("ctzyx", (2, 3, 10, 20, 26)), ("tyx", (3, 200, 52))])
@pytest.mark.parametrize(
    "steps",
    [
        [("median", {}), ("otsu_threshold", {"inside_value": 0, "outside_value": 1}), ("binary_fillhole", {})],
        [*LABELS, ("relabel_component", {})],
        [("smoothing_recursive_gaussian", {})],
    ],
    ids=lambda steps: steps[-1][0],
)
def test_channels_and_time(axes, shape, steps):
    array = blobs((60, 20, 26)).reshape(shape)
    chunks = [{"c": 1, "t": 2, "z": 6}.get(axis, length // 2) for axis, length in zip(axes, shape, strict=True)]
    check(itkcl.dask.Image(da.from_array(array, chunks), axes=axes), itkcl.Image(array, axes=axes), steps)


def test_a_single_slice_is_all_border():
    mask = blobs()[5:6] > 30
    for name in ("binary_fillhole", "binary_grind_peak"):
        check(itkcl.dask.Image(da.from_array(mask, 16)), mask, [(name, {})])


def test_statistics_of_many_chunks_have_the_same_bits():
    array = (blobs() * np.pi) ** 5
    assert itkcl.dask.statistics(da.from_array(array, 9)) == itkcl.statistics(array).results


def test_no_task_sees_much_more_than_a_chunk():
    steps = [("otsu_threshold", {}), ("binary_fillhole", {}), ("signed_maurer_distance_map", {})]
    sizes = []
    with Callback(posttask=lambda _, result, *__: sizes.append(getattr(result, "size", 0))):
        itkcl.dask.map_steps(da.from_array(blobs((64, 64, 64)), 16), steps).max().compute(scheduler="synchronous")
    assert 16**3 <= max(sizes) <= 2 * 16**3


def test_the_files_of_a_rechunking_go_with_the_result(tmp_path):
    with dask.config.set({"temporary-directory": tmp_path}):
        result = itkcl.dask.map_steps(da.from_array(blobs(), 16), [("laplacian_recursive_gaussian", {})])[3]
    gc.collect()
    assert len(list(tmp_path.iterdir())) == 3
    assert_equal(result, itkcl.laplacian_recursive_gaussian(blobs())[3])
    del result
    gc.collect()
    assert not list(tmp_path.iterdir())


def assert_same_table(ours, theirs, missing=()):
    assert list(ours) == [name for name in theirs if name not in missing] and len(ours["label"]) > 1
    for name, values in ours.items():
        np.testing.assert_array_equal(values, theirs[name], name, strict=True)


@pytest.mark.parametrize("chunks", [UNEVEN, -1])
def test_measure(chunks):
    labels, other = (np.asarray(run_steps(blobs(seed=seed), LABELS)) for seed in (0, 1))
    image = itkcl.Image(oblique((blobs() * np.pi).astype("float32")), unit="um")
    lazy = da.from_array(labels, chunks), itkcl.dask.Image(image)
    ours = itkcl.dask.measure(*lazy, against=da.from_array(other, 16), columns="all")
    missing = ("feret", "hausdorff", "hd95", "mean_surface_distance", "surface_dice")
    assert_same_table(ours, itkcl.measure(labels, image, against=other, columns="all"), missing)
    for name in missing:
        with pytest.raises(ValueError, match=f"{name} needs the whole image"):
            itkcl.dask.measure(*lazy, against=other, columns=name)


def test_measure_with_channels_time_and_plain_arrays():
    labels, series = blobs((4, 20, 26)) // 150 * 1.0, blobs((16, 20, 26)).reshape(2, 2, 4, 20, 26)
    ours = itkcl.dask.measure(da.from_array(labels, 11), itkcl.dask.Image(da.from_array(series, 15), axes="tczyx"))
    assert_same_table(ours, itkcl.measure(labels, itkcl.Image(series, axes="tczyx")))
    options = {"spacing": (2, 3), "columns": "volume,centroid,surface"}
    assert_same_table(itkcl.dask.measure(da.from_array(labels[2], 7), **options), itkcl.measure(labels[2], **options))
    assert not len(itkcl.dask.measure(da.zeros((4, 4), chunks=2))["label"])
    with pytest.raises(RuntimeError, match="labels are whole numbers"):
        itkcl.dask.measure(da.from_array(labels / 2, 11))


def test_wrong_inputs():
    array = da.from_array(blobs(), 16)
    with pytest.raises(ValueError, match="Step 1, binary_fillhole: .* no mask"):
        itkcl.dask.map_steps(array, [("binary_fillhole", {})])
    with pytest.raises(RuntimeError, match="no finite pixel"):
        itkcl.dask.map_steps(array * np.nan, [("otsu_threshold", {})])
    with pytest.raises(TypeError, match="no parameter 'radios'"):
        itkcl.dask.map_steps(array * np.nan, [("otsu_threshold", {}), ("median", {"radios": 1})])


def test_on_a_cluster_the_client_needs_no_device(tmp_path):
    steps = [*FIVE_STEPS[:1], ("otsu_threshold", {}), ("binary_fillhole", {}), ("signed_maurer_distance_map", {})]
    itkcl.dask.Image(da.from_array(blobs(), (20, 30, 30))).write(path := tmp_path / "a.zarr")
    with cluster(tmp_path) as workers:
        python(
            f"""
import distributed, gc, itkcl
with distributed.Client({workers.scheduler_address!r}):
    image = itkcl.dask.map_steps(itkcl.dask.read({str(path)!r}), {steps})
    image = itkcl.dask.Image(image.array.persist())
    gc.collect()
    image.write({str(path)!r})
assert not itkcl._session._sessions
"""
        )
    assert_equal(itkcl.read(path), run_steps(blobs(), steps))
