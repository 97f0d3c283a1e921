#include "Itk/ItkHeader.h"
#include "TransformFiles.h"
#include "itkBSplineTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkOpenCLError.h"
#include "itkOpenCLText.h"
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
                          itk::DisplacementFieldTransform<double, 4>,
                          itk::MatrixOffsetTransformBase<double, 2, 2>,
                          itk::MatrixOffsetTransformBase<double, 3, 3>>);
}

itk::TransformBase::Pointer NewTransform(std::string name)
{
  itk::TransformFactoryBase::RegisterDefaultTransforms();
  RegisterMoreTransforms();
  const std::string narrow = "_float_";
  if (const std::size_t at = name.find(narrow); at != std::string::npos)
  {
    name.replace(at, narrow.size(), "_double_");
  }
  itk::TransformBase::Pointer transform =
    dynamic_cast<itk::TransformBase *>(itk::ObjectFactoryBase::CreateInstance(name.c_str()).GetPointer());
  if (!transform)
  {
    throw itk::OpenCLArgumentError(Text("ITK knows no transform \"", name, "\"."));
  }
  transform->UnRegister();
  return transform;
}

itk::TransformBase::Pointer NewTransform(const std::string & name,
                                         const std::vector<double> & fixed,
                                         const std::vector<double> & parameters)
{
  const auto lock = LockItk();
  itk::TransformBase::Pointer transform = NewTransform(name);
  const auto checked = [&](const char * what, const std::vector<double> & numbers, std::size_t fewest, std::size_t most)
  {
    if (numbers.size() < fewest || numbers.size() > most)
    {
      throw itk::OpenCLArgumentError(Text(name, " has ", numbers.size(), what, ", but needs ", most, "."));
    }
    itk::TransformBase::ParametersType array(numbers.size());
    std::copy(numbers.begin(), numbers.end(), array.begin());
    return array;
  };
  // Euler3DTransform may lack the last one.
  const std::size_t count = transform->GetFixedParameters().size();
  transform->SetFixedParameters(
    checked(" fixed parameters", fixed, count - (name.rfind("Euler3D", 0) == 0 ? 1 : 0), count));
  transform->SetParametersByValue(
    checked(" parameters", parameters, transform->GetNumberOfParameters(), transform->GetNumberOfParameters()));
  return transform;
}
} // namespace itkcl
