#ifndef itkOpenCLOperation_h
#define itkOpenCLOperation_h

#include "itkOpenCLDeviceImage.h"
#include "itkOpenCLSettings.h"

namespace itk::ocl::detail
{
class Evaluator;
class Node;
using NodePointer = std::shared_ptr<Node>;
using Nodes = std::vector<NodePointer>;

/** The bytes of each of several buffers. */
using BufferSizes = std::vector<std::uint64_t>;

/** What an operation is made from. */
struct OpenCLFilters_EXPORT Call
{
  Call() = default;

  /** For a step inside another operation, whose caller gives every parameter. */
  Call(std::string name, std::vector<ImageInfo> inputs, ScalarType outputType, Settings parameters = {});

  /** The position of an input such as "MaskImage"; no value if it is not given. */
  std::optional<std::size_t> Find(const std::string & input) const;

  std::string Name;
  Settings Parameters;
  std::vector<ImageInfo> Inputs;
  std::vector<std::string> InputNames;
  ScalarType OutputType = ScalarType::Float;

  /** The further outputs that are wanted, each with its component type. */
  std::map<std::string, ScalarType> FurtherOutputs;

  /** Whether it has ITK's defaults and conventions, as the C++ classes and the steps inside operations do. The command
   * line and Python clear it, and get those that are right for a person who names nothing. */
  bool FollowsItk = true;
};

/** A flag among the settings, which asks to compute in double as ITK does. A substitute sets it, because its time goes
 * on transfers anyway. */
inline constexpr const char * PrefersDouble = "PrefersDouble";

/** How a point-wise operation computes a pixel. Neighbouring ones are fused into one kernel.
 *
 * The code sees the inputs a, b, c..., the constants by name, the types INPUT (a's), INPUT2, ... and OUTPUT with
 * their _IS_REAL, _LOWEST and _HIGHEST, and REAL: double, or float on a device without it. */
struct Formula
{
  /** One output component, before its CAST to OUTPUT. An input with one component serves all of them. */
  std::string Expression;

  std::vector<std::pair<std::string, Scalar>> Constants{};

  /** Statements that run before the expression. Without an expression they compute the whole pixel: then a, b, ...
   * and `out` are arrays, of INPUT_COMPONENTS, INPUT2_COMPONENTS, ... and OUTPUT_COMPONENTS values. */
  std::string Statements{};

  /** A user's code need not be defined for values that the image lacks, so it never goes through a table. */
  bool IsUsers = false;
  /** Whether `out` is a real and an imaginary part. */
  bool GivesComplex = false;
};

/** An *operation* is one filter's work for given settings and input grids. It is no template, it is immutable, and
 * threads may launch it for several tiles at once. A *tile* is the part of the output that one launch computes, and its
 * *halo* is what the launch reads of the input beyond it.
 *
 * Most operations set their radius and override Launch(). They then stream, tile and run on several devices:
 *
 *   struct Blur : Operation
 *   {
 *     explicit Blur(const Call & call) : Operation(call) { m_Radius = call.Parameters.PerAxis("Radius"); }
 *     void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
 *     {
 *       queue.Kernel({ "Blur", this->TypeDefines() }, "blur")(output.Scalars(), inputs[0], output);
 *     }
 *   };
 *
 * A point-wise operation gives a Formula. One that is made of others, or has to see the whole image, overrides Apply().
 */
class OpenCLFilters_EXPORT Operation : public std::enable_shared_from_this<Operation>
{
public:
  /** The output starts with the first input's geometry and components. */
  explicit Operation(const Call & call);
  virtual ~Operation() = default;

  const std::string & Name() const { return m_Name; }
  const ImageInfo & Input(std::size_t index = 0) const { return m_Inputs.at(index); }
  std::size_t InputCount() const { return m_Inputs.size(); }
  const ImageInfo & Output() const { return m_Output; }

  /** Throws for values that contradict each other. A constructor must not: it may run before the filters that
   * supply such values. */
  virtual void Verify() const {}

  /** What an input must hold for this part of the output; it lies inside the input. By default the same part, padded
   * by m_Radius. */
  virtual Box InputBox(std::size_t input, const Box & output) const;

  /** Whether any pixel needs all of the first input, as in a reduction. */
  virtual bool ReadsWholeInput() const { return false; }

  /** The most that Launch() holds at one time, tables included, besides its inputs and output. */
  virtual BufferSizes Temporaries(const Box & output, const Capabilities & caps) const;

  /** Each input holds exactly its InputBox(), so its edges are the image's wherever a window crosses them. The output
   * is allocated and not empty. A pixel's value must not depend on which part of the image is computed. */
  virtual void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const;

  virtual const Formula * Pointwise() const { return nullptr; }

  /** If the output is sure to hold only 0 and one other value: that value. */
  virtual std::optional<Scalar> MaskValue() const { return std::nullopt; }

  /** The output as a new node, never one of the inputs; by default one that is computed when its pixels are needed.
   * Numbers that the filter reports go in `results`, and so do the nodes of further outputs, under their names. */
  virtual NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const;

  /** Throws OpenCLArgumentError, with the operation's name before the message. */
  [[noreturn]] void Reject(const std::string & message) const;

protected:
  /** INPUT, INPUT2, ... and OUTPUT. */
  OpenCLDefines TypeDefines() const;

  ImageInfo m_Output;
  Extent m_Radius{ 0, 0, 0, 0 };

private:
  std::string m_Name;
  std::vector<ImageInfo> m_Inputs;
};

using OperationPointer = std::shared_ptr<const Operation>;

/** An operation that is nothing but its formula. */
class OpenCLFilters_EXPORT PointwiseOperation : public Operation
{
public:
  /** 0 components keeps the first input's count. */
  PointwiseOperation(const Call & call, Formula formula, unsigned int components = 0);

  const Formula * Pointwise() const override { return &m_Formula; }

private:
  Formula m_Formula;
};

/** A formula whose statements set `out` to a complex value. */
inline Formula ComplexFormula(std::string statements, std::vector<std::pair<std::string, Scalar>> constants = {})
{
  return { "", std::move(constants), std::move(statements), false, true };
}

/** The macro name of an input's type: INPUT, INPUT2, ... */
OpenCLFilters_EXPORT std::string InputMacro(std::size_t input);

/** Double for a double input, and otherwise float. */
ScalarType RealTypeOfInput(const std::vector<ImageInfo> & inputs);

/** A factor for an average that is truncated to an integer. Rounding can leave that of a flat region a hair short of
 * its value, which costs ITK a whole level. It is 1 if the call follows ITK. */
double TruncationGuard(const Call & call);

/** Throws OpenCLUnsupportedError for an integer output type. */
void RequireRealOutput(const Call & call);
} // namespace itk::ocl::detail

#endif
