#ifndef itkOpenCLSampling_h
#define itkOpenCLSampling_h

#include "itkOpenCLInterpolation.h"
#include "itkOpenCLPixelRuns.h"

namespace itk::ocl::detail
{
/** The step that interpolates an image for each output pixel, with a kernel that includes Sample.clh. A subclass says
 * at which indices. Its first input is Interpolation::Samples(), and with extrapolation its second is the image. */
class Sampling : public Operation
{
public:
  /** `whole` is the operation that this is a step of. */
  Sampling(const Operation & whole, const Nodes & inputs, Interpolation interpolation);

protected:
  /** The table of the value outside. */
  std::uint64_t OutsideBytes() const { return m_Output.Pixel.Size(); }

  /** `source` has the geometry's defines. `arguments` follow SAMPLE_PARAMETERS. */
  void Sample(const Queue & queue,
              KernelSource source,
              const DeviceImages & inputs,
              const DeviceImage & output,
              const KernelArguments & arguments) const;

  Interpolation m_Interpolation;
};
} // namespace itk::ocl::detail

#endif
