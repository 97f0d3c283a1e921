#ifndef itkOpenCLWeightedWindow_h
#define itkOpenCLWeightedWindow_h

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLStagedPlanes.h"

namespace itk::ocl::detail
{
/** An operation that visits each pixel's whole window, with a weight per place: the host's side of WeighWindow.cl. */
class WeightedWindow : public Operation
{
public:
  Box InputBox(std::size_t input, const Box & output) const override;
  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override;

protected:
  /** A call without a BoundaryCondition repeats the edge pixels. */
  explicit WeightedWindow(const Call & call);

  /** Throws for a window of too many pixels, and names the parameter to blame. */
  void SetRadius(const Extent & radius, const std::string & cause);

  Box Window() const { return Box::Around(m_Radius); }

  /** Runs a kernel that includes WeighWindow.cl. `rule` are its RULE_PARAMETERS. */
  template <typename... TRule>
  void Weigh(const Queue & queue,
             KernelSource source,
             ScalarType sumType,
             const DeviceImage & input,
             const DeviceImage & output,
             const TRule &... rule) const
  {
    const std::int64_t items = this->Shape(source, sumType, output, queue.Capabilities());
    queue.Kernel(source, "weighWindow")(items,
                                        input,
                                        output,
                                        queue.RealTable(m_Weights, sumType),
                                        input.Size4(),
                                        input.StartOf(output),
                                        output.Size4(),
                                        ToInt4(m_Radius),
                                        static_cast<cl_int>(output.Pixel.Components),
                                        m_Outside,
                                        rule...);
  }

  /** Over the window, x fastest. */
  std::vector<double> m_Weights;

  Border m_Border = Border::Repeat;
  Scalar m_Outside;

  /** The most pixels in a plane of the window for which a GPU's loops are unrolled. */
  std::int64_t m_LargestUnrolled = 0;

private:
  /** Completes the source, and returns the number of items. */
  std::int64_t Shape(KernelSource & source,
                     ScalarType sumType,
                     const DeviceImage & output,
                     const Capabilities & caps) const;
};
} // namespace itk::ocl::detail

#endif
