#include "Parity.h"
#include "itkOpenCLConnectedComponentImageFilter.h"

namespace test
{
namespace
{
template <typename TInput, typename TOutput, unsigned int VDimension, typename TMask = TInput>
using Labeller = itk::OpenCLConnectedComponentImageFilter<itk::Image<TInput, VDimension>,
                                                          itk::Image<TOutput, VDimension>,
                                                          itk::Image<TMask, VDimension>>;
using Volume = itk::Image<unsigned char, 3>;
using Labeller3 = Labeller<unsigned char, unsigned int, 3>;

const auto Fully = [](auto & filter) { filter.FullyConnectedOn(); };
const auto ByFaces = [](auto &) {};

Volume::Pointer Draw(const std::vector<std::int64_t> & size,
                     const std::function<bool(std::int64_t, std::int64_t, std::int64_t)> & isSet)
{
  Picture picture(Plain(size));
  for (std::int64_t i = 0; i < picture.Region.Pixels(); ++i)
  {
    picture.Bytes[i] = isSet(i % size[0], i / size[0] % size[1], i / size[0] / size[1]) ? 1 : 0;
  }
  return ToImage<Volume>(picture);
}

std::uint64_t CountAsITK(const Volume * image, bool isFullyConnected)
{
  const auto device = Labeller3::New();
  const auto cpu = Labeller3::CPUFilterType::New();
  for (auto * filter : { static_cast<Labeller3::CPUFilterType *>(device), cpu.GetPointer() })
  {
    filter->SetInput(image);
    filter->SetFullyConnected(isFullyConnected);
  }
  EXPECT_SAME(Result(device), Result(cpu));
  EXPECT_EQ(device->GetObjectCount(), cpu->GetObjectCount());
  return device->GetObjectCount();
}

TEST(ConnectedComponent, NumbersAsITKDoes)
{
  for (const double threshold : { 0.5, 0.7 })
  {
    ExpectParity<Labeller3>(ByFaces, Mask(1, threshold));
    ExpectParity<Labeller3>(Fully, Mask(1, threshold));
    ExpectParity<Labeller<float, std::int64_t, 4>>(ByFaces, Mask(-0.5, threshold));
    ExpectParity<Labeller<float, std::int64_t, 4>>(Fully, Mask(-0.5, threshold + 0.15));
  }
}

TEST(ConnectedComponent, FollowsMaskAndBackgroundValue)
{
  for (const short background : std::array<short, 3>{ 0, 5, -3 })
  {
    ExpectParity<Labeller<int, short, 2, unsigned char>>(
      [=](auto & filter, Scene & scene)
      {
        filter.SetMaskImage(scene.Image<itk::Image<unsigned char, 2>>(Mask(2, 0.4)));
        filter.SetBackgroundValue(background);
        filter.SetFullyConnected(background == 5);
      },
      Mask(1 << 16, 0.5));
  }
}

TEST(ConnectedComponent, NumbersAMillionRows)
{
  ExpectParity<Labeller3>(ByFaces, ParityOptions(Mask(1, 0.6)).On({ { 37, 9, 5 }, { 2, 1031, 1033 } }));
}

TEST(ConnectedComponent, TakesLongThinUniformAndEmptyMasks)
{
  ExpectParity<Labeller3>(Fully, ParityOptions(Mask(1)).On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } }));
  EXPECT_EQ(CountAsITK(MakeImage<Volume>({ 70, 9, 5 }, Values(0, 0)), false), 0U);
  EXPECT_EQ(CountAsITK(MakeImage<Volume>({ 70, 9, 5 }, Values(1, 1)), false), 1U);
}

TEST(ConnectedComponent, JoinsADiagonalOnlyWhenFullyConnected)
{
  const auto diagonal = Draw({ 3, 3, 3 }, [](auto x, auto y, auto z) { return x == y && y == z; });
  EXPECT_EQ(CountAsITK(diagonal, false), 3U);
  EXPECT_EQ(CountAsITK(diagonal, true), 1U);
}

TEST(ConnectedComponent, FollowsASnakeThatFillsTheVolume)
{
  const auto snake =
    Draw({ 101, 67, 33 },
         [](auto x, auto y, auto z)
         { return z % 2 == 0 ? x % 2 == 0 || y == (x % 4 == 1 ? 66 : 0) : y == 0 && x == (z % 4 == 1 ? 100 : 0); });
  EXPECT_EQ(CountAsITK(snake, false), 1U);
}

TEST(ConnectedComponent, CountsMoreObjectsThanFloatHolds)
{
  const auto filter = Labeller3::New();
  filter->SetInput(Draw({ 325, 325, 321 }, [](auto x, auto y, auto z) { return (x + y + z) % 2 == 0; }));
  filter->Update();
  const std::uint64_t count = (325 * 325 * 321 + 1) / 2;
  EXPECT_EQ(filter->GetObjectCount(), count);
  EXPECT_EQ(filter->GetOutput()->GetPixel({ 324, 324, 320 }), count);
  EXPECT_EQ(filter->GetOutput()->GetPixel({ 322, 324, 320 }), count - 1);
}

TEST(ConnectedComponent, RefusesMoreObjectsThanTheOutputHolds)
{
  const auto filter = Labeller<unsigned char, unsigned char, 3>::New();
  filter->SetInput(Draw({ 512, 1, 1 }, [](auto x, auto, auto) { return x % 2 == 0; }));
  EXPECT_ERROR(filter->Update(), "there are 256 objects, but the output type uint8 holds at most 255");
  filter->SetInput(Draw({ 512, 1, 1 }, [](auto x, auto, auto) { return x % 2 == 0 && x > 0; }));
  EXPECT_EQ(Result(filter).At(510), 255);
}
} // namespace
} // namespace test
