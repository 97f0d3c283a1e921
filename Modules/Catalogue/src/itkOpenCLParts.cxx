#include "itkOpenCLParts.h"

#include "itkOpenCLChunkedReductions.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"
#include "itkTransformBase.h"

#include <mutex>

namespace itk::ocl::detail
{
namespace
{
constexpr unsigned int Time = Axes - 1;

/** Where a run of values starts in a buffer, and how far apart they lie. */
struct Stride
{
  std::int64_t First;
  std::int64_t Step;
};

void CopyValues(
  const Queue & queue, const DeviceImage & source, Stride from, const DeviceImage & target, Stride to, cl_int count)
{
  const KernelSource kernel("CopyValues",
                            OpenCLDefines().SetType("VALUE", IntegerType(SizeOf(source.Pixel.Type), false)));
  const auto narrow = [](std::int64_t number) { return static_cast<cl_int>(number); };
  queue.Kernel(kernel, "copyValues")(
    count, source, narrow(from.First), narrow(from.Step), target, narrow(to.First), narrow(to.Step), count);
}

Box AtTime(Box box, std::int64_t time)
{
  box.Index[Time] = time;
  box.Size[Time] = 1;
  return box;
}

/** The grid of the first axes alone. */
ImageInfo FirstAxes(ImageInfo info, unsigned int dimension)
{
  const ImageInfo plain;
  for (unsigned int axis = dimension; axis < Axes; ++axis)
  {
    info.Spacing[axis] = 1;
    info.Origin[axis] = 0;
    for (unsigned int other = 0; other < Axes; ++other)
    {
      info.Direction[axis][other] = info.Direction[other][axis] = plain.Direction[axis][other];
    }
  }
  info.Largest = AtTime(info.Largest, 0);
  info.Dimension = dimension;
  info.HasTime = false;
  return info;
}

/** Takes a part out of an image. */
class Take : public Operation
{
public:
  static NodePointer From(const NodePointer & image,
                          const ImageInfo & part,
                          std::optional<std::int64_t> time,
                          unsigned int channel)
  {
    NodePointer node = Node::Defer(std::make_shared<Take>(image->Info(), part, time, channel), { image });
    // An operation that computes at once takes its input's region for the part to compute.
    node->Hold(time ? AtTime(image->Region(), 0) : image->Region());
    node->Release();
    return node;
  }

  Take(const ImageInfo & image, const ImageInfo & part, std::optional<std::int64_t> time, unsigned int channel)
    : Operation(Call("Take", { image }, image.Pixel.Type))
    , m_Time(time)
    , m_Channel(channel)
  {
    m_Output = part;
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    return m_Time && !output.IsEmpty() ? AtTime(output, *m_Time) : output;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const unsigned int channels = inputs[0].Pixel.Components / output.Pixel.Components;
    CopyValues(queue, inputs[0], { m_Channel % channels, channels }, output, { 0, 1 }, output.Scalars());
  }

private:
  std::optional<std::int64_t> m_Time;
  unsigned int m_Channel;
};

/** Puts parts together. Its inputs are the channels of one time point, then those of the next. */
class Assemble : public Operation
{
public:
  Assemble(const std::string & name,
           const Nodes & parts,
           const ImageInfo & whole,
           std::optional<std::int64_t> firstTime)
    : Operation(Call(name, InfosOf(parts), whole.Pixel.Type))
    , m_FirstTime(firstTime)
    , m_Channels(whole.Pixel.Components / parts[0]->Info().Pixel.Components)
  {
    m_Output = whole;
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return !m_FirstTime                                                                ? output
           : !output.IsEmpty() && output.Contains(AtTime(output, this->TimeOf(input))) ? AtTime(output, 0)
                                                                                       : Box();
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    for (std::size_t input = 0; input < inputs.size(); ++input)
    {
      if (const cl_int count = inputs[input].Scalars(); count > 0)
      {
        const std::int64_t earlier = m_FirstTime ? this->TimeOf(input) - output.Region.Index[Time] : 0;
        const Stride place{ earlier * count * m_Channels + static_cast<std::int64_t>(input % m_Channels), m_Channels };
        CopyValues(queue, inputs[input], { 0, 1 }, output, place, count);
      }
    }
  }

private:
  std::int64_t TimeOf(std::size_t input) const { return *m_FirstTime + static_cast<std::int64_t>(input / m_Channels); }

