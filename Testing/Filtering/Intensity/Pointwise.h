#ifndef Pointwise_h
#define Pointwise_h

#include "Parity.h"
#include "itkRGBPixel.h"
#include "itkVectorImage.h"

namespace test
{
using Bytes = itk::Image<unsigned char, 2>;
using Shorts = itk::Image<short, 2>;
using Longs = itk::Image<std::int64_t, 2>;
using Floats = itk::Image<float, 2>;
using Doubles = itk::Image<double, 2>;
using Colours = itk::Image<itk::RGBPixel<unsigned char>, 2>;
using Vectors = itk::Image<itk::Vector<float, 3>, 2>;
using Stacks = itk::VectorImage<float, 2>;

inline const auto AsItIs = [](auto &) {};

/** A setup that gives a binary filter its second image. */
inline auto WithImage(const Content & content = Values())
{
  return [content](auto & filter, Scene & scene)
  { filter.SetInput2(scene.Image<typename std::decay_t<decltype(filter)>::Input2ImageType>(content)); };
}

inline Content OneOf(const std::vector<Scalar> & values)
{
  return [values](double, Random & random, ScalarType) { return values[random() % values.size()]; };
}

inline Content SpecialReals()
{
  return OneOf({ NAN, INFINITY, -INFINITY, 0.0F, -0.0F, 1e-8F, 1.3e-8F, -1.0F, 0.5F, 2.0F, 3.0F });
}

/** An image of one row. */
template <typename TImage>
typename TImage::Pointer RowOf(const std::vector<typename TImage::PixelType> & values)
{
  const auto image = MakeImage<TImage>({ static_cast<std::int64_t>(values.size()), 1 });
  std::copy(values.begin(), values.end(), image->GetBufferPointer());
  return image;
}

/** Updates a filter and lists its output. */
template <typename TPointer>
auto PixelsOf(const TPointer & filter)
{
  filter->Update();
  const auto * first = filter->GetOutput()->GetBufferPointer();
  return std::vector(first, first + filter->GetOutput()->GetBufferedRegion().GetNumberOfPixels());
}
} // namespace test

#endif
