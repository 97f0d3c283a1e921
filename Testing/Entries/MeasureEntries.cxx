#include "Entries.h"

namespace
{
const bool added =
  test::Entries::Add({ {
                         ("BinaryThreshold LowerThreshold=600 SignedMaurerDistanceMap Clamp LowerBound=-9 "
                          "UpperBound=40 ShiftScale Shift=9 "
                          "Scale=20"),
                         "LabelStatistics LabelInput=input HistogramParameters=8,0,1000",
                         "BinaryThreshold LowerThreshold=500 Cast Type=int16 LabelStatistics LabelInput=previous",
                         "LabelOverlapMeasures TargetImage=input",
                         "Maximum Constant=1 HausdorffDistance Input2=input",
                       },
                       {},
                       {} });
}