  std::optional<std::int64_t> m_FirstTime;
  unsigned int m_Channels;
};

/** How the inputs of a call are cut. */
struct Cut
{
  unsigned int Channels = 1;

  /** The input that gives the time points, if they are taken one by one. */
  std::optional<std::size_t> Timed;

  /** With time points of one slice, which are then 2D images. */
  bool IsFlat = false;
};

bool LiesInPlane(const ImageInfo & info)
{
  return info.Direction[2][0] == 0 && info.Direction[2][1] == 0;
}

ImageInfo PartInfo(ImageInfo info, const Cut & cut)
{
  info.Pixel.SetComponents(cut.Channels > 1 ? 1 : info.Pixel.Components);
  if (cut.IsFlat && !LiesInPlane(info))
  {
    // An oblique slice is worked on in a frame of its own.
    info.Origin = {};
    info.Direction = ImageInfo().Direction;
  }
  return cut.Timed && info.Dimension == Axes ? FirstAxes(info, cut.IsFlat ? 2 : 3) : info;
}

/** Gives the output for a time point the axes that were cut off the input. */
ImageInfo WithAxesOf(const ImageInfo & part, const ImageInfo & series)
{
  ImageInfo whole = part;
  const bool isOblique = part.Dimension == 2 && !LiesInPlane(series);
  for (unsigned int row = 0; row < Axes; ++row)
  {
    const auto & axes = series.Direction[row];
    if (isOblique || row >= part.Dimension)
    {
      whole.Origin[row] = series.Origin[row] + (axes[0] * part.Origin[0] + axes[1] * part.Origin[1]);
    }
    for (unsigned int column = 0; column < Axes; ++column)
    {
      whole.Direction[row][column] = column >= part.Dimension ? axes[column]
                                     : isOblique
                                       ? axes[0] * part.Direction[0][column] + axes[1] * part.Direction[1][column]
                                       : part.Direction[row][column];
    }
    whole.Spacing[row] = row < part.Dimension ? part.Spacing[row] : series.Spacing[row];
  }
  whole.Largest = part.Largest.WithAxisOf(series.Largest, Time);
  whole.Dimension = Axes;
  whole.HasTime = true;
  return whole;
}

/** Applies an operation to each part, and lists each of its results for all of them. */
class PartByPart : public Operation
{
public:
  PartByPart(const Description & description, const Call & call, const Call & each, const Cut & cut)
    : Operation(call)
    , m_Make([&description, each] { return description.Make(each); })
    , m_Each(m_Make())
    , m_Cut(cut)
    , m_ComputesAtOnce(description.NeedsWholeImage || (description.SpansTime && m_Each->Pointwise() == nullptr))
  {
    if (cut.Timed && m_Each->Output().Dimension > m_Each->Input(*cut.Timed).Dimension)
    {
      this->Reject("an image with a time axis cannot get another axis.");
    }
    m_Output = cut.Timed ? WithAxesOf(m_Each->Output(), this->Input(*cut.Timed)) : m_Each->Output();
    if (cut.Channels > 1 && m_Output.Pixel.Components > 1)
    {
      throw OpenCLUnsupportedError(
        Text(call.Name, " takes scalar pixels, but its input has ", cut.Channels, " components per pixel."));
    }
    m_Output.Pixel.Components *= cut.Channels;
    m_Output.Pixel.Kind = cut.Channels > 1 ? this->Input().Pixel.Kind : m_Output.Pixel.Kind;
  }

