#ifndef itkOpenCLDeviceFilter_h
#define itkOpenCLDeviceFilter_h

#include "itkImageSource.h"
#include "itkOpenCLFilter.h"
#include "itkOpenCLFilterMacros.h"
#include "itkOpenCLResidency.h"

namespace itk::ocl::detail
{
/** Whether a plug-in object, such as a boundary condition, is of this very class and not of a user's subclass. */
template <typename TClass, typename TBase>
bool IsExactly(const TBase * object)
{
  return object != nullptr && typeid(*object) == typeid(TClass);
}

/** Makes an ITK filter run an operation in place of its own code. This one is for filters with no output image. */
template <typename TParent>
class DeviceProcess
  : public TParent
  , public OpenCLFilter
{
public:
  /** ITK's own filter. */
  using CPUFilterType = TParent;

  /** itkOpenCLParametersMacro adds to these two. */
  virtual void DescribeListed(Request & /*request*/) const {}
  template <typename TFilter, typename TVisitor>
  static void VisitListed(TFilter & /*filter*/, const TVisitor & /*visit*/)
  {
  }

  void Modified() const override
  {
    TParent::Modified();
    this->NoteInputs();
  }

  void UpdateOutputData(DataObject * output) override
  {
    if (!this->RunOnDevice())
    {
      this->Recovering([&] { TParent::UpdateOutputData(output); });
    }
  }

  void UpdateOutputInformation() override
  {
    this->Recovering([&] { TParent::UpdateOutputInformation(); });
  }

  void PropagateRequestedRegion(DataObject * output) override
  {
    this->Recovering([&] { TParent::PropagateRequestedRegion(output); });
  }

  void GenerateInputRequestedRegion() override
  {
    if (!this->RequestInputs())
    {
      TParent::GenerateInputRequestedRegion();
    }
  }

protected:
  explicit DeviceProcess(const char * className, const ImageAccess * output = nullptr)
    : OpenCLFilter(*this, className, output)
  {
  }

  /** Hands over the settings and further inputs that cannot be listed. */
  virtual void DescribeParameters(Request & /*request*/) const {}

  void Describe(Request & request) const override
  {
    request.SetImage("Input", dynamic_cast<const typename TParent::InputImageType *>(this->GetPrimaryInput()));
    this->DescribeListed(request);
    this->DescribeParameters(request);
  }

  void PrintSelf(std::ostream & stream, Indent indent) const override
  {
    TParent::PrintSelf(stream, indent);
    this->PrintDeviceState(stream, indent);
  }

private:
  /** ITK leaves a filter marked as updating when its input throws, and the next update then does nothing. */
  template <typename TStep>
  void Recovering(const TStep & step)
  {
    try
    {
      step();
    }
    catch (...)
    {
      this->m_Updating = false;
      throw;
    }
  }
};

/** The base of the device filters that give an image. */
template <typename TParent>
class DeviceFilter : public DeviceProcess<TParent>
{
public:
  using FilterBase = DeviceFilter;
  using OutputImageType = typename TParent::OutputImageType;

  /** These also download, so that the pixels of a filter in the middle of a chain can be read. */
  OutputImageType * GetOutput()
  {
    this->FetchOutput();
    return TParent::GetOutput();
  }

  const OutputImageType * GetOutput() const
  {
    this->FetchOutput();
    return TParent::GetOutput();
  }

  OutputImageType * GetOutput(unsigned int index)
  {
    this->FetchOutput();
    return TParent::GetOutput(index);
  }

  DataObject::Pointer MakeOutput(ProcessObject::DataObjectPointerArraySizeType index) override
  {
    return index == 0 ? MakeResidentImage<OutputImageType>() : TParent::MakeOutput(index);
  }

  DataObject::Pointer MakeOutput(const ProcessObject::DataObjectIdentifierType & name) override
  {
    return this->IsIndexedOutputName(name) ? this->MakeOutput(this->MakeIndexFromOutputName(name))
                                           : ImageSource<OutputImageType>::MakeOutput(name);
  }

protected:
  explicit DeviceFilter(const char * className)
    : DeviceProcess<TParent>(className, &AccessTo<OutputImageType>())
  {
    this->SetNthOutput(0, MakeResidentImage<OutputImageType>());
  }

  void Describe(Request & request) const override
  {
    request.OutputType = ComponentTypeOf<typename OutputImageType::PixelType>();
    DeviceProcess<TParent>::Describe(request);
  }
};
} // namespace itk::ocl::detail

#endif
