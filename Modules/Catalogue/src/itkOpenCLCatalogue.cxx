#include "itkOpenCLCatalogue.h"

#include "itkOpenCLNode.h"
#include "itkOpenCLParts.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** The type that a parameter's numbers are held in. */
ScalarType TypeOf(const Parameter & parameter, const Call & call)
{
  switch (parameter.Type)
  {
    case Parameter::InputPixel:
      return call.Inputs.front().Pixel.Type;
    case Parameter::OutputPixel:
      return call.OutputType;
    case Parameter::Real:
      return ScalarType::Double;
    default:
      return ScalarType::Int64;
  }
}

void SetDefault(const Parameter & parameter, Call & call)
{
  const ScalarType type = TypeOf(parameter, call);
  const std::string & text = call.FollowsItk && parameter.ItkDefault ? *parameter.ItkDefault : parameter.Default;
  if (text == "lowest" || text == "highest")
  {
    // As a bound on the input's values, ITK's largest finite one would leave out infinity.
    const bool isInfinite = !call.FollowsItk && IsReal(type) && parameter.Type == Parameter::InputPixel;
    const Scalar lowest = isInfinite ? Scalar(-HUGE_VAL) : Scalar::Lowest(type);
    const Scalar highest = isInfinite ? Scalar(HUGE_VAL) : Scalar::Highest(type);
    call.Parameters.Set(parameter.Name, text == "lowest" ? lowest : highest);
  }
  else if (text == "least")
  {
    call.Parameters.Set(parameter.Name,
                        WithType(type, [](auto zero) { return Scalar(std::numeric_limits<decltype(zero)>::min()); }));
  }
  else if (text == "dimension")
  {
    call.Parameters.Set(parameter.Name, call.Inputs.front().Dimension);
  }
  else if (text == "255" && type == ScalarType::Int8)
  {
    call.Parameters.Set(parameter.Name, Scalar::Highest(type));
  }
  else if (!text.empty())
  {
    parameter.Parse(call.Name, text, call.Parameters);
  }
}

Settings::Numbers CheckedNumbers(const Parameter & parameter, const Call & call)
{
  Settings::Numbers numbers = call.Parameters.List(parameter.Name);
  const ScalarType type = TypeOf(parameter, call);
  const bool isPixel = parameter.Type == Parameter::InputPixel || parameter.Type == Parameter::OutputPixel;
  for (Scalar & number : numbers)
  {
    const auto real = number.As<double>();
    if (!number.FitsIn(type) || (!isPixel && !(real >= parameter.Minimum && real <= parameter.Maximum)))
    {
      const std::string pixels = Text(parameter.Type == Parameter::InputPixel ? "the input" : "the output",
                                      " is ",
                                      UserName(type),
                                      ", which holds ",
                                      IsReal(type) ? "" : "whole numbers from ",
                                      Scalar::Lowest(type).ToString(),
                                      " to ",
                                      Scalar::Highest(type).ToString());
      throw OpenCLArgumentError(Text(call.Name,
                                     ": ",
                                     parameter.Name,
                                     "=",
                                     number.ToString(),
                                     " is not valid (",
                                     isPixel ? pixels : parameter.Domain(),
                                     ")."));
    }
    number = parameter.IsUnrounded ? number : number.CastTo(type);
  }
  const unsigned int dimension = call.Inputs.front().Dimension;
  if (parameter.Values == Parameter::Points && call.Parameters.Has(parameter.LengthName()) &&
      call.Parameters.Integer(parameter.LengthName()) != dimension)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": ",
                                   parameter.Name,
                                   " has ",
                                   call.Parameters.Integer(parameter.LengthName()),
                                   " values, but the image has ",
                                   dimension,
                                   " axes. Give one per axis, and repeat ",
                                   parameter.Name,
                                   " for each further point."));
  }
  if (parameter.Values == Parameter::EachAxis && numbers.size() == 1)
  {
    numbers.resize(dimension, Scalar(numbers.front()));
  }
  else if (parameter.Values == Parameter::EachAxis && numbers.size() != dimension)
  {
    throw OpenCLArgumentError(
      Text(call.Name,
           ": ",
           parameter.Name,
           " has ",
           numbers.size(),
           " values, but the image has ",
           dimension,
           " axes. Give one value, or one per axis",
           numbers.size() == 2 && IsReal(type) ? "; write a decimal point, not a decimal comma." : "."));
  }
  return numbers;
}

