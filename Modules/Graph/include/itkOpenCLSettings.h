#ifndef itkOpenCLSettings_h
#define itkOpenCLSettings_h

#include "itkOpenCLBox.h"
#include "itkOpenCLScalar.h"

#include <any>
#include <map>
#include <string>
#include <vector>

namespace itk::ocl::detail
{
/** Values by name: an operation's parameters, or its results. Asking for a name that is not set throws. */
class OpenCLFilters_EXPORT Settings
{
public:
  using Numbers = std::vector<Scalar>;

  /** Takes a flag, a number, a text, or a range of numbers such as itk::Size and itk::FixedArray. */
  template <typename T>
  Settings & Set(const std::string & name, const T & value)
  {
    if constexpr (std::is_same_v<T, bool>)
    {
      return this->SetNumbers(name, { Scalar(value ? 1 : 0) });
    }
    else if constexpr (std::is_convertible_v<T, Scalar>)
    {
      return this->SetNumbers(name, { Scalar(value) });
    }
    else if constexpr (std::is_convertible_v<T, std::string>)
    {
      return this->SetObject(name, std::string(value));
    }
    else
    {
      return this->SetNumbers(name, Numbers(value.begin(), value.end()));
    }
  }

  Settings & SetNumbers(const std::string & name, Numbers numbers);

  /** For what is neither number nor text, such as a structuring element. */
  Settings & SetObject(const std::string & name, std::any object);

  void Erase(const std::string & name) { m_Values.erase(name); }

  bool Has(const std::string & name) const { return m_Values.count(name) > 0; }
  std::vector<std::string> Names() const;

  bool IsNumeric(const std::string & name) const { return this->Find(name).type() == typeid(Numbers); }
  const Numbers & List(const std::string & name) const;
  const Scalar & Number(const std::string & name, std::size_t index = 0) const { return this->List(name).at(index); }
  bool Flag(const std::string & name) const { return this->Number(name) != Scalar(0); }
  std::int64_t Integer(const std::string & name, std::size_t index = 0) const
  {
    return this->Number(name, index).As<std::int64_t>();
  }
  double Real(const std::string & name, std::size_t index = 0) const { return this->Number(name, index).As<double>(); }
  const std::string & String(const std::string & name) const;

  /** An integer per axis, with `unused` on the axes beyond the image's dimension. */
  Extent PerAxis(const std::string & name, std::int64_t unused = 0) const;

  template <typename T>
  const T & Object(const std::string & name) const
  {
    return std::any_cast<const T &>(this->Find(name));
  }

private:
  const std::any & Find(const std::string & name) const;

  std::map<std::string, std::any> m_Values;
};

/** The setting for a parameter that keeps its own C++ type, which need be neither the input's nor the output's. */
inline std::string Typed(const std::string & parameter)
{
  return "Typed" + parameter;
}
} // namespace itk::ocl::detail

#endif
