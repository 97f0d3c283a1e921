#include "Steps.h"

#include "itkOpenCLText.h"

namespace itkcl
{
namespace
{
ScalarType ParseType(const std::string & filter, const std::string & text)
{
  const std::string word = Lowercase(text) == "float32"   ? "float"
                           : Lowercase(text) == "float64" ? "double"
                                                          : Lowercase(text);
  std::vector<std::string> names;
  for (const ScalarType type : AllScalarTypes)
  {
    if (word == UserName(type))
    {
      return type;
    }
    names.emplace_back(UserName(type));
  }
  const auto * const alias = std::find_if(
    std::begin(AllScalarTypes), std::end(AllScalarTypes), [&](ScalarType type) { return word == KernelName(type); });
  const std::string advice =
    Suggestion(alias != std::end(AllScalarTypes) ? std::string(UserName(*alias)) : word, names);
  throw itk::OpenCLArgumentError(Text(filter, ": Type=", text, " is not valid. ", advice));
}

void SetValue(Step & step, const std::string & key, const std::string & value)
{
  const Description & filter = *step.Filter;
  const Parameter * parameter = filter.Find(key);
  if (Lowercase(key) == "as")
  {
    if (!step.Name.empty() || !IsIdentifier(value))
    {
      throw itk::OpenCLArgumentError(
        Text(filter.Name, ": As=", value, " is not valid. A step takes one name, of letters and digits."));
    }
    step.Name = Lowercase(value);
    return;
  }
  if (parameter == nullptr && Lowercase(key) != "type")
  {
    std::vector<std::string> keys;
    for (const Parameter & known : filter.Parameters)
    {
      keys.push_back(known.Name);
    }
    keys.emplace_back("Type");
    throw itk::OpenCLArgumentError(Text(filter.Name, " has no parameter \"", key, "\". ", Suggestion(key, keys)));
  }
  if (parameter != nullptr ? step.Parameters.Has(parameter->Name) && parameter->Values != Parameter::Points
                           : step.Type.has_value())
  {
    throw itk::OpenCLArgumentError(Text(filter.Name, ": ", key, " is given twice."));
  }
  if (parameter != nullptr)
  {
    parameter->Parse(filter.Name, value, step.Parameters);
  }
  else
  {
    step.Type = ParseType(filter.Name, value);
  }
}
} // namespace

std::vector<Step> ParseSteps(const std::vector<std::string> & words)
{
  std::vector<Step> steps;
  for (const std::string & word : words)
  {
    const std::size_t equals = word.find('=');
    if (equals != std::string::npos && steps.empty())
    {
      throw itk::OpenCLArgumentError(
        Text(word, " comes before any filter. Write INPUT OUTPUT, then a filter's name, then its Key=Value words."));
    }
    if (equals != std::string::npos)
    {
      SetValue(steps.back(), word.substr(0, equals), word.substr(equals + 1));
      continue;
    }
    const auto all = Catalogue::Get().All();
    const bool isFilter = std::any_of(
      all.begin(), all.end(), [&](const Description * filter) { return Lowercase(filter->Name) == Lowercase(word); });
    if (!isFilter && !steps.empty() && steps.back().Filter->Find(word) != nullptr)
    {
      throw itk::OpenCLArgumentError(
        Text(steps.back().Filter->Name, ": ", word, " needs a value. Write ", word, "=VALUE, with no spaces."));
    }
    steps.push_back({ &Catalogue::Get().Find(word) });
  }
  return steps;
}
} // namespace itkcl
