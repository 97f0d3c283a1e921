#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
Parameter::Parameter(std::string name, Kind type, std::string defaultValue, std::string help)
  : Name(std::move(name))
  , Type(type)
  , Default(std::move(defaultValue))
  , Help(std::move(help))
{
  if (Type == Choice)
  {
    Choices = Split(Default, '|');
    Default = Choices.front();
  }
}

Parameter RoundingParameter()
{
  return Parameter("Rounding", Parameter::Choice, "nearest|truncate", "How a value becomes an integer output.")
    .InItk("truncate")
    .InSimpleItk("truncate");
}

bool RoundsToNearest(const Call & call)
{
  return !IsReal(call.OutputType) && call.Parameters.String("Rounding") == "nearest";
}

std::string Parameter::Domain() const
{
  const char * const kinds[] = { "true or false", "integer", "number",   "input value", "output value", "",
                                 "text",          "image",   "transform" };
  std::string text = Type == Choice ? Join(Choices, ", ") : kinds[Type];
  text += Values == EachAxis ? " per axis" : Values == Any ? " list" : Values == Points ? " per axis, repeatable" : "";
  const bool hasMinimum = Minimum > -std::numeric_limits<double>::max();
  const bool hasMaximum = Maximum < std::numeric_limits<double>::max();
  if (hasMinimum || hasMaximum)
  {
    text += Text(hasMinimum ? " from " + Scalar(Minimum).ToString() : "",
                 hasMaximum ? " to " + Scalar(Maximum).ToString() : "");
  }
  return text;
}

void Parameter::Parse(const std::string & filter, const std::string & text, Settings & settings) const
{
  const auto reject = [&](const std::string & advice)
  { throw OpenCLArgumentError(Text(filter, ": ", Name, "=", text, " is not valid (", this->Domain(), ").", advice)); };
  const auto choose = [&](const std::string & word, const std::vector<std::string> & options)
  {
    const auto found = std::find_if(
      options.begin(), options.end(), [&](const std::string & option) { return Lowercase(option) == Lowercase(word); });
    if (found == options.end())
    {
      reject(" " + Suggestion(word, options));
    }
    return *found;
  };
  if (Type == Transform)
  {
    auto texts = settings.Has(Name) ? settings.Object<std::vector<std::string>>(Name) : std::vector<std::string>();
    texts.push_back(text);
    settings.SetObject(Name, texts);
    return;
  }
  if (Type == String || Type == Image || Type == Choice)
  {
    settings.Set(Name, Type == Choice ? choose(text, Choices) : text);
    return;
  }
  Settings::Numbers numbers;
  for (const auto & part : Split(text, ','))
  {
    if (Type == Flag)
    {
      numbers.emplace_back(part == "1" || (part != "0" && choose(part, { "true", "false" }) == "true") ? 1 : 0);
    }
    else if (const auto number = Scalar::Parse(Join(Words(part), " ")))
    {
      // Only a pixel's value may be infinite.
      if (Type == Real && Values == One && std::isinf(number->As<double>()))
      {
        reject("");
      }
      numbers.push_back(*number);
    }
    else
    {
      reject(Text(" \"", part, "\" is not a number."));
    }
  }
  if (Values == One && numbers.size() > 1)
  {
    reject(numbers.size() == 2 && Type != Flag ? " It takes one number; write a decimal point, not a decimal comma."
                                               : " It takes one value.");
  }
  if (Values == Points)
  {
    if (settings.Has(Name))
    {
      if (settings.Integer(this->LengthName()) != static_cast<std::int64_t>(numbers.size()))
      {
        reject(Text(" The one before it has ", settings.Integer(this->LengthName()), " values."));
      }
      numbers.insert(numbers.begin(), settings.List(Name).begin(), settings.List(Name).end());
    }
    else
    {
      settings.Set(this->LengthName(), numbers.size());
    }
  }
  settings.SetNumbers(Name, numbers);
}
} // namespace itk::ocl::detail
