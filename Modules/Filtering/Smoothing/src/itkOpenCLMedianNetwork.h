#ifndef itkOpenCLMedianNetwork_h
#define itkOpenCLMedianNetwork_h

#include "itkOpenCLBox.h"

#include <string>

namespace itk::ocl::detail
{
/** Straight-line min and max operations that give the medians of several windows in a row. */
struct MedianNetwork
{
  /** Generated once per radius. */
  static const MedianNetwork & For(const Extent & radius);

  /** The axis along which the windows follow each other. It is never x, which the lanes take. */
  unsigned int Axis = 1;
  int Outputs = 1;

  /** Statements over the macros of MedianNetwork.cl. */
  std::string Code;
};
} // namespace itk::ocl::detail

#endif
