#include "itkOpenCLSettings.h"

#include "itkOpenCLError.h"

namespace itk::ocl::detail
{
Settings & Settings::SetNumbers(const std::string & name, Numbers numbers)
{
  return this->SetObject(name, std::move(numbers));
}

Settings & Settings::SetObject(const std::string & name, std::any object)
{
  m_Values[name] = std::move(object);
  return *this;
}

std::vector<std::string> Settings::Names() const
{
  std::vector<std::string> names;
  for (const auto & entry : m_Values)
  {
    names.push_back(entry.first);
  }
  return names;
}

const std::any & Settings::Find(const std::string & name) const
{
  const auto found = m_Values.find(name);
  if (found == m_Values.end())
  {
    throw OpenCLArgumentError(name + " is not set.");
  }
  return found->second;
}

const Settings::Numbers & Settings::List(const std::string & name) const
{
  return this->Object<Numbers>(name);
}

const std::string & Settings::String(const std::string & name) const
{
  return this->Object<std::string>(name);
}

Extent Settings::PerAxis(const std::string & name, std::int64_t unused) const
{
  Extent extent{ unused, unused, unused, unused };
  for (std::size_t axis = 0; axis < std::min<std::size_t>(Axes, this->List(name).size()); ++axis)
  {
    extent[axis] = this->Integer(name, axis);
  }
  return extent;
}
} // namespace itk::ocl::detail
