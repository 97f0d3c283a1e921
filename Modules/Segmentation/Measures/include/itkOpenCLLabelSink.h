#ifndef itkOpenCLLabelSink_h
#define itkOpenCLLabelSink_h

#include "itkOpenCLDeviceSink.h"

namespace itk::ocl::detail
{
/** The base of the sinks that have a second image and no outputs. */
template <typename TParent>
class LabelSink : public DeviceSink<TParent>
{
public:
  itkOpenCLBaseMacro(LabelSink, DeviceSink<TParent>);

  void UpdateOutputData(DataObject * output) override
  {
    // ITK measures at every update. With no output, nothing tells whether the last operation still suits the inputs.
    if (!this->m_Updating)
    {
      this->Modified();
    }
    DeviceSink<TParent>::UpdateOutputData(output);
  }

protected:
  void Describe(Request & request) const override
  {
    DeviceSink<TParent>::Describe(request);
    request.SetObject("Ports", request.Images);
  }
};
} // namespace itk::ocl::detail

#endif
