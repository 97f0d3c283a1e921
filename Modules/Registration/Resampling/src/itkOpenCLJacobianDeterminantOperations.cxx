#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLPixelRuns.h"

namespace itk::ocl::detail
{
namespace
{
bool IsTurned(const Call & call)
{
  return call.Inputs[0].Direction != ImageInfo().Direction;
}

class JacobianDeterminant : public Operation
{
public:
  explicit JacobianDeterminant(const Call & call)
    : Operation(call)
  {
    const Settings & parameters = call.Parameters;
    const ImageInfo & field = this->Input();
    RequireVectorPerPixel(*this, "the input", field, field.Dimension);
    m_Output.Pixel.SetComponents(1);
    m_IsInDouble = parameters.Has("InDouble")
                     ? parameters.Flag("InDouble")
                     : field.Pixel.Type == ScalarType::Double || call.OutputType == ScalarType::Double;
    for (unsigned int axis = 0; axis < field.Dimension; ++axis)
    {
      const double spacing = m_IsInDouble ? field.Spacing[axis] : static_cast<float>(field.Spacing[axis]);
      const double usual = parameters.Flag("UseImageSpacing") ? 1 / spacing : 1;
      m_Table.push_back((parameters.Has("DerivativeWeights") ? parameters.Real("DerivativeWeights", axis) : usual) / 2);
      m_Radius[axis] = 1;
    }
    if (IsTurned(call))
    {
      // With the field's vectors along the image's axes, the determinant is the same as in physical space.
      ImageInfo turned;
      turned.Dimension = field.Dimension;
      turned.Direction = field.Direction;
      const AffineMap inverse = AffineMap::PointToIndex(turned);
      for (unsigned int row = 0; row < field.Dimension; ++row)
      {
        m_Table.insert(m_Table.end(), inverse.Matrix[row].begin(), inverse.Matrix[row].begin() + field.Dimension);
      }
    }
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { m_Table.size() * sizeof(double) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const ScalarType real = m_IsInDouble ? queue.Capabilities().RealType() : ScalarType::Float;
    const DeviceImage & field = inputs[0];
    LaunchPixelRuns(queue,
                    { "JacobianDeterminant",
                      this->TypeDefines()
                        .SetType("REAL", real)
                        .Set("DIMENSION", m_Output.Dimension)
                        .Set("IS_TURNED", m_Table.size() > m_Output.Dimension) },
                    m_Output.Dimension,
                    output.Region,
                    { field, ToInt4(field.Region.Index), field.Size4(), queue.RealTable(m_Table, real), output });
  }

private:
  bool m_IsInDouble;

  /** The kernel's `weights`. */
  std::vector<double> m_Table;
};
} // namespace

void DescribeJacobianDeterminantOperations(Catalogue & catalogue)
{
  Description & determinant =
    catalogue
      .Add("Resampling",
           "DisplacementFieldJacobianDeterminant",
           "Gives the factor by which a displacement field changes volume.",
           { { "UseImageSpacing", Parameter::Flag, "true", "Whether derivatives are per physical unit, or per pixel." },
             Parameter("DerivativeWeights", Parameter::Real, "", "Scale the derivatives, in place of the spacing.")
               .PerAxis() },
           MakeOperation<JacobianDeterminant>)
      .ExampleOn("field")
      .Hiding("InDouble");
  determinant.ItkClass = determinant.Name + "Filter";
  determinant.OutputType = RealTypeOfInput;
  determinant.Accuracy = RealArithmetic;
  determinant.TakesComponents = true;
  determinant.Corrects = IsTurned;
}
} // namespace itk::ocl::detail
