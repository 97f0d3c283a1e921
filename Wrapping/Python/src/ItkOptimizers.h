#ifndef ItkOptimizers_h
#define ItkOptimizers_h

#include "ItkRegistration.h"
#include "itkObjectToObjectOptimizerBase.h"

namespace itkcl::python
{
template <typename TArray>
TArray ArrayOf(const itk::ocl::detail::Settings & given, const std::string & name)
{
  TArray array(given.List(name).size());
  for (unsigned int i = 0; i < array.size(); ++i)
  {
    array[i] = given.Real(name, i);
  }
  return array;
}

template <typename TValue>
std::vector<double> Listed(const TValue & value)
{
  if constexpr (std::is_arithmetic_v<TValue>)
  {
    return { static_cast<double>(value) };
  }
  else
  {
    return { value.begin(), value.end() };
  }
}

/** Tells of each step by a UserEvent. */
struct TellsOfSteps
{
};

/** The optimiser that SimpleITK's settings describe. The registration is told how to question and stop it. */
itk::ObjectToObjectOptimizerBase::Pointer MakeOptimizer(ItkRegistration & registration,
                                                        const itk::ocl::detail::Settings & given,
                                                        const itk::TransformBase::Pointer & transform);
} // namespace itkcl::python

#endif
