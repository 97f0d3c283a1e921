#ifndef itkOpenCLAbsImageFilter_h
#define itkOpenCLAbsImageFilter_h

#include "itkAbsImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLAbsImageFilter
 * \brief AbsImageFilter on an OpenCL device.
 *
 * Negative pixels of plain char, which ITK's filter only reinterprets as unsigned, give their magnitude too.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLAbsImageFilter : public ocl::detail::GeneratorFilter<AbsImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLAbsImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
