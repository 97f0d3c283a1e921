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
    .Add("Intensity",
         "BinaryThreshold",
         "Marks the pixels between two thresholds, both included.",
         { { "LowerThreshold", Parameter::InputPixel, "lowest", "The least value inside." },
           { "UpperThreshold", Parameter::InputPixel, "highest", "The greatest value inside." },
           { "InsideValue", Parameter::OutputPixel, "highest", "The output inside." },
           { "OutsideValue", Parameter::OutputPixel, "0", "The output elsewhere." } },
         MakeOperation<BinaryThreshold>)
    .Gives(ScalarType::UInt8);
}
} // namespace itk::ocl::detail
