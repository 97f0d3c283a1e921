// Resampling, and the filters for displacement fields.

#include "Benchmark.h"
#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkOpenCLBSplineDecompositionImageFilter.h"
#include "itkOpenCLDisplacementFieldJacobianDeterminantFilter.h"
#include "itkOpenCLMultiResolutionPyramidImageFilter.h"
#include "itkOpenCLResampleImageFilter.h"
#include "itkOpenCLTransformToDisplacementFieldFilter.h"
#include "itkOpenCLWarpImageFilter.h"
#include "itkWindowedSincInterpolateImageFunction.h"

namespace test
{
namespace
{
using Field = itk::Image<itk::Vector<float, 3>, 3>;

/** By 0.2 radians in the plane of x and y, then of each further pair of axes, through the centre. */
const auto Rotation = [](const auto & image)
{
  constexpr unsigned int dimension = std::decay_t<decltype(image)>::ImageDimension;
  auto rotation = itk::AffineTransform<double, dimension>::New();
  itk::Point<double, dimension> centre;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    centre[axis] = 0.5 * image.GetLargestPossibleRegion().GetSize(axis);
    for (unsigned int other = 0; other < axis; ++other)
    {
      rotation->Rotate(other, axis, 0.2);
    }
  }
  rotation->SetCenter(centre);
  return rotation;
};

/** A cubic B-spline of 16 cells a side, whose nodes move by up to four pixels. */
itk::BSplineTransform<double, 3, 3>::Pointer Deformation(const itk::ImageBase<3> & image)
{
  auto spline = itk::BSplineTransform<double, 3, 3>::New();
  const auto size = image.GetLargestPossibleRegion().GetSize();
  spline->SetTransformDomainPhysicalDimensions(std::array{ 1.0 * size[0], 1.0 * size[1], 1.0 * size[2] }.data());
  spline->SetTransformDomainMeshSize({ 16, 16, 16 });
  auto parameters = spline->GetParameters();
  Random random(1);
  std::generate(
    parameters.begin(), parameters.end(), [&] { return std::uniform_real_distribution(-4.0, 4.0)(random); });
  spline->SetParametersByValue(parameters);
  return spline;
}

template <typename TInterpolator, typename TMakeTransform>
void AddResampling(const std::string & name, TMakeTransform makeTransform)
{
  using Image = typename TInterpolator::InputImageType;
  const auto setup = [makeTransform](auto & filter)
  {
    filter.SetOutputParametersFromImage(filter.GetInput());
    filter.SetTransform(makeTransform(*filter.GetInput()));
    filter.SetInterpolator(TInterpolator::New());
  };
  AddRow<itk::OpenCLResampleImageFilter<Image, Image>>(name, Input::Volume, setup);
}

auto NewField(const Trial & trial, const Floats & image)
{
  const auto field = trial.New<itk::OpenCLTransformToDisplacementFieldFilter<Field>>();
  field->SetTransform(Rotation(image));
  field->SetSize(image.GetLargestPossibleRegion().GetSize());
  return field;
}

Chain FieldThenWarp(Trial & trial)
{
  const auto warp = trial.New<itk::OpenCLWarpImageFilter<Floats, Floats, Field>>();
  warp->SetInput(trial.Get<Floats>());
  const auto field = NewField(trial, *warp->GetInput());
  warp->SetDisplacementField(field->GetOutput());
  return { field.GetPointer(), warp.GetPointer() };
}

Chain FieldThenJacobian(Trial & trial)
{
  const auto field = NewField(trial, *trial.Get<Floats>());
  const auto determinant = trial.New<itk::OpenCLDisplacementFieldJacobianDeterminantFilter<Field>>();
  determinant->SetInput(field->GetOutput());
  return { field.GetPointer(), determinant.GetPointer() };
}

const bool added = []
{
  ForTableInEachType(
    [](auto images) {
      AddResampling<itk::LinearInterpolateImageFunction<typename decltype(images)::Own>>("Resample, linear", Rotation);
    });
  ForTable<float>(
    [](auto images) {
      AddResampling<itk::BSplineInterpolateImageFunction<typename decltype(images)::Own>>("Resample, cubic", Rotation);
    });
  AddResampling<itk::BSplineInterpolateImageFunction<Shorts>>("Resample, cubic", Rotation);
  AddResampling<itk::WindowedSincInterpolateImageFunction<Floats, 3>>("Resample, sinc 3", Rotation);
  AddResampling<itk::NearestNeighborInterpolateImageFunction<Shorts>>("Resample, nearest", Rotation);
  AddResampling<itk::LinearInterpolateImageFunction<Floats>>("Resample through a B-spline, linear", Deformation);
  AddRow<itk::OpenCLBSplineDecompositionImageFilter<Floats, Floats>>("B-spline decomposition");
  const auto halve = [](auto & filter)
  {
    filter.SetNumberOfLevels(1);
    filter.SetStartingShrinkFactors(2);
  };
  AddRow<itk::OpenCLMultiResolutionPyramidImageFilter<Floats, Floats>>(
    "Pyramid of one level, halved", Input::Volume, halve);
  AddChain<Floats, Floats>("Field of a transform, then warp", FieldThenWarp);
  AddChain<Floats, Floats>("Field of a transform, then Jacobian", FieldThenJacobian);
  return true;
}();
} // namespace
} // namespace test
