#ifndef itkOpenCLFftPlan_h
#define itkOpenCLFftPlan_h

#include "itkOpenCLFourier.h"

namespace itk::ocl::detail
{
/** The kernels and tables with which VkFFT computes some transforms. It is plain data that belongs to no device. */
struct FftPlan
{
  struct Buffer
  {
    std::size_t Bytes = 0;
    /** Empty for a workspace. */
    std::string Contents;
  };

  struct Step
  {
    KernelSource Source;
    std::string Name;
    std::size_t Items = 0;
    /** The kernel's arguments, by their places in Buffers. It writes the second. */
    std::vector<std::size_t> Arguments;
  };

  static constexpr std::size_t Input = 0;
  static constexpr std::size_t Output = 1;

  /** A real side needs a line that fits in local memory. */
  static FftPlan For(const FourierLines & lines, const Capabilities & caps);

  /** The local memory that a plan may use. */
  static std::uint64_t LocalBytes(const Capabilities & caps);

  std::vector<Buffer> Buffers{ 2 };
  std::vector<Step> Steps;
};
} // namespace itk::ocl::detail

#endif
