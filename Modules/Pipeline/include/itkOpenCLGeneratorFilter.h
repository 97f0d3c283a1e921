#ifndef itkOpenCLGeneratorFilter_h
#define itkOpenCLGeneratorFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLPrivateAccess.h"
#include "itkSimpleDataObjectDecorator.h"

namespace itk
{
template <typename TComponent, unsigned int VDimension>
class SymmetricSecondRankTensor;

namespace ocl::detail
{
/** A pixel's components, or one number for a fixed-length pixel whose components are all equal. */
template <typename TPixel>
Settings::Numbers NumbersOf(const TPixel & pixel)
{
  if constexpr (IsScalar<TPixel>)
  {
    return { pixel };
  }
  else if constexpr (IsComplex<TPixel>)
  {
    return { pixel.real(), pixel.imag() };
  }
  else
  {
    Settings::Numbers numbers;
    for (unsigned int i = 0; i < pixel.Size(); ++i)
    {
      numbers.emplace_back(pixel[i]);
    }
    if (Layout<TPixel>::Count != 0 && std::equal(numbers.begin() + 1, numbers.end(), numbers.begin()))
    {
      numbers.resize(1);
    }
    return numbers;
  }
}

/** The base of the filters that ITK builds on UnaryGeneratorImageFilter and BinaryGeneratorImageFilter. ITK's
 * SetFunctor() is not virtual, so a user's functor shows only in the type of the function that it leaves. */
template <typename TParent>
class GeneratorFilter : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(GeneratorFilter, DeviceFilter<TParent>);

protected:
  void Describe(Request & request) const override
  {
    DeviceFilter<TParent>::Describe(request);
    // A filter that starts with no function sets its own before each run, over any of the user's.
    if (m_OwnFunction == nullptr || (*m_OwnFunction != typeid(void) && *m_OwnFunction != *this->FunctionType()))
    {
      request.UnsupportedSetting = m_OwnFunction == nullptr ? UnknownMembers : "a user's functor";
    }
  }

private:
  const std::type_info * FunctionType() const { return FunctionTypeOf<typename TParent::Superclass>(*this); }

  const std::type_info * const m_OwnFunction = this->FunctionType();
};

/** The base of the filters with two operands, either of which may be a constant. */
template <typename TParent>
class BinaryFilter : public GeneratorFilter<TParent>
{
public:
  itkOpenCLBaseMacro(BinaryFilter, GeneratorFilter<TParent>);

protected:
  virtual const char * SecondInput() const { return "Input2"; }

  void Describe(Request & request) const override
  {
    using Pixel1 = typename TParent::Input1ImagePixelType;
    using Pixel2 = typename TParent::Input2ImagePixelType;
    GeneratorFilter<TParent>::Describe(request);
    request.SetImage(this->SecondInput(),
                     dynamic_cast<const typename TParent::Input2ImageType *>(this->ProcessObject::GetInput(1)));
    this->DescribeConstant<Pixel1>(request, 0, "Constant1");
    this->DescribeConstant<Pixel2>(request, 1, "Constant2");

    // The operators of fixed-length pixels give that pixel type, and all but a tensor's convert the other operand to
    // it.
    using Fixed = std::conditional_t<(Layout<Pixel1>::Count > 1), Pixel1, Pixel2>;
    if constexpr (Layout<Fixed>::Count > 1 && !IsComplex<Fixed>)
    {
      request.Set("FixedComponents", Layout<Fixed>::Count).Set("FixedZero", typename Layout<Fixed>::Component{});
      request.Set("ConvertsOperands", !IsTensor(static_cast<const Fixed *>(nullptr)));
      request.Set("HasTwoVectors", Layout<Pixel1>::Count != 1 && Layout<Pixel2>::Count != 1);
    }
  }

private:
  template <typename TComponent, unsigned int VDimension>
  static bool IsTensor(const SymmetricSecondRankTensor<TComponent, VDimension> * /*pixel*/)
  {
    return true;
  }

  static bool IsTensor(const void * /*pixel*/) { return false; }

  template <typename TPixel>
  void DescribeConstant(Request & request, unsigned int index, const std::string & name) const
  {
    if (const auto * input =
          dynamic_cast<const SimpleDataObjectDecorator<TPixel> *>(this->ProcessObject::GetInput(index)))
    {
      request.SetNumbers(Typed(name), NumbersOf(input->Get()));
      if (index == 1)
      {
        // The constant stands in for an image that the operation may require.
        request.Set(this->SecondInput(), name);
      }
    }
  }
};

/** The base of the two masking filters. */
template <typename TParent>
class MaskFilter : public BinaryFilter<TParent>
{
public:
  itkOpenCLBaseMacro(MaskFilter, BinaryFilter<TParent>);

protected:
  const char * SecondInput() const override { return "MaskImage"; }

  void DescribeParameters(Request & request) const override
  {
    // In ITK a variable-length zero stands for a zero of any length.
    const Settings::Numbers outside = NumbersOf(this->GetOutsideValue());
    const bool isZero = std::all_of(outside.begin(), outside.end(), [](const Scalar & value) { return value == 0; });
    request.SetNumbers("OutsideValue", isZero && outside.size() != 1 ? Settings::Numbers{ 0 } : outside);
    request.SetNumbers(Typed("MaskingValue"), NumbersOf(this->GetMaskingValue()));
    if (Layout<typename TParent::Input2ImagePixelType>::Count != 1)
    {
      request.UnsupportedSetting = "a mask of several components";
    }
  }
};
} // namespace ocl::detail
} // namespace itk

#endif
