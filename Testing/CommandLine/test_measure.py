import csv
import json

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import IS_FULL_RUN

SPACING = (0.7, 1.1, 2.5, 1.5)
TYPES = ("int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64")


def save(name, array):
    """Writes an array on an oblique grid."""
    image = sitk.GetImageFromArray(array, isVector=False)
    direction = np.eye(array.ndim)
    direction[:2, :2] = [[0.8, -0.6], [0.6, 0.8]]
    image.SetDirection(direction.ravel())
    image.SetSpacing(SPACING[: array.ndim])
    image.SetOrigin((-90, 40, 300, 1)[: array.ndim])
    sitk.WriteImage(image, name)
    return image


def blobs(shape, count, seed):
    """The labels 0 to `count`, in bands with ragged edges."""
    axes = np.ogrid[tuple(slice(length) for length in shape)]
    levels = sum(np.sin(0.3 * axis + seed * (number + 1)) for number, axis in enumerate(axes)) / len(shape)
    levels = levels + np.random.default_rng(seed).uniform(-0.05, 0.05, shape)
    return np.clip((levels + 0.3) * count, 0, count).astype("int64")


def table(result):
    return {int(row["label"]): row for row in csv.DictReader(result.stdout.splitlines())}


def numbers(row, stem, dimension):
    return [float(row[f"{stem}_{axis}"]) for axis in "xyzt"[:dimension]]


def hausdorff(first, second):
    a, b = (np.argwhere(mask)[:, ::-1] * SPACING[: mask.ndim] for mask in (first, second))
    squares = sum((a[:, None, axis] - b[None, :, axis]) ** 2 for axis in range(first.ndim))
    return np.sqrt(max(squares.min(0).max(), squares.min(1).max()))


def results(itkcl, *words):
    said = itkcl("run", "--report", "r.json", words[0], "out.mha", *words[1:])
    with open("r.json") as file:
        found = json.load(file)["steps"][0]["results"]
    assert {key: json.loads(text) for key, text in (w.split("=") for w in said.stdout.split()[1::2])} == found
    return found


COMBINATIONS = [("uint32", "int16", (13, 22, 37)), ("float32", "float64", (45, 67)), ("int8", "uint64", (5, 7, 9, 13))]
if IS_FULL_RUN:
    COMBINATIONS += [(labels, TYPES[number - 3], (13, 22, 37)) for number, labels in enumerate(TYPES)]


@pytest.mark.parametrize(("label_type", "image_type", "shape"), COMBINATIONS)
def test_every_column_is_right_in_any_budget(itkcl, label_type, image_type, shape):
    labels, others = blobs(shape, 12, 1).astype(label_type), blobs(shape, 12, 2).astype("uint32")
    values = np.random.default_rng(3).uniform(0 if "u" in image_type else -100, 120, shape).astype(image_type)
    image = save("labels.mha", labels)
    save("image.mha", values)
    save("other.mha", others)
    words = ("measure", "labels.mha", "image.mha", "--against", "other.mha")
    said = itkcl(*words)
    assert itkcl(*words, "--memory", "24K").stdout == said.stdout
    rows = table(said)
    assert list(rows) == sorted((set(labels.ravel()) | set(others.ravel())) - {0})
    for label in set(labels.ravel()) & set(others.ravel()) - {0}:
        row, mask, other = rows[label], labels == label, others == label
        indices, inside = np.argwhere(mask)[:, ::-1], values[mask].astype(float)
        assert int(row["voxels"]) == mask.sum()
        assert numbers(row, "bbox_start", len(shape)) == list(indices.min(0))
        assert numbers(row, "bbox_size", len(shape)) == list(np.ptp(indices, axis=0) + 1)
        assert (float(row["minimum"]), float(row["maximum"])) == (inside.min(), inside.max())
        assert float(row["dice"]) == 2 * (mask & other).sum() / (mask.sum() + other.sum())
        centroid = image.TransformContinuousIndexToPhysicalPoint(indices.mean(0))
        assert numbers(row, "centroid", len(shape)) == pytest.approx(centroid, abs=1e-11)
        sigma = inside.std(ddof=1) if inside.size > 1 else 0
        wanted = (mask.sum() * np.prod(image.GetSpacing()), inside.mean(), sigma, hausdorff(mask, other))
        assert [float(row[name]) for name in ("volume", "mean", "sigma", "hausdorff")] == pytest.approx(wanted, 1e-11)