  void Verify() const override { m_Each->Verify(); }
  bool ReadsWholeInput() const override { return m_Each->ReadsWholeInput(); }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    const Box box = m_Each->InputBox(input, m_Cut.Timed ? AtTime(output, 0) : output);
    return this->IsTimed(input) && !box.IsEmpty() ? box.WithAxisOf(m_ComputesAtOnce ? m_Output.Largest : output, Time)
                                                  : box;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const Box & held = inputs[m_Cut.Timed.value_or(0)]->Region();
    const Box times = !m_Cut.Timed ? Box() : held.IsEmpty() ? m_Output.Largest : held;
    for (const NodePointer & input : inputs)
    {
      // Otherwise each part would go through the recipe of all the others.
      if (m_ComputesAtOnce && input->Recipe() && FitsEasily(input->Info(), evaluator.Context()))
      {
        evaluator.Materialize(input);
      }
    }
    const std::lock_guard lock(m_Mutex);
    Nodes parts;
    for (std::int64_t time = times.Index[Time]; time < times.End(Time); ++time)
    {
      for (unsigned int channel = 0; channel < m_Cut.Channels; ++channel)
      {
        Nodes sources;
        for (const NodePointer & input : inputs)
        {
          const std::size_t number = sources.size();
          sources.push_back(Take::From(
            input, m_Each->Input(number), this->IsTimed(number) ? std::optional(time) : std::nullopt, channel));
        }
        parts.push_back(this->ApplyToPart(m_Parts[{ time, channel }], sources, evaluator));
      }
    }
    std::map<std::string, Settings::Numbers> lists;
    for (const auto & [place, part] : m_Parts)
    {
      for (const std::string & name : part.Results.Names())
      {
        if (part.Results.IsNumeric(name))
        {
          lists[name].insert(lists[name].end(), part.Results.List(name).begin(), part.Results.List(name).end());
        }
      }
    }
    for (auto & [name, numbers] : lists)
    {
      results.SetNumbers(name, std::move(numbers));
    }
    const auto firstTime = m_Cut.Timed ? std::optional(times.Index[Time]) : std::nullopt;
    return Node::Defer(std::make_shared<Assemble>(this->Name(), parts, m_Output, firstTime), parts);
  }

private:
  /** An operation may remember what it has found in its input, so each part has its own. */
  struct Part
  {
    OperationPointer Work;
    Settings Results;
  };

  bool IsTimed(std::size_t input) const { return m_Cut.Timed && this->Input(input).Dimension == Axes; }

  /** Parts that are computed at once would fill the device before the last had its turn. */
  NodePointer ApplyToPart(Part & part, const Nodes & sources, Evaluator & evaluator) const
  {
    part.Work = part.Work ? part.Work : m_Make();
    if (!m_ComputesAtOnce || FitsEasily(m_Output, evaluator.Context()) || ChunkedReductions::Current() != nullptr)
    {
      return part.Work->Apply(sources, evaluator, part.Results);
    }
    Evaluator own(
      &evaluator.Context(), [&](double) { evaluator.Advance(0); }, this->Name());
    const NodePointer node = part.Work->Apply(sources, own, part.Results);
    const HostImage host = HostImage::Allocate(own.MainQueue(), node->Info().Pixel, node->Info().Largest);
    own.ToHost(node, host);
    return Node::Own(node->Info(), host);
  }

  std::function<OperationPointer()> m_Make;

  /** It only answers questions, and is never applied. */
  OperationPointer m_Each;
  Cut m_Cut;
  bool m_ComputesAtOnce;
  mutable std::mutex m_Mutex;

