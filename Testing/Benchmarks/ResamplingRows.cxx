// Resampling, and the filters for displacement fields.

#include "Benchmark.h"
#include "itkBSplineTransform.h"
#include "itkEuler3DTransform.h"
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
using Floats = itk::Image<float, 3>;
using Shorts = itk::Image<short, 3>;
using Field = itk::Image<itk::Vector<float, 3>, 3>;
using TransformPointer = itk::Transform<double, 3, 3>::Pointer;
using TransformMaker = TransformPointer (*)(const itk::ImageBase<3> &);

/** About ten degrees around each axis, through the centre. */
TransformPointer Rotation(const itk::ImageBase<3> & image)
{
  const auto rotation = itk::Euler3DTransform<double>::New();
  const auto size = image.GetLargestPossibleRegion().GetSize();
  rotation->SetCenter(std::array{ 0.5 * size[0], 0.5 * size[1], 0.5 * size[2] }.data());
  rotation->SetRotation(0.15, -0.15, 0.2);
  return rotation;
}

std::string CuPyRotation(int order)
{
  return "(lambda m: ndi.affine_transform(a, m, (cp.eye(3) - m) @ cp.array(a.shape) / 2, order=" +
         std::to_string(order) +
         ", mode='constant'))(cp.array([[0.9777, 0.1494, 0.1478], [-0.1745, 0.9691, 0.1745], [-0.1171, -0.1964, "
         "0.9735]]))";
}

/** A cubic B-spline of 16 cells a side, whose nodes move by up to four pixels. */
TransformPointer Deformation(const itk::ImageBase<3> & image)
{
  const auto spline = itk::BSplineTransform<double, 3, 3>::New();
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

template <typename TInterpolator>
void AddResampling(const std::string & name, TransformMaker transform, const std::string & cupy = {})
{
  using Image = typename TInterpolator::InputImageType;
  AddRow<itk::OpenCLResampleImageFilter<Image, Image>>("Resample " + name,
                                                       Input::Volume,
                                                       cupy,
                                                       [transform](auto & filter)
                                                       {
                                                         filter.SetOutputParametersFromImage(filter.GetInput());
                                                         filter.SetTransform(transform(*filter.GetInput()));
                                                         filter.SetInterpolator(TInterpolator::New());
                                                       });
}

auto NewField(bool onDevice, const Floats * image)
{
  const auto field = NewFilter<itk::OpenCLTransformToDisplacementFieldFilter<Field>>(onDevice);
  field->SetTransform(Rotation(*image));
  field->SetSize(image->GetLargestPossibleRegion().GetSize());
  return field;
}

const bool added = []
{
  AddResampling<itk::LinearInterpolateImageFunction<Floats>>("affine, linear, float", Rotation, CuPyRotation(1));
  AddResampling<itk::BSplineInterpolateImageFunction<Floats>>("affine, cubic, float", Rotation, CuPyRotation(3));
  AddResampling<itk::WindowedSincInterpolateImageFunction<Floats, 3>>("affine, sinc 3, float", Rotation);
  AddResampling<itk::NearestNeighborInterpolateImageFunction<Shorts>>(
    "affine, nearest, int16", Rotation, CuPyRotation(0));
  AddResampling<itk::LinearInterpolateImageFunction<Shorts>>("affine, linear, int16", Rotation, CuPyRotation(1));
  AddResampling<itk::BSplineInterpolateImageFunction<Shorts>>("affine, cubic, int16", Rotation, CuPyRotation(3));
  AddResampling<itk::LinearInterpolateImageFunction<Floats>>("B-spline, linear, float", Deformation);
  AddRow<itk::OpenCLBSplineDecompositionImageFilter<Floats, Floats>>(
    "B-spline decomposition, float", Input::Volume, "ndi.spline_filter(a, output=cp.float32)", [](auto &) {});
  AddRow<itk::OpenCLMultiResolutionPyramidImageFilter<Floats, Floats>>("Pyramid of one level, halved, float",
                                                                       Input::Volume,
                                                                       "",
                                                                       [](auto & filter)
                                                                       {
                                                                         filter.SetNumberOfLevels(1);
                                                                         filter.SetStartingShrinkFactors(2);
                                                                       });
  AddChain<Floats>("Field of a transform, then warp, float",
                   Input::Volume,
                   &AccessTo<Floats>(),
                   "",
                   [](bool onDevice, Floats * image)
                   {
                     const auto field = NewField(onDevice, image);
                     const auto warp = NewFilter<itk::OpenCLWarpImageFilter<Floats, Floats, Field>>(onDevice);
                     warp->SetInput(image);
                     warp->SetDisplacementField(field->GetOutput());
                     return Chain{ field.GetPointer(), warp.GetPointer() };
                   });
  AddChain<Floats>("Field of a transform, then Jacobian, float",
                   Input::Volume,
                   &AccessTo<Floats>(),
                   "",
                   [](bool onDevice, Floats * image)
                   {
                     const auto field = NewField(onDevice, image);
                     const auto determinant =
                       NewFilter<itk::OpenCLDisplacementFieldJacobianDeterminantFilter<Field>>(onDevice);
                     determinant->SetInput(field->GetOutput());
                     return Chain{ field.GetPointer(), determinant.GetPointer() };
                   });
  return true;
}();
} // namespace
} // namespace test