def test_the_columns_and_the_labels_that_one_image_lacks(itkcl):
    sitk.WriteImage(sitk.GetImageFromArray(np.array([[0, 2, 2], [-1, 0, 0]], "int8")), "a.mha")
    sitk.WriteImage(sitk.GetImageFromArray(np.array([[2, 2, 0], [2**32 - 1, 0, 0]], "uint32")), "b.mha")
    shape = "label,voxels,volume,centroid_x,centroid_y,bbox_start_x,bbox_start_y,bbox_size_x,bbox_size_y"
    first = [row.split(",")[:9] for row in itkcl("measure", "a.mha").stdout.split()]
    assert list(map(",".join, first)) == [shape, "-1,1,1,0,1,0,1,1,1", "2,2,2,1.5,0,1,0,2,1"]
    said = itkcl("measure", "a.mha", "a.mha", "--against", "b.mha", env={"LC_ALL": "de_DE.UTF-8"})
    assert [",".join(row.split(",")[:20]) for row in said.stdout.split()] == [
        f"{shape},mean,sigma,minimum,maximum,dice,hausdorff,hd95,mean_surface_distance,surface_dice,sum,surface",
        f"-1,1,1,0,1,0,1,1,1,-1,0,-1,-1,0,inf,inf,inf,0,-1,{table(said)[-1]['surface']}",
        f"2,2,2,1.5,0,1,0,2,1,2,0,2,2,0.5,1,0.95,0.5,1,4,{table(said)[2]['surface']}",
        "4294967295,0,0,nan,nan,0,0,0,0,nan,nan,nan,nan,0,inf,inf,inf,0,nan,nan",
    ]
    chosen = itkcl("measure", "--columns", "surface_dice,feret", "a.mha", "--against", "b.mha", "--tolerance", "0.5")
    assert chosen.stdout.split() == ["label,surface_dice,feret", "-1,0,0", "2,0.5,1", "4294967295,0,nan"]
    save("empty.mha", np.zeros((3, 4), "int8"))
    assert itkcl("measure", "empty.mha", "--columns", "voxels,volume,centroid,bbox").stdout == f"{shape}\n"
    assert itkcl("measure", "--touching", "b.mha").stdout == "label,neighbor,faces,area\n2,4294967295,1,1\n"


def test_labels_are_exact_to_64_bits(itkcl):
    labels = [2**53 + 1, 2**64 - 2, 2**64 - 1]
    save("labels.mha", np.array([labels, labels], "uint64"))
    assert list(table(itkcl("measure", "labels.mha"))) == labels


def test_thousands_of_labels_that_lie_far_from_their_namesakes(itkcl):
    blocks = np.arange(1, 4097, dtype="uint32").reshape(16, 16, 16)
    labels = np.kron(blocks, np.ones((3, 4, 5), "uint32"))
    save("labels.mha", labels)
    save("other.mha", labels[::-1, :, ::-1].copy())
    rows = table(itkcl("measure", "labels.mha", "--against", "other.mha"))
    z, _, x = np.indices(blocks.shape).reshape(3, -1)
    wanted = np.hypot((15 - 2 * x) * 5 * SPACING[0], (15 - 2 * z) * 3 * SPACING[2])
    np.testing.assert_allclose([float(row["hausdorff"]) for row in rows.values()], wanted, rtol=1e-14)


def test_a_large_label_beside_small_ones(itkcl):
    labels = np.zeros((104, 110, 120), "uint32")
    labels[2:102, 3:108, 4:114] = 7
    labels[50:53, 40:45, 60:70] = 9
    others = np.roll(labels, (1, -2, 3), (0, 1, 2))
    save("labels.mha", labels)
    save("other.mha", others)
    words = ("measure", "labels.mha", "--against", "other.mha")
    said = itkcl(*words)
    assert itkcl(*words, "--memory", "4M").stdout == said.stdout
    wanted = np.linalg.norm(np.multiply((3, 2, 1), SPACING[:3]))
    assert [float(row["hausdorff"]) for row in table(said).values()] == pytest.approx([wanted] * 2, 1e-12)


