#include "Parity.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkRGBPixel.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
template <typename TInput, typename TOutput, unsigned int VDimension>
using Cast = itk::OpenCLCastImageFilter<itk::Image<TInput, VDimension>, itk::Image<TOutput, VDimension>>;

const auto AsItIs = [](auto &) {};

TEST(Cast, TruncatesRealsAndWrapsIntegers)
{
  ExpectParity<Cast<float, short, 3>>();
  ExpectParity<Cast<int, unsigned char, 2>>(AsItIs, AnyBits());
  ExpectParity<Cast<signed char, double, 4>>();
}

TEST(Cast, KeepsIntegersThatADoubleCannotHold)
{
  ExpectParity<Cast<std::uint64_t, std::int64_t, 2>>(AsItIs, AnyBits());
}

TEST(Cast, ConvertsEachComponent)
{
  ExpectParity<Cast<itk::RGBPixel<unsigned char>, itk::Vector<float, 3>, 2>>();
  ExpectParity<itk::OpenCLCastImageFilter<itk::VectorImage<float, 3>, itk::VectorImage<short, 3>>>();
}

TEST(Cast, SaturatesWhereITKIsUndefined)
{
  const std::vector<float> values{ NAN, INFINITY, -INFINITY, 32768.0F, -40000.0F, 32767.0F, -1.9F };
  const auto image = MakeImage<itk::Image<float, 3>>({ 7, 1, 1 });
  std::copy(values.begin(), values.end(), image->GetBufferPointer());
  const auto cast = Cast<float, short, 3>::New();
  cast->SetInput(image);
  cast->Update();
  const short * result = cast->GetOutput()->GetBufferPointer();
  EXPECT_EQ(std::vector(result, result + 7), (std::vector<short>{ 0, 32767, -32768, 32767, -32768, 32767, -1 }));
}
} // namespace
} // namespace test
