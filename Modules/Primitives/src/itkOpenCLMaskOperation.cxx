#include "itkOpenCLMaskOperation.h"

#include "itkOpenCLReducer.h"
#include "itkOpenCLText.h"

#include <atomic>

namespace itk::ocl::detail
{
namespace
{
/** As MaskBits.cl's words. */
constexpr std::size_t BitsBytes = 4 * sizeof(cl_uint);

/** Stands in for a filter of masks until it has seen an object's pixel. What it has seen holds for all tiles and stream
 * divisions: a filter makes a new operation whenever something upstream changes. */
class MaskOperation : public Operation
{
public:
  MaskOperation(const Call & call, Description::Factory make, MaskSearch search)
    : Operation(call)
    , m_Call(call)
    , m_Make(std::move(make))
    , m_Search(search)
    , m_Background(call.Parameters.Has("BackgroundValue") ? call.Parameters.Number("BackgroundValue") : Scalar(0))
    , m_WithoutObjects(this->For(m_Background == 1 ? 2 : 1))
  {
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return m_Search == MaskSearch::Tile ? m_WithoutObjects->InputBox(input, output) : this->Input().Largest;
  }

  bool ReadsWholeInput() const override { return m_Search != MaskSearch::Tile; }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    BufferSizes sizes = m_WithoutObjects->Temporaries(output, caps);
    sizes.push_back(BitsBytes);
    return sizes;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Nodes masks = inputs;
    if (const auto known = inputs[0]->Recipe() ? inputs[0]->Recipe()->MaskValue() : std::nullopt)
    {
      this->Meet(*known);
      m_HasSeenAll = true;
    }
    else if (m_Search == MaskSearch::WholeImage && !m_HasSeenAll)
    {
      Reducer pixels(evaluator, inputs[0]);
      pixels.Pass([](std::int64_t, const Capabilities &) { return BufferSizes{ BitsBytes }; },
                  [] {},
                  [this](const Reducer::Tile & tile) { this->Search(tile); });
      masks = { pixels.Image() };
      m_HasSeenAll = true;
    }
    return m_Search == MaskSearch::Tile ? Operation::Apply(inputs, evaluator, results)
                                        : this->Chosen()->Apply(masks, evaluator, results);
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    if (!m_HasSeenAll)
    {
      this->Search({ queue, inputs, 0 });
    }
    this->Chosen()->Launch(queue, inputs, output);
  }

  std::optional<Scalar> MaskValue() const override
  {
    const std::lock_guard lock(m_Mutex);
    return m_HasSeenAll && m_Background == 0 && m_Output.Pixel == this->Input().Pixel ? m_Value : std::nullopt;
  }

private:
  OperationPointer For(const Scalar & value) const
  {
    Call call = m_Call;
    call.Parameters.Set("ForegroundValue", value.CastTo(this->Input().Pixel.Type));
    return m_Make(call);
  }

  OperationPointer Chosen() const
  {
    const std::lock_guard lock(m_Mutex);
    return m_Value ? m_WithValue : m_WithoutObjects;
  }

  void Search(const Reducer::Tile & tile) const
  {
    const ScalarType type = this->Input().Pixel.Type;
    const ScalarType bitsType = IntegerType(SizeOf(type), false);
    const OpenCLBuffer buffer = tile.Lane.Allocate(BitsBytes);
    tile.Lane.Fill(buffer, cl_uint{ 0 });
    KernelSource source = tile.Source("MaskBits", 4);
    source.Defines.SetType("BITS", bitsType);
    tile.Launch(source, "gatherBits", tile.Groups(), { buffer });
    const auto words = tile.Lane.Read<cl_uint>(buffer, 4);
    const std::uint64_t set = std::uint64_t{ words[1] } << 32 | words[0];
    if ((set & (std::uint64_t{ words[3] } << 32 | words[2])) != 0)
    {
      this->RejectSeveralValues();
    }
    if (set != 0)
    {
      this->Meet(WithType(bitsType,
                          [&](auto zero)
                          {
                            const auto bits = static_cast<decltype(zero)>(set);
                            return Scalar::Load(type, &bits);
                          }));
    }
  }

  void Meet(const Scalar & value) const
  {
    const std::lock_guard lock(m_Mutex);
    if (value != m_Value.value_or(value))
    {
      this->RejectSeveralValues();
    }
    if (value == m_Background)
    {
      this->Reject(Text("BackgroundValue=", value.ToString(), " is the value of the input's objects."));
    }
    m_WithValue = m_Value ? m_WithValue : this->For(value);
    m_Value = value;
  }

  [[noreturn]] void RejectSeveralValues() const
  {
    this->Reject("the input is no mask of 0 and one other value. Name the objects' value as ForegroundValue, or "
                 "threshold the image first.");
  }

  Call m_Call;
  Description::Factory m_Make;
  MaskSearch m_Search;
  Scalar m_Background;
  OperationPointer m_WithoutObjects;

  mutable std::mutex m_Mutex;
  mutable std::optional<Scalar> m_Value;
  mutable OperationPointer m_WithValue;
  mutable std::atomic<bool> m_HasSeenAll = false;
};
} // namespace

Parameter ForegroundParameter()
{
  return Parameter("ForegroundValue",
                   Parameter::InputPixel,
                   "",
                   "The value of the objects. Without it, the input must be a mask of 0 and any one other value.")
    .InItk("highest")
    .InSimpleItk("1")
    .ForMasks("1");
}

OperationPointer MakeForMask(const Call & call, Description::Factory make, MaskSearch search)
{
  return call.Parameters.Has("ForegroundValue") ? make(call)
                                                : std::make_shared<MaskOperation>(call, std::move(make), search);
}
} // namespace itk::ocl::detail
