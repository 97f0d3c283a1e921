#include "Chain.h"

#include "itkOpenCLText.h"

namespace test
{
namespace
{
AnyImage::Pointer Holding(const Picture & picture)
{
  const AnyImage::Pointer image = AnyImage::Allocated(picture.Info);
  picture.CopyTo(picture.Region, image->GetBufferPointer());
  return image;
}
} // namespace

std::string StepsFor(const std::string & image)
{
  static const std::map<std::string, std::string> steps{ { "grey", "" },
                                                         { "previous", "" },
                                                         { "other", "Median " },
                                                         { "mask", "BinaryThreshold LowerThreshold=50 InsideValue=1 " },
                                                         { "labels", "Expression Formula=a/25 Type=uint8 " },
                                                         { "colour", "Compose Input2=@other Input3=@previous " },
                                                         { "field", "Gradient ShiftScale Scale=0.05 " },
                                                         { "hessian", "HessianRecursiveGaussian " },
                                                         { "spectrum", "ForwardFFT " },
                                                         { "complex",
                                                           "Compose Input2=@other AsComplex=true Type=float " },
                                                         { "above", "Maximum Input2=@other " },
                                                         { "below", "Minimum Input2=@other " } };
  return steps.at(image);
}

Chain::Chain(const Picture & input, const std::string & steps, itk::OpenCLContext * context)
  : Input(Holding(input))
  , m_Kernel(Holding(Sample(Size(input.Info.Dimension, 2), { ScalarType::UInt8 }, Values(1, 20))))
{
  this->Append(Input, steps, context);
}

const AnyImage * Chain::Append(const AnyImage * image, const std::string & steps, itk::OpenCLContext * context)
{
  for (Step & step : ParseSteps(Words(steps)))
  {
    for (const Parameter & parameter : step.Filter->Parameters)
    {
      if (parameter.Values == Parameter::EachAxis && step.Parameters.Has(parameter.Name))
      {
        Settings::Numbers numbers = step.Parameters.List(parameter.Name);
        numbers.resize(numbers.size() == 3 ? Input->GetInfo().Dimension : numbers.size(), Scalar(numbers.back()));
        step.Parameters.SetNumbers(parameter.Name, numbers);
      }
    }
    const auto filter = OperationFilter::New(step);
    filter->SetContext(context);
    filter->SetInput(image);
    for (const std::string & key : step.ImageNames())
    {
      const std::string name = step.Parameters.String(key).substr(1);
      filter->SetImage(key,
                       name == "input"    ? Input.GetPointer()
                       : name == "kernel" ? m_Kernel.GetPointer()
                                          : this->Append(image, StepsFor(name), context));
    }
    image = Filters.emplace_back(filter)->GetOutput();
  }
  return image;
}

Picture Chain::Result(std::int64_t divisions) const
{
  auto & output = static_cast<AnyImage &>(*this->Last().GetIndexedOutputs().front());
  output.UpdateOutputInformation();
  Picture result(output.GetInfo());
  const unsigned int axis = result.Info.Dimension - 1;
  Box part = result.Region;
  part.Size[axis] = std::max<std::int64_t>(1, DivideUp(part.Size[axis], divisions));
  char * target = result.Bytes.data();
  do
  {
    const Box slab = part.Intersection(result.Region);
    output.SetRequestedRegion(slab.ToRegion<Axes>());
    output.Update();
    Picture::Of(&output).CopyTo(slab, target);
    target += result.Info.Pixel.Bytes(slab);
    part.Index[axis] += part.Size[axis];
  } while (part.Index[axis] < result.Region.End(axis));
  return result;
}
} // namespace test
