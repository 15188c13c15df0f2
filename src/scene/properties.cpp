#include "scene/properties.hpp"

#include <carom/definitions.hpp>

namespace carom {
namespace property_table {

using namespace takes;
using namespace use;
constexpr double far = max_length;
constexpr double long_time = 1e6;  // seconds
constexpr std::optional<Range> absent;
constexpr Range any_way{0, 360};
constexpr Range just(double value) { return {value, value}; }

constexpr PropertySpec rows[] = {
#define PROPERTY(word, takers, least, most, usual, uses, dimension, doc, ...) \
  {Property::word, #word, takers, {least, most}, usual, uses, dimensions::dimension, doc},
#include "scene/properties.inc"
    {Property::variable, "", all, {-1e300, 1e300}, absent, field, {}, ""}};

}  // namespace property_table

std::span<const PropertySpec> property_specs() { return {property_table::rows, property_count}; }

const PropertySpec& spec_of(Property property) {
  return property_table::rows[static_cast<std::size_t>(property)];
}

std::uint16_t PropertySpec::key_takers() const {
  const int level = uses & use::key;
  if (level == use::key) return takers;
  if (level == use::key_of_mover) return takes::ball | takes::paddle;
  return level == use::key_of_ball ? takes::ball : 0;
}

}  // namespace carom
