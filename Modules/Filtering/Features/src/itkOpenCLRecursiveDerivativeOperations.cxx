#include "itkOpenCLNode.h"
#include "itkOpenCLRecursiveComposite.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** A formula's name for an input. */
char Letter(std::size_t input)
{
  return static_cast<char>('a' + input);
}

/** The passes go in ITK's order and the formulas round where ITK does, because double outputs show both. */
class RecursiveDerivative : public RecursiveComposite
{
public:
  using RecursiveComposite::RecursiveComposite;

protected:
  /** Blurs along the axes other than two, which may be the same.  */
  NodePointer SmoothedAcross(NodePointer node, unsigned int first, unsigned int second) const
  {
    for (unsigned int axis = 0; axis < this->Dimension(); ++axis)
    {
      if (axis != first && axis != second)
      {
        node = this->Pass(node, axis, 0, this->Sigma(axis));
      }
    }
    return node;
  }

  /** The derivative along each axis, per pixel. */
  Nodes Derivatives(const NodePointer & input, unsigned int order) const
  {
    Nodes nodes;
    for (unsigned int axis = 0; axis < this->Dimension(); ++axis)
    {
      nodes.push_back(this->SmoothedAcross(this->Pass(input, axis, order, this->Sigma(axis)), axis, axis));
    }
    return nodes;
  }

  NodePointer Combined(const Nodes & nodes, const Formula & formula) const
  {
    return ApplyFormula(this->Name(), nodes, m_Output.Pixel.Type, formula, m_Output.Pixel.Components);
  }
};

class Gradient : public RecursiveDerivative
{
public:
  explicit Gradient(const Call & call)
    : RecursiveDerivative(call)
  {
    m_Output.Pixel.SetComponents(m_Output.Pixel.Components * this->Dimension());
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    const unsigned int dimension = this->Dimension();
    Formula formula;
    std::string & code = formula.Statements;
    code = Text("for (int n = 0; n < INPUT_COMPONENTS; ++n, out += ", dimension, ")\n{\n");
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      const double spacing = m_Output.Spacing[axis];
      formula.Constants.emplace_back(Text("spacing", axis),
                                     m_Parameters.Has("HasFloatSpacing") ? static_cast<float>(spacing) : spacing);
      code +=
        Text("const OUTPUT along", axis, " = CAST(OUTPUT, (float)(", Letter(axis), "[n] / spacing", axis, "));\n");
    }
    // ITK turns a gradient of integers in integers.
    const bool truncates = !IsReal(m_Output.Pixel.Type) && this->Input().Pixel.Components == 1;
    for (unsigned int row = 0; row < dimension; ++row)
    {
      std::string value = Text("along", row);
      if (m_Parameters.Flag("UseImageDirection"))
      {
        value = "(REAL)0";
        for (unsigned int axis = 0; axis < dimension; ++axis)
        {
          formula.Constants.emplace_back(Text("direction", row, axis), m_Output.Direction[row][axis]);
          value = Text(truncates ? "trunc(" : "(", value, " + direction", row, axis, " * along", axis, ")");
        }
      }
      code += Text("out[", row, "] = CAST(OUTPUT, ", value, ");\n");
    }
    code += "}";
    return this->Combined(this->Derivatives(inputs[0], 1), formula);
  }
};

class GradientMagnitude : public RecursiveDerivative
{
public:
  using RecursiveDerivative::RecursiveDerivative;

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    Formula formula{ "sqrt((REAL)sum)", {}, "float sum = 0;\nREAL slope;\n" };
    for (unsigned int axis = 0; axis < this->Dimension(); ++axis)
    {
      formula.Constants.emplace_back(Text("spacing", axis), m_Output.Spacing[axis]);
      formula.Statements += Text("slope = ", Letter(axis), " / spacing", axis, ";\nsum += slope * slope;\n");
    }
    return this->Combined(this->Derivatives(inputs[0], 1), formula);
  }
};

class Laplacian : public RecursiveDerivative
{
public:
  using RecursiveDerivative::RecursiveDerivative;

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    Formula formula{ "sum", {}, "float sum = 0;\n" };
    for (unsigned int axis = 0; axis < this->Dimension(); ++axis)
    {
      formula.Constants.emplace_back(Text("weight", axis), 1 / (m_Output.Spacing[axis] * m_Output.Spacing[axis]));
      formula.Statements += Text("sum += ", Letter(axis), " * weight", axis, ";\n");
    }
    return this->Combined(this->Derivatives(inputs[0], 2), formula);
  }
};

