// The demons filters, timed per iteration, on the volume and a copy that lies a few voxels off.

#include "Benchmark.h"
#include "itkOpenCLDemonsRegistrationFilter.h"
#include "itkOpenCLDiffeomorphicDemonsRegistrationFilter.h"
#include "itkOpenCLFastSymmetricForcesDemonsRegistrationFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Field = itk::Image<itk::Vector<float, 3>, 3>;
constexpr int Iterations = 5;

Floats::Pointer ShiftedVolume(const Floats & like)
{
  const Extent size = Box::Of(like.GetLargestPossibleRegion()).Size;
  Picture picture = InputPicture(Input::Volume, { size[0], size[1], size[2] }, ScalarType::Float);
  picture.Info.Origin = { 2.3, -1.6, 1.2, 0 };
  return ToImage<Floats>(picture);
}

template <template <typename, typename, typename> typename TFilter>
void AddDemons(const std::string & name)
{
  const auto makeChain = [](bool onDevice, Floats * fixed)
  {
    const auto filter = NewFilter<TFilter<Floats, Floats, Field>>(onDevice);
    filter->SetFixedImage(fixed);
    filter->SetMovingImage(ShiftedVolume(*fixed));
    filter->SetCoordinateTolerance(10);
    filter->SetNumberOfIterations(Iterations);
    if (fixed->GetSource() == nullptr)
    {
      return Chain{ filter.GetPointer() };
    }
    // A chain is run again from its front, so the moving image's holder stands in the middle.
    const auto resident = itk::OpenCLCastImageFilter<Floats, Floats>::New();
    resident->SetInput(filter->GetMovingImage());
    filter->SetMovingImage(resident->GetOutput());
    resident->UpdateOnDevice();
    return Chain{ filter.GetPointer(), resident.GetPointer(), filter.GetPointer() };
  };
  AddChain<Floats>(name + ", float, per iteration", Input::Volume, &AccessTo<Field>(), "", makeChain).Iterations =
    Iterations;
}

const bool added = []
{
  AddDemons<itk::OpenCLDemonsRegistrationFilter>("Demons");
  AddDemons<itk::OpenCLFastSymmetricForcesDemonsRegistrationFilter>("Symmetric demons");
  AddDemons<itk::OpenCLDiffeomorphicDemonsRegistrationFilter>("Diffeomorphic demons");
  return true;
}();
} // namespace
} // namespace test
