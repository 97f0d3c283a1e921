#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
class BinaryThreshold : public PointwiseOperation
{
public:
  explicit BinaryThreshold(const Call & call)
    : PointwiseOperation(call,
                         { "lower <= a && a <= upper ? inside : outside",
                           { { "lower", call.Parameters.Number("LowerThreshold") },
                             { "upper", call.Parameters.Number("UpperThreshold") },
                             { "inside", call.Parameters.Number("InsideValue") },
                             { "outside", call.Parameters.Number("OutsideValue") } } })
  {
  }

  std::optional<Scalar> MaskValue() const override
  {
    const Scalar & inside = this->Pointwise()->Constants[2].second;
    const Scalar & outside = this->Pointwise()->Constants[3].second;
    return (inside == 0) != (outside == 0) ? std::optional(inside == 0 ? outside : inside) : std::nullopt;
  }

  void Verify() const override
  {
    const Scalar & lower = this->Pointwise()->Constants[0].second;
    const Scalar & upper = this->Pointwise()->Constants[1].second;
    if (upper < lower)
    {
      this->Reject(Text("LowerThreshold=", lower.ToString(), " is above UpperThreshold=", upper.ToString(), "."));
    }
  }
};
} // namespace

void DescribeBinaryThresholdOperations(Catalogue & catalogue)
{
  catalogue
    .Add(
      "Intensity",
      "BinaryThreshold",
      "Marks the pixels between two thresholds, both included.",
      { Parameter("LowerThreshold", Parameter::InputPixel, "lowest", "The least value inside.").InSimpleItk("0"),
        Parameter("UpperThreshold", Parameter::InputPixel, "highest", "The greatest value inside.").InSimpleItk("255"),
        Parameter("InsideValue", Parameter::OutputPixel, "255", "The output inside.").InItk("highest").InSimpleItk("1"),
        { "OutsideValue", Parameter::OutputPixel, "0", "The output elsewhere." } },
      MakeOperation<BinaryThreshold>)
    .Example("LowerThreshold=40 UpperThreshold=70 InsideValue=9")
    .Gives(ScalarType::UInt8);
}
} // namespace itk::ocl::detail
