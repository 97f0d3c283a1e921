from sweep import Case


def first(_, image, *__):
    return image


CASES = [
    Case("SignedMaurerDistanceMap", {"UseImageSpacing": True, "SquaredDistance": False}, values=None),
    Case(
        "SignedMaurerDistanceMap",
        {"UseImageSpacing": False, "SquaredDistance": True, "InsideIsPositive": True, "BackgroundValue": 1},
        values=None,
    ),
    # test_measure.py checks their numbers.
    Case("LabelStatistics", images={"LabelInput": "uint8"}, reference=first),
    Case("LabelOverlapMeasures", images={"TargetImage": None}, values=None, reference=first),
    Case("HausdorffDistance", images={"Input2": "uint8"}, values=None, reference=first),
]