def test_real_nuclei(itkcl, data):
    files = [data / "microscopy" / name for name in ("mask2d.tif", "img2d.tif")]
    oracle = sitk.LabelIntensityStatisticsImageFilter()
    oracle.Execute(*map(sitk.ReadImage, files))
    rows = table(itkcl("measure", *files))
    assert tuple(rows) == oracle.GetLabels()
    for label, row in rows.items():
        wanted = (*oracle.GetCentroid(label), oracle.GetMean(label), oracle.GetStandardDeviation(label))
        assert [float(row[name]) for name in ("centroid_x", "centroid_y", "mean", "sigma")] == pytest.approx(wanted)


@pytest.mark.parametrize("value", [1.5, np.nan, -np.inf, 2.0**70])
def test_real_labels_must_be_whole(itkcl, value):
    save("good.mha", np.array([[0, 1], [2, 3]], "float32"))
    save("bad.mha", np.array([[0, 1], [2, value]], "float32"))
    said = itkcl("measure", "good.mha", "--against", "bad.mha", status=1)
    assert f"the reference has the value {str(value)[:3]}" in said.stderr and "whole" in said.stderr
    assert said.stdout == ""


def test_wrong_input_is_explained(itkcl):
    save("labels.mha", np.ones((4, 5), "uint8"))
    save("other.mha", np.ones((4, 6), "uint8"))
    sitk.WriteImage(sitk.GetImageFromArray(np.ones((4, 5, 2), "uint8"), isVector=True), "vectors.mha")
    for words in (["other.mha"], ["--against", "other.mha"]):
        error = itkcl("measure", "labels.mha", *words, status=1).stderr
        assert "size 6x4, spacing 0.7,1.1" in error and "size 5x4, spacing 0.7,1.1" in error
    assert "2 components" in itkcl("measure", "vectors.mha", status=1).stderr
    assert "absent.mha" in itkcl("measure", "absent.mha", status=1).stderr
    assert "LABELS" in itkcl("measure", status=2).stderr
    assert "--against" in itkcl("measure", "labels.mha", "--agains", "other.mha", status=2).stderr
    assert "--memory" in itkcl("measure", "labels.mha", "--memory", "much", status=2).stderr
    assert "--device" in itkcl("measure", "labels.mha", "--device", "no such", status=2).stderr


def test_the_steps_print_their_numbers(itkcl):
    shape = (13, 22, 37)
    labels, others = (save(f"{seed}.mha", blobs(shape, 5, seed).astype("uint32")) for seed in (1, 2))
    image = save("image.mha", np.random.default_rng(3).integers(-500, 500, shape, "int16"))

    found = results(itkcl, "image.mha", "LabelStatistics", "LabelInput=1.mha", "HistogramParameters=100,-500,500")
    oracle = sitk.LabelStatisticsImageFilter()
    oracle.Execute(image, labels)
    assert found["Labels"] == sorted(oracle.GetLabels())
    for name in ("Count", "Minimum", "Maximum", "Sum", "Mean", "Sigma", "Variance"):
        assert found[f"{name}PerLabel"] == pytest.approx([getattr(oracle, f"Get{name}")(n) for n in found["Labels"]])
    assert found["BoundingBoxPerLabel"] == [i for n in found["Labels"] for i in oracle.GetBoundingBox(n)]
    for label, median in zip(found["Labels"], found["MedianPerLabel"], strict=True):
        inside = np.sort(sitk.GetArrayFromImage(image)[sitk.GetArrayFromImage(labels) == label])
        assert median == inside[inside.size // 2] // 10 * 10 + 5

    found = results(itkcl, "1.mha", "LabelOverlapMeasures", "TargetImage=2.mha")
    oracle = sitk.LabelOverlapMeasuresImageFilter()
    oracle.Execute(labels, others)
    for name in ("DiceCoefficient", "JaccardCoefficient", "VolumeSimilarity", "FalseNegativeError"):
        getter = getattr(oracle, f"Get{name}")
        assert [found[name], *found[f"{name}PerLabel"]] == pytest.approx([getter(), *map(getter, found["Labels"])])

    found = results(itkcl, "1.mha", "HausdorffDistance", "Input2=2.mha")
    oracle = sitk.HausdorffDistanceImageFilter()
    oracle.Execute(labels, others)
    assert found == pytest.approx({name: getattr(oracle, f"Get{name}")() for name in found}) and len(found) == 2

    save("one.mha", np.ones(shape, "uint32"))
    assert results(itkcl, "image.mha", "LabelStatistics", "LabelInput=one.mha")["Labels"] == [1]
