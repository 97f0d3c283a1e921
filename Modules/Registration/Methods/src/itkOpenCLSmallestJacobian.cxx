#include "itkOpenCLSmallestJacobian.h"

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLSummary.h"

namespace itk::ocl::detail
{
double SmallestJacobian(OpenCLContext & context,
                        const TransformBase::Pointer & transform,
                        const WholeImage & image,
                        TransformPrecision precision)
{
  if (const std::optional<AffineMap> linear = DeviceTransform(*transform).AsAffine())
  {
    return Determinant(linear->Matrix);
  }
  // In units of pixels the determinant is the same. An axis too short for a central difference is divided further.
  const unsigned int dimension = image.Info.Dimension;
  WholeImage pixels = image;
  pixels.Info = { image.Info.Pixel, dimension, image.Info.Largest };
  std::vector<std::int64_t> size;
  std::vector<double> spacing;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    size.push_back(std::max<std::int64_t>(image.Info.Largest.Size[axis], 3));
    spacing.push_back(static_cast<double>(image.Info.Largest.Size[axis]) / static_cast<double>(size.back()));
  }
  const auto linear = [&](const AffineMap & map) { return NewLinear(dimension, LinearKind::Affine, map, {}); };
  const TransformBase::ConstPointer inPixels = NewComposite(
    { linear(AffineMap::PointToIndex(image.Info)), transform, linear(AffineMap::IndexToPoint(image.Info)) });

  Evaluator evaluator(&context);
  const NodePointer field =
    ApplyStep(evaluator,
              "TransformToDisplacementField",
              { pixels.AsNode() },
              precision.Geometry,
              Settings().SetObject("Transform", inPixels).Set("OutputSpacing", spacing).Set("Size", size));
  return SmallestJacobian(context, field);
}

double SmallestJacobian(OpenCLContext & context, const NodePointer & field)
{
  Evaluator evaluator(&context);
  Reducer determinants(
    evaluator, ApplyStep(evaluator, "DisplacementFieldJacobianDeterminant", { field }, field->Info().Pixel.Type));
  // At the border that filter halves the derivative.
  Extent inward = determinants.Region.Size;
  std::transform(inward.begin(), inward.end(), inward.begin(), [](std::int64_t length) { return length > 2 ? -1 : 0; });
  determinants.Region = determinants.Region.Padded(inward);
  return Summary::Extremes(determinants).Minimum().As<double>();
}
} // namespace itk::ocl::detail
