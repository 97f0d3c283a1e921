#ifndef itkOpenCLDifferenceStencil_h
#define itkOpenCLDifferenceStencil_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** A function of the nearest neighbours of each pixel, in one input or in two of one type. */
class DifferenceStencil : public Operation
{
public:
  struct Function
  {
    /** A kernel file that includes DifferenceStencil.cl. */
    std::string File;

    Settings::Numbers Constants{};

    /** WORK, the type of the constants and the arithmetic. Float stands in for double on a device without it. */
    ScalarType Work = ScalarType::Double;

    unsigned int Components = 1;

    /** The one axis that it looks along, if there is only one. It is AXIS in the kernel. */
    std::optional<unsigned int> Axis{};

    OpenCLDefines Defines{};

    /** The outputs in a plane that a GPU's item makes from 32-bit pixels: fewer for a function that needs many
     * registers. */
    std::int64_t Rows = 8;
  };

  DifferenceStencil(const Call & call, Function function);

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override;

private:
  Function m_Function;
};
} // namespace itk::ocl::detail

#endif
