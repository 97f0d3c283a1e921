#include "Picture.h"

#include "itkOpenCLQueue.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <cstring>

namespace test
{
namespace
{
Extent PositionOf(std::int64_t index, const Box & box)
{
  Extent position{};
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    position[axis] = box.Index[axis] + index % box.Size[axis];
    index /= box.Size[axis];
  }
  return position;
}

void CopyPart(const char * source, const Box & whole, const Box & part, std::size_t pixelSize, char * target)
{
  for (std::int64_t first = 0; first < part.Pixels(); first += part.Size[0])
  {
    const Extent at = Box{ PositionOf(first, part) }.OffsetIn(whole);
    const std::int64_t index = at[0] + whole.Size[0] * (at[1] + whole.Size[1] * (at[2] + whole.Size[2] * at[3]));
    std::memcpy(target + first * pixelSize, source + index * pixelSize, part.Size[0] * pixelSize);
  }
}

std::string GeometryDifference(const Picture & result, const Picture & reference)
{
  const ImageInfo & a = result.Info;
  const ImageInfo & b = reference.Info;
  if (!(a.Pixel == b.Pixel) || a.Largest != b.Largest || result.Region != reference.Region)
  {
    return Text("the result is ",
                SizeText(result.Region, Axes),
                " ",
                UserName(a.Pixel.Type),
                ", the reference ",
                SizeText(reference.Region, Axes),
                " ",
                UserName(b.Pixel.Type),
                ", or their indices or components differ");
  }
  return a.Spacing == b.Spacing && a.Origin == b.Origin && a.Direction == b.Direction
           ? ""
           : "spacing, origin or direction differ";
}

template <typename T>
std::string PixelDifference(const Picture & result, const Picture & reference, const Tolerance & tolerance)
{
  const auto * got = reinterpret_cast<const T *>(result.Bytes.data());
  const auto * wanted = reinterpret_cast<const T *>(reference.Bytes.data());
  const std::size_t count = reference.Scalars();
  double magnitude = 0;
  for (std::size_t i = 0; i < count && tolerance.Relative > 0; ++i)
  {
    const double value = std::abs(static_cast<double>(wanted[i]));
    magnitude = std::isfinite(value) ? std::max(magnitude, value) : magnitude;
  }
  std::size_t oneOff = 0;
  std::size_t wrong = 0;
  std::optional<std::size_t> first;
  for (std::size_t i = 0; i < count; ++i)
  {
    const auto a = static_cast<double>(got[i]);
    const auto b = static_cast<double>(wanted[i]);
    if (got[i] == wanted[i] || (std::isnan(a) && std::isnan(b)) ||
        (tolerance.Relative > 0 && std::abs(a - b) <= tolerance.Relative * magnitude + tolerance.Levels))
    {
      continue;
    }
    const bool isOneOff = std::is_integral_v<T> && std::max(got[i], wanted[i]) - 1 == std::min(got[i], wanted[i]);
    first = !first || (!isOneOff && wrong == 0) ? i : first;
    ++(isOneOff ? oneOff : wrong);
  }
  if (!first || (wrong == 0 && static_cast<double>(oneOff) <= tolerance.OneOffShare * static_cast<double>(count)))
  {
    return {};
  }
  const Extent at = PositionOf(static_cast<std::int64_t>(*first / reference.Info.Pixel.Components), reference.Region);
  return Text(wrong + oneOff,
              " of ",
              count,
              " values differ; at (",
              at[0],
              ", ",
              at[1],
              ", ",
              at[2],
              ", ",
              at[3],
              ") the result is ",
              result.At(*first).ToString(),
              " and the reference ",
              reference.At(*first).ToString());
}
} // namespace

Picture::Picture(const ImageInfo & info)
  : Info(info)
  , Region(info.Largest)
  , Bytes(info.Pixel.Bytes(info.Largest))
{
}

Picture Picture::Of(const itk::DataObject & image, const ImageAccess & access)
{
  Picture picture;
  picture.Info = access.Info(image);
  picture.Region = access.Requested(image);
  picture.Bytes.resize(picture.Info.Pixel.Bytes(picture.Region));
  const Box buffered = access.Buffered(image);
  const auto * memory = static_cast<const char *>(access.Memory(image, picture.Info.Pixel.Bytes(buffered)));
  if (!picture.Region.IsEmpty() && (memory == nullptr || !buffered.Contains(picture.Region)))
  {
    throw std::runtime_error("The image does not hold its requested region on the host.");
  }
  CopyPart(memory, buffered, picture.Region, picture.Info.Pixel.Size(), picture.Bytes.data());
  return picture;
}

void Picture::Set(std::size_t scalar, const Scalar & value)
{
  WithType(Info.Pixel.Type,
           [&](auto zero) {
             reinterpret_cast<decltype(zero) *>(Bytes.data())[scalar] =
               value.CastTo(Info.Pixel.Type).As<decltype(zero)>();
           });
}

void Picture::CopyTo(const Box & part, void * target) const
{
  CopyPart(Bytes.data(), Region, part, Info.Pixel.Size(), static_cast<char *>(target));
}

Picture Picture::With(const std::map<std::size_t, Scalar> & changes) const
{
  Picture changed = *this;
  for (const auto & [scalar, value] : changes)
  {
    changed.Set(scalar, value);
  }
  return changed;
}

std::string Picture::Listed() const
{
  std::vector<std::string> scalars;
  for (std::size_t i = 0; i < this->Scalars(); ++i)
  {
    scalars.push_back(this->At(i).ToString());
  }
  return Join(scalars, " ");
}

