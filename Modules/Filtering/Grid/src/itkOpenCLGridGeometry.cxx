#include "itkOpenCLGridGeometry.h"

#include "itkImageBase.h"
#include "itkOpenCLText.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** Calls `function` with an ITK image that has this geometry. */
template <unsigned int VDimension = Axes, typename TFunction>
void WithImage(const ImageInfo & info, const TFunction & function)
{
  if constexpr (VDimension > 1)
  {
    if (info.Dimension < VDimension)
    {
      WithImage<VDimension - 1>(info, function);
      return;
    }
  }
  const auto image = ImageBase<VDimension>::New();
  typename ImageBase<VDimension>::DirectionType direction;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(info.Direction[row].begin(), VDimension, direction[row]);
  }
  image->SetSpacing(info.Spacing.data());
  image->SetOrigin(info.Origin.data());
  image->SetDirection(direction);
  function(*image);
}

template <typename TTarget, typename TSource>
TTarget Converted(const TSource & source)
{
  TTarget target{};
  std::copy_n(source.begin(), std::min<std::size_t>(source.size(), target.size()), target.begin());
  return target;
}

template <unsigned int VDimension>
Coordinates PointOf(const ImageBase<VDimension> & image, const Extent & index)
{
  return Converted<Coordinates>(
    image.template TransformIndexToPhysicalPoint<double>(Converted<Index<VDimension>>(index)));
}

template <unsigned int VDimension>
Coordinates PointOf(const ImageBase<VDimension> & image, const Coordinates & index)
{
  return Converted<Coordinates>(image.template TransformContinuousIndexToPhysicalPoint<double>(
    Converted<ContinuousIndex<double, VDimension>>(index)));
}

template <unsigned int VDimension>
Extent IndexOf(const ImageBase<VDimension> & image, const Coordinates & point)
{
  return Converted<Extent>(image.TransformPhysicalPointToIndex(Converted<Point<double, VDimension>>(point)));
}
} // namespace

Coordinates PointOfIndex(const ImageInfo & image, const Extent & index)
{
  Coordinates point{};
  WithImage(image, [&](const auto & typed) { point = PointOf(typed, index); });
  return point;
}

Coordinates PointOfContinuousIndex(const ImageInfo & image, const Coordinates & index)
{
  Coordinates point{};
  WithImage(image, [&](const auto & typed) { point = PointOf(typed, index); });
  return point;
}

Extent IndexOfPoint(const ImageInfo & image, const Coordinates & point)
{
  Extent index{};
  WithImage(image, [&](const auto & typed) { index = IndexOf(typed, point); });
  return index;
}

ImageInfo LikeInput(const Call & call)
{
  return Operation(call).Output();
}

void CheckOutputSize(const Call & call, const ImageInfo & output)
{
  const Extent & size = output.Largest.Size;
  if (std::accumulate(size.begin(), size.end(), static_cast<double>(output.Pixel.Size()), std::multiplies<>()) > 0x1p50)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": the output would have ",
                                   SizeText(output.Largest, output.Dimension),
                                   " pixels, which is over a pebibyte. Lower the parameters."));
  }
}
} // namespace itk::ocl::detail
