import numpy as np
import SimpleITK as sitk
from sweep import REALS, Case

PADS = {"PadLowerBound": (3, 0, 5, 1), "PadUpperBound": (9, 4, 2, 0)}
CROPS = {"LowerBoundaryCropSize": (3, 0, 1, 1), "UpperBoundaryCropSize": (1, 2, 0, 2)}
STRATEGIES = {
    "submatrix": sitk.ExtractImageFilter.DIRECTIONCOLLAPSETOSUBMATRIX,
    "guess": sitk.ExtractImageFilter.DIRECTIONCOLLAPSETOGUESS,
}


def index_and_size(region):
    return region[: len(region) // 2], region[len(region) // 2 :]


def region_of_interest(parameters, image):
    index, size = index_and_size(parameters["RegionOfInterest"])
    return sitk.RegionOfInterest(image, size, index)


def extract(parameters, image):
    index, size = index_and_size(parameters["ExtractionRegion"])
    return sitk.Extract(image, size, index, STRATEGIES[parameters["DirectionCollapseToStrategy"]])


def expand_nearest(parameters, image):
    return sitk.Expand(image, parameters["ExpandFactors"], sitk.sitkNearestNeighbor)


def mirror(parameters, image):
    """The first pixel is the mirror image of the one at the far ends."""
    flips = np.array(parameters["FlipAxes"])
    axes = np.reshape(image.GetDirection(), (len(flips), -1))
    far = image.TransformContinuousIndexToPhysicalPoint(flips * (np.array(image.GetSize()) - 1.0))
    result = sitk.Flip(image, parameters["FlipAxes"], True)
    result.SetOrigin(axes @ (np.where(flips, -1, 1) * (axes.T @ far)))
    return result


def bin_components(parameters, image):
    components = [sitk.VectorIndexSelectionCast(image, k) for k in range(image.GetNumberOfComponentsPerPixel())]
    return sitk.Compose([sitk.BinShrink(component, parameters["ShrinkFactors"]) for component in components])


def extraction(region, strategy):
    parameters = {"ExtractionRegion": region, "DirectionCollapseToStrategy": strategy}
    return Case("Extract", parameters, dimensions=(len(region) // 2,), reference=extract)


STEPS = {"NumberOfIterations": 10, "TimeStep": 0.02}

CASES = [
    Case("Shrink", {"ShrinkFactors": (2, 3, 4, 1)}),
    Case("Shrink", {"ShrinkFactors": (4, 2, 1, 2)}, components=3),
    Case("BinShrink", {"ShrinkFactors": (2, 3, 2, 1)}),
    Case("BinShrink", {"ShrinkFactors": (3, 2, 1, 2)}, components=2, reference=bin_components),
    Case("Expand", {"ExpandFactors": (3, 2, 1, 1), "Rounding": "truncate"}),
    Case("Expand", {"ExpandFactors": (2, 1, 3, 1), "Rounding": "truncate"}, components=2),
    Case("Expand", {"ExpandFactors": (2, 3, 1, 1), "Interpolator": "nearest"}, reference=expand_nearest),
    Case("Flip", {"FlipAxes": (True, False, True, True), "FlipAboutOrigin": True}, reference=mirror),
    Case("Flip", {"FlipAxes": (False, True, True, False), "FlipAboutOrigin": False}, components=3),
    Case("PermuteAxes", {"Order": (1, 0, 2, 3)}, components=2),
    Case("PermuteAxes", {"Order": (2, 0, 1)}, dimensions=(3,)),
    Case("RegionOfInterest", {"RegionOfInterest": [3, 2, 1, 20, 9, 7]}, dimensions=(3,), reference=region_of_interest),
    Case("Crop", CROPS),
    extraction([3, 2, 4, 20, 9, 0], "submatrix"),
    extraction([3, 2, 1, 0, 9, 7], "guess"),
    extraction([1, 2, 3, 4, 9, 5, 0, 0], "submatrix"),
    Case("ConstantPad", {**PADS, "Constant": 77}),
    Case("MirrorPad", PADS),
    Case("MirrorPad", {**PADS, "DecayBase": 0.8}),
    Case("ZeroFluxNeumannPad", PADS),
    Case("GradientAnisotropicDiffusion", {**STEPS, "ConductanceParameter": 1.5}, types=REALS),
    Case("CurvatureAnisotropicDiffusion", {**STEPS, "ConductanceParameter": 1.5}, types=REALS, bound=1e-5),
    Case("CurvatureFlow", STEPS),
]
