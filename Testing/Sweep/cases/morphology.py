from sweep import Case

BALL = {"Radius": (3, 2, 1, 1), "Shape": "ball"}
CROSS = {"Radius": (17, 2, 2, 1), "Shape": "cross"}
BOX = {"Radius": (2, 4, 1, 1), "Shape": "box"}

CASES = [
    Case("GrayscaleDilate", BALL),
    Case("GrayscaleErode", BOX),
    Case("GrayscaleMorphologicalOpening", BOX),
    Case("GrayscaleMorphologicalClosing", {**BALL, "SafeBorder": False}),
    Case("WhiteTopHat", BALL),
    Case("BlackTopHat", {**BOX, "SafeBorder": False}),
    Case("MorphologicalGradient", CROSS),
    Case("BinaryMedian", {"Radius": (2, 1, 1, 1), "ForegroundValue": 1, "BackgroundValue": 3}, values=None),
    Case("Rank", {"Radius": (2, 1, 1, 1), "Rank": 0.3}),
    Case("Rank", {"Radius": (6, 3, 1, 1), "Rank": 0.8}, types=("int8", "uint8")),
]
