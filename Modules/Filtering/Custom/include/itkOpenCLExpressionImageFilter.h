#ifndef itkOpenCLExpressionImageFilter_h
#define itkOpenCLExpressionImageFilter_h

#include "itkImageToImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLExpressionImageFilter
 * \brief Computes each pixel from an OpenCL C expression over the inputs a, b, c... and named constants.
 *
 * \code
 * auto filter = itk::OpenCLExpressionImageFilter<ShortImage, FloatImage>::New();
 * filter->SetInput(after);
 * filter->SetOperand(1, before);
 * filter->SetFormula("(a - b) * gain");
 * filter->SetConstant("gain", 0.5F);
 * \endcode
 * Inputs and constants have their own types, and the result is cast to the output's. Multi-component pixels are
 * computed component by component. It fuses with neighbouring point-wise filters. It has no CPU fallback.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLExpressionImageFilter : public ocl::detail::DeviceFilter<ImageToImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLExpressionImageFilter);

  itkSetStringMacro(Formula);
  itkGetStringMacro(Formula);

  /** As SetInput(index, image), for an image of any pixel type. Index 0 is a, 1 is b, and so on. */
  template <typename TImage>
  void SetOperand(unsigned int index, const TImage * image)
  {
    static_assert(TImage::ImageDimension == TInputImage::ImageDimension, "The inputs must have one dimension.");
    m_OperandTypes[index] = &ocl::detail::AccessTo<TImage>();
    this->SetNthInput(index, const_cast<TImage *>(image));
  }

  template <typename TImage>
  void SetOperand(unsigned int index, const SmartPointer<TImage> & image)
  {
    this->SetOperand(index, image.GetPointer());
  }

  /** A new value compiles nothing. */
  template <typename TScalar>
  void SetConstant(const std::string & name, TScalar value)
  {
    m_Constants.insert_or_assign(name, ocl::detail::Scalar(value));
    this->Modified();
  }

protected:
  bool HasCpuParent() const override { return false; }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Formula", m_Formula).SetObject("TypedConstants", m_Constants);
    request.Images.clear();
    for (unsigned int index = 0; index < this->GetNumberOfIndexedInputs(); ++index)
    {
      auto * image = const_cast<DataObject *>(this->ProcessObject::GetInput(index));
      if (image == nullptr)
      {
        throw OpenCLArgumentError("Expression: input " + std::to_string(index) + " is not set, but a later one is.");
      }
      const bool isUsual = dynamic_cast<TInputImage *>(image) != nullptr;
      request.Images.push_back({ "Input" + std::to_string(index + 1),
                                 image,
                                 isUsual ? &ocl::detail::AccessTo<TInputImage>() : m_OperandTypes.at(index) });
    }
  }

private:
  std::string m_Formula;
  std::map<std::string, ocl::detail::Scalar> m_Constants;
  std::map<unsigned int, const ocl::detail::ImageAccess *> m_OperandTypes;
};
} // namespace ocl_v1
} // namespace itk

#endif
