#ifndef itkOpenCLDeviceOnlyFilter_h
#define itkOpenCLDeviceOnlyFilter_h

#include "itkImageToImageFilter.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceFilter.h"

/** GetX() for what the operation reports under this name. Before the first run it gives 0, or an empty list. */
#define itkOpenCLResultMacro(name, ...)                                                                                \
  __VA_ARGS__ Get##name() const                                                                                        \
  {                                                                                                                    \
    return this->template ValueOf<__VA_ARGS__>(#name);                                                                 \
  }                                                                                                                    \
  static_assert(true)

/** SetX() and GetX() for a parameter: a bool, a number, a std::string for a choice, an itk::Size or another array for
 * one per axis, or a std::vector for a list. Until it is set, GetX() gives what the last run has reported under that
 * name, or else the description's default, or else 0. */
#define itkOpenCLSettingMacro(name, ...)                                                                               \
  void Set##name(const __VA_ARGS__ & value)                                                                            \
  {                                                                                                                    \
    this->SetValue(#name, value);                                                                                      \
  }                                                                                                                    \
  itkOpenCLResultMacro(name, __VA_ARGS__)

namespace itk::ocl::detail
{
/** The base of the filters that ITK lacks. They have the defaults and results of the command line and Python, and no
 * CPU fallback. The output lies on the input's grid. */
template <typename TInputImage, typename TOutputImage>
class DeviceOnlyFilter : public DeviceFilter<ImageToImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLBaseMacro(DeviceOnlyFilter, DeviceFilter<ImageToImageFilter<TInputImage, TOutputImage>>);

protected:
  bool HasCpuParent() const override { return false; }
  void TakeResults(const Settings & results) override
  {
    m_Results = {};
    for (const std::string & name : results.Names())
    {
      if (results.IsNumeric(name))
      {
        m_Results.SetNumbers(name, results.List(name));
      }
    }
  }

  void Describe(Request & request) const override
  {
    static_cast<Settings &>(request) = m_Settings;
    request.FollowsItk = false;
    Superclass::Describe(request);
  }

  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    if (this->Described().NeedsWholeImage)
    {
      output->SetRequestedRegionToLargestPossibleRegion();
    }
  }

  template <typename T>
  void SetValue(const std::string & name, const T & value)
  {
    if constexpr (std::is_same_v<T, std::string>)
    {
      this->Described().Find(name)->Parse(this->Described().Name, value, m_Settings);
    }
    else
    {
      const std::optional before = m_Settings.Has(name) ? std::optional(m_Settings.List(name)) : std::nullopt;
      if (before == m_Settings.Set(name, value).List(name))
      {
        return;
      }
    }
    this->Modified();
  }

  template <typename T>
  T ValueOf(const std::string & name) const
  {
    const Settings values = m_Settings.Has(name) ? m_Settings : m_Results.Has(name) ? m_Results : this->DefaultOf(name);
    T value{};
    if (!values.Has(name))
    {
      return value;
    }
    if constexpr (std::is_same_v<T, std::string>)
    {
      value = values.String(name);
    }
    else if constexpr (std::is_arithmetic_v<T>)
    {
      value = values.Number(name).As<T>();
    }
    else
    {
      using Element = std::decay_t<decltype(value[0])>;
      const Settings::Numbers & numbers = values.List(name);
      if constexpr (std::is_same_v<T, std::vector<Element>>)
      {
        value.resize(numbers.size());
      }
      for (unsigned int i = 0; i < value.size(); ++i)
      {
        value[i] = numbers.at(i).As<Element>();
      }
    }
    return value;
  }

private:
  const Description & Described() const { return Catalogue::Get().OfClass(this->GetNameOfClass()); }

  Settings DefaultOf(const std::string & name) const
  {
    Description alone = this->Described();
    const Parameter * parameter = this->Described().Find(name);
    if (parameter == nullptr || parameter->Default.empty())
    {
      return {};
    }
    alone.Parameters = { *parameter };
    ImageInfo input;
    input.Dimension = TInputImage::ImageDimension;
    input.Pixel.Type = ComponentTypeOf<typename TInputImage::PixelType>();
    Call call({}, { input }, ComponentTypeOf<typename TOutputImage::PixelType>());
    call.FollowsItk = false;
    return alone.Complete(call).Parameters;
  }

  Settings m_Settings;
  Settings m_Results;
};
} // namespace itk::ocl::detail

#endif
