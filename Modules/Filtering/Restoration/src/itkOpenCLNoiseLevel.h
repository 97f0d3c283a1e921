#ifndef itkOpenCLNoiseLevel_h
#define itkOpenCLNoiseLevel_h

#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
/** The noise's standard deviation, from the median magnitude of the second difference along all axes (Immerkaer, 1996;
 * Donoho and Johnstone, 1994). It leaves out flat places such as padding, and for Rician noise the background, where
 * that is narrower. */
double EstimateNoise(const std::string & name, const NodePointer & image, bool isRician, Evaluator & evaluator);
} // namespace itk::ocl::detail

#endif
