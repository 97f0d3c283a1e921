"""The jobs of Examples/jobs in SimpleITK, and in scikit-image or SciPy where it lacks a step."""

from pathlib import Path
from typing import Any

import numpy as np
import SimpleITK as sitk
import tifffile
from job_inputs import NUCLEI_SPACING
from scipy import ndimage
from scipy.spatial import cKDTree
from skimage import measure, morphology, restoration, segmentation

pixels = sitk.GetArrayFromImage


def like(image: Any, array: Any) -> Any:
    result = sitk.GetImageFromArray(array)
    result.CopyInformation(image)
    return result


def noise_of(array: Any) -> float:
    """From the median of the finest diagonal wavelet coefficients."""
    detail = np.diff(np.diff(np.diff(array.astype(np.float32), axis=0), axis=1), axis=2) / 8**0.5
    return float(np.median(abs(detail[detail != 0])) / 0.6745)


def save(folder: Path, name: str, rows: Any) -> None:
    np.savetxt(folder / name, np.array(rows, float), delimiter=",")


def registered(fixed: Any, moving: Any) -> Any:
    """An affine stage and then demons, each on three levels."""
    method = sitk.ImageRegistrationMethod()
    method.SetMetricAsMattesMutualInformation()
    method.SetMetricSamplingStrategy(method.RANDOM)
    method.SetMetricSamplingPercentage(0.02, 1)
    method.SetOptimizerAsRegularStepGradientDescent(2, 1e-3, 100)
    method.SetOptimizerScalesFromPhysicalShift()
    method.SetShrinkFactorsPerLevel([4, 2, 1])
    method.SetSmoothingSigmasPerLevel([2, 1, 0])
    method.SetInitialTransform(sitk.CenteredTransformInitializer(fixed, moving, sitk.AffineTransform(3)))
    affine = method.Execute(fixed, moving)
    matched = sitk.HistogramMatching(sitk.Resample(moving, fixed, affine), fixed, 256, 7)
    demons = sitk.FastSymmetricForcesDemonsRegistrationFilter()
    demons.SetStandardDeviations(1.5)
    field = sitk.Image(fixed.GetSize(), sitk.sitkVectorFloat64)
    field.CopyInformation(fixed)
    for factor, iterations in ((4, 100), (2, 50), (1, 20)):
        pair = [sitk.BinShrink(image, [factor] * 3) for image in (fixed, matched)]
        demons.SetNumberOfIterations(iterations)
        field = demons.Execute(*pair, sitk.Resample(field, pair[0]))
    return sitk.CompositeTransform([affine, sitk.DisplacementFieldTransform(field)])


def brain(scan: Path, atlas: Path, atlas_labels: Path, folder: Path) -> None:
    upright = sitk.DICOMOrient(sitk.ReadImage(scan, sitk.sitkFloat32), "RAS")
    even = pixels(sitk.N4BiasFieldCorrection(upright, upright > 0))
    sigma = noise_of(even)
    clean = like(upright, restoration.denoise_nl_means(even, 3, 3, 0.8 * sigma, sigma=sigma, preserve_range=True))
    sitk.WriteImage(clean, folder / "clean.nii")
    transform = registered(clean, sitk.ReadImage(atlas, sitk.sitkFloat32))
    regions = sitk.Resample(sitk.ReadImage(atlas_labels), clean, transform, sitk.sitkLabelLinear)
    sitk.WriteImage(regions, folder / "regions.nii")
    found = sitk.LabelStatisticsImageFilter()
    found.Execute(clean, regions)
    save(folder, "volumes.csv", [(n, found.GetCount(n), found.GetMean(n)) for n in found.GetLabels()])


def largest_of_each(labels: Any) -> Any:
    result = np.zeros_like(labels)
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        if box:
            pieces = measure.label(labels[box] == label)
            result[box][pieces == np.bincount(pieces[pieces != 0]).argmax()] = label
    return result


def prepare(ct: Path, labels: Path, folder: Path) -> None:
    scan = sitk.ReadImage(ct)
    body = pixels(sitk.RelabelComponent(sitk.ConnectedComponent(scan > -500, True)) == 1)
    (box,) = ndimage.find_objects(body)
    scan, truth, inside = scan[box[::-1]], sitk.ReadImage(labels)[box[::-1]], body[box] != 0
    values = pixels(scan).astype(np.float32)
    values = np.clip(values, *np.percentile(values[inside], (0.5, 99.5)))
    normal = like(scan, ((values - values[inside].mean()) / values[inside].std()).astype(np.float32))
    steps = 1.5 / np.array(scan.GetSpacing())
    size = np.floor(scan.GetSize() / steps + 0.5).astype(int).tolist()
    origin = scan.TransformContinuousIndexToPhysicalPoint((steps - 1) / 2)
    image = sitk.Resample(normal, size, sitk.Transform(), sitk.sitkBSpline, origin, [1.5] * 3, scan.GetDirection())
    sitk.WriteImage(image, folder / "image.nii")
    sitk.WriteImage(sitk.Resample(truth, image, sitk.Transform(), sitk.sitkLabelLinear), folder / "labels.nii")


