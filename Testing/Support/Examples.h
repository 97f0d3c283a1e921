#ifndef Examples_h
#define Examples_h

// The typed test that the build writes for each filter that has a signature.

#include "Parity.h"
#include "itkOpenCLSignatures.h"

namespace test
{
/** The comparisons to make of one of a filter's examples. */
std::vector<ParityOptions> OptionsFor(const Description & filter, const std::string & example);

/** Compares a filter with its parent on each of its examples that its class can be set to, and checks its override. */
template <typename TFilter>
void ExpectParityOnExamples()
{
  using Cpu = typename TFilter::CPUFilterType;
  const Description & description = DescriptionOf<TFilter>();
  EXPECT_EQ(OperationOf(dynamic_cast<itk::OpenCLFilter &>(*Override::Of<TFilter>().Make())), description.Name);
  if constexpr (std::is_base_of_v<DeviceFilter<Cpu>, TFilter>)
  {
    for (const std::string & example : description.Examples)
    {
      Scene scene(Plain({ 4, 4, 4 }), nullptr);
      if (TryToConfigure<TFilter>(*Cpu::New(), example, scene).empty())
      {
        for (const ParityOptions & options : OptionsFor(description, example))
        {
          ExpectParity<TFilter>(example, options);
        }
      }
    }
  }
}
} // namespace test

#endif
