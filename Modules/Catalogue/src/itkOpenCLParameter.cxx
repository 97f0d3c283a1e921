#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** A unit that a user may write, as a multiple of one that images have. */
struct WrittenUnit
{
  std::string_view Suffix;
  LengthUnit Unit;
  double Factor;
};

/** Null if the word ends in none. */
const WrittenUnit * UnitAtEndOf(const std::string & word)
{
  // The micro sign and Greek mu look the same.
  static constexpr WrittenUnit units[] = {
    { "nm", LengthUnit::Micrometre, 1e-3 },     { "um", LengthUnit::Micrometre, 1 },
    { "\xC2\xB5m", LengthUnit::Micrometre, 1 }, { "\xCE\xBCm", LengthUnit::Micrometre, 1 },
    { "mm", LengthUnit::Millimetre, 1 },        { "cm", LengthUnit::Millimetre, 10 }
  };
  const std::string lower = Lowercase(word);
  const auto * const found = std::find_if(std::begin(units),
                                          std::end(units),
                                          [&](const WrittenUnit & unit) {
                                            return lower.size() > unit.Suffix.size() &&
                                                   lower.substr(lower.size() - unit.Suffix.size()) == unit.Suffix;
                                          });
  return found != std::end(units) ? found : nullptr;
}

/** The lengths in the last one's unit, which is also that of those without one. Empty if any is no length. */
Settings::Numbers LengthsIn(const std::vector<std::string> & words, const WrittenUnit & last)
{
  Settings::Numbers lengths;
  for (const std::string & word : words)
  {
    const WrittenUnit * const own = UnitAtEndOf(word);
    const WrittenUnit & unit = own != nullptr ? *own : last;
    const auto number =
      Scalar::Parse(Join(Words(word.substr(0, word.size() - (own != nullptr ? own->Suffix.size() : 0))), " "));
    if (!number || !(number->As<double>() >= 0) || std::isinf(number->As<double>()))
    {
      return {};
    }
    const double scale = unit.Unit == last.Unit ? 1 : unit.Unit == LengthUnit::Millimetre ? 1e3 : 1e-3;
    lengths.emplace_back(number->As<double>() * unit.Factor * scale);
  }
  return lengths;
}

/** A limit with many digits is easier to read as 1e20 or 2^31 - 1. */
std::string LimitText(double limit)
{
  const double size = std::abs(limit);
  if (size < 1e6)
  {
    return Scalar(limit).ToString();
  }
  const std::string sign = limit < 0 ? "-" : "";
  const int bits = std::ilogb(size + 1);
  const double power = std::ldexp(1, bits);
  if (limit == power || limit == power - 1)
  {
    return Text("2^", bits, limit == power ? "" : " - 1");
  }
  const std::string digits = Scalar(size).ToString();
  if (digits.find_first_not_of('0', 1) == std::string::npos)
  {
    return Text(sign, digits.front(), 'e', digits.size() - 1);
  }
  return sign + Join(Split(digits, '+'), "");
}
} // namespace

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

bool Parameter::TakesLength() const
{
  return IsLength || (Type == Integer && Values == EachAxis && Name.find("Radius") != std::string::npos);
}

std::string Parameter::ImageSetting(std::size_t number) const
{
  return number == 1 ? Name : Text(Name, ' ', number);
}

std::string Parameter::Domain() const
{
  const char * const kinds[] = { "true or false", "integer", "number",   "input value", "output value", "",
                                 "text",          "image",   "transform" };
  std::string text = Type == Choice ? Join(Choices, ", ") : kinds[Type];
  text += Values == EachAxis ? " per axis" : Values == Any ? " list" : Values == Points ? " per axis, repeatable" : "";
  const bool hasMinimum = Minimum > -std::numeric_limits<double>::max();
  const bool hasMaximum = Maximum < std::numeric_limits<double>::max();
  text += hasMinimum ? " from " + LimitText(Minimum) : "";
  text += hasMaximum ? (hasMinimum ? " to " : " up to ") + LimitText(Maximum) : hasMinimum ? " up" : "";
  return text + (this->TakesLength() ? ", or a length such as 5mm" : "");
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
    std::size_t number = 1;
    while (Values == Any && settings.Has(this->ImageSetting(number)))
    {
      ++number;
    }
    settings.Set(this->ImageSetting(number), Type == Choice ? choose(text, Choices) : text);
    return;
  }
  if (const WrittenUnit * const unit = this->TakesLength() ? UnitAtEndOf(text) : nullptr)
  {
    const Settings::Numbers lengths = LengthsIn(Split(text, ','), *unit);
    if (lengths.empty() || (Values == One && lengths.size() > 1))
    {
      reject(lengths.empty() ? " A length is a number from 0 up, and then nm, um, mm or cm." : " It takes one value.");
    }
    settings.SetNumbers(Name, lengths).SetObject(this->UnitSetting(), unit->Unit);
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
      reject(Text(" \"", part, "\" is not a number.", this->TakesLength() ? " Lengths end in nm, um, mm or cm." : ""));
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
