#include "itkOpenCLUserCode.h"

#include "itkOpenCLError.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
void RequireModestStatements(const std::string & filter, const std::string & code)
{
  constexpr int mostOperators = 1000;
  constexpr std::string_view operators = "!~+-*/%&|^<>=?([";
  int count = 0;
  int depth = 0;
  for (const char letter : code)
  {
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    // The values of a long table do not nest.
    const bool ends = letter == ';' || (letter == ',' && depth == 0);
    count = ends ? 0 : count + (operators.find(letter) != std::string_view::npos ? 1 : 0);
    if (count > mostOperators)
    {
      throw OpenCLArgumentError(
        Text(filter, ": a statement has over ", mostOperators, " operators and brackets. Split it into several."));
    }
  }
}
} // namespace itk::ocl::detail
