#ifndef itkOpenCLExtremum_h
#define itkOpenCLExtremum_h

#include "itkOpenCLExtremumNetwork.h"
#include "itkOpenCLStagedPlanes.h"

namespace itk::ocl::detail
{
/** A structuring element, in the forms that Extremum's kernels take. */
struct ExtremumElement
{
  /** From the flag "IsBox" with the Radius, or as StructuringElement::Of(). */
  explicit ExtremumElement(const Call & call);

  Extent Radius;
  bool IsBox;

  /** Empty for a large box, whose cost must not grow with its volume. */
  ElementRuns Runs;
  std::shared_ptr<const ExtremumNetwork> Network;
};

/** The maximum or minimum under a structuring element, in the input's pixel type. Like ITK, it reflects the element for
 * neither. */
class Extremum : public Operation
{
public:
  /** `boundary` is the value outside the input. The output covers `region`, which may reach past the input by as much
   * as the radius. */
  Extremum(const Call & call,
           std::shared_ptr<const ExtremumElement> element,
           bool erodes,
           const Scalar & boundary,
           const Box & region);

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override;
  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override;

private:
  StagedPlanes NetworkShape(const Capabilities & caps) const;
  bool UsesNetwork(const Capabilities & caps) const
  {
    return m_Element->Network && this->NetworkShape(caps).Fits(caps);
  }
  std::int64_t PacketKeys() const { return static_cast<std::int64_t>(16 / m_Output.Pixel.Size()); }
  cl_int Flip() const { return m_Erodes ? -1 : 0; }

  void LaunchNetwork(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;
  void LaunchBox(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;
  void LaunchRuns(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;

  std::shared_ptr<const ExtremumElement> m_Element;
  bool m_Erodes;
  Scalar m_Boundary;
};
} // namespace itk::ocl::detail

#endif
