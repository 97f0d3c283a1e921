#ifndef itkOpenCLBiasProgress_h
#define itkOpenCLBiasProgress_h

#include "itkOpenCLBox.h"

#include <functional>
#include <vector>

namespace itk::ocl::detail
{
/** Where N4 stands after an iteration. */
struct BiasProgress
{
  /** Among an operation's parameters. It is called only inside Apply(). */
  using Observer = std::function<void(const BiasProgress &)>;
  static constexpr const char * ObserverName = "BiasObserver";

  unsigned int Level = 0;
  unsigned int Iterations = 0;
  /** The coefficient of variation of the field's last change. */
  double Convergence = 0;
  /** The spline of the field's logarithm, x fastest. */
  Extent Nodes{ 1, 1, 1, 1 };
  std::vector<double> Coefficients;
  /** It is told once more at the end, and ITK's counters are then one further. */
  bool IsFinished = false;
};
} // namespace itk::ocl::detail

#endif
