#ifndef itkOpenCLShiftScaleCounts_h
#define itkOpenCLShiftScaleCounts_h

#include "itkOpenCLImageAccess.h"
#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
/** How many pixels one run of ShiftScale has clipped. They are counted at the first request, in a pass of their own,
 * so that the filter can be fused. */
class OpenCLFilters_EXPORT ShiftScaleCounts
{
public:
  struct Totals
  {
    SizeValueType Underflows = 0;
    SizeValueType Overflows = 0;
  };

  ShiftScaleCounts() = default;

  /** `results` are the operation's, for a run on `region` of `image`. */
  ShiftScaleCounts(const Settings & results,
                   const DataObject & image,
                   const ImageAccess & access,
                   const Box & region,
                   OpenCLContext::Pointer context);

  /** If the pixels that the run has read are gone, the pipeline gives them again. */
  const Totals & Get();

private:
  OperationPointer m_Classify;
  NodePointer m_Input;
  DataObject::Pointer m_Image;
  std::shared_ptr<void> m_ReaderToken;
  const ImageAccess * m_Access = nullptr;
  Box m_Region;
  OpenCLContext::Pointer m_Context;
  Totals m_Totals;
};
} // namespace itk::ocl::detail

#endif
