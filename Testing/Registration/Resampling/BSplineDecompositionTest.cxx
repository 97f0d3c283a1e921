#include "Parity.h"
#include "itkOpenCLBSplineDecompositionImageFilter.h"

namespace test
{
namespace
{
TEST(BSplineDecomposition, InFloat)
{
  using Filter = itk::OpenCLBSplineDecompositionImageFilter<itk::Image<short, 3>, itk::Image<float, 3>>;
  ExpectParity<Filter>();
  ExpectParity<Filter>([](auto & filter) { filter.SetSplineOrder(2); },
                       ParityOptions().On({ { 80, 57, 3 }, { 16, 2, 56 }, { 32, 13, 2 }, { 40, 41, 2 } }));
  ExpectParity<Filter>([](auto & filter) { filter.SetSplineOrder(5); }, ParityOptions().On({ { 33, 31, 29 } }));
}

TEST(BSplineDecomposition, InFloatOnLinesOfManyRuns)
{
  using Floats = itk::Image<float, 2>;
  ExpectParity<itk::OpenCLBSplineDecompositionImageFilter<Floats, Floats>>(
    [](auto &) {}, ParityOptions().On({ { 509, 67 }, { 41, 131 }, { 52, 57 }, { 2311, 3 } }));
}

TEST(BSplineDecomposition, KeepsEveryRoundingInDouble)
{
  using Doubles = itk::Image<double, 2>;
  ParityOptions options = ParityOptions().On({ { 133, 67 }, { 33, 32 }, { 64, 65 }, { 2, 3 } });
  options.Bound = Tolerance();
  ExpectParity<itk::OpenCLBSplineDecompositionImageFilter<Doubles, Doubles>>([](auto &) {}, options);
}

TEST(BSplineDecomposition, OfEachOrderInDouble)
{
  using Doubles = itk::Image<double, 2>;
  for (unsigned int order = 0; order <= 5; ++order)
  {
    SCOPED_TRACE(Text("order ", order));
    // Lines on both sides of the lengths at which ITK cuts off the reflection.
    ExpectParity<itk::OpenCLBSplineDecompositionImageFilter<Doubles, Doubles>>(
      [&](auto & filter) { filter.SetSplineOrder(order); },
      ParityOptions().On(
        { { 133, 131 }, { 2, 3 }, { 1, 1 }, { 14, 15 }, { 18, 19 }, { 23, 24 }, { 28, 29 }, { 6, 8 } }));
  }
}
} // namespace
} // namespace test
