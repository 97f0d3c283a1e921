#include "Entries.h"

namespace
{
const bool added = test::Entries::Add({ {
                                          "OtsuThreshold",
                                          "LiThreshold",
                                          "TriangleThreshold",
                                          "YenThreshold",
                                          "HuangThreshold",
                                          "IsoDataThreshold",
                                          "OtsuMultipleThresholds NumberOfThresholds=2 NumberOfHistogramBins=32",
                                          "RelabelComponent MinimumObjectSize=2",
                                          "ChangeLabel ChangeMap=0:7,500:1,501:900",
                                          "BinaryThreshold LowerThreshold=400 BinaryContour FullyConnected=true",
                                          "Divide Constant=300 LabelContour BackgroundValue=0",
                                          "LabelOverlay LabelImage=input Type=uint8 VectorIndexSelectionCast Index=1",
                                        },
                                        {},
                                        {} });
} // namespace