Picture Picture::Cropped(const Box & part) const
{
  Picture cropped;
  cropped.Info = Info;
  cropped.Region = part;
  cropped.Bytes.resize(Info.Pixel.Bytes(part));
  this->CopyTo(part, cropped.Bytes.data());
  return cropped;
}

Picture Picture::CastTo(ScalarType type) const
{
  Picture cast = *this;
  cast.Info.Pixel.Type = type;
  cast.Bytes.resize(cast.Info.Pixel.Bytes(Region));
  for (std::size_t i = 0; i < this->Scalars(); ++i)
  {
    cast.Set(i, this->At(i));
  }
  return cast;
}

ImageInfo Plain(const Size & size, PixelFormat pixel)
{
  ImageInfo info;
  info.Pixel = pixel;
  info.Dimension = static_cast<unsigned int>(size.size());
  std::copy(size.begin(), size.end(), info.Largest.Size.begin());
  return info;
}

ImageInfo Awkward(const Size & size, PixelFormat pixel)
{
  ImageInfo info = Plain(size, pixel);
  std::copy_n(Extent{ -5, 7, 100, 2 }.begin(), size.size(), info.Largest.Index.begin());
  std::copy_n(std::array{ 0.7, 1.1, 2.5, 1.5 }.begin(), size.size(), info.Spacing.begin());
  std::copy_n(std::array{ -90.0, 40.0, 300.0, 1.0 }.begin(), size.size(), info.Origin.begin());
  const std::size_t other = std::min<std::size_t>(size.size() - 1, 2);
  info.Direction[0][0] = info.Direction[other][other] = 0.8;
  info.Direction[0][other] = -0.6;
  info.Direction[other][0] = 0.6;
  return info;
}

Content Values(double low, double high)
{
  return [=](double level, Random &, ScalarType type)
  {
    const double from = std::max(low, Scalar::Lowest(type).As<double>());
    const double value = from + level * (std::min(high, Scalar::Highest(type).As<double>()) - from);
    return Scalar(IsReal(type) ? value : std::round(value));
  };
}

Content AnyBits()
{
  return [](double, Random & random, ScalarType type)
  {
    const std::uint64_t bits = random();
    const Scalar value = Scalar::Load(type, &bits);
    return std::isfinite(value.As<double>()) ? value : Scalar(0);
  };
}

Content Mask(const Scalar & foreground, double threshold, const Scalar & other)
{
  return [=](double level, Random & random, ScalarType) {
    return level > threshold ? foreground : random() % 8 == 0 ? other : Scalar(0);
  };
}

Picture Generate(const ImageInfo & info, const Content & content, std::uint64_t seed)
{
  Picture picture(info);
  Random random(seed);
  const auto uniform = [&] { return static_cast<double>(random() >> 11) * 0x1p-53; };
  const double phase = 6 * uniform();
  const std::array<double, Axes> rates{ 0.37, 0.45, 0.3, 0.8 };
  std::array<std::vector<double>, Axes> waves;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    for (std::int64_t at = 0; at < info.Largest.Size[axis]; ++at)
    {
      waves[axis].push_back(std::sin(rates[axis] * static_cast<double>(at) + phase * (axis + 1)));
    }
  }
  for (std::size_t i = 0; i < picture.Scalars(); ++i)
  {
    const Extent at = PositionOf(static_cast<std::int64_t>(i / info.Pixel.Components), Box{ {}, info.Largest.Size });
    const double blobs = (waves[0][at[0]] + waves[1][at[1]] + waves[2][at[2]] * waves[3][at[3]]) / 3;
    // Mostly mild noise on the blobs, with some pixels of any level.
    const double level = random() % 16 == 0 ? uniform() : 0.5 + 0.35 * blobs + 0.3 * (uniform() - 0.5);
    picture.Set(i, content(level, random, info.Pixel.Type));
  }
  return picture;
}

Content OneOf(const std::vector<Scalar> & values)
{
  return [values](double, Random & random, ScalarType) { return values[random() % values.size()]; };
}

Content SpecialReals()
{
  return OneOf({ NAN, INFINITY, -INFINITY, 0.0F, -0.0F, 1e-8F, 1.3e-8F, -1.0F, 0.5F, 2.0F, 3.0F });
}

Picture Sample(const Size & size, PixelFormat pixel, const Content & content, std::uint64_t seed)
{
  return Generate(Plain(size, pixel), content, seed);
}

Picture RowOf(const std::vector<Scalar> & values, PixelFormat pixel)
{
  const auto length = static_cast<std::int64_t>(values.size() / pixel.Components);
  return Sample({ length, 1 }, pixel, [&, i = 0](double, Random &, ScalarType) mutable { return values[i++]; });
}

Picture NumbersIn(const std::vector<double> & numbers)
{
  return RowOf({ numbers.begin(), numbers.end() }, { ScalarType::Double });
}

Tolerance Tolerance::ForRealArithmetic(ScalarType type)
{
  return type == ScalarType::Float                      ? Tolerance{ 1e-5 }
         : type == ScalarType::Double                   ? Tolerance{ 1e-12 }
         : HasDouble(*itk::OpenCLContext::GetDefault()) ? Tolerance{ 0, 0.001 }
                                                        // A filter truncates at most once for each axis.
                                                        : Tolerance{ 1e-5, 0, Axes };
}

std::string Difference(const Picture & result, const Picture & reference, const Tolerance & tolerance)
{
  const std::string geometry = GeometryDifference(result, reference);
  return !geometry.empty()
           ? geometry
           : WithType(reference.Info.Pixel.Type,
                      [&](auto zero) { return PixelDifference<decltype(zero)>(result, reference, tolerance); });
}
} // namespace test
