"""Chunk by chunk, against the run in one piece."""

import os
import runpy
import sys

import dask.array as da
import distributed
import numpy as np
import pytest
import zarr
from conftest import ROOT
from support import FIVE_STEPS, assert_equal, blobs, cluster, python, run_steps

import itkcl

SPACING = (0.7, 1.1, 2.5)
UNEVEN = ((1, 2, 0, 20, 7), (40, 1), (17, 3, 32))


def in_one_piece(array, steps):
    return run_steps(itkcl.Image(array, spacing=SPACING), steps)


@pytest.mark.parametrize(
    ("steps", "chunks"),
    [
        ([], 16),
        (FIVE_STEPS[:2], 16),
        (FIVE_STEPS[:4], UNEVEN),
        (FIVE_STEPS[:4], -1),
        ([*FIVE_STEPS[:2], ("curvature_flow", {"number_of_iterations": 3}), ("gradient", {})], 20),
        ([("recursive_gaussian", {"direction": 1, "sigma": 2})], 20),
        ([("mirror_pad", {"pad_lower_bound": (30, 2, 1)}), ("median", {}), ("shrink", {"shrink_factors": 2})], UNEVEN),
        ([("constant_pad", {"pad_upper_bound": 60}), ("permute_axes", {"order": (2, 0, 1)})], 30),
        ([("maximum_projection", {"output_dimension": 2})], 20),
        ([("convolution", {"kernel_image": np.arange(18, dtype="int16").reshape(2, 3, 3)})], 20),
    ],
)
def test_steps(steps, chunks):
    lazy = itkcl.dask.map_steps(da.from_array(blobs(), chunks), steps, spacing=SPACING)
    whole = in_one_piece(blobs(), steps)
    assert (lazy.shape, lazy.dtype) == (whole.shape, whole.dtype)
    assert_equal(lazy.compute(), whole)


def test_a_chunk_is_one_upload_with_the_exact_halo():
    lazy = itkcl.dask.map_steps(da.from_array(blobs(), (10, -1, -1)), [("median", {})] * 2)
    itkcl.statistics(reset=True)
    lazy.compute()
    report = itkcl.statistics()
    assert (report["uploads"], report["downloads"], report["uploaded_bytes"]) == (3, 3, 38 * blobs()[0].nbytes)


def test_a_second_dask_array():
    mask = blobs(seed=1) > 0
    steps = lambda other: [("median", {}), ("mask", {"mask_image": other}), ("median", {})]  # noqa: E731
    lazy = itkcl.dask.map_steps(da.from_array(blobs(), 16), steps(da.from_array(mask, UNEVEN)), spacing=SPACING)
    assert_equal(lazy.compute(), in_one_piece(blobs(), steps(mask)))


def test_a_halo_that_covers_a_small_image_is_no_reason_to_refuse():
    array = blobs((3, 3, 3))
    assert_equal(itkcl.dask.map_steps(da.from_array(array, 2), [("median", {})]).compute(), itkcl.median(array))


@pytest.mark.parametrize("name", ["morphological_watershed", "h_maxima", "double_threshold"])
def test_steps_that_need_the_whole_image_are_refused(name):
    filter = itkcl._catalogue.FILTERS[name]
    images = {key: blobs() for key in filter.images if filter.parameters[key].is_required}
    with pytest.raises(ValueError, match=f"{name}.* needs the whole image"):
        itkcl.dask.map_steps(da.from_array(blobs(), 16), [("median", {}), (name, images)])


def test_wrong_steps():
    array = da.from_array(blobs(), 16)
    with pytest.raises(ValueError, match="Did you mean median"):
        itkcl.dask.map_steps(array, [("medain", {})])
    with pytest.raises(TypeError, match="is not a step"):
        itkcl.dask.map_steps(array, ("median", {}))
    with pytest.raises(ValueError, match="Step 1, median: .*Radius=-1"):
        itkcl.dask.map_steps(array, [("median", {"radius": -1})])


@pytest.mark.parametrize("fully_connected", [False, True])
@pytest.mark.parametrize(
    ("shape", "chunks", "share"),
    [
        ((30, 41, 52), UNEVEN, 0.3),
        ((12, 12, 12), 4, 0.1),
        ((40, 40), (1, 9), 0.5),
        ((4, 5, 6, 7), 3, 0.05),
        ((9, 9), 4, 0),
    ],
)
def test_label(shape, chunks, share, fully_connected):
    mask = np.random.default_rng(0).random(shape) < share
    labels = itkcl.dask.label(da.from_array(mask, chunks), fully_connected=fully_connected)
    assert_equal(labels.compute(), itkcl.connected_component(mask, fully_connected=fully_connected))


def test_too_many_labels():
    with pytest.raises(ValueError, match="800 objects, but uint8 holds at most 255"):
        itkcl.dask.label(da.from_array(np.indices((40, 40)).sum(0) % 2 > 0, 16), dtype="uint8")


def test_two_workers_of_which_one_is_stopped(tmp_path):
    marker = tmp_path / "stopped"

    def stop_once(block, block_id=None):
        if block_id == (1, 1, 1) and not marker.exists():
            marker.touch()
            os._exit(1)
        return block

    expected = in_one_piece(blobs(), FIVE_STEPS)
    mask = itkcl.dask.map_steps(da.from_array(blobs(), 16), FIVE_STEPS[:4], spacing=SPACING)
    with cluster(tmp_path) as workers, distributed.Client(workers) as client:
        assert_equal(itkcl.dask.label(mask).compute(), expected)
        assert all(report["launches"] > 0 for report in client.run(lambda: itkcl.statistics()).values())
        assert_equal(itkcl.dask.label(mask.map_blocks(stop_once, meta=mask._meta)).compute(), expected)
    assert marker.exists()


def test_workers_and_threads_spread_over_the_devices(tmp_path):
    said = python(
        f"""
import os, dask.array as da, distributed, itkcl
from support import blobs, cluster
twins = [str(device["index"]) for device in itkcl.devices() if "Portable" in device["platform"]]
if len(twins) != 2:
    raise SystemExit(print("no twins"))
if not itkcl.devices()[int(twins[0])]["default"] or "ITKCL_DEVICE" in os.environ:
    os.environ["ITKCL_DEVICE"] = ",".join(twins)
used = lambda: sorted(itkcl._session._sessions)
lazy = itkcl.dask.map_steps(da.from_array(blobs(), 12), [("median", {{}})])
with cluster({str(tmp_path)!r}) as workers, distributed.Client(workers) as client:
    result = lazy.compute()
    assert sorted(client.run(used).values()) == [[(int(index),)] for index in twins]
assert used() == []
assert (lazy.compute(scheduler="threads", num_workers=4) == result).all() and len(used()) == 2
""",
        POCL_DEVICES="pthread pthread",
    )
    if "no twins" in said:
        pytest.skip("PoCL is needed for two like devices.")


def test_the_zarr_example(tmp_path, monkeypatch):
    zarr.create_array(tmp_path / "scan.zarr", data=blobs(), chunks=(16, 20, 24))
    arguments = [tmp_path / "scan.zarr", tmp_path / "labels.zarr", "--threshold", 150, "--spacing", *SPACING]
    monkeypatch.setattr(sys, "argv", ["segment_zarr.py", *map(str, arguments)])
    runpy.run_path(str(ROOT / "Examples/segment_zarr.py"), run_name="__main__")
    assert_equal(zarr.open_array(tmp_path / "labels.zarr")[:], in_one_piece(blobs(), FIVE_STEPS))
