#ifndef itkOpenCLOverrides_h
#define itkOpenCLOverrides_h

#include "itkInPlaceImageFilter.h"
#include "itkObjectFactoryBase.h"
#include "itkOpenCLFallback.h"

namespace itk::ocl::detail
{
inline DataObject * TakeInputOf(const void * /*filter*/)
{
  return nullptr;
}

template <typename TImage>
DataObject * TakeInputOf(InPlaceImageFilter<TImage, TImage> * filter)
{
  const auto inputs = filter->GetIndexedInputs();
  auto * input = inputs.empty() ? nullptr : dynamic_cast<TImage *>(inputs.front().GetPointer());
  TImage * output = filter->GetOutput();
  if (!filter->GetInPlace() || !filter->CanRunInPlace() || input == nullptr ||
      input->GetBufferedRegion() != output->GetRequestedRegion())
  {
    return nullptr;
  }
  output->SetPixelContainer(input->GetPixelContainer());
  return input;
}

/** What ITK's New() gives in place of the CPU parent of TFilter. */
template <typename TFilter>
class Substitute final : public TFilter
{
public:
  static LightObject::Pointer Make()
  {
    LightObject::Pointer filter = new Substitute;
    filter->UnRegister();
    return filter;
  }

  LightObject::Pointer CreateAnother() const override { return Make(); }

  const char * GetNameOfClass() const override { return TFilter::CPUFilterType::GetNameOfClass(); }

private:
  Substitute()
  {
    ActAsSubstitute(*this, [this] { return TakeInputOf(this); });
  }
};

/** Whether a filter's parent only imitates ITK's class. */
template <typename TFilter, typename = void>
constexpr bool HasStandIn = false;

template <typename TFilter>
constexpr bool HasStandIn<TFilter, std::void_t<decltype(TFilter::CPUFilterType::IsStandIn)>> = true;

/** Whether a filter stands in for an abstract class, whose usual back end may come from a factory too. */
template <typename TFilter, typename = void>
constexpr bool IsBackEnd = false;
template <typename TFilter>
constexpr bool IsBackEnd<TFilter, std::void_t<decltype(TFilter::IsBackEnd)>> = true;

struct Override
{
  template <typename TFilter>
  static Override Of()
  {
    static_assert(!HasStandIn<TFilter>, "This filter does not derive from ITK's class, so it cannot override it.");
    return {
      &typeid(typename TFilter::CPUFilterType), &typeid(TFilter), &Substitute<TFilter>::Make, IsBackEnd<TFilter>
    };
  }

  const std::type_info * Replaced;
  const std::type_info * Replacement;
  LightObject::Pointer (*Make)();
  bool ComesFirst = false;
};

using Overrides = std::vector<Override>;

template <typename... TFilters>
void Append(Overrides & overrides)
{
  (overrides.push_back(Override::Of<TFilters>()), ...);
}

/** A factory of its own, as a plug-in gives to ITK. */
OpenCLFilters_EXPORT ObjectFactoryBase::Pointer MakeFactory(const Overrides & overrides);

/** These change the process's shared factory. Names are those of the filter reference; none stands for all. */
OpenCLFilters_EXPORT void AddOverrides(const Overrides & overrides, const std::vector<std::string> & names);
OpenCLFilters_EXPORT void RemoveOverrides(const std::vector<std::string> & names);
} // namespace itk::ocl::detail

#endif
