#include "StructureFilters.h"

namespace test
{
namespace
{
using Shapes = itk::Image<unsigned char, 3>;

Picture Foam()
{
  const Picture noise = Generate(Awkward({ 70, 23, 19 }, { ScalarType::Float }), Values(0, 1));
  return After(noise, "Mean Radius=2 BinaryThreshold LowerThreshold=0.45 Type=uint8");
}

TEST(BinaryThinning, IsItksIn2D)
{
  using Slice = itk::Image<unsigned char, 2>;
  ExpectParity<itk::OpenCLBinaryThinningImageFilter<Slice, Slice>>("", Of(Mask(255)));
}

TEST(BinaryThinning, GivesTheSameCentreLinesWithAGpusKernels)
{
  for (const auto & context : BothContexts())
  {
    const auto filter = itk::OpenCLBinaryThinningImageFilter<Shapes, Shapes>::New();
    filter->SetContext(context);
    filter->SetInput(ToImage<Shapes>(Foam()));
    filter->KeepTopologyOn();
    EXPECT_SAME(Result(filter), After(Foam(), "BinaryThinning"));
  }
}

TEST(LocalThickness, IsTheSameWithAGpusKernels)
{
  for (const auto & context : BothContexts())
  {
    const auto filter = itk::OpenCLLocalThicknessImageFilter<Shapes>::New();
    filter->SetContext(context);
    filter->SetInput(ToImage<Shapes>(Foam()));
    EXPECT_SAME(Result(filter), After(Foam(), "LocalThickness"));
  }
}
} // namespace
} // namespace test