/** Puts in place of a physical length the whole pixels that it spans along each axis. */
void CountPixels(const Parameter & parameter, Call & call)
{
  // A file keeps a spacing as a float, which must not push a pixel out that lies at just that distance.
  constexpr double slack = 1 + 1e-6;
  const auto unit = call.Parameters.Object<LengthUnit>(parameter.UnitSetting());
  const ImageInfo & given = call.Inputs.front();
  const ImageInfo image = given.InUnit(unit);
  const bool isSingle = call.Parameters.List(parameter.Name).size() == 1;
  const Settings::Numbers lengths = CheckedNumbers(Parameter(parameter.Name, Parameter::Real, "", "").PerAxis(), call);
  const auto reject = [&](unsigned int axis, const std::string & reason)
  {
    throw OpenCLArgumentError(
      Text(call.Name, ": ", parameter.Name, '=', lengths[axis].As<double>(), UnitName(unit), " is not valid", reason));
  };
  if (const ImageInfo plain; given.Unit == LengthUnit::Unknown && given.Spacing == plain.Spacing &&
                             given.Origin == plain.Origin && given.Direction == plain.Direction)
  {
    reject(0,
           ": the size of the image's pixels is not known. State it with --spacing, or in Python with "
           "itkcl.Image(image, spacing=, unit=).");
  }
  RequireRightAngles(Text(call.Name, " with a length as ", parameter.Name), image);
  std::vector<double> reach(image.Dimension);
  std::vector<std::int64_t> pixels(image.Dimension);
  for (unsigned int axis = 0; axis < image.SpaceAxes(); ++axis)
  {
    reach[axis] = lengths[axis].As<double>() / image.Spacing[axis] * slack;
    if (reach[axis] >= parameter.Maximum + 1)
    {
      reject(axis, Text(": it is over ", parameter.Maximum, " pixels of ", image.Spacing[axis], UnitName(unit), '.'));
    }
    pixels[axis] = static_cast<std::int64_t>(reach[axis]);
  }
  if (image.HasTime && !isSingle && lengths.back() != Scalar(0))
  {
    reject(Axes - 1, " along the time axis, where a length must be 0.");
  }
  if (const auto most = std::max_element(reach.begin(), reach.end()); *most > 0 && *most < 0.01)
  {
    const auto axis = static_cast<unsigned int>(most - reach.begin());
    reject(
      axis,
      Text(": it is under a hundredth of a pixel, which measures ",
           given.Spacing[axis],
           UnitName(given.Unit),
           ". If the image's unit is wrong, correct it with --spacing, or in Python with itkcl.Image(image, unit=)."));
  }
  call.Parameters.Set(parameter.Name, pixels).Set(Parameter::ReachSetting(parameter.Name), reach);
  call.Parameters.Erase(parameter.UnitSetting());
}
} // namespace

Description & Description::Gives(ScalarType type)
{
  OutputType = [type](const std::vector<ImageInfo> &) { return type; };
  return *this;
}

Description & Description::GivesReals()
{
  OutputType = [](const std::vector<ImageInfo> & inputs)
  { return FloatHolds(inputs.front().Pixel.Type) ? ScalarType::Float : ScalarType::Double; };
  SimpleItkKeepsType = true;
  return *this;
}

Description & Description::KeepingMask(MaskRule rule)
{
  KeepsMask = rule;
  return *this;
}

Description & Description::SpanningTime()
{
  SpansTime = true;
  return *this;
}

Description & Description::PickingValues()
{
  PicksValues = true;
  return *this;
}

Description & Description::Example(std::string words)
{
  Examples.push_back(std::move(words));
  return *this;
}

Description & Description::ExampleOn(std::string input, std::string words)
{
  ExampleInput = std::move(input);
  return this->Example(std::move(words));
}

Description & Description::InSimpleItkOrder(const std::string & names)
{
  SimpleItkOrder = Words(names);
  return *this;
}

Description & Description::Hiding(const std::string & names)
{
  HiddenSettings = Words(Text(Join(HiddenSettings, " "), ' ', names));
  return *this;
}

OperationPointer Description::Create(Call call) const
{
  for (const std::string & name : call.Parameters.Names())
  {
    const auto declares = [&](const Parameter & known)
    { return name == known.Name || name.rfind(known.Name + ' ', 0) == 0 || name == Typed(known.Name); };
    if (name != PrefersDouble && std::count(HiddenSettings.begin(), HiddenSettings.end(), name) == 0 &&
        std::none_of(Parameters.begin(), Parameters.end(), declares))
    {
      throw OpenCLArgumentError(Text(Name, " has no setting \"", name, "\"."));
    }
  }
  const auto isComplex = [](const ImageInfo & image) { return image.Pixel.IsComplex(); };
  if (!(TakesComponents && TakesComplex) && std::any_of(call.Inputs.begin(), call.Inputs.end(), isComplex))
  {
    throw OpenCLUnsupportedError(
      Name + " takes real pixels, but its input is complex. Use ComplexToModulus or ComplexToReal first.");
  }
  OperationPointer operation =
    call.FollowsItk ? Make(this->Complete(std::move(call))) : MakeInParts(*this, std::move(call));
  if (const PixelFormat pixel = operation->Output().Pixel; pixel.IsComplex() && !IsReal(pixel.Type))
  {
    operation->Reject(Text("complex pixels need the type float or double, not ", UserName(pixel.Type), "."));
  }
  return operation;
}

