#ifndef itkOpenCLUserCode_h
#define itkOpenCLUserCode_h

#include <string>

namespace itk::ocl::detail
{
/** Throws OpenCLArgumentError for a statement so long that a driver's compiler, which recurses on each operator, could
 * overflow its stack. */
void RequireModestStatements(const std::string & filter, const std::string & code);
} // namespace itk::ocl::detail

#endif
