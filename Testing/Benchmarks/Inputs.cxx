#include "Inputs.h"

#include "itkOpenCLDiscreteGaussianImageFilter.h"

#include <numeric>

namespace test
{
namespace
{
/** Calls `visit(first, end)` on parts that do not depend on the number of threads. */
void InParts(std::size_t count, const std::function<void(std::size_t, std::size_t)> & visit)
{
  constexpr std::size_t length = 1 << 16;
  itk::MultiThreaderBase::New()->ParallelizeArray(
    0,
    (count + length - 1) / length,
    [&](itk::SizeValueType part) { visit(part * length, std::min(count, (part + 1) * length)); },
    nullptr);
}

/** Calls `visit(i, noise)` for each index, with standard normal noise. */
template <typename TVisit>
void WithNoise(std::size_t count, std::uint64_t seed, const TVisit & visit)
{
  InParts(count,
          [&](std::size_t first, std::size_t end)
          {
            Random random(seed << 48 | first);
            std::normal_distribution<float> normal;
            for (std::size_t i = first; i < end; ++i)
            {
              visit(i, normal(random));
            }
          });
}

Picture MakeVolume(const Size & size)
{
  using Image = itk::Image<float, 3>;
  Picture volume(Plain(size, { ScalarType::Int16 }));
  const auto white = Image::New();
  white->SetRegions(volume.Region.ToRegion<3>());
  white->Allocate();
  WithNoise(
    volume.Scalars(), 1, [pixels = white->GetBufferPointer()](std::size_t i, float noise) { pixels[i] = noise; });
  const auto gaussian = itk::OpenCLDiscreteGaussianImageFilter<Image>::New();
  gaussian->SetInput(white);
  gaussian->SetVariance(16);
  gaussian->Update();

  const float * smooth = gaussian->GetOutput()->GetBufferPointer();
  double squares = 0;
  std::for_each(smooth, smooth + volume.Scalars(), [&](double value) { squares += value * value; });
  const double scale = 300 / std::sqrt(squares / static_cast<double>(volume.Scalars()));
  WithNoise(volume.Scalars(),
            2,
            [&, pixels = reinterpret_cast<short *>(volume.Bytes.data())](std::size_t i, float noise)
            { pixels[i] = static_cast<short>(std::lround(scale * smooth[i] + 20 * noise)); });
  return volume;
}

/** Ties are ranked in raster order. */
template <typename TPixel>
void Rank(const short * values, std::size_t count, TPixel * ranks)
{
  std::vector<int> below(USHRT_MAX + 2);
  std::for_each(values, values + count, [&](int value) { ++below[value - SHRT_MIN + 1]; });
  std::partial_sum(below.begin(), below.end(), below.begin());
  std::transform(values, values + count, ranks, [&](int value) { return below[value - SHRT_MIN]++; });
}

double BlockOf(std::int64_t pixel, const Size & size)
{
  const std::int64_t cells = size.size() == 2 ? 32 : 10;
  std::int64_t block = 0;
  for (const std::int64_t edge : size)
  {
    block = block * cells + pixel % edge * cells / edge;
    pixel /= edge;
  }
  return static_cast<double>(block);
}

double FromSphere(std::int64_t pixel, const Size & size)
{
  double squares = 0;
  for (const std::int64_t edge : size)
  {
    squares += std::pow(static_cast<double>(pixel % edge) - 0.5 * static_cast<double>(edge), 2);
    pixel /= edge;
  }
  return std::sqrt(squares) - 0.25 * static_cast<double>(*std::min_element(size.begin(), size.end()));
}

double ValueOf(Input input, int value, std::int64_t pixel, const Size & size, bool isByte)
{
  switch (input)
  {
    case Input::Mask:
      return value >= 150 ? 255 : 0;
    case Input::Ones:
      return value >= 150 ? 1 : 0;
    case Input::Labels:
      return value >= 150 ? 1 + BlockOf(pixel, size) : 0;
    case Input::Sphere:
      return FromSphere(pixel, size);
    case Input::Grey:
    case Input::Other:
      return std::clamp(50 + (input == Input::Grey ? value : -value) / 10, 1, 120);
    default:
      return isByte ? std::clamp(value / 4 + 112, 0, 255) : value;
  }
}

template <typename TPixel>
void Fill(Picture & picture, Input input, const Size & size)
{
  const auto * values = reinterpret_cast<const short *>(Volume(size).Bytes.data());
  auto * pixels = reinterpret_cast<TPixel *>(picture.Bytes.data());
  const std::size_t count = picture.Info.Pixel.Components;
  if (input == Input::Ranks)
  {
    return Rank(values, picture.Scalars(), pixels);
  }
  InParts(picture.Scalars(),
          [&](std::size_t first, std::size_t end)
          {
            for (std::size_t i = first; i < end; ++i)
            {
              pixels[i] =
                static_cast<TPixel>(ValueOf(input,
                                            values[(i / count + 7 * (i % count)) % (picture.Scalars() / count)],
                                            static_cast<std::int64_t>(i),
                                            size,
                                            sizeof(TPixel) == 1));
            }
          });
}
} // namespace

const Picture & Volume(const Size & size)
{
  static std::map<Size, Picture> volumes;
  return volumes.count(size) > 0 ? volumes[size] : volumes[size] = MakeVolume(size);
}

Input InputNamed(const std::string & name)
{
  return name == "mask" ? Input::Ones : name == "labels" ? Input::Labels : name == "other" ? Input::Other : Input::Grey;
}

const Picture & InputPicture(Input input, const Size & size, PixelFormat pixel)
{
  static std::map<std::tuple<Input, Size, ScalarType, unsigned int>, Picture> pictures;
  Picture & picture = pictures[{ input, size, pixel.Type, pixel.Components }];
  if (picture.Bytes.empty())
  {
    picture = Picture(Plain(size, pixel));
    WithType(pixel.Type, [&](auto zero) { Fill<decltype(zero)>(picture, input, size); });
    if (input == Input::Shifted)
    {
      picture.Info.Origin = { 2.3, -1.6, 1.2, 0 };
    }
  }
  return picture;
}
} // namespace test