const Parameter * Description::Find(const std::string & parameter) const
{
  // The settings that belong to a parameter have a further word.
  const std::string name = Lowercase(parameter.substr(0, parameter.find(' ')));
  const auto found =
    std::find_if(Parameters.begin(), Parameters.end(), [&](const Parameter & p) { return Lowercase(p.Name) == name; });
  return found == Parameters.end() ? nullptr : &*found;
}

Call Description::Complete(Call call) const
{
  call.Name = Name;
  if (call.Inputs.empty())
  {
    throw OpenCLArgumentError(Name + " has no input image.");
  }
  for (const ImageInfo & input : call.Inputs)
  {
    if (input.Dimension > Axes)
    {
      throw OpenCLUnsupportedError(
        Text(Name, " takes images of at most ", Axes, " dimensions, but its input has ", input.Dimension, "."));
    }
    if (input.Pixel.Components != 1 && !TakesComponents)
    {
      throw OpenCLUnsupportedError(
        Text(Name, " takes scalar pixels, but its input has ", input.Pixel.Components, " components per pixel."));
    }
  }
  for (const Parameter & parameter : Parameters)
  {
    if (!call.Parameters.Has(parameter.Name))
    {
      SetDefault(parameter, call);
    }
    if (!call.Parameters.Has(parameter.Name))
    {
      if (parameter.IsRequired && !call.Find(parameter.Name))
      {
        throw OpenCLArgumentError(Text(Name, " needs ", parameter.Name, " (", parameter.Domain(), ")."));
      }
    }
    else if (parameter.TakesLength() && call.Parameters.Has(parameter.UnitSetting()))
    {
      CountPixels(parameter, call);
    }
    else if (call.Parameters.IsNumeric(parameter.Name))
    {
      call.Parameters.SetNumbers(parameter.Name, CheckedNumbers(parameter, call));
    }
  }
  return call;
}

const Catalogue & Catalogue::Get()
{
  // Never destroyed, because static filters refer to it.
  static const Catalogue * const catalogue = []
  {
    auto * all = new Catalogue;
    DescribeAllOperations(*all);
    for (auto & [name, description] : all->m_Descriptions)
    {
      description.Examples.resize(std::max<std::size_t>(description.Examples.size(), 1));
      all->m_ByClass[description.ItkClass] = all->m_ByClass["OpenCL" + description.ItkClass] = &description;
    }
    return all;
  }();
  return *catalogue;
}

Description & Catalogue::Add(const std::string & family,
                             const std::string & name,
                             std::string summary,
                             std::vector<Parameter> parameters,
                             Description::Factory make)
{
  const auto [place, isNew] = m_Descriptions.try_emplace(Lowercase(name));
  if (!isNew)
  {
    throw OpenCLError(Text("Two filters are named ", name, "."));
  }
  Description & description = place->second;
  description.Name = name;
  description.ItkClass = name + "ImageFilter";
  description.Family = family;
  description.Summary = std::move(summary);
  description.Parameters = std::move(parameters);
  description.Make = std::move(make);
  description.SpansTime = family == "Intensity" || family == "Statistics";
  description.TakesComplex = !description.SpansTime;
  description.NeedsRightAngles = family == "Features";
  return description;
}

const Description & Catalogue::OfClass(std::string_view name) const
{
  const auto found = m_ByClass.find(name);
  return found != m_ByClass.end() ? *found->second : throw OpenCLError(Text("No filter has the class ", name, "."));
}

const Description & Catalogue::Find(const std::string & name) const
{
  const auto found = m_Descriptions.find(Lowercase(name));
  if (found == m_Descriptions.end())
  {
    std::vector<std::string> names;
    for (const Description * description : this->All())
    {
      names.push_back(description->Name);
    }
    const std::string stem = name.substr(0, Lowercase(name).rfind("imagefilter"));
    throw OpenCLArgumentError(Text("There is no filter \"", name, "\". ", Suggestion(stem, names)));
  }
  return found->second;
}

std::vector<const Description *> Catalogue::All() const
{
  std::vector<const Description *> all;
  for (const auto & entry : m_Descriptions)
  {
    all.push_back(&entry.second);
  }
  return all;
}

NodePointer ApplyStep(Evaluator & evaluator,
                      const std::string & name,
                      const Nodes & inputs,
                      ScalarType outputType,
                      const Settings & parameters)
{
  const Description & description = Catalogue::Get().Find(name);
  Call call(name, InfosOf(inputs), outputType, parameters);
  call.InputNames = { "Input" };
  for (const Parameter & parameter : description.Parameters)
  {
    if (parameter.Type == Parameter::Image && call.InputNames.size() < inputs.size())
    {
      call.InputNames.push_back(parameter.Name);
    }
  }
  const OperationPointer operation = description.Create(std::move(call));
  operation->Verify();
  Settings results;
  return operation->Apply(inputs, evaluator, results);
}
} // namespace itk::ocl::detail
