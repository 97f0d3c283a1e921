#ifndef Transforms_h
#define Transforms_h

// Transforms that suit a given image, whatever its geometry.

#include "Parity.h"
#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkDisplacementFieldTransform.h"

namespace test
{
/** The point at this share of the way along each axis. */
template <unsigned int VDimension>
itk::Point<double, VDimension> PointAt(const itk::ImageBase<VDimension> & image, double share)
{
  const auto & region = image.GetLargestPossibleRegion();
  itk::ContinuousIndex<double, VDimension> index;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    index[axis] = static_cast<double>(region.GetIndex(axis)) + share * static_cast<double>(region.GetSize(axis) - 1);
  }
  return image.template TransformContinuousIndexToPhysicalPoint<double>(index);
}

/** Adds up to `amount` to each parameter. */
template <typename TPointer>
TPointer Perturbed(TPointer transform, double amount)
{
  Random random(7);
  auto parameters = transform->GetParameters();
  for (auto & parameter : parameters)
  {
    parameter += std::uniform_real_distribution(-amount, amount)(random);
  }
  transform->SetParametersByValue(parameters);
  return transform;
}

/** A matrix transform near the identity, about a point off the image's centre. */
template <typename TTransform, unsigned int VDimension>
typename TTransform::Pointer Tilted(const itk::ImageBase<VDimension> & image)
{
  const auto transform = TTransform::New();
  transform->SetCenter(PointAt(image, 0.35));
  return Perturbed(transform, 0.2);
}

/** Its domain is exactly the image's pixel centres, or a part of them. */
template <typename TTransform, unsigned int VDimension>
typename TTransform::Pointer Bent(const itk::ImageBase<VDimension> & image, double share = 1)
{
  const auto transform = TTransform::New();
  typename TTransform::PhysicalDimensionsType lengths;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    const auto steps = static_cast<double>(image.GetLargestPossibleRegion().GetSize(axis) - 1);
    lengths[axis] = share * image.GetSpacing()[axis] * std::max(steps, 1.0);
  }
  transform->SetTransformDomainOrigin(PointAt(image, 0));
  transform->SetTransformDomainDirection(image.GetDirection());
  transform->SetTransformDomainPhysicalDimensions(lengths);
  transform->SetTransformDomainMeshSize(TTransform::MeshSizeType::Filled(4));
  return Perturbed(transform, 3);
}

/** A field on a coarser grid that covers most of the image. */
template <typename TField, unsigned int VDimension>
typename TField::Pointer CoarseField(const itk::ImageBase<VDimension> & image)
{
  ImageInfo info = GeometryOf(image);
  info.Pixel = FormatOf<TField>();
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    info.Origin[axis] = PointAt(image, 0.1)[axis];
    info.Spacing[axis] *= 1.6;
    info.Largest.Index[axis] = 0;
    info.Largest.Size[axis] = DivideUp(info.Largest.Size[axis], 2);
  }
  return ToImage<TField>(Generate(info, Values(-3, 3)));
}

template <typename TValue, unsigned int VDimension>
auto Displaced(const itk::ImageBase<VDimension> & image)
{
  using Transform = itk::DisplacementFieldTransform<TValue, VDimension>;
  const auto transform = Transform::New();
  transform->SetDisplacementField(CoarseField<typename Transform::DisplacementFieldType>(image));
  return transform;
}

/** Resamples onto the input's own grid. ITK's filter gets all of its input, because it takes the edges of a smaller
 * buffer for the image's. */
template <typename TFilter>
void OntoItself(TFilter & filter)
{
  if (dynamic_cast<itk::OpenCLFilter *>(&filter) == nullptr)
  {
    const_cast<typename TFilter::InputImageType *>(filter.GetInput())->Update();
  }
  filter.SetOutputParametersFromImage(filter.GetInput());
}

/** A setup that resamples onto the input's grid, through a transform that is made for it. */
template <typename TMake>
auto Through(TMake make)
{
  return [make](auto & filter)
  {
    OntoItself(filter);
    filter.SetTransform(make(*filter.GetInput()));
  };
}

inline ParityOptions Exactly(const ParityOptions & options)
{
  return options.Within(0);
}

/** ITK's B-splines read outside axes that are shorter than their support. */
inline ParityOptions WithLongAxes(const ParityOptions & options = {})
{
  return options.NoAxisUnder(4);
}

/** One awkward image, which is also streamed and tiled. */
inline ParityOptions OnOne(const Size & size)
{
  return Of().On({ size }, true);
}
} // namespace test

#endif
