// The five-step chain on a volume far larger than the memory budget, host to host.
// Usage: itkcl-benchmark-large [SLICES [BUDGET]]. The default, 2048x2048x1024 under 2G, needs 50 GiB of host memory.

#include "Chain.h"
#include "Inputs.h"
#include "itkOpenCLText.h"

#include <chrono>
#include <cstring>

namespace test
{
namespace
{
constexpr std::int64_t Edge = 2048;
constexpr std::int64_t Period = 256;
const std::string ToMask = "Median DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=150 "
                           "BinaryMorphologicalClosing Radius=3";

/** The benchmark's volume, repeated. */
AnyImage::Pointer MakeVolume(std::int64_t slices)
{
  const auto * block = reinterpret_cast<const short *>(Volume({ Period, Period, Period }).Bytes.data());
  auto image = AnyImage::Allocated(Plain({ Edge, Edge, slices }, { ScalarType::Int16 }));
  auto * pixels = reinterpret_cast<short *>(image->GetBufferPointer());
  itk::MultiThreaderBase::New()->ParallelizeArray(
    0,
    slices,
    [&](itk::SizeValueType z)
    {
      for (std::int64_t at = 0; at < Edge * Edge; at += Period)
      {
        std::copy_n(block + (z % Period * Period + at / Edge % Period) * Period, Period, pixels + z * Edge * Edge + at);
      }
    },
    nullptr);
  return image;
}

AnyImage::Pointer Measure(const char * name, const AnyImage * input, const std::string & steps, std::uint64_t budget)
{
  const auto context = itk::OpenCLContext::GetDefault();
  context->ReleaseIdleMemory();
  context->SetMemoryBudget(budget);
  context->ResetStatistics();
  const Chain chain(Picture(Plain({ 8, 8, 8 }, { ScalarType::Int16 })), steps);
  chain.Result();
  chain.Filters.front()->SetInput(input);
  const auto start = std::chrono::steady_clock::now();
  chain.Last().UpdateLargestPossibleRegion();
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  std::cout << name << ": " << seconds << " s, "
            << static_cast<double>(input->GetPixelContainer()->Size()) / seconds * 1e-9 << " GB/s in, "
            << chain.Last().GetNumberOfTiles() << " tiles, peak " << (context->GetStatistics().PeakDeviceBytes >> 20)
            << " MiB" << std::endl;
  return chain.Last().GetOutput();
}

bool AreSame(const AnyImage * a, const AnyImage * b)
{
  const bool same = std::memcmp(a->GetBufferPointer(), b->GetBufferPointer(), a->GetPixelContainer()->Size()) == 0;
  std::cout << (same ? "  identical" : "  WRONG: they differ") << '\n';
  return same;
}
} // namespace
} // namespace test

int main(int argc, char ** argv)
try
{
  using namespace test;
  const std::uint64_t budget = ParseBytes(argc > 2 ? argv[2] : "2G", "BUDGET");
  const auto input = MakeVolume(argc > 1 ? std::stol(argv[1]) : 1024);
  std::cout << itk::OpenCLContext::GetDefault()->GetDevice() << ", " << SizeText(input->GetInfo().Largest, 3)
            << " int16\n";
  bool isRight = true;
  for (const auto & [name, steps] :
       { std::pair{ "Four steps", ToMask }, std::pair{ "Five steps", ToMask + " ConnectedComponent" } })
  {
    const auto free = Measure(Text(name, ", default budget").c_str(), input, steps, 0);
    isRight = AreSame(Measure(Text(name, ", small budget").c_str(), input, steps, budget), free) && isRight;
  }
  return isRight ? 0 : 1;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
