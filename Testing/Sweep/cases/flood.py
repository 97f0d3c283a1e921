import SimpleITK as sitk
from sweep import INTEGERS, Case

SMALL = (0, 120)
THRESHOLDS = {"Threshold1": 60, "Threshold2": 95, "Threshold3": 110, "Threshold4": 115, "InsideValue": 1}


def grown(name):
    def reference(parameters, image):
        oracle = getattr(sitk, f"{name}ImageFilter")()
        oracle.AddSeed(parameters.pop("Seed"))
        for key, value in parameters.items():
            getattr(oracle, f"Set{key}")(1 if value == "full" else value)
        return oracle.Execute(image)

    return reference


CASES = [
    Case(
        "ConnectedThreshold",
        {"Seed": (9, 7, 5, 2), "Lower": 5, "Upper": 75, "Connectivity": "full"},
        values=SMALL,
        reference=grown("ConnectedThreshold"),
    ),
    Case(
        "ConfidenceConnected",
        {"Seed": (9, 7, 5, 2), "Multiplier": 2.2, "InitialNeighborhoodRadius": 2},
        values=SMALL,
        reference=grown("ConfidenceConnected"),
    ),
    Case("DoubleThreshold", THRESHOLDS, values=SMALL),
    Case("BinaryFillhole", {"ForegroundValue": 1, "FullyConnected": False}, values=None, types=INTEGERS),
    Case("GrayscaleFillhole", {"FullyConnected": True}),
    Case("HMaxima", {"Height": 30}),
    Case("HMinima", {"Height": 30, "FullyConnected": True}),
    Case("RegionalMaxima", {"ForegroundValue": 1}, values=(0, 9)),
    Case("RegionalMinima", {"ForegroundValue": 1, "FullyConnected": True}),
]
