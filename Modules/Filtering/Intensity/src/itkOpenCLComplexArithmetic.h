#ifndef itkOpenCLComplexArithmetic_h
#define itkOpenCLComplexArithmetic_h

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
/** Makes the filter for + - * or / compute with complex numbers where an input has them. The other operand may be
 * real, and a constant is a real part and perhaps an imaginary one. */
void AllowComplexOperands(Description & description, char sign);
} // namespace itk::ocl::detail

#endif
