#include "Commands.h"
#include "Json.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

#include <regex>

namespace itkcl
{
namespace
{
using namespace itk::ocl::detail;

/** Each family and what it is for, in the order of the reference. */
constexpr std::pair<const char *, const char *> Families[] = {
  { "Smoothing", "These blur an image or take noise out of it, and convolve it with any kernel." },
  { "Restoration", "These undo the faults of a scan: noise, and the uneven brightness of an MR." },
  { "Intensity", "These compute each pixel from the same pixel of their inputs: arithmetic, logic and conversions." },
  { "Statistics", "These find numbers about a whole image, use them to rescale it, or project it along an axis." },
  { "Features", "These find edges, blobs and vessels by taking derivatives." },
  { "Morphology", "These grow and shrink shapes by a structuring element, which is a ball, a box or a cross." },
  { "Segmentation", "These find objects, label them, edit the labels and measure them." },
  { "Grid", "These crop, pad, reorient, shrink and join images." },
  { "Resampling", "These put an image on another grid, by interpolation and through a transform." },
  { "Registration", "These find and combine displacement fields. For a whole registration, use itkcl register." },
  { "Frequency", "These are the Fourier transforms and what is built on them: correlation and deconvolution." },
  { "Custom", "These run your own OpenCL code." }
};

/** The output type's rule in words, found by asking it about every input type. */
std::string OutputTypeText(const Description & filter)
{
  std::map<ScalarType, std::vector<std::string>> changed;
  std::size_t kept = 0;
  for (const ScalarType type : AllScalarTypes)
  {
    ImageInfo input;
    input.Pixel.Type = type;
    const ScalarType output = filter.OutputType({ input });
    kept += output == type ? 1 : 0;
    if (output != type)
    {
      changed[output].emplace_back(UserName(type));
    }
  }
  if (changed.size() == 1 && kept == 1)
  {
    return UserName(changed.begin()->first);
  }
  std::vector<std::string> rules;
  for (const auto & [output, inputs] : changed)
  {
    const std::map<std::string, std::string> shorter = { { "int8, uint8, int16, uint16, int32, uint32, int64, uint64",
                                                           "integers" },
                                                         { "int8, uint8, int16, uint16", "integers of up to 16 bits" },
                                                         { "int32, uint32, int64, uint64", "wider ones" } };
    const std::string list = Join(inputs, ", ");
    rules.push_back(Text(UserName(output), " for ", shorter.count(list) > 0 ? shorter.at(list) : list));
  }
  rules.emplace_back(rules.empty() ? "the input's" : "otherwise the input's");
  return Join(rules, "; ");
}

std::string PythonName(const Description & filter)
{
  const std::string name =
    Lowercase(std::regex_replace(filter.Name, std::regex("([a-z0-9](?=[A-Z])|[A-Z](?=[A-Z][a-z]))"), "$1_"));
  return name == "and" || name == "or" || name == "not" ? name + '_' : name;
}

/** `quote` stands around code. */
std::vector<std::string> Facts(const Description & filter, const char * quote)
{
  return { Text("Python: ", quote, PythonName(filter), quote),
           Text("C++: ",
                filter.HasClass ? Text(quote, "OpenCL", filter.ItkClass, quote) : "no class",
                filter.IsInItk ? "" : " (ITK has no such filter)"),
           Text("Pixels: ", filter.TakesComponents ? "scalar or multi-component" : "scalar"),
           Text("Output type: ", OutputTypeText(filter), filter.SimpleItkKeepsType ? " (SimpleITK: the input's)" : ""),
           Text("Accuracy: ", filter.Accuracy.Text),
           Text("Large images: ",
                !filter.Tiles            ? "must fit on the device"
                : filter.NeedsWholeImage ? "must fit on the host"
                                         : "streamed") };
}

std::string DefaultText(const Parameter & parameter)
{
  std::vector<std::string> others;
  for (const auto & [where, value] : { std::pair("C++: ", parameter.ItkDefault),
                                       std::pair("SimpleITK: ", parameter.SimpleItkDefault),
                                       std::pair("on bools: ", parameter.MaskDefault) })
  {
    if (value)
    {
      others.push_back(where + *value);
    }
  }
  const std::string own = parameter.IsRequired ? "required" : parameter.Default.empty() ? "none" : parameter.Default;
  return others.empty() ? own : Text(own, " (", Join(others, "; "), ")");
}

Json ToJson(const Description & filter)
{
  const char * const kinds[] = { "flag",   "integer", "real",  "input_pixel", "output_pixel",
                                 "choice", "string",  "image", "transform" };
  const char * const counts[] = { "one", "per_axis", "list", "points" };
  Json parameters = Json::array();
  for (const Parameter & parameter : filter.Parameters)
  {
    parameters.push_back(
      { { "name", parameter.Name },
        { "kind", kinds[parameter.Type] },
        { "count", counts[parameter.Values] },
        { "values", parameter.Domain() },
        { "default", parameter.Default.empty() ? Json() : Json(parameter.Default) },
        { "simpleitk_default", parameter.SimpleItkDefault ? Json(*parameter.SimpleItkDefault) : Json() },
        { "required", parameter.IsRequired },
        { "help", parameter.Help } });
  }
  return { { "name", filter.Name },
           { "family", filter.Family },
           { "summary", filter.Summary },
           { "parameters", parameters },
           { "takes_components", filter.TakesComponents },
           { "output_type", OutputTypeText(filter) },
           { "accuracy", filter.Accuracy.Text },
           { "examples", filter.Examples },
           { "differs_by_design", filter.DiffersByDesign },
           { "streams", !filter.NeedsWholeImage },
           { "tiles", filter.Tiles } };
}

/** Each file is named after what it holds. A filter that cannot run with its defaults may have none. */
std::vector<std::string> ExampleCommands(const Description & filter)
{
  const auto isRequired = [](const Parameter & parameter) { return parameter.IsRequired; };
  std::vector<std::string> commands;
  for (const std::string & words : filter.Examples)
  {
    if (!words.empty() || std::none_of(filter.Parameters.begin(), filter.Parameters.end(), isRequired))
    {
      const std::string other = filter.ExampleInput + "2.nii";
      std::string files = std::regex_replace(words, std::regex("@other"), other);
      files = std::regex_replace(files, std::regex(R"(@(?!input)(\w+))"), "$1.nii");
      commands.push_back(
        Text("itkcl run ", filter.ExampleInput, ".nii out.nii ", filter.Name, words.empty() ? "" : " ", files));
    }
  }
  return commands;
}

void PrintText(const Description & filter)
{
  std::cout << filter.Name << ": " << filter.Summary << "\n\n";
  for (const Parameter & parameter : filter.Parameters)
  {
    std::cout << "  " << parameter.Name << " (" << parameter.Domain() << "; default: " << DefaultText(parameter)
              << ")\n      " << parameter.Help << '\n';
  }
  std::cout << "  Type (uint8, int16, ..., float, double)\n      The output type.\n\n";
  for (const std::string & command : ExampleCommands(filter))
  {
    std::cout << "Example: " << command << '\n';
  }
  std::cout << Join(Facts(filter, ""), "\n") << '\n';
}

void PrintMarkdown(const Description & filter)
{
  const auto cell = [](const std::string & text) { return Join(Split(text, '|'), "\\|"); };
  const std::vector<std::string> commands = ExampleCommands(filter);
  std::cout << "\n### " << filter.Name << "\n\n"
            << filter.Summary << "\n\n"
            << (commands.empty() ? "" : Text("```sh\n", Join(commands, "\n"), "\n```\n\n"))
            << Join(Facts(filter, "`"), ". ") << ".\n"
            << (filter.Parameters.empty() ? "" : "\n| Parameter | Values | Default | Meaning |\n|---|---|---|---|\n");
  for (const Parameter & parameter : filter.Parameters)
  {
    std::cout << "| " << parameter.Name << " | " << parameter.Domain() << " | " << DefaultText(parameter) << " | "
              << cell(parameter.Help) << " |\n";
  }
}

constexpr const char * Introduction = R"(# Filters

`itkcl filters --markdown` writes this page, and `itkcl filters NAME` prints one entry. Each heading is the name of a
[step](command-line.md#steps). In Python the parameters are in snake case, as in `itkcl.median(image, radius=1)`. In C++
each class is in the namespace `itk` and in the header of its name, such as `itkOpenCLMedianImageFilter.h`.

| In an entry | Meaning |
|---|---|
| The examples | They are for small 3D images, and each file is named after what it holds. `grey.nii` has values up to 120, and `grey2.nii` is a second such image. |
| Pixels | Outside C++, a filter for scalar pixels also takes an image with [channels](files.md#channels-and-time), and works on each alone. |
| Output type | This is the default outside C++. `Type=`, or `dtype=` in Python, chooses another. On a [device without fp64](devices.md), a default of double becomes float. |
| Accuracy | It says how near the result is to ITK's, or to the definition where ITK has no such filter. [Accuracy](accuracy.md) has the bounds. |
| Large images | A streamed filter needs only part of the image at a time. The others need all of it [in the host's or the device's memory](large-images.md). |
| Values | An "input value" or "output value" is a number that a pixel of that image can hold. |
| Default | It is that of the command line and Python. Those of the C++ class and of SimpleITK follow in brackets where they differ. `lowest` and `highest` are the ends of the pixel type, `least` is C++'s `numeric_limits::min()`, and `dimension` is the number of axes. A default of 255 is 127 in int8. |

| Family | Filters |
|---|---|
)";

std::vector<const Description *> MembersOf(const std::string & family)
{
  std::vector<const Description *> members = Catalogue::Get().All();
  const auto isForeign = [&](const Description * filter) { return filter->Family != family; };
  members.erase(std::remove_if(members.begin(), members.end(), isForeign), members.end());
  return members;
}

void PrintReference()
{
  const auto link = [](const std::string & name) { return Text('[', name, "](#", Lowercase(name), ')'); };
  std::cout << Introduction;
  for (const auto & [family, purpose] : Families)
  {
    std::vector<std::string> links;
    for (const Description * filter : MembersOf(family))
    {
      links.push_back(link(filter->Name));
    }
    std::cout << "| [" << family << "](#" << Lowercase(family) << "-filters) | " << Join(links, ", ") << " |\n";
  }
  for (const auto & [family, purpose] : Families)
  {
    std::cout << "\n## " << family << " filters\n\n" << purpose << '\n';
    for (const Description * filter : MembersOf(family))
    {
      PrintMarkdown(*filter);
    }
  }
}

void PrintList()
{
  for (const auto & [family, purpose] : Families)
  {
    std::cout << family << ". " << purpose << '\n';
    for (const Description * filter : MembersOf(family))
    {
      std::cout << "  " << filter->Name << std::string(38 - std::min<std::size_t>(filter->Name.size(), 37), ' ')
                << filter->Summary.substr(0, std::min(filter->Summary.find(". "), filter->Summary.size()) + 1) << '\n';
    }
  }
}
} // namespace

void ListFilters(const std::string & name, Format format)
{
  const Catalogue & catalogue = Catalogue::Get();
  if (format == Format::Json)
  {
    Json all = Json::array();
    for (const Description * filter : catalogue.All())
    {
      all.push_back(ToJson(*filter));
    }
    std::cout << Printed(name.empty() ? all : ToJson(catalogue.Find(name)));
  }
  else if (name.empty())
  {
    (format == Format::Markdown ? PrintReference : PrintList)();
  }
  else
  {
    (format == Format::Markdown ? PrintMarkdown : PrintText)(catalogue.Find(name));
  }
}
} // namespace itkcl
