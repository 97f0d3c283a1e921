#include "itkOpenCLOverrides.h"

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLFourierBackEnd.h"
#include "itkOpenCLText.h"
#include "itkVersion.h"

namespace itk::ocl::detail
{
namespace
{
class Maker : public CreateObjectFunctionBase
{
public:
  explicit Maker(const Override & entry)
    : m_Make(entry.Make)
  {
  }

  LightObject::Pointer CreateObject() override { return m_Make(); }

private:
  LightObject::Pointer (*m_Make)();
};

class Factory : public ObjectFactoryBase
{
public:
  explicit Factory(const Overrides & overrides)
  {
    for (const Override & entry : overrides)
    {
      const CreateObjectFunctionBase::Pointer maker = new Maker(entry);
      maker->UnRegister();
      this->RegisterOverride(entry.Replaced->name(), entry.Replacement->name(), "OpenCL filter", true, maker);
    }
  }

  const char * GetNameOfClass() const override { return "OpenCLFilterFactory"; }
  const char * GetITKSourceVersion() const override { return ITK_SOURCE_VERSION; }
  const char * GetDescription() const override { return "OpenCL filters in place of ITK's own"; }

protected:
  LightObject::Pointer CreateObject(const char * name) override
  {
    LightObject::Pointer object = ObjectFactoryBase::CreateObject(name);
    if (const auto * transform = dynamic_cast<const SkipsReference *>(object.GetPointer()))
    {
      transform->SkipsNextReference = ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR == 2;
    }
    return object;
  }
};

/** The overrides in force. ITK cannot take one out of a factory, so each change makes a new factory. */
struct Shared
{
  static Shared & Get()
  {
    static auto & shared = *new Shared;
    return shared;
  }

  void Publish()
  {
    for (const bool comesFirst : { false, true })
    {
      ObjectFactoryBase::Pointer & factory = Published[comesFirst];
      if (factory)
      {
        ObjectFactoryBase::UnRegisterFactory(factory);
      }
      Overrides part;
      std::copy_if(InForce.begin(),
                   InForce.end(),
                   std::back_inserter(part),
                   [&](const Override & entry) { return entry.ComesFirst == comesFirst; });
      factory = part.empty() ? nullptr : MakeFactory(part);
      using Position = ObjectFactoryBase::InsertionPositionEnum;
      if (factory)
      {
        ObjectFactoryBase::RegisterFactory(factory, comesFirst ? Position::INSERT_AT_FRONT : Position::INSERT_AT_BACK);
      }
    }
  }

  std::mutex Mutex;
  Overrides InForce;
  /** One follows the program's own factories. The other precedes ITK's, which from 5.3 on give its FFTs. */
  ObjectFactoryBase::Pointer Published[2];
};

std::string NameOf(const Override & entry)
{
  return OperationOf(dynamic_cast<OpenCLFilter &>(*entry.Make()));
}

/** Throws for a name that is no filter's. */
std::set<std::string> Canonical(const std::vector<std::string> & names)
{
  std::set<std::string> canonical;
  for (const std::string & name : names)
  {
    canonical.insert(Catalogue::Get().Find(name).Name);
  }
  return canonical;
}
} // namespace

ObjectFactoryBase::Pointer MakeFactory(const Overrides & overrides)
{
  ObjectFactoryBase::Pointer factory = new Factory(overrides);
  factory->UnRegister();
  return factory;
}

void AddOverrides(const Overrides & overrides, const std::vector<std::string> & names)
{
  const std::set<std::string> wanted = Canonical(names);
  std::set<std::string> missing = wanted;
  Overrides chosen;
  for (const Override & entry : overrides)
  {
    if (const std::string name = wanted.empty() ? "" : NameOf(entry); wanted.empty() || wanted.count(name) > 0)
    {
      chosen.push_back(entry);
      missing.erase(name);
    }
  }
  if (!missing.empty())
  {
    throw OpenCLArgumentError(Text("OpenCLFilterFactory::Register has no ",
                                   *missing.begin(),
                                   " for these image types. Give its class to RegisterOnly."));
  }

  Shared & shared = Shared::Get();
  const std::lock_guard lock(shared.Mutex);
  for (const Override & entry : chosen)
  {
    if (std::none_of(shared.InForce.begin(),
                     shared.InForce.end(),
                     [&](const Override & known) { return *known.Replaced == *entry.Replaced; }))
    {
      shared.InForce.push_back(entry);
    }
  }
  shared.Publish();
}

void RemoveOverrides(const std::vector<std::string> & names)
{
  const std::set<std::string> unwanted = Canonical(names);
  Shared & shared = Shared::Get();
  const std::lock_guard lock(shared.Mutex);
  const auto isUnwanted = [&](const Override & entry) { return unwanted.empty() || unwanted.count(NameOf(entry)) > 0; };
  shared.InForce.erase(std::remove_if(shared.InForce.begin(), shared.InForce.end(), isUnwanted), shared.InForce.end());
  shared.Publish();
}
} // namespace itk::ocl::detail
