#ifndef itkOpenCLMeasureNodes_h
#define itkOpenCLMeasureNodes_h

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLMeasure.h"

namespace itk::ocl::detail
{
/** OpenCLMeasure() for nodes. The image and the reference may be null. */
OpenCLFilters_EXPORT OpenCLTable MeasureNodes(Evaluator & evaluator,
                                              const NodePointer & labels,
                                              const NodePointer & image,
                                              const NodePointer & reference,
                                              const std::vector<std::string> & columns);
} // namespace itk::ocl::detail

#endif
