#ifndef Configure_h
#define Configure_h

// Calls the setters of ITK's classes from Key=Value words.

#include "Picture.h"
#include "itkFlatStructuringElement.h"
#include "itkHessianToObjectnessMeasureImageFilter.h"
#include "itkImageToImageFilter.h"
#include "itkOpenCLFilter.h"
#include "itkOpenCLStep.h"
#include "itkOpenCLText.h"

namespace test
{
template <typename TFilter>
const Description & DescriptionOf()
{
  static const Description & description = Catalogue::Get().OfClass(TFilter::New()->GetNameOfClass());
  return description;
}

/** Removes a value from a step; empty if it has none. */
inline Settings::Numbers TakeNumbers(Step & step, const std::string & name)
{
  const ScopeExit erase([&] { step.Parameters.Erase(name); });
  if (!step.Parameters.Has(name) || step.Parameters.IsNumeric(name))
  {
    return step.Parameters.Has(name) ? step.Parameters.List(name) : Settings::Numbers();
  }
  const std::vector<std::string> & choices = step.Filter->Find(name)->Choices;
  return { std::find(choices.begin(), choices.end(), step.Parameters.String(name)) - choices.begin() };
}

template <unsigned int VDimension>
itk::FlatStructuringElement<VDimension> ElementOf(Step & step, const itk::Size<VDimension> & radius)
{
  using Flat = itk::FlatStructuringElement<VDimension>;
  const std::string shape =
    step.Parameters.Has("Shape") ? step.Parameters.String("Shape") : step.Filter->Find("Shape")->Default;
  step.Parameters.Erase("Shape");
  return shape == "ball" ? Flat::Ball(radius) : shape == "box" ? Flat::Box(radius) : Flat::Cross(radius);
}

/** Hands the values of a step to setters. `TImages` makes an image of any type from its name. */
template <typename TFilter, typename TImages>
struct Setter
{
  template <typename T>
  static auto Convert(const Settings::Numbers & numbers, T value, std::size_t index = 0)
  {
    const Scalar & number = numbers[std::min(index, numbers.size() - 1)];
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>)
    {
      value = static_cast<T>(number.As<int>());
    }
    else if constexpr (std::is_arithmetic_v<T>)
    {
      value = number.CastTo(ScalarTypeOf<T>()).template As<T>();
    }
    else
    {
      for (unsigned int i = 0; i < value.size(); ++i)
      {
        value[i] = Convert(numbers, value[i], i);
      }
    }
    return value;
  }

  template <typename T>
  static constexpr auto IsArray(int /*preferred*/) -> decltype(std::declval<T>().size() + std::declval<T>()[0], true)
  {
    return true;
  }
  template <typename T>
  static constexpr bool IsArray(...)
  {
    return false;
  }

  /** `now` is what the getter gives. A choice stands for the enumerator at its position. */
  template <typename T, typename TSet>
  void operator()(const char * name, const T & now, const TSet & set) const
  {
    if constexpr (std::is_pointer_v<T>)
    {
      if (Given.Parameters.Has(name))
      {
        // An input that gives only its grid has no pixel type.
        using Image = std::remove_const_t<std::remove_pointer_t<T>>;
        constexpr unsigned int dimension = Image::ImageDimension;
        using Typed =
          std::conditional_t<std::is_same_v<Image, itk::ImageBase<dimension>>, itk::Image<short, dimension>, Image>;
        if constexpr (std::is_invocable_v<TSet, TFilter &, Typed *>)
        {
          set(Filter, Images.template Named<Typed>(Given.Parameters.String(name)));
          Given.Parameters.Erase(name);
        }
      }
    }
    else if constexpr (std::is_invocable_v<TSet, TFilter &, T> && (std::is_scalar_v<T> || IsArray<T>(0)))
    {
      if (const Settings::Numbers numbers = TakeNumbers(Given, name); !numbers.empty())
      {
        set(Filter, Convert(numbers, now));
      }
    }
  }

  /** For a parameter that the filter may lack. */
  template <typename TGet, typename TSet>
  void Try(const char * name, const TGet & get, const TSet & set) const
  {
    if constexpr (std::is_invocable_v<TGet, TFilter &>)
    {
      Given.Parameters.Has(name) ? (*this)(name, get(Filter), set) : void();
    }
  }

  TFilter & Filter;
  Step & Given;
  TImages & Images;
};

