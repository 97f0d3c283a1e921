"""OME-Zarr, against stores that the package zarr writes and reads."""

import dask.array as da
import numpy as np
import pytest
import zarr
from support import assert_equal, assert_same, blobs, oblique

import itkcl
import itkcl.dask

SERIES = blobs((24, 10, 12)).reshape(2, 3, 4, 10, 12)


def store(path, array, axes, version="0.5", **extra):
    """Two levels. `axes` has each one's name, unit, scale and translation."""
    names, units, scale, translation = zip(*axes, strict=True)
    group = zarr.open_group(path, mode="w", zarr_format=2 if version == "0.4" else 3)
    datasets = []
    for level in (0, 1):
        group.create_array(str(level), data=array[..., :: level + 1], chunks=(3,) * array.ndim)
        moves = [{"type": "scale", "scale": [*scale[:-1], scale[-1] * (level + 1)]}]
        moves += [{"type": "translation", "translation": translation}]
        datasets.append({"path": str(level), "coordinateTransformations": moves})
    described = [
        {"name": name, "type": {"t": "time", "c": "channel"}.get(name, "space"), **({"unit": unit} if unit else {})}
        for name, unit in zip(names, units, strict=True)
    ]
    about = {
        "version": version,
        "multiscales": [{"version": version, "axes": described, "datasets": datasets, **extra}],
    }
    group.attrs.update(about if version == "0.4" else {"ome": about})
    return path


AXES = [("t", "minute", 2, 1), ("c", None, 1, 0), ("z", "millimeter", 0.5, 0)]
AXES += [("y", "nanometer", 250, 1000), ("x", "micrometer", 0.25, -3)]


@pytest.mark.parametrize("version", ["0.4", "0.5"])
def test_reading(version, tmp_path):
    path = store(tmp_path / "a.ome.zarr", SERIES, AXES, version)
    for image in (itkcl.dask.read(path), itkcl.read(path)):
        assert (image.axes, image.unit) == ("tzyxc", "um")
        assert (image.spacing, image.origin) == ((0.25, 0.25, 500, 120), (-3, 1, 0, 60))
        assert_equal(image, np.moveaxis(SERIES, 1, -1))
    assert itkcl.dask.read(path, level=1).spacing[0] == 0.5
    with pytest.raises(ValueError, match="level=2"):
        itkcl.dask.read(path, 2)


def test_a_transformation_of_all_levels_counts(tmp_path):
    moves = [{"type": "scale", "scale": [2, 4]}, {"type": "translation", "translation": [10, 20]}]
    image = itkcl.dask.read(store(tmp_path / "a.zarr", blobs()[0], AXES[3:], coordinateTransformations=moves))
    assert (*image.spacing, *image.origin) == pytest.approx((1, 0.5, 8, 2.01))


def test_writing(tmp_path):
    lazy = da.from_array(SERIES, (1, 1, (1, 3), 7, 5))
    itkcl.dask.Image(lazy, axes="tczyx", spacing=(1, 2, 3, 4), origin=(5, 6, 7, 8), unit="um").write(
        tmp_path / "a.zarr"
    )
    group = zarr.open_group(tmp_path / "a.zarr")
    (about,) = group.attrs["ome"]["multiscales"]
    (level,) = about["datasets"]
    assert [(axis["name"], axis.get("unit")) for axis in about["axes"]] == [
        *[("t", "second"), ("c", None)],
        *[(name, "micrometer") for name in "zyx"],
    ]
    assert [move[move["type"]] for move in level["coordinateTransformations"]] == [[4, 1, 3, 2, 1], [8, 0, 7, 6, 5]]
    assert_equal(group[level["path"]][:], SERIES)


def test_a_store_can_be_filtered_onto_itself(tmp_path):
    whole = itkcl.Image(oblique(blobs()))
    whole.write(path := tmp_path / "a.ome.zarr")
    steps = [("shrink", {"shrink_factors": 2}), ("binary_threshold", {"lower_threshold": 150, "dtype": "bool"})]
    itkcl.dask.label(itkcl.dask.map_steps(itkcl.dask.read(path), steps)).write(path)
    assert_same(itkcl.read(path), itkcl.connected_component(itkcl.shrink(whole, shrink_factors=2) >= 150).to_sitk())
    (whole > 0).write(path)
    assert_equal(itkcl.read(path), (blobs() > 0).view("uint8"))


def test_nothing_is_lost(tmp_path):
    image = itkcl.dask.Image(da.from_array(blobs(), 16))
    image.write(tmp_path / "a.zarr")
    with pytest.raises(ZeroDivisionError):
        itkcl.dask.Image(image.array.map_blocks(lambda _: 1 // 0, meta=blobs())).write(tmp_path / "a.zarr")
    assert_equal(itkcl.read(tmp_path / "a.zarr"), blobs())
    assert [file.name for file in tmp_path.iterdir()] == ["a.zarr"]

    (tmp_path / "b.zarr").mkdir()
    with pytest.raises(FileExistsError):
        image.write(tmp_path / "b.zarr")
    with pytest.raises(ValueError, match="compute"):
        image.write(tmp_path / "a.nii")
    with pytest.raises(ValueError, match="no fourth axis but time"):
        itkcl.Image(SERIES[0]).write(tmp_path / "c.zarr")
    with pytest.raises(ValueError, match="'parsec', is not supported"):
        itkcl.read(store(tmp_path / "c.zarr", blobs()[0], [("y", "parsec", 1, 0), ("x", "parsec", 1, 0)]))
    with pytest.raises(FileNotFoundError):
        itkcl.dask.read(tmp_path / "d.zarr")
