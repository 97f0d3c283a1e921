#ifndef itkOpenCLDemonsObserver_h
#define itkOpenCLDemonsObserver_h

#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
struct DemonsProgress
{
  std::int64_t Elapsed = 0;

  /** The mean squared difference before the last update, and that update's RMS length. An iteration in which no voxel
   * maps into the moving image leaves them as they were. */
  double Metric = std::numeric_limits<double>::max();
  double RMSChange = std::numeric_limits<double>::max();

  /** The field so far, on the device. Its pixels are valid only during the call. */
  NodePointer Field;
};

/** Follows a demons registration. It is handed over among the parameters, and called only inside Apply(). Any member
 * may be empty. */
struct DemonsObserver
{
  static constexpr const char * Name = "DemonsObserver";

  /** Called before the first iteration, with 0 elapsed, and after each. */
  std::function<void(const DemonsProgress &)> Iterated;

  /** Takes the place of the rule of NumberOfIterations and MaximumRMSError. */
  std::function<bool()> Halts;

  /** The parameters for the next iteration. */
  std::function<Settings()> Parameters;
};
} // namespace itk::ocl::detail

#endif
