#include "Fixture.h"
#include "itkOpenCLFilterFactory.h"

namespace test
{
namespace
{
template <typename TFilter>
bool IsOverridden()
{
  return dynamic_cast<itk::OpenCLFilter *>(TFilter::New().GetPointer()) != nullptr;
}

TEST(Table, NamesLimitIt)
{
  using Flip = itk::FlipImageFilter<Colours2>;
  EXPECT_ERROR(itk::OpenCLFilterFactory::Register<Colours2>({ "Flip", "Median" }),
               "has no Median for these image types");
  EXPECT_FALSE(IsOverridden<Flip>());
  itk::OpenCLFilterFactory::Register<Colours2>({ "flip", "Shrink" });
  EXPECT_TRUE(IsOverridden<Flip>());
  EXPECT_FALSE(IsOverridden<itk::PermuteAxesImageFilter<Colours2>>());
  itk::OpenCLFilterFactory::UnRegister();
  EXPECT_FALSE(IsOverridden<Flip>());
}
} // namespace
} // namespace test
