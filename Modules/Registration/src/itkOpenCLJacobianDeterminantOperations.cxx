#include "itkOpenCLOutputGrid.h"
#include "itkOpenCLPixelRuns.h"

namespace itk::ocl::detail
{
namespace
{
class JacobianDeterminant : public Operation
{
public:
  explicit JacobianDeterminant(const Call & call)
    : Operation(call)
  {
    const Settings & parameters = call.Parameters;
    const ImageInfo & field = this->Input();
    RequireVectorPerPixel(*this, "the input", field, field.Dimension);
    m_Output.Pixel.Components = 1;
    m_IsInDouble = parameters.Has("InDouble")
                     ? parameters.Flag("InDouble")
                     : field.Pixel.Type == ScalarType::Double || call.OutputType == ScalarType::Double;
    for (unsigned int axis = 0; axis < field.Dimension; ++axis)
    {
      const double spacing = m_IsInDouble ? field.Spacing[axis] : static_cast<float>(field.Spacing[axis]);
      const double usual = parameters.Flag("UseImageSpacing") ? 1 / spacing : 1;
      m_HalfWeights.push_back(
        (parameters.Has("DerivativeWeights") ? parameters.Real("DerivativeWeights", axis) : usual) / 2);
      m_Radius[axis] = 1;
    }
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*can*/) const override
  {
    return { m_HalfWeights.size() * sizeof(double) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const ScalarType real = m_IsInDouble ? queue.Can().RealType() : ScalarType::Float;
    const DeviceImage & field = inputs[0];
    LaunchPixelRuns(
      queue,
      { "JacobianDeterminant", this->TypeDefines().SetType("REAL", real).Set("DIMENSION", m_Output.Dimension) },
      m_Output.Dimension,
      output.Region,
      { field, ToInt4(field.Region.Index), field.Size4(), queue.RealTable(m_HalfWeights, real), output });
  }

private:
  bool m_IsInDouble;
  std::vector<double> m_HalfWeights;
};
} // namespace

void DescribeJacobianDeterminantOperations(Catalogue & catalogue)
{
  Description & determinant = catalogue.Add(
    "Resampling",
    "DisplacementFieldJacobianDeterminant",
    "Gives the factor by which a displacement field changes volume. As in ITK, the image's direction is ignored.",
    { { "UseImageSpacing", Parameter::Flag, "true", "Whether derivatives are per physical unit, or per pixel." },
      Parameter("DerivativeWeights", Parameter::Real, "", "Scale the derivatives, in place of the spacing.")
        .PerAxis() },
    MakeOperation<JacobianDeterminant>);
  determinant.OutputType = RealTypeOfInput;
  determinant.Accuracy = RealArithmetic;
  determinant.TakesComponents = true;
}
} // namespace itk::ocl::detail
