#include "itkOpenCLStep.h"

#include "itkOpenCLNode.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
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
  throw OpenCLArgumentError(Text(filter, ": Type=", text, " is not valid. ", advice));
}

void SetValue(Step & step, const std::string & key, const std::string & value)
{
  const Description & filter = *step.Filter;
  const Parameter * parameter = filter.Find(key);
  if (Lowercase(key) == "as")
  {
    if (!step.Name.empty() || !IsIdentifier(value))
    {
      throw OpenCLArgumentError(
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
    throw OpenCLArgumentError(Text(filter.Name, " has no parameter \"", key, "\". ", Suggestion(key, keys)));
  }
  const auto repeats = [](const Parameter & known)
  {
    return known.Values == Parameter::Points || known.Type == Parameter::Transform ||
           (known.Type == Parameter::Image && known.Values == Parameter::Any);
  };
  if (parameter != nullptr ? step.Parameters.Has(parameter->Name) && !repeats(*parameter) : step.Type.has_value())
  {
    throw OpenCLArgumentError(Text(filter.Name, ": ", key, " is given twice."));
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

std::vector<std::string> Step::ImageNames() const
{
  std::vector<std::string> names;
  for (const Parameter & parameter : Filter->Parameters)
  {
    for (std::size_t i = 1; parameter.Type == Parameter::Image && Parameters.Has(parameter.ImageSetting(i)); ++i)
    {
      names.push_back(parameter.ImageSetting(i));
    }
  }
  return names;
}

Call Step::ToCall(const std::vector<ImageInfo> & inputs) const
{
  const ScalarType type = Type ? *Type : Filter->OutputType(inputs);
  const bool isNarrowed = type == ScalarType::Double && !Type && !FollowsItk && !HasDouble();
  Call call(Filter->Name, inputs, isNarrowed ? ScalarType::Float : type, Parameters);
  call.FollowsItk = FollowsItk;
  call.InputNames = { "Input" };
  for (const std::string & name : this->ImageNames())
  {
    if (Filter->NeedsSameGrid)
    {
      RequireSameGrid(Text(Filter->Name, ": ", name), inputs.at(call.InputNames.size()), "the input", inputs[0]);
    }
    call.InputNames.push_back(name);
    call.Parameters.Erase(name);
  }
  return call;
}

Step Step::Surveyed(const Nodes & inputs, Evaluator & evaluator) const
{
  // Wrong values are found before any pixel is looked at.
  this->Create(InfosOf(inputs));
  Step step = *this;
  step.Parameters = Filter->Survey(this->ToCall(InfosOf(inputs)), inputs, evaluator);
  for (const std::string & name : this->ImageNames())
  {
    step.Parameters.Set(name, Parameters.String(name));
  }
  return step;
}

OperationPointer Step::Create(const std::vector<ImageInfo> & inputs) const
{
  OperationPointer operation = Filter->Create(this->ToCall(inputs));
  operation->Verify();
  return operation;
}

std::vector<Step> ParseSteps(const std::vector<std::string> & words)
{
  std::vector<Step> steps;
  for (const std::string & word : words)
  {
    const std::size_t equals = word.find('=');
    if (equals != std::string::npos && steps.empty())
    {
      throw OpenCLArgumentError(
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
      throw OpenCLArgumentError(
        Text(steps.back().Filter->Name, ": ", word, " needs a value. Write ", word, "=VALUE, with no spaces."));
    }
    steps.emplace_back(word);
  }
  return steps;
}
} // namespace itk::ocl::detail
