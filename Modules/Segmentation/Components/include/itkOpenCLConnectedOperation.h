#ifndef itkOpenCLConnectedOperation_h
#define itkOpenCLConnectedOperation_h

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
/** An operation that follows paths from pixel to pixel, so that any part of its output needs all of its inputs. */
class ConnectedOperation : public Operation
{
public:
  explicit ConnectedOperation(const Call & call)
    : Operation(call)
    , m_Parameters(call.Parameters)
  {
  }

  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }

  static Parameter FullyConnected()
  {
    return {
      "FullyConnected", Parameter::Flag, "false", "Whether pixels that share only an edge or a corner are connected."
    };
  }

  static Description & Add(Catalogue & catalogue,
                           const std::string & name,
                           std::string summary,
                           std::vector<Parameter> parameters,
                           Description::Factory make)
  {
    Description & description =
      catalogue.Add("Segmentation", name, std::move(summary), std::move(parameters), std::move(make));
    description.NeedsWholeImage = true;
    return description;
  }

protected:
  bool IsFullyConnected() const { return m_Parameters.Flag("FullyConnected"); }

  /** The same pixels, for several passes that should not each upload or compute them. */
  static NodePointer Settled(Evaluator & evaluator, NodePointer node)
  {
    if (const auto held = node->Acquire();
        !held || (held->Host && !evaluator.MainQueue().Capabilities().SharesHostMemory))
    {
      node = ApplyFormula("Copy", { node }, node->Info().Pixel.Type, { "a" });
      evaluator.Materialize(node);
    }
    return node;
  }

  void RequireSameRegion(const std::string & second, std::size_t input = 1) const
  {
    if (this->Input(input).Largest != this->Input(0).Largest)
    {
      this->Reject(second + " is " + SizeText(this->Input(input).Largest, this->Input(input).Dimension) +
                   ", and the input " + SizeText(this->Input(0).Largest, this->Input(0).Dimension) +
                   ". They must have the same size and start index.");
    }
  }

  Settings m_Parameters;
};
} // namespace itk::ocl::detail

#endif
