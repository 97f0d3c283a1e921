#include "ResamplingFilters.h"

namespace test
{
namespace
{
using FloatSplines = itk::OpenCLBSplineDecompositionImageFilter<Shorts3, Floats3>;
using PreciseSplines = itk::OpenCLBSplineDecompositionImageFilter<Doubles2, Doubles2>;

TEST(BSplineDecomposition, InFloat)
{
  ExpectParity<FloatSplines>("SplineOrder=2", Of().On({ { 80, 57, 3 }, { 16, 2, 56 }, { 32, 13, 2 }, { 40, 41, 2 } }));
  ExpectParity<FloatSplines>("SplineOrder=5", Of().On({ { 33, 31, 29 } }));
}

TEST(BSplineDecomposition, InFloatOnLinesOfManyRuns)
{
  ExpectParity<itk::OpenCLBSplineDecompositionImageFilter<Floats2, Floats2>>(
    "", Of().On({ { 509, 67 }, { 41, 131 }, { 52, 57 }, { 2311, 3 } }));
}

TEST(BSplineDecomposition, KeepsEveryRoundingInDouble)
{
  ExpectParity<PreciseSplines>("", Of().Within(0).On({ { 133, 67 }, { 33, 32 }, { 64, 65 }, { 2, 3 } }));
}

TEST(BSplineDecomposition, OfEachOrderInDouble)
{
  // Lines on both sides of the lengths at which ITK cuts off the reflection.
  const std::vector<Size> sizes{ { 133, 131 }, { 2, 3 },   { 1, 1 },   { 14, 15 },
                                 { 18, 19 },   { 23, 24 }, { 28, 29 }, { 6, 8 } };
  for (unsigned int order = 0; order <= 5; ++order)
  {
    ExpectParity<PreciseSplines>(Text("SplineOrder=", order), Of().On(sizes));
  }
}
} // namespace
} // namespace test
