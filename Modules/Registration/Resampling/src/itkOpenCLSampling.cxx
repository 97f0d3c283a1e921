#include "itkOpenCLSampling.h"

#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
Sampling::Sampling(const Operation & whole, const Nodes & inputs, Interpolation interpolation)
  : Operation(Call(whole.Name(), InfosOf(inputs), whole.Output().Pixel.Type))
  , m_Interpolation(std::move(interpolation))
{
  m_Output = whole.Output();
}

void Sampling::Sample(const Queue & queue,
                      KernelSource source,
                      const DeviceImages & inputs,
                      const DeviceImage & output,
                      const KernelArguments & arguments) const
{
  const DeviceImage & samples = inputs[0];
  const DeviceImage & pixels = inputs[m_Interpolation.Extrapolates() ? 1 : 0];
  source.Defines.SetType("INPUT", samples.Pixel.Type).SetType("PIXEL", pixels.Pixel.Type);
  source.Defines.SetType("OUTPUT", output.Pixel.Type)
    .Set("COMPONENTS", output.Pixel.Components == 1 ? "1" : "components");
  m_Interpolation.AddDefines(source.Defines, queue.Capabilities());
  const OpenCLBuffer outside = queue.Table(m_Interpolation.Outside(), output.Pixel.Type);
  const Box & image = m_Interpolation.Image().Largest;
  KernelArguments all{ samples,
                       pixels,
                       ToInt4(image.Index),
                       ToInt4(image.Size),
                       ToInt4(samples.Region.Index),
                       samples.Size4(),
                       static_cast<cl_int>(output.Pixel.Components),
                       outside,
                       output };
  all.insert(all.end(), arguments.begin(), arguments.end());
  // A B-spline transform reads as many coefficients as a cubic interpolation does.
  constexpr std::int64_t transformReads = 64;
  LaunchPixelRuns(
    queue, std::move(source), m_Output.Dimension, output.Region, all, m_Interpolation.Reads() + transformReads);
}
} // namespace itk::ocl::detail
