#ifndef itkOpenCLMedianNetwork_h
#define itkOpenCLMedianNetwork_h

#include "itkOpenCLBox.h"

#include <memory>
#include <string>

namespace itk::ocl::detail
{
/** Straight-line min and max operations that give the medians of several windows in a row. */
struct MedianNetwork
{
  /** For MedianStaged.cl or else for MedianNetwork.cl. */
  static std::shared_ptr<const MedianNetwork> For(const Extent & radius, bool isStaged);

  /** The axis along which the windows follow each other. It is never x, which the lanes take. */
  unsigned int Axis = 1;
  int Outputs = 1;

  /** How many such runs lie side by side along y. */
  int Rows = 1;

  /** Statements over GET(x, y, z, w), LOW, HIGH and PUT(output, row, value). ENTER(n) precedes the reads from the
   * n-th plane across the axis. */
  std::string Code;
};
} // namespace itk::ocl::detail

#endif
