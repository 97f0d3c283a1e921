"""A filter for scalars works on each channel alone, and time is left alone unless it is named."""

import numpy as np
import pytest
import SimpleITK as sitk

import itkcl as cl
from itkcl import Image

SPACING = (0.8, 0.9, 2)
SERIES = np.random.default_rng(0).integers(0, 200, (3, 6, 9, 11, 2)).astype("int16")

FILTERS = {
    "median": lambda image: cl.median(image, radius=1),
    "gaussian": lambda image: cl.discrete_gaussian(image, variance=2, dtype="float32"),
    "recursive": lambda image: cl.smoothing_recursive_gaussian(image, sigma=1.5),
    "gradient": cl.gradient_magnitude,
    "diffusion": lambda image: cl.curvature_flow(image, number_of_iterations=2),
    "fill": lambda image: cl.binary_fillhole(image > 40),
    "erode": lambda image: cl.binary_erode(image > 10),
    "components": lambda image: cl.connected_component(image > 150),
    "distance": lambda image: cl.signed_maurer_distance_map(image > 150),
    "resample": lambda image: cl.resample(image, output_spacing=1.3),
    "pad": lambda image: cl.constant_pad(image, pad_lower_bound=2),
    "shrink": lambda image: cl.bin_shrink(image, shrink_factors=2),
}


def one_by_one(work, series, spacing=SPACING):
    """`series` has time first and channels last."""
    return np.stack(
        [np.stack([work(Image(part, spacing=spacing)) for part in np.moveaxis(point, -1, 0)], -1) for point in series]
    )


@pytest.mark.parametrize("name", FILTERS)
def test_each_channel_of_each_time_point(name):
    result = FILTERS[name](Image(np.moveaxis(SERIES, -1, 2), axes="TZCYX", spacing=(*SPACING, 0.01)))
    np.testing.assert_array_equal(result, one_by_one(FILTERS[name], SERIES))
    one = FILTERS[name](Image(SERIES[0, ..., 0], spacing=SPACING))
    assert (result.axes, result.spacing, result.origin) == ("tzyxc", (*one.spacing, 0.01), (*one.origin, 0))


@pytest.mark.parametrize("name", ["fill", "recursive", "resample", "pad"])
def test_time_points_of_one_slice_are_2d(name):
    result = FILTERS[name](Image(SERIES[:, 0], axes="tyxc", spacing=SPACING[:2]))
    np.testing.assert_array_equal(np.asarray(result)[:, 0], one_by_one(FILTERS[name], SERIES[:, 0], SPACING[:2]))


def test_an_oblique_slice_stays_in_place():
    direction = np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
    cine = Image(SERIES[:, 0, ..., 0], axes="tyx", origin=(1, 2, 3), direction=direction)
    padded = FILTERS["pad"](cine)
    assert (padded.shape, padded.origin) == ((3, 1, 11, 13), (1, 0, 1, 0))
    np.testing.assert_array_equal(padded.direction, direction)


def test_a_value_per_axis_reaches_time_and_a_sigma_of_0_skips_an_axis():
    series, plain = Image(SERIES[..., 0], axes="tzyx"), Image(SERIES[..., 0])
    np.testing.assert_array_equal(cl.median(series, radius=(0, 0, 1, 1)), cl.median(plain, radius=(0, 0, 1, 1)))
    assert not np.array_equal(cl.median(series), cl.median(plain))
    assert cl.constant_pad(series, pad_lower_bound=(0, 0, 0, 1), pad_upper_bound=2).shape == (4, 8, 11, 13)
    for smooth in (cl.smoothing_recursive_gaussian, cl.unsharp_mask, cl.bilateral):
        key = {cl.unsharp_mask: "sigmas", cl.bilateral: "domain_sigma"}.get(smooth, "sigma")
        expected = smooth(series, dtype="float32", **{key: 1})
        np.testing.assert_allclose(smooth(plain, dtype="float32", **{key: (1, 1, 1, 0)}), expected, atol=1e-3)


def test_a_3d_transform_reference_or_mask_serves_every_time_point():
    series = Image(SERIES, axes="tzyxc", spacing=SPACING)
    turn = sitk.Euler3DTransform((4, 4, 4), 0.1, 0.2, 0.3, (1, 0, 0))
    reference = Image(np.zeros((4, 5, 6), "uint8"), spacing=1.5)
    mask = SERIES[0, ..., 0] > 100
    for work in (
        lambda image: cl.resample(image, transform=turn, reference_image=reference),
        lambda image: cl.mask(image, mask_image=mask),
    ):
        np.testing.assert_array_equal(work(series), one_by_one(work, SERIES))
    assert cl.resample(reference, reference_image=series).shape == (6, 9, 11)


def test_statistics_span_time_and_are_listed_by_channel():
    series = Image(SERIES + np.array([0, 1000], "int16"), axes="tzyxc")
    assert cl.minimum_maximum(series).results["maximum"] == [199, 1199]
    counts = [cl.connected_component(point[..., 0] > 150).results["object_count"] for point in SERIES]
    assert cl.connected_component(Image(SERIES[..., 0] > 150, axes="tzyx")).results["object_count"] == counts
    assert cl.maximum_projection(series).shape == (1, 6, 9, 11, 2)
    assert cl.permute_axes(series, order=(3, 0, 1, 2)).axes == "wzyxc"


def test_measuring_gives_a_row_for_each_label_and_time_point():
    labels = (SERIES[0, ..., 1] // 100 + 1).astype("uint8")
    table = cl.measure(Image(labels, spacing=SPACING), Image(SERIES[..., 0], axes="tzyx", spacing=(*SPACING, 5)))
    assert table["centroid_t"].tolist() == [0, 0, 5, 5, 10, 10] and table["label"].tolist() == [1, 2] * 3
    np.testing.assert_allclose(
        table["mean"], [point[labels == label, 0].mean() for point in SERIES for label in (1, 2)]
    )
    np.testing.assert_allclose(table["volume"], table["voxels"] * np.prod(SPACING))


def test_parts_that_do_not_match_are_refused():
    two = Image(SERIES[0], is_vector=True)
    with pytest.raises(ValueError, match="channels"):
        cl.maximum(two, Image(np.zeros((6, 9, 11, 3), "int16"), is_vector=True))
    with pytest.raises(ValueError, match="takes scalar pixels"):
        cl.gradient(two)
    for axes in ("zyx", "tzyxx", "tzcyq"):
        with pytest.raises(ValueError, match="axes="):
            Image(SERIES, axes=axes)


@pytest.mark.parametrize("options", [["--divisions", 3], ["--memory", "40K"]])
@pytest.mark.parametrize(
    "steps",
    [
        "Median Mean Resample OutputSpacing=1.3",
        "Median BinaryThreshold LowerThreshold=110 ConnectedComponent",
        "OtsuThreshold BinaryErode",
        "CurvatureFlow NumberOfIterations=2",
    ],
)
def test_streamed_and_tiled_runs_are_the_same(itkcl, tmp_path, options, steps):
    Image(np.tile(SERIES, (2, 1, 2, 2, 1)), axes="tzyxc").write(tmp_path / "in.tif")
    said = itkcl("run", "in.tif", "whole.tif", *steps.split(), cwd=tmp_path).stdout
    assert itkcl("run", *options, "in.tif", "out.tif", *steps.split(), cwd=tmp_path).stdout == said
    assert (tmp_path / "whole.tif").read_bytes() == (tmp_path / "out.tif").read_bytes()