/** Gives the parameters that it could not set. */
template <typename TFilter, typename TImages>
std::vector<std::string> TryToConfigure(typename TFilter::CPUFilterType & filter,
                                        const std::string & words,
                                        TImages & images)
{
  using Cpu = typename TFilter::CPUFilterType;
  Step step = ParseSteps(Words(DescriptionOf<TFilter>().Name + ' ' + words)).front();
  using Visitor = Setter<Cpu, TImages>;
  const Visitor setter{ filter, step, images };
  TFilter::VisitListed(filter, setter);

  // These are the parameters that classes hand over by other means.
#define TRY(name, now, call)                                                                                           \
  setter.Try(                                                                                                          \
    #name,                                                                                                             \
    [](auto & on) -> std::decay_t<decltype(now)> { return (void)on, now; },                                            \
    [&](auto & on, const auto & value) -> decltype(void(call)) { call; })
#define TRY_NAMED(name) TRY(name, on.Get##name(), on.Set##name(value))
#define PART(name) typename std::decay_t<decltype(on)>::name
  TRY(Input2, static_cast<PART(Input2ImageType) *>(nullptr), on.SetInput2(value));
  TRY(Constant, PART(Input2ImagePixelType)(), on.SetConstant2(value));
  TRY(Input2,
      static_cast<PART(InputImageType) *>((void(sizeof(&std::decay_t<decltype(on)>::SetInput3)), nullptr)),
      on.SetInput2(value));
  TRY(Input3,
      static_cast<PART(InputImageType) *>((void(sizeof(&std::decay_t<decltype(on)>::SetInput3)), nullptr)),
      on.SetInput3(value));
  TRY(Sigma, on.GetSigmaArray(), on.SetSigmaArray(value));
  TRY_NAMED(MaximumNumberOfIterations);
  TRY(LowerBound, on.GetLowerBound(), on.SetBounds(value, on.GetUpperBound()));
  TRY(UpperBound, on.GetUpperBound(), on.SetBounds(on.GetLowerBound(), value));
  TRY(Radius, on.GetKernel().GetRadius(), on.SetKernel(ElementOf(step, value)));
  TRY_NAMED(Amount);
  TRY_NAMED(BackgroundValue);
  TRY_NAMED(Connectivity);
  TRY_NAMED(Constant);
  TRY_NAMED(FlipAxes);
  TRY_NAMED(LabelImage);
  TRY_NAMED(MaskImage);
  TRY_NAMED(MaskingValue);
  TRY_NAMED(MaskValue);
  TRY_NAMED(Maximum);
  TRY_NAMED(MinimumObjectSize);
  TRY_NAMED(MovingImage);
  TRY_NAMED(NumberOfIterations);
  TRY_NAMED(Order);
  TRY_NAMED(OutputRegionMode);
  TRY_NAMED(OutsideValue);
  TRY_NAMED(ReferenceImage);
  TRY_NAMED(Threshold);
  TRY_NAMED(UseGradientType);
  // A multi-scale filter has no measure of its own.
  const auto giveMeasure = [](auto & on) -> decltype(on.SetHessianToMeasureFilter(nullptr))
  {
    on.SetHessianToMeasureFilter(
      itk::HessianToObjectnessMeasureImageFilter<PART(HessianImageType), PART(OutputImageType)>::New());
  };
  if constexpr (std::is_invocable_v<decltype(giveMeasure), Cpu &>)
  {
    giveMeasure(filter);
  }
#undef PART
#undef TRY_NAMED
#undef TRY
  return step.Parameters.Names();
}

template <typename TFilter, typename TImages>
void Configure(typename TFilter::CPUFilterType & filter, const std::string & words, TImages & images)
{
  if (const auto left = TryToConfigure<TFilter>(filter, words, images); !left.empty())
  {
    throw std::logic_error(Text("The tests cannot set ", Join(left, ", "), " of ", filter.GetNameOfClass(), "."));
  }
}

/** The type of a filter's first image, which for demons is the fixed one. */
template <typename TCpu, typename = void>
struct FirstInput
{
  using Type = typename TCpu::InputImageType;
  static void Set(TCpu & filter, const Type * image) { filter.SetInput(image); }
};

template <typename TCpu>
struct FirstInput<TCpu, std::void_t<typename TCpu::FixedImageType>>
{
  using Type = typename TCpu::FixedImageType;
  static void Set(TCpu & filter, const Type * image) { filter.SetFixedImage(image); }
};

template <typename TCpu>
struct FirstInput<TCpu, decltype(void(&TCpu::SetWarpingField))>
{
  using Type = typename TCpu::InputImageType;
  static void Set(TCpu & filter, const Type * image)
  {
    // ITK's interpolator notes at once which pixels there are.
    if (dynamic_cast<itk::OpenCLFilter *>(&filter) == nullptr)
    {
      const_cast<Type *>(image)->Update();
    }
    filter.SetDisplacementField(image);
  }
};
} // namespace test

#endif
