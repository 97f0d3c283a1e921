// The kernels that compare two narrow pixels at a time. Few devices prefer them, so parity tests rarely meet them.

#include "Chain.h"
#include "Fixture.h"

namespace test
{
namespace
{
itk::OpenCLContext::Pointer GpuThat(bool prefersPairs)
{
  return NewContext(
    [&](Capabilities & caps)
    {
      ActAsGpu(caps);
      caps.PrefersPairs = prefersPairs;
    });
}

TEST(Pairs, GiveWhatSinglePixelsGive)
{
  std::vector<std::string> chains{ "Median Radius=1", "GrayscaleDilate Radius=2", "GrayscaleErode Shape=box Radius=1" };
  std::vector<ScalarType> types{ ScalarType::UInt8, ScalarType::Int16 };
  if (IsFullRun())
  {
    chains.insert(chains.end(), { "Median Radius=2", "GrayscaleErode Radius=3", "GrayscaleDilate Shape=cross" });
    types.insert(types.end(), { ScalarType::Int8, ScalarType::UInt16 });
  }
  const std::vector<std::vector<std::int64_t>> sizes{
    { 131, 19, 11 }, { 64, 16, 8 }, { 1, 3, 9 }, { 67, 41 }, { 2, 1 }
  };
  const auto pairs = GpuThat(true);
  const auto singles = GpuThat(false);
  for (const std::string & steps : chains)
  {
    for (const ScalarType type : types)
    {
      for (const auto & size : sizes)
      {
        SCOPED_TRACE(Text(steps, " on ", UserName(type), ", ", size.front(), " wide"));
        const Picture input = Generate(Awkward(size, { type }), AnyBits());
        const Picture expected = After(input, steps, singles);
        EXPECT_SAME(After(input, steps, pairs), expected);
        EXPECT_SAME(Chain(input, steps, pairs).Result(3), expected) << "when streamed";
      }
    }
  }
}
} // namespace
} // namespace test
