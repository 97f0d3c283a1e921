import SimpleITK as sitk
from sweep import INTEGERS, Case


def changed(parameters, image):
    pairs = (change.split(":") for change in parameters["ChangeMap"].split(","))
    return sitk.ChangeLabel(image, {float(old): float(new) for old, new in pairs})


METHODS = ("Otsu", "Li", "Triangle", "Yen", "Huang", "IsoData")
# SimpleITK has defaults of its own for these.
MARKS = {"InsideValue": 1, "NumberOfHistogramBins": 200}
LABELS = {"LabelImage": "uint16"}
# SimpleITK's colours have the type of the greys. Not of 64 bits: scaling ITK's colours to those types overflows.
GREYS = {
    **{name: name for name in ("int8", "int16", "uint16", "int32", "uint32")},
    "float32": "float",
    "float64": "double",
}

CASES = [
    *(Case(f"{method}Threshold", MARKS) for method in METHODS),
    Case(
        "OtsuThreshold",
        {**MARKS, "MaskValue": 2, "ReturnBinMidpoint": True},
        images={"MaskImage": "uint8"},
        values=(0, 4),
    ),
    Case("OtsuMultipleThresholds", {"NumberOfThresholds": 2, "LabelOffset": 1, "ValleyEmphasis": True}),
    Case("RelabelComponent", {"MinimumObjectSize": 20}, values=(-20, 100), types=INTEGERS),
    Case("RelabelComponent", {"SortByObjectSize": False}, values=(0, 100), types=INTEGERS),
    Case("ChangeLabel", {"ChangeMap": "1:5,5:1,3:0,100:2"}, values=(0, 7), types=INTEGERS, reference=changed),
    Case("BinaryContour", {"ForegroundValue": 1, "BackgroundValue": 3}, values=None),
    Case("BinaryContour", {"ForegroundValue": 1, "BackgroundValue": 0, "FullyConnected": True}, values=None),
    Case("LabelContour", {"BackgroundValue": 0}, values=(-1, 3), types=INTEGERS),
    Case("LabelContour", {"BackgroundValue": 1, "FullyConnected": True}, values=(0, 3), types=INTEGERS),
    Case("LabelOverlay", {"Opacity": 0.25, "BackgroundValue": 20}, images=LABELS, values=(0, 70), types=("uint8",)),
    *(
        Case(
            "LabelOverlay",
            {"Colormap": [9, 80, 255, 200, 3, 0], "Type": word},
            images=LABELS,
            values=(0, 5),
            types=(grey,),
        )
        for grey, word in GREYS.items()
    ),
]
