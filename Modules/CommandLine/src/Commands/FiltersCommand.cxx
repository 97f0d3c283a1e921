#include "Commands.h"
#include "Json.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

namespace itkcl
{
namespace
{
using namespace itk::ocl::detail;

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
    rules.push_back(Text(UserName(output), " for ", Join(inputs, ", ")));
  }
  rules.emplace_back(rules.empty() ? "the input's" : "otherwise the input's");
  return Join(rules, "; ");
}

std::vector<std::pair<std::string, std::string>> Facts(const Description & filter)
{
  return { { "Pixels", filter.TakesComponents ? "scalar or multi-component" : "scalar" },
           { "Output type", OutputTypeText(filter) + (filter.SimpleItkKeepsType ? " (SimpleITK: the input's)" : "") },
           { "Accuracy", Text(filter.Accuracy.Text, filter.IsInItk ? "" : " (ITK has no such filter)") },
           { "Streams", filter.NeedsWholeImage ? "no" : "yes" },
           { "Runs past the memory budget", filter.Tiles ? "yes" : "no" } };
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

/** Those that have something to show. */
std::vector<std::string> ExampleSteps(const Description & filter)
{
  std::vector<std::string> steps;
  for (const std::string & words : filter.Examples)
  {
    words.empty() ? void() : steps.push_back(Text(filter.Name, ' ', words));
  }
  return steps;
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
  for (const std::string & example : ExampleSteps(filter))
  {
    std::cout << "Example: " << example << '\n';
  }
  for (const auto & [name, value] : Facts(filter))
  {
    std::cout << name << ": " << value << '\n';
  }
}

void PrintMarkdown(const Description & filter)
{
  const auto cell = [](const std::string & text) { return Join(Split(text, '|'), "\\|"); };
  std::cout << "\n### " << filter.Name << "\n\n" << filter.Summary << "\n\n";
  std::vector<std::string> facts;
  for (const auto & [name, value] : Facts(filter))
  {
    facts.push_back(Text(name, ": ", value, value.back() == '.' ? "" : "."));
  }
  for (const std::string & example : ExampleSteps(filter))
  {
    facts.push_back(Text("Example: `", example, "`."));
  }
  std::cout << Join(facts, " ") << '\n'
            << (filter.Parameters.empty() ? "" : "\n| Parameter | Values | Default | Meaning |\n|---|---|---|---|\n");
  for (const Parameter & parameter : filter.Parameters)
  {
    std::cout << "| " << parameter.Name << " | " << parameter.Domain() << " | " << DefaultText(parameter) << " | "
              << cell(parameter.Help) << " |\n";
  }
}

void PrintByFamily(const std::vector<const Description *> & filters, Format format)
{
  std::map<std::string, std::vector<const Description *>> families;
  for (const Description * filter : filters)
  {
    families[filter->Family].push_back(filter);
  }
  if (format == Format::Markdown)
  {
    std::cout
      << "# Filters\n\n"
         "Generated by `itkcl filters --markdown`. In C++ each that ITK has is `itk::OpenCL<Name>ImageFilter`, in the "
         "header\n"
         "`itkOpenCL<Name>ImageFilter.h`, with ITK's setters. As in ITK, the demons end in `RegistrationFilter`,\n"
         "and two others in `Filter`. On the command line each is a step of `itkcl run`, where the output type\n"
         "shown is the default. [Accuracy](accuracy.md) explains the bounds, and [large images](large-images.md)\n"
         "streaming and the memory budget.\n\n"
         "Defaults are those of the command line and Python. Beside each stands that of the C++ class, which is\n"
         "ITK's, and that of SimpleITK, where they differ. A default of 255 is 127 in int8.\n\n"
         "Outside C++, a filter for scalar pixels works on [each channel](files.md#channels-and-time). The examples "
         "are for\n"
         "3D images with values up to 120. In them, `@mask` and the like stand for a file or an earlier step.\n";
  }
  for (const auto & [family, members] : families)
  {
    std::cout << (format == Format::Markdown ? "\n## " : "") << family << '\n';
    for (const Description * filter : members)
    {
      if (format == Format::Markdown)
      {
        PrintMarkdown(*filter);
      }
      else
      {
        std::cout << "  " << filter->Name << std::string(36 - std::min<std::size_t>(filter->Name.size(), 35), ' ')
                  << filter->Summary.substr(0, std::min(filter->Summary.find(". "), filter->Summary.size()) + 1)
                  << '\n';
      }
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
    PrintByFamily(catalogue.All(), format);
  }
  else
  {
    (format == Format::Markdown ? PrintMarkdown : PrintText)(catalogue.Find(name));
  }
}
} // namespace itkcl