class Hessian : public RecursiveDerivative
{
public:
  explicit Hessian(const Call & call)
    : RecursiveDerivative(call)
  {
    m_Output.Pixel.SetComponents(this->Dimension() * (this->Dimension() + 1) / 2);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    // A quotient of doubles costs as much as ten products.
    const bool keepsBits = m_Output.Pixel.Type != ScalarType::Float || m_Parameters.Has(PrefersDouble);
    Nodes entries;
    Formula formula;
    for (unsigned int row = 0; row < this->Dimension(); ++row)
    {
      const NodePointer slope = this->Pass(inputs[0], row, 1, this->Sigma());
      for (unsigned int column = row; column < this->Dimension(); ++column)
      {
        const std::size_t n = entries.size();
        const NodePointer second =
          column == row ? this->Pass(inputs[0], row, 2, this->Sigma()) : this->Pass(slope, column, 1, this->Sigma());
        entries.push_back(this->SmoothedAcross(second, row, column));
        const double area = m_Output.Spacing[row] * m_Output.Spacing[column];
        formula.Constants.emplace_back(Text("scale", n), keepsBits ? area : 1 / area);
        formula.Statements +=
          Text("const float h", row, column, " = ", Letter(n), keepsBits ? "[0] / scale" : "[0] * scale", n, ";\n");
      }
    }
    const bool turns = m_Parameters.Flag("UseImageDirection") && m_Output.Direction != ImageInfo().Direction;
    for (unsigned int row = 0, n = 0; row < this->Dimension(); ++row)
    {
      for (unsigned int column = 0; column < this->Dimension(); ++column)
      {
        if (turns)
        {
          formula.Constants.emplace_back(Text('d', row, column), m_Output.Direction[row][column]);
        }
        if (column >= row)
        {
          const std::string value = turns ? this->Turned(row, column) : Text('h', row, column);
          formula.Statements += Text("out[", n++, "] = CAST(OUTPUT, ", value, ");\n");
        }
      }
    }
    return this->Combined(entries, formula);
  }

private:
  /** An entry of d h d^T, where d is the direction and h has only its upper triangle. */
  std::string Turned(unsigned int row, unsigned int column) const
  {
    std::vector<std::string> terms;
    for (unsigned int i = 0; i < this->Dimension(); ++i)
    {
      for (unsigned int j = 0; j < this->Dimension(); ++j)
      {
        terms.push_back(Text('d', row, i, " * d", column, j, " * h", std::min(i, j), std::max(i, j)));
      }
    }
    return Join(terms, " + ");
  }
};

template <typename TOperation>
Description & Add(Catalogue & catalogue, const std::string & name, const std::string & summary)
{
  Description & description = catalogue.Add("Features",
                                            name,
                                            summary + " Each axis needs at least 4 pixels.",
                                            { SigmaParameter(), NormalizeAcrossScaleParameter() },
                                            MakeOperation<TOperation>);
  description.Accuracy = RealArithmetic;
  description.NeedsWholeImage = true;
  return description.Gives(ScalarType::Float);
}
} // namespace

void DescribeRecursiveDerivativeOperations(Catalogue & catalogue)
{
  Description & gradient = Add<Gradient>(catalogue,
                                         "GradientRecursiveGaussian",
                                         "Gives the gradient of each component after a Gaussian blur, as a vector.")
                             .Example("Sigma=2 UseImageDirection=true")
                             .Hiding("HasFloatSpacing");
  gradient.TakesComponents = true;
  Parameter & sigma = gradient.Parameters.front();
  sigma = sigma.PerAxis();
  const Parameter direction(
    "UseImageDirection", Parameter::Flag, "true", "Gives the derivatives along the physical axes, not the image's.");
  gradient.Parameters.push_back(direction.InSimpleItk("false"));
  // ITK deals the sigmas to its passes in turn, whichever axis each runs along.
  gradient.Corrects = [](const Call & call)
  {
    const Settings::Numbers & sigmas = call.Parameters.List("Sigma");
    return !std::equal(sigmas.begin() + 1, sigmas.end(), sigmas.begin());
  };

  Add<GradientMagnitude>(catalogue,
                         "GradientMagnitudeRecursiveGaussian",
                         "Shows edges, as the length of the gradient after a Gaussian blur.")
    .Example("Sigma=2 NormalizeAcrossScale=true");
  Add<Laplacian>(catalogue,
                 "LaplacianRecursiveGaussian",
                 "Shows blobs of about the size of sigma, as the Laplacian after a Gaussian blur.")
    .Example("Sigma=3");
  Add<Hessian>(catalogue,
               "HessianRecursiveGaussian",
               "Gives the second derivatives after a Gaussian blur: the matrix's upper triangle, row by row.")
    .Example("Sigma=2 NormalizeAcrossScale=true UseImageDirection=false")
    .Parameters.push_back(direction.InItk("false"));
}
} // namespace itk::ocl::detail
