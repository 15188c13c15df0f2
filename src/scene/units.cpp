#include "scene/units.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.hpp"

namespace carom {
namespace {

constexpr std::array<std::pair<std::string_view, Dimension>, 4> named_units{
    {{"J", dimensions::energy},
     {"N", dimensions::force},
     {"W", {2, 1, -3}},
     {"N/m", dimensions::stiffness}}};

Dimension combined(Dimension first, Dimension second, double power) {
  return {first.length + second.length * power, first.mass + second.mass * power,
          first.time + second.time * power};
}

/// What is known of a value without a game.
struct Measure {
  Dimension dimension{};
  double number = 0;  // if it is a plain number
};

Measure measure_of_call(const Term& call, std::span<const Measure> operands) {
  const std::vector<double> numbers = mapped(operands, &Measure::number);
  Measure result{.number = call.function != nullptr ? call.function(numbers.data()) : 0};
  const std::string_view word = call.word;
  const Dimension first = operands[0].dimension;
  if (word == "*" || word == "/") {
    result.dimension = combined(first, operands[1].dimension, word == "*" ? 1 : -1);
  } else if (word == "^" || word == "sqrt") {
    result.dimension = combined({}, first, word == "^" ? operands[1].number : 0.5);
  } else if (word != "sign" && word != "sin" && word != "cos" && word != "tan" && word != "exp" &&
             word != "log") {
    for (const Measure& operand : operands) {
      if (result.dimension == Dimension{}) result.dimension = operand.dimension;
    }
  }
  return result;
}

/// As in "m" or "s²"; nothing for the power 0.
std::string raised(std::string_view symbol, double power) {
  if (power <= 0) return {};
  if (power == 1 || power == 2 || power == 3) {
    return std::string(symbol) + (power == 1 ? "" : power == 2 ? "²" : "³");
  }
  return fmt::format("{}^{:.3g}", symbol, power);
}

}  // namespace

Dimension dimension_of(const Expression& expression) {
  std::vector<Measure> stack;
  for (const Term& term : expression) {
    using Op = Term::Op;
    // A total measures what its terms do, and they follow it.
    if (term.op >= Op::sum && term.op <= Op::most) continue;
    Measure next{.number = term.op == Op::number ? term.value : 0};
    if (term.op == Op::field) next.dimension = spec_of(term.field.property).dimension;
    if (term.op == Op::time) next.dimension = dimensions::time;
    if ((term.op >= Op::world_width && term.op <= Op::pointer_y) || term.op == Op::distance) {
      next.dimension = dimensions::length;
    }
    if (term.op == Op::call || term.op == Op::between) {
      const std::size_t first = stack.size() - (term.op == Op::call ? term.index : 2);
      next = measure_of_call(term, std::span(stack).subspan(first));
      stack.resize(first);
    }
    stack.push_back(next);
  }
  return stack.empty() ? Dimension{} : stack.back().dimension;
}

Dimension dimension_of(const Knob& knob) {
  return knob.target == Knob::Target::variable ? Dimension{}
                                               : spec_of(knob.field.property).dimension;
}

Unit unit_of(Dimension dimension, const Scene& scene) {
  Unit unit{std::pow(scene.metre.value_or(1), dimension.length)};
  if (!scene.metre && dimension.mass != 0) return unit;
  for (const auto& [symbol, named] : named_units) {
    if (named == dimension) return {unit.size, std::string(symbol)};
  }
  const auto side = [&](double sign) {
    std::string symbols;
    for (const std::string& part : {raised("kg", sign * dimension.mass),
                                    raised(scene.metre ? "m" : "px", sign * dimension.length),
                                    raised("s", sign * dimension.time)}) {
      symbols += symbols.empty() || part.empty() ? part : "·" + part;
    }
    return symbols;
  };
  const std::string above = side(1);
  const std::string below = side(-1);
  unit.symbol = below.empty() ? above : (above.empty() ? "1" : above) + "/" + below;
  return unit;
}

Unit unit_of(const PlotLine& line, const Scene& scene) {
  return line.unit ? Unit{1, *line.unit} : unit_of(dimension_of(line.value), scene);
}

}  // namespace carom