def finish(prediction: Path, labels: Path, folder: Path) -> None:
    reference = sitk.ReadImage(labels)
    returned = sitk.Resample(sitk.ReadImage(prediction), reference, sitk.Transform(), sitk.sitkLabelLinear)
    result, truth, spacing = largest_of_each(pixels(returned)), pixels(reference), reference.GetSpacing()[::-1]
    sitk.WriteImage(like(reference, result), folder / "result.nii")
    rows = []
    for label, boxes in enumerate(zip(ndimage.find_objects(result), ndimage.find_objects(truth), strict=False), 1):
        if all(boxes):
            box = tuple(slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(*boxes, strict=True))
            masks = [image[box] == label for image in (result, truth)]
            a, b = (np.argwhere(mask & ~ndimage.binary_erosion(mask)) * spacing for mask in masks)
            ways = [cKDTree(one).query(other, workers=-1)[0] for one, other in ((a, b), (b, a))]
            dice, both = 2 * (masks[0] & masks[1]).sum() / np.sum(masks), np.concatenate(ways)
            worst = max(np.percentile(way, 95) for way in ways)
            rows.append((label, dice, worst, both.mean(), np.mean(both <= max(spacing))))
    save(folder, "scores.csv", rows)


def nuclei(stack: Path, psf: Path, folder: Path) -> None:
    channels = [sitk.GetImageFromArray(channel) for channel in tifffile.imread(stack)]
    for channel in channels:
        channel.SetSpacing(NUCLEI_SPACING[::-1])
    kernel = sitk.GetImageFromArray(tifffile.imread(psf))
    kernel.SetSpacing(NUCLEI_SPACING[::-1])
    sharp = sitk.RichardsonLucyDeconvolution(sitk.Cast(channels[0], sitk.sitkFloat32), kernel, 10, True)
    flat = sitk.WhiteTopHat(sitk.DiscreteGaussian(sharp, [0.25] * 3), [20, 20, 10], sitk.sitkBox)
    mask = sitk.OtsuThreshold(flat, 0, 1, 256)
    depth = sitk.SignedMaurerDistanceMap(mask, squaredDistance=False, useImageSpacing=True)
    seeds = sitk.ConnectedComponent(sitk.RegionalMinima(sitk.HMinima(depth, 0.5)))
    found = segmentation.watershed(pixels(depth), pixels(seeds), mask=pixels(mask))
    found[np.bincount(found.ravel())[found] * np.prod(NUCLEI_SPACING) < 30] = 0
    found = segmentation.clear_border(found)
    for name, array in (("nuclei", found), ("cells", segmentation.expand_labels(found, 2, NUCLEI_SPACING))):
        labels = like(mask, array.astype(np.uint32))
        sitk.WriteImage(labels, folder / f"{name}.nii")
        table, rows = sitk.LabelIntensityStatisticsImageFilter(), []
        for channel in channels:
            table.Execute(labels, channel)
            rows += [(table.GetPhysicalSize(n), table.GetRoundness(n), table.GetMean(n)) for n in table.GetLabels()]
        save(folder, f"{name}.csv", rows)


def thickness_of(solid: Any) -> Any:
    """Neither library has it. This is the usual estimate, by a distance map for each whole radius."""

    def distances(mask: Any) -> Any:
        return pixels(
            sitk.SignedMaurerDistanceMap(sitk.GetImageFromArray(mask.astype(np.uint8)), squaredDistance=False)
        )

    radii = distances(~solid)
    thickness = np.where(solid, 2 * radii, 0)
    for radius in range(2, int(radii.max()) + 1):
        np.maximum(thickness, 2 * radius, out=thickness, where=distances(radii >= radius) < radius)
    return thickness


def bone(scan: Path, folder: Path) -> None:
    image = sitk.ReadImage(scan, sitk.sitkFloat32)
    smooth = restoration.denoise_tv_chambolle(pixels(image), noise_of(pixels(image)))
    mask = sitk.OtsuThreshold(like(image, smooth), 0, 1, 256)
    solid = pixels(mask) != 0
    thickness = thickness_of(solid) * np.float32(image.GetSpacing()[0])
    sitk.WriteImage(like(image, thickness), folder / "thickness.nii")
    sitk.WriteImage(like(image, morphology.skeletonize(solid).astype(np.uint8)), folder / "skeleton.nii")
    shape = sitk.LabelShapeStatisticsImageFilter()
    shape.Execute(mask)
    row = shape.GetPhysicalSize(1), shape.GetPerimeter(1), measure.euler_number(solid, 3), thickness[solid].mean()
    save(folder, "solid.csv", [row])
