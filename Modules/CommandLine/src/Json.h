#ifndef Json_h
#define Json_h

#include <nlohmann/json.hpp>

namespace itkcl
{
using Json = nlohmann::ordered_json;

/** Drivers' strings and file names need not be UTF-8. */
inline std::string Printed(const Json & value)
{
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}
} // namespace itkcl

#endif
