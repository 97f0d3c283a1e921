#ifndef itkOpenCLMultiplyImageFilter_h
#define itkOpenCLMultiplyImageFilter_h

#include "itkMultiplyImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMultiplyImageFilter
 * \brief MultiplyImageFilter on an OpenCL device.
 *
 * Integers wrap, also where C++ leaves their overflow undefined. The dot product of two vector images runs
 * on the CPU.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLMultiplyImageFilter
  : public ocl::detail::BinaryFilter<MultiplyImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMultiplyImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
