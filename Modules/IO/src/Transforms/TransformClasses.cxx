#include "TransformFiles.h"
#include "itkBSplineTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkTransformFactory.h"

#include <mutex>

namespace itkcl
{
namespace
{
template <typename... TTransforms>
void Register()
{
  (itk::TransformFactory<TTransforms>::RegisterTransform(), ...);
}
} // namespace

void RegisterMoreTransforms()
{
  static std::once_flag once;
  std::call_once(once,
                 Register<itk::BSplineTransform<double, 2, 1>,
                          itk::BSplineTransform<double, 2, 2>,
                          itk::BSplineTransform<double, 3, 1>,
                          itk::BSplineTransform<double, 3, 2>,
                          itk::BSplineTransform<double, 4, 3>,
                          itk::DisplacementFieldTransform<double, 4>>);
}
} // namespace itkcl
