#ifndef ItkRegistration_h
#define ItkRegistration_h

#include "itkOpenCLEvaluator.h"
#include "itkTransformBase.h"

namespace itkcl::python
{
/** ITK's ImageRegistrationMethodv4 and optimisers with the device's metrics, set up as SimpleITK sets them up. */
class ItkRegistration
{
public:
  struct Input
  {
    itk::ocl::detail::ImageInfo Info;
    itk::ocl::detail::HostImage Pixels;
  };

  /** The settings have the names of SimpleITK's arguments. The images are "fixed" and "moving", of floats, and perhaps
   * "fixedMask" and "movingMask", of bytes, and the grid "virtual". The transforms are "initial", which is optimised in
   * place, and perhaps "fixedInitial" and "movingInitial". */
  struct Task
  {
    itk::ocl::detail::Settings Settings;
    std::map<std::string, Input> Images;
    std::map<std::string, itk::TransformBase::Pointer> Transforms;
  };

  /** It gets an event's name, such as "IterationEvent". */
  using Observer = std::function<void(const std::string &)>;

  void Execute(const Task & task, itk::ocl::detail::Evaluator & evaluator, const Observer & observer);
  static double MetricEvaluate(const Task & task, itk::ocl::detail::Evaluator & evaluator);

  /** During or after Execute(): what SimpleITK's getter of this name gives. Empty if the optimiser has no such thing.
   */
  std::vector<double> Measure(const std::string & name) const;
  std::string StopCondition() const { return m_StopCondition(); }

  /** False if the optimiser cannot be stopped. */
  bool Stop() const;

private:
  template <unsigned int VDimension>
  friend class ItkRegistrationIn;
  friend class ItkOptimizers;

  std::map<std::string, std::function<std::vector<double>()>> m_Measures;
  std::function<std::string()> m_StopCondition = [] { return std::string(); };
  std::function<void()> m_Stop;
  std::function<void()> m_Finish = [] {};
};
} // namespace itkcl::python

#endif
