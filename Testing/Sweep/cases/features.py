import SimpleITK as sitk
from sweep import INTEGERS, REALS, Case

EDGES = {"Variance": (2.0, 1.0, 3.0), "LowerThreshold": 20.0, "UpperThreshold": 60.0}
SMALL_INTEGERS = ("int8", "uint8", "int16", "uint16")


def through_float(name):
    """For integer pixels, which SimpleITK's filter does not take."""
    return lambda parameters, image: Case(name, parameters).expected([sitk.Cast(image, sitk.sitkFloat32)])


def fifth_derivative(_, image):
    """SimpleITK divides by the spacing only once."""
    return sitk.Derivative(sitk.Cast(image, sitk.sitkFloat32), 0, 5) * image.GetSpacing()[0] ** -4


CASES = [
    Case("Derivative", {"Direction": 1}, types=REALS),
    Case("Derivative", {"Order": 2, "UseImageSpacing": False}, types=REALS),
    Case("Derivative", {"Order": 5}, types=INTEGERS, reference=fifth_derivative),
    Case("Gradient", {"UseImageDirection": True}),
    Case("GradientMagnitude"),
    Case("Laplacian", types=REALS),
    Case("Laplacian", {"UseImageSpacing": False}, types=INTEGERS, reference=through_float("Laplacian")),
    Case("SobelEdgeDetection", types=REALS, dimensions=(2, 3)),
    Case("SobelEdgeDetection", types=INTEGERS, dimensions=(2, 3), reference=through_float("SobelEdgeDetection")),
    Case("ZeroCrossing", {"ForegroundValue": 200, "BackgroundValue": 3}, values=(-128, 127)),
    Case("CannyEdgeDetection", EDGES, types=REALS),
    Case("CannyEdgeDetection", EDGES, types=SMALL_INTEGERS, reference=through_float("CannyEdgeDetection")),
]