  /** By time and channel. */
  mutable std::map<std::pair<std::int64_t, unsigned int>, Part> m_Parts;
};

/** The most axes that a parameter or an image without time speaks of. */
std::size_t AxesNamed(const Description & description, const Call & call)
{
  std::size_t most = 0;
  for (const ImageInfo & input : call.Inputs)
  {
    const bool isAnotherSeries = input.Dimension == Axes && (input.HasTime || description.NeedsSameGrid);
    most = std::max<std::size_t>(most, isAnotherSeries ? (input.Largest.Size[2] > 1 ? 3 : 0) : input.Dimension);
  }
  const Settings & given = call.Parameters;
  for (const Parameter & parameter : description.Parameters)
  {
    const std::string & name = parameter.Name;
    const std::size_t count = given.Has(name) && given.IsNumeric(name) ? given.List(name).size() : 0;
    if (parameter.Type == Parameter::Transform && given.Has(name))
    {
      most = std::max<std::size_t>(most, given.Object<TransformBase::ConstPointer>(name)->GetInputSpaceDimension());
    }
    else if (given.Has(parameter.LengthName()))
    {
      most = std::max<std::size_t>(most, given.Integer(parameter.LengthName()));
    }
    else
    {
      const auto rows = static_cast<std::size_t>(name == "OutputDirection" ? std::sqrt(count) : 0);
      most = std::max(most, parameter.Values == Parameter::EachAxis ? count : rows);
    }
  }
  return most;
}

/** Where another parameter reaches the time axis, a length or a count that does not name it is 0 there. */
void LeaveTimeAlone(const Description & description, Settings & given)
{
  for (const Parameter & parameter : description.Parameters)
  {
    if (parameter.Values != Parameter::EachAxis || !given.Has(parameter.Name))
    {
      continue;
    }
    if (Settings::Numbers numbers = given.List(parameter.Name); numbers.size() == 1 || numbers.size() == Time)
    {
      if (parameter.Default.empty())
      {
        throw OpenCLArgumentError(Text(description.Name,
                                       ": another parameter reaches the time axis, so ",
                                       parameter.Name,
                                       " needs a value for each of the four axes."));
      }
      numbers.resize(Time, Scalar(numbers.front()));
      numbers.push_back(parameter.Name == "MaximumError" ? numbers.front() : Scalar(0));
      given.SetNumbers(parameter.Name, numbers);
    }
  }
}

Cut CutOf(const Description & description, Call & call)
{
  Cut cut;
  bool allHaveFourAxes = true;
  for (std::size_t i = call.Inputs.size(); i-- > 0;)
  {
    const ImageInfo & input = call.Inputs[i];
    if (const unsigned int count = input.Pixel.Components; count > 1 && !description.TakesComponents)
    {
      if (cut.Channels > 1 && cut.Channels != count)
      {
        throw OpenCLArgumentError(
          Text(description.Name, ": one input has ", count, " channels, but another has ", cut.Channels, "."));
      }
      cut.Channels = count;
    }
    // The time points of a reference grid mean nothing to an image that has none.
    cut.Timed =
      input.HasTime && (i == 0 || description.NeedsSameGrid || call.InputNames[i] != "ReferenceImage") ? i : cut.Timed;
    allHaveFourAxes = allHaveFourAxes && (input.Dimension == Axes || !description.NeedsSameGrid);
  }
  if (!cut.Timed || (description.SpansTime && allHaveFourAxes))
  {
    return { cut.Channels, {}, false };
  }
  const std::size_t named = AxesNamed(description, call);
  if (named >= Axes)
  {
    LeaveTimeAlone(description, call.Parameters);
    return { cut.Channels, {}, false };
  }
  const ImageInfo & series = call.Inputs[*cut.Timed];
  for (std::size_t i = 0; i < call.Inputs.size(); ++i)
  {
    const Box & box = call.Inputs[i].Largest;
    if (call.Inputs[i].Dimension == Axes && box.Size[Time] != series.Largest.Size[Time] &&
        call.InputNames[i] != "ReferenceImage")
    {
      throw OpenCLArgumentError(Text(description.Name,
                                     ": one input has ",
                                     box.Size[Time],
                                     " time points, but another has ",
                                     series.Largest.Size[Time],
                                     "."));
    }
  }
  cut.IsFlat = named < 3 && series.Largest.Index[2] == 0 && (description.NeedsSameGrid || LiesInPlane(series));
  return cut;
}
} // namespace

OperationPointer MakeInParts(const Description & description, Call call)
{
  call.Name = description.Name;
  call.InputNames.resize(call.Inputs.size());
  const std::optional<std::size_t> reference = call.Find("ReferenceImage");
  if (description.NeedsRightAngles)
  {
    RequireRightAngles(description.Name, call.Inputs.at(0));
  }
  if (reference && !call.Inputs[0].HasTime && call.Inputs[0].Dimension < Axes && call.Inputs[*reference].HasTime)
  {
    call.Inputs[*reference] = FirstAxes(call.Inputs[*reference], call.Inputs[0].Dimension);
  }
  const Cut cut = CutOf(description, call);
  const LengthUnit preferred = call.Inputs[reference.value_or(0)].Unit;
  const LengthUnit unit = preferred == LengthUnit::Unknown ? call.Inputs[0].Unit : preferred;
  Call each = call;
  bool isWhole = cut.Channels == 1 && !cut.Timed;
  for (ImageInfo & input : each.Inputs)
  {
    const ImageInfo converted = input.InUnit(unit);
    // Only the first input's geometry counts where all are on one grid.
    isWhole = isWhole && (description.NeedsSameGrid || converted.Spacing == input.Spacing);
    input = PartInfo(converted, cut);
  }
  each = description.Complete(std::move(each));
  return isWhole ? description.Make(each) : std::make_shared<PartByPart>(description, call, each, cut);
}

NodePointer TimePointOf(const NodePointer & image, std::int64_t time)
{
  return image->Info().Dimension < Axes ? image : Take::From(image, FirstAxes(image->Info(), Time), time, 0);
}
} // namespace itk::ocl::detail
