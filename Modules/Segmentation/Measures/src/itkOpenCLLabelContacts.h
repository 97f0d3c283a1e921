#ifndef itkOpenCLLabelContacts_h
#define itkOpenCLLabelContacts_h

#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
/** Two labels other than 0, the lower one first, and the faces of pixels between them across each axis. */
struct LabelContact
{
  std::array<Scalar, 2> Labels;
  Extent Faces{};
};

/** In ascending order. */
std::vector<LabelContact> LabelContacts(Evaluator & evaluator, const NodePointer & labels);
} // namespace itk::ocl::detail

#endif
