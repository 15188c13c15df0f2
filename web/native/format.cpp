// The compiled half of fmt, for the patterns that Carom has: `{INDEX:0WIDTH.DIGITS[fgx]}`,
// where each part is optional and DIGITS may be `{}`. The whole of it would be 15 KB of the module,
// most of that to write digits, which JavaScript can do anyway.

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

// Defined in host.js. The first gives the length of the text, and the second delivers it.
extern "C" int host_format_float(double value, char type, int precision);
extern "C" void host_copy(char* into);

namespace {

struct Spec {
  char fill = ' ';
  std::size_t width = 0;
  int precision = -1;
  char type = 0;
};

[[noreturn]] void unsupported() { throw std::logic_error("web/native/format.cpp lacks a format"); }

std::string whole_text(std::uint64_t size, bool negative, const Spec& spec) {
  const unsigned base = spec.type == 'x' ? 16 : 10;
  std::string text;
  for (; size > 0 || text.empty(); size /= base) text.insert(0, 1, "0123456789abcdef"[size % base]);
  if (negative) text.insert(0, 1, '-');
  return text;
}

std::string float_text(double value, const Spec& spec) {
  std::string text(host_format_float(value, spec.type, spec.precision), '\0');
  host_copy(text.data());
  return text;
}

std::string text_of(const fmt::format_args::format_arg& argument, const Spec& spec) {
  const auto write = [&]<typename Value>(Value value) -> std::string {
    if constexpr (std::is_same_v<Value, char>) {
      return {value};
    } else if constexpr (std::is_same_v<Value, const char*>) {
      return value;
    } else if constexpr (std::is_same_v<Value, fmt::string_view>) {
      return {value.data(), value.size()};
    } else if constexpr (std::is_same_v<Value, double>) {
      return float_text(value, spec);
    } else if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
      const auto bits = static_cast<std::uint64_t>(value);
      return whole_text(value < 0 ? -bits : bits, value < 0, spec);
    } else {
      unsupported();
    }
  };
  return fmt::visit_format_arg(write, argument);
}

class Formatter {
 public:
  Formatter(std::string_view pattern, fmt::format_args arguments)
      : rest_(pattern), arguments_(arguments) {}

  std::string write() {
    std::string text;
    while (!rest_.empty()) {
      const char letter = take();
      if (letter == '{' && !skip('{')) {
        text += field();
        continue;
      }
      if (letter == '}') skip('}');
      text += letter;
    }
    return text;
  }

 private:
  /// After its opening brace.
  std::string field() {
    const auto argument = arguments_.get(sees_digit() ? take_number() : next_argument_++);
    const Spec spec = skip(':') ? take_spec() : Spec();
    if (!skip('}')) unsupported();
    std::string text = text_of(argument, spec);
    if (text.size() < spec.width) text.insert(0, spec.width - text.size(), spec.fill);
    return text;
  }

  Spec take_spec() {
    Spec spec{.fill = skip('0') ? '0' : ' '};
    spec.width = take_number();
    if (skip('.')) spec.precision = take_number();
    for (const char type : {'f', 'g', 'x'}) {
      if (skip(type)) spec.type = type;
    }
    return spec;
  }

  /// Digits, or `{}` for the next argument; 0 if there is neither.
  int take_number() {
    if (skip('{') && skip('}')) {
      const std::string digits = text_of(arguments_.get(next_argument_++), {});
      return Formatter(digits, {}).take_number();
    }
    int number = 0;
    while (sees_digit()) number = 10 * number + take() - '0';
    return number;
  }

  [[nodiscard]] bool sees_digit() const {
    return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
  }

  char take() {
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    return letter;
  }

  bool skip(char letter) { return rest_.starts_with(letter) && take() == letter; }

  std::string_view rest_;
  fmt::format_args arguments_;
  int next_argument_ = 0;
};

}  // namespace

std::string fmt::vformat(string_view fmt, format_args args) {
  return Formatter({fmt.data(), fmt.size()}, args).write();
}

template <>
void fmt::detail::vformat_to(buffer<char>& buf, string_view fmt, format_args args,
                             locale_ref /*unused*/) {
  const std::string text = vformat(fmt, args);
  buf.append(text.data(), text.data() + text.size());
}
