#ifndef itkOpenCLReducer_h
#define itkOpenCLReducer_h

#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
/** Makes passes over an image, within the memory budget. An image that fits stays on the device between them. */
class OpenCLFilters_EXPORT Reducer
{
public:
  /** One tile, for a kernel that takes its pixels through SharePixels.clh. */
  struct Tile
  {
    /** A kernel file with the defines that SharePixels.clh needs. `packets` is the length of a run on a GPU. */
    KernelSource Source(const std::string & file, int packets) const;

    /** Launches `groups` groups. The arguments follow SHARED_PIXELS. */
    void Launch(const KernelSource & source,
                const std::string & name,
                std::int64_t groups,
                std::vector<OpenCLArgument> arguments) const;

    /** How many groups keep the device busy; at most MostGroups(). */
    std::int64_t Groups() const;

    const Queue & Lane;
    const DeviceImages & Images;
    Scalar MaskValue;
  };

  /** What a pass holds for a tile of so many pixels. */
  using Demand = std::function<BufferSizes(std::int64_t pixels, const Capabilities & caps)>;

  /** With a mask, only the pixels where it equals `maskValue` count. */
  Reducer(Evaluator & evaluator, NodePointer image, NodePointer mask = {}, const Scalar & maskValue = 0);

  /** The node to read the image from afterwards, so that it is not uploaded or computed again. */
  const NodePointer & Image() const { return m_Inputs.front(); }
  ScalarType PixelType() const { return this->Image()->Info().Pixel.Type; }

  const OpenCLContext & Context() const { return m_Evaluator.Context(); }

  /** Calls `start`, and `visit` for each tile, on several threads at once. After a failed allocation it starts anew. */
  void Pass(const Demand & demand,
            const std::function<void()> & start,
            const std::function<void(const Tile &)> & visit);

  static std::int64_t MostGroups(std::int64_t pixels);

  /** With no fewer, a group takes about 2^20 pixels at most, and its sums fit in 64 bits. */
  static std::int64_t FewestGroups(std::int64_t pixels) { return DivideUp(pixels, 1 << 20); }

  /** The part that passes cover: at first the whole image. */
  Box Region;

  /** The share of the remaining progress that a pass makes. */
  double Share = 0.3;

private:
  Evaluator & m_Evaluator;
  Nodes m_Inputs;
  Scalar m_MaskValue;
};

/** An operation that looks at all of its inputs before it gives a pixel. It looks once, for all stream divisions: a
 * filter makes a new operation whenever something upstream changes. */
class OpenCLFilters_EXPORT SurveyingOperation : public Operation
{
public:
  using Operation::Operation;

  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }
  bool ReadsWholeInput() const override { return true; }
  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override;

protected:
  /** Fills `results`, and gives the output. */
  virtual NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const = 0;

  /** The output, from what Survey() has found. */
  virtual NodePointer Map(const NodePointer & input, const Settings & results) const = 0;

private:
  mutable std::mutex m_Mutex;
  mutable std::optional<Settings> m_Results;
};
} // namespace itk::ocl::detail

#endif
