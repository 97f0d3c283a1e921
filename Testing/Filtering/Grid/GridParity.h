#ifndef GridParity_h
#define GridParity_h

#include "Parity.h"
#include "itkOpenCLCatalogue.h"
#include "itkVectorImage.h"

namespace test
{
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;
using Colours = itk::VectorImage<unsigned char, 2>;
using Longs = itk::Image<std::int64_t, 4>;

/** An ITK array or size, from as many of the values as it has axes. */
template <typename TArray>
TArray Per(const Extent & values)
{
  TArray array{};
  std::copy_n(values.begin(), array.size(), array.begin());
  return array;
}

/** The ITK classes inherit their output's geometry, but the command line has only the operation's. */
inline void ExpectOperationsGeometry(const itk::ProcessObject & filter, const ImageInfo & expected)
{
  struct Hooks : itk::OpenCLFilter
  {
    static void Fill(const itk::OpenCLFilter & device, Request & request) { (device.*&Hooks::Describe)(request); }
  };
  Request request;
  Hooks::Fill(dynamic_cast<const itk::OpenCLFilter &>(filter), request);
  const std::string name = std::string(filter.GetNameOfClass()).substr(std::string("OpenCL").size());
  const ImageInfo info = Catalogue::Get().Find(name.substr(0, name.rfind("Image"))).Create(request.ToCall())->Output();
  EXPECT_EQ(info.Dimension, expected.Dimension);
  EXPECT_TRUE(info.Largest == expected.Largest);
  EXPECT_EQ(info.Spacing, expected.Spacing);
  EXPECT_EQ(info.Direction, expected.Direction);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    EXPECT_NEAR(info.Origin[axis], expected.Origin[axis], 1e-12);
  }
}

/** ExpectParity(), and the operation's geometry on an oblique image. */
template <typename TFilter, typename TSetup>
void ExpectGridParity(const TSetup & setup, const ParityOptions & options = {})
{
  ExpectParity<TFilter>(setup, options);
  using Input = typename TFilter::InputImageType;
  Scene scene(Awkward(std::vector<std::int64_t>(Input::ImageDimension, 20)), nullptr);
  const auto filter = TFilter::New();
  filter->SetInput(scene.Image<Input>());
  setup(static_cast<typename TFilter::CPUFilterType &>(*filter));
  filter->UpdateOutputInformation();
  ExpectOperationsGeometry(*filter, InfoOf(*filter->GetOutput()));
}

/** Without fp64, integer results may be one level off anywhere. */
template <typename TFilter, typename TSetup>
void ExpectToRunWithoutDouble(const TSetup & setup)
{
  const auto filter = TFilter::New();
  filter->SetInput(MakeImage<Shorts>({ 20, 12, 9 }));
  setup(*filter);
  const Picture reference = Result(filter);
  filter->SetContext(NewContext([](Capabilities & can) { can.HasDouble = false; }));
  EXPECT_SAME(Result(filter), reference, { 0, 1 });
}
} // namespace test

#endif
