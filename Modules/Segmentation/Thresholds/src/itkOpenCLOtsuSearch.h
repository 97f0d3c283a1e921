#ifndef itkOpenCLOtsuSearch_h
#define itkOpenCLOtsuSearch_h

#include "itkHistogram.h"

#include <functional>

namespace itk::ocl::detail
{
/** Finds the thresholds that give a histogram's classes the greatest variance between them. */
struct OtsuSearch
{
  /** The most thresholds times bins. */
  static constexpr std::size_t LargestTable = std::size_t{ 1 } << 26;

  /** `poll` is called now and then, and throws to stop the search. */
  std::vector<double> Thresholds(const Statistics::Histogram<double> & histogram,
                                 const std::function<void()> & poll) const;

  std::size_t Count;
  bool EmphasizesValleys;
  bool GivesMidpoints;
};
} // namespace itk::ocl::detail

#endif
