#include "Pointwise.h"
#include "itkOpenCLAbsoluteValueDifferenceImageFilter.h"
#include "itkOpenCLAndImageFilter.h"
#include "itkOpenCLAtan2ImageFilter.h"
#include "itkOpenCLMaximumImageFilter.h"
#include "itkOpenCLMinimumImageFilter.h"
#include "itkOpenCLOrImageFilter.h"
#include "itkOpenCLPowImageFilter.h"
#include "itkOpenCLSquaredDifferenceImageFilter.h"
#include "itkOpenCLXorImageFilter.h"

namespace test
{
namespace
{
TEST(BinaryFunction, SelectsAsITKDoes)
{
  ExpectParity<itk::OpenCLMinimumImageFilter<Floats>>(WithImage(SpecialReals()), SpecialReals());
  ExpectParity<itk::OpenCLMaximumImageFilter<Longs, Floats>>(WithImage(), AnyBits());
}

TEST(BinaryFunction, CombinesBits)
{
  ExpectParity<itk::OpenCLAndImageFilter<Longs, Shorts>>(WithImage(AnyBits()), AnyBits());
  ExpectParity<itk::OpenCLOrImageFilter<Shorts, Bytes>>([](auto & filter) { filter.SetConstant2(0x81); }, AnyBits());
  ExpectParity<itk::OpenCLXorImageFilter<Bytes>>(WithImage(AnyBits()), AnyBits());
}

TEST(BinaryFunction, MeasuresDifferences)
{
  using Absolute = itk::OpenCLAbsoluteValueDifferenceImageFilter<Shorts, Shorts, Shorts>;
  ExpectParity<Absolute>(WithImage());
  ExpectParity<itk::OpenCLSquaredDifferenceImageFilter<Floats, Shorts, Floats>>(WithImage(AnyBits()));

  const auto filter = Absolute::New();
  filter->SetInput1(RowOf<Shorts>({ -30000, 30000 }));
  filter->SetInput2(RowOf<Shorts>({ 30000, 29999 }));
  EXPECT_EQ(PixelsOf(filter), (std::vector<short>{ 32767, 1 }));
}

TEST(BinaryFunction, GivesRealPowersAndAngles)
{
  using Pow = itk::OpenCLPowImageFilter<Floats>;
  using Atan2 = itk::OpenCLAtan2ImageFilter<Floats, Floats, Floats>;
  ExpectParity<Pow>(WithImage(Values(-2, 3)));
  ExpectParity<Pow>(WithImage(OneOf({ NAN, INFINITY, -INFINITY, 0, -1, 0.5, 2, 3 })), SpecialReals());
  ExpectParity<Atan2>(WithImage(Values(-500, 500)), Values(-500, 500));
  ExpectParity<Atan2>(WithImage(SpecialReals()), SpecialReals());
}

TEST(BinaryFunction, GivesDoublesTheirAccuracy)
{
  using Atan2 = itk::OpenCLAtan2ImageFilter<Doubles, Doubles, Doubles>;
  ExpectParity<itk::OpenCLPowImageFilter<Doubles>>([](auto & filter) { filter.SetConstant2(101.3); });
  ExpectParity<Atan2>(WithImage(Values(-8e307, 8e307)), Values(1e308, 1.7e308));
  ExpectParity<Atan2>(WithImage(AnyBits()), AnyBits());
}

TEST(BinaryFunction, GivesWholePowersExactly)
{
  ParityOptions exactly(OneOf({ -11, -3, -1, 1, 2, 3, 7, 10 }));
  exactly.Bound = Tolerance();
  ExpectParity<itk::OpenCLPowImageFilter<Longs, Shorts>>(WithImage(Values(-3, 18)), exactly);
  ExpectParity<itk::OpenCLPowImageFilter<Shorts>>(WithImage(Values(-3, 4)), exactly);
  exactly.Input = OneOf({ 0, 1, 4, 9, 16, 25, 27, 49, 81, 100 });
  ExpectParity<itk::OpenCLPowImageFilter<Shorts, Floats>>(WithImage(OneOf({ 0, 0.25, 0.5, 1, 1.5, 2 })), exactly);
}
} // namespace
} // namespace test
