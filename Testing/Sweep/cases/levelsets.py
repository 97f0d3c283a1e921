import SimpleITK as sitk
from sweep import INTEGERS, REALS, Case

FEATURE = {"FeatureImage": None}
STEPS = {"NumberOfIterations": 8, "MaximumRMSError": 0.0, "PropagationScaling": 1.0}
RANGE = {**STEPS, "LowerThreshold": -20.0, "UpperThreshold": 50.0, "CurvatureScaling": 5.0}
COMMON = {"images": FEATURE, "values": (-100, 100), "dimensions": (2, 3)}


def through_float(name):
    """For integer pixels, which SimpleITK's filter does not take."""
    return lambda parameters, *images: Case(name, parameters).expected([sitk.Cast(i, sitk.sitkFloat32) for i in images])


CASES = [
    case
    for name, parameters in (
        ("ThresholdSegmentationLevelSet", RANGE),
        ("GeodesicActiveContourLevelSet", {**STEPS, "AdvectionScaling": 0.0, "ReverseExpansionDirection": True}),
    )
    for case in (
        Case(name, parameters, types=REALS, **COMMON),
        Case(name, parameters, types=INTEGERS, reference=through_float(name), **COMMON),
    )
]
