// The level sets: 100 iterations from a ball whose radius is a quarter of the volume's edge.

#include "Benchmark.h"
#include "itkOpenCLGeodesicActiveContourLevelSetImageFilter.h"
#include "itkOpenCLThresholdSegmentationLevelSetImageFilter.h"

#include <cmath>

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;

/** Another image on the input's grid. If the input is resident, so is this, and `holders` keeps it there. */
template <typename TValue>
Floats::Pointer Beside(const Floats & input, Chain & holders, const TValue & valueAt)
{
  const auto image = Floats::New();
  image->SetRegions(input.GetLargestPossibleRegion());
  image->Allocate();
  float * pixels = image->GetBufferPointer();
  const std::size_t count = image->GetPixelContainer()->Size();
  for (std::size_t i = 0; i < count; ++i)
  {
    pixels[i] = valueAt(i);
  }
  if (input.GetSource() == nullptr)
  {
    return image;
  }
  const auto copy = itk::OpenCLCastImageFilter<Floats, Floats>::New();
  copy->SetInput(image);
  copy->UpdateOnDevice();
  holders.emplace_back(copy);
  return static_cast<itk::ImageSource<Floats> &>(*copy).GetOutput();
}

/** `setup` takes the filter, the volume, and the chain that holds further inputs. */
template <typename TFilter, typename TSetup>
Row & AddLevelSet(const std::string & name, const ImageAccess * output, TSetup setup)
{
  const auto makeChain = [setup](bool onDevice, Floats * volume)
  {
    const auto filter = NewFilter<TFilter>(onDevice);
    Chain chain{ filter.GetPointer() };
    const auto size = volume->GetLargestPossibleRegion().GetSize();
    const auto ball = [size](std::size_t i)
    {
      const auto squared = [&](std::size_t at, unsigned int axis)
      {
        const float distance = static_cast<float>(at) - 0.5F * static_cast<float>(size[axis]);
        return distance * distance;
      };
      const std::size_t row = i / size[0];
      return std::sqrt(squared(i % size[0], 0) + squared(row % size[1], 1) + squared(row / size[1], 2)) -
             0.25F * static_cast<float>(size[0]);
    };
    filter->SetInput(Beside(*volume, chain, ball));
    filter->SetNumberOfIterations(100);
    filter->SetMaximumRMSError(0);
    setup(*filter, *volume, chain);
    chain.emplace_back(filter);
    return chain;
  };
  return AddChain<Floats>(name + " level set, 100 iterations", Input::Volume, output, "", makeChain);
}

/** The pixels inside. Single levels cannot be compared, because the surface amplifies rounding errors. */
std::vector<double> InsideOf(itk::ProcessObject & filter)
{
  Floats * levels = dynamic_cast<itk::ImageSource<Floats> &>(filter).GetOutput();
  const float * first = levels->GetBufferPointer();
  const float * end = first + levels->GetPixelContainer()->Size();
  return { static_cast<double>(std::count_if(first, end, [](float level) { return level < 0; })) };
}

const bool added = []
{
  AddLevelSet<itk::OpenCLThresholdSegmentationLevelSetImageFilter<Floats, Floats>>(
    "Threshold",
    &AccessTo<Floats>(),
    [](auto & filter, Floats & volume, Chain &)
    {
      filter.SetFeatureImage(&volume);
      filter.SetLowerThreshold(-400);
      filter.SetUpperThreshold(400);
      filter.SetPropagationScaling(1);
      filter.SetCurvatureScaling(200);
    })
    .Bound = Tolerance();

  Row & geodesic = AddLevelSet<itk::OpenCLGeodesicActiveContourLevelSetImageFilter<Floats, Floats>>(
    "Geodesic",
    nullptr,
    [](auto & filter, Floats & volume, Chain & chain)
    {
      const Extent size = Box::Of(volume.GetLargestPossibleRegion()).Size;
      const auto * values = reinterpret_cast<const short *>(Volume({ size[0], size[1], size[2] }).Bytes.data());
      const auto speed = [values](std::size_t i)
      { return std::clamp(static_cast<float>(450 - values[i]) / 300, 0.0F, 1.0F); };
      filter.SetFeatureImage(Beside(volume, chain, speed));
    });
  geodesic.Numbers = InsideOf;
  geodesic.Bound = Tolerance{ 1e-3 };
  return true;
}();
} // namespace
} // namespace test
