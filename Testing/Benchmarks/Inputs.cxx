#include "Inputs.h"

#include "itkOpenCLDiscreteGaussianImageFilter.h"

namespace test
{
namespace
{
/** Calls `visit(i, noise)` for each index, with standard normal noise that does not depend on the number of threads. */
template <typename TVisit>
void WithNoise(std::size_t count, std::uint64_t seed, const TVisit & visit)
{
  constexpr std::size_t chunk = 1 << 16;
  itk::MultiThreaderBase::New()->ParallelizeArray(
    0,
    (count + chunk - 1) / chunk,
    [&](itk::SizeValueType part)
    {
      Random random(seed << 32 | part);
      std::normal_distribution<float> normal;
      for (std::size_t i = part * chunk; i < std::min(count, (part + 1) * chunk); ++i)
      {
        visit(i, normal(random));
      }
    },
    nullptr);
}

Picture MakeVolume(const std::vector<std::int64_t> & size)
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
} // namespace

const Picture & Volume(const std::vector<std::int64_t> & size)
{
  static std::map<std::vector<std::int64_t>, Picture> volumes;
  return volumes.count(size) > 0 ? volumes[size] : volumes[size] = MakeVolume(size);
}

Picture InputPicture(Input input, const std::vector<std::int64_t> & size, ScalarType type)
{
  const auto * values = reinterpret_cast<const short *>(Volume(size).Bytes.data());
  Picture picture(Plain(size, { type }));
  WithType(type,
           [&](auto zero)
           {
             using Pixel = decltype(zero);
             std::transform(values,
                            values + picture.Scalars(),
                            reinterpret_cast<Pixel *>(picture.Bytes.data()),
                            [&](short value) {
                              return static_cast<Pixel>(input == Input::Volume ? value : value >= 150 ? 255 : 0);
                            });
           });
  return picture;
}
} // namespace test
