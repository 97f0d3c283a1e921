#include "itkOpenCLLookUp.h"

#include "itkOpenCLLabelTable.h"

namespace itk::ocl::detail
{
namespace
{
/** So few entries fit in any budget. */
constexpr std::uint64_t FewEntries = 256;

/** The arguments of LookUp.cl. A dense table has no keys. */
struct Table
{
  PackedNumbers Keys;
  PackedNumbers Values;
  Scalar Least;
  bool IsStepped = false;

  bool IsDense() const { return Keys.Size() == 0; }

  void Launch(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
  {
    const bool isCpu = queue.Capabilities().IsCpu;
    const auto run = static_cast<int>(isCpu ? 4096 : 16 / std::max(input.Pixel.Size(), output.Pixel.Size()));
    KernelSource source("LookUp");
    source.Defines.SetType("INPUT", input.Pixel.Type).SetType("OUTPUT", output.Pixel.Type);
    source.Defines.Set("RUN", run).Set("IS_DENSE", this->IsDense()).Set("IS_STEPPED", IsStepped);
    source.GroupSize = isCpu ? 1 : 0;
    queue.Kernel(source, "lookUp")(DivideUp(output.Scalars(), run),
                                   input,
                                   output,
                                   output.Scalars(),
                                   this->IsDense() ? OpenCLBuffer() : queue.Table(Keys.Bytes()),
                                   queue.Table(Values.Bytes()),
                                   static_cast<cl_int>(this->IsDense() ? Values.Size() : Keys.Size()),
                                   Least);
  }

  /** The entries for these labels. It has one at least. */
  Table Narrowed(const LabelTable & labels) const
  {
    Settings::Numbers keys;
    Settings::Numbers values;
    for (std::size_t slot = 0; slot < labels.Size(); ++slot)
    {
      const Scalar label = labels.Label(slot);
      if (const auto entry = this->Find(label))
      {
        keys.push_back(label);
        values.push_back(Values[*entry]);
      }
    }
    if (keys.empty())
    {
      keys.push_back(Least);
      values.push_back(Values[0]);
    }
    return { { Least.Type(), keys }, { Values.Type(), values }, keys.front() };
  }

  std::optional<std::size_t> Find(const Scalar & key) const
  {
    if (this->IsDense())
    {
      const std::uint64_t offset = key.As<std::uint64_t>() - Least.As<std::uint64_t>();
      return offset < Values.Size() ? std::optional<std::size_t>(offset) : std::nullopt;
    }
    std::size_t entry = 0;
    for (std::size_t length = Keys.Size(); length > 1; length -= length / 2)
    {
      entry += key < Keys[entry + length / 2] ? 0 : length / 2;
    }
    return Keys[entry] == key ? std::optional(entry) : std::nullopt;
  }
};

class LookUp : public Operation
{
public:
  LookUp(const std::string & name, const ImageInfo & input, Table table)
    : Operation(Call(name, { input }, table.Values.Type()))
    , m_Table(std::move(table))
  {
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    if (!this->Narrows(output))
    {
      return { m_Table.Keys.Bytes().size(), m_Table.Values.Bytes().size() };
    }
    BufferSizes sizes = LabelTable::Temporaries(output.Pixels());
    sizes.insert(sizes.end(), { this->Input().Pixel.Bytes(output), m_Output.Pixel.Bytes(output) });
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    if (this->Narrows(output.Region))
    {
      m_Table.Narrowed(LabelTable::Of(queue, inputs[0])).Launch(queue, inputs[0], output);
    }
    else
    {
      m_Table.Launch(queue, inputs[0], output);
    }
  }

private:
  /** A tile that is much smaller than the table gets only the entries that it uses. */
  bool Narrows(const Box & tile) const
  {
    return !m_Table.IsStepped && m_Table.Values.Size() > FewEntries + 2 * static_cast<std::uint64_t>(tile.Pixels());
  }

  Table m_Table;
};

/** Makes the table dense if its keys are integers that fill a good part of their range. */
void FillGaps(Table & table)
{
  const std::size_t size = table.Keys.Size();
  if (IsReal(table.Keys.Type()))
  {
    return;
  }
  const auto least = table.Least.As<std::uint64_t>();
  const std::uint64_t span = table.Keys[size - 1].As<std::uint64_t>() - least;
  if (span >= std::max<std::uint64_t>(FewEntries, 4 * size))
  {
    return;
  }
  if (span >= size)
  {
    const Table sparse = std::move(table);
    const bool isSigned = IsSigned(sparse.Keys.Type());
    std::size_t next = 0;
    const auto valueAt = [&](std::size_t offset)
    {
      const std::uint64_t key = least + offset;
      const Scalar unchanged = isSigned ? Scalar(static_cast<std::int64_t>(key)) : Scalar(key);
      return sparse.Keys[next].As<std::uint64_t>() == key ? sparse.Values[next++] : unchanged;
    };
    table = { {}, { sparse.Values.Type(), span + 1, valueAt }, sparse.Least };
  }
  table.Keys = {};
}
} // namespace

OperationPointer MakeReplacement(const std::string & name,
                                 const ImageInfo & input,
                                 PackedNumbers keys,
                                 PackedNumbers values)
{
  if (keys.Size() == 0)
  {
    return std::make_shared<PointwiseOperation>(Call(name, { input }, values.Type()), Formula{ "a" });
  }
  const Scalar least = keys[0];
  Table table{ std::move(keys), std::move(values), least };
  FillGaps(table);
  return std::make_shared<LookUp>(name, input, std::move(table));
}

OperationPointer MakeStaircase(const std::string & name,
                               const ImageInfo & input,
                               PackedNumbers keys,
                               PackedNumbers values)
{
  const Scalar least = keys[0];
  return std::make_shared<LookUp>(name, input, Table{ std::move(keys), std::move(values), least, true });
}
} // namespace itk::ocl::detail
