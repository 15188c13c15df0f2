#pragma once

// The boundary with JavaScript. A call is a plain function whose types can cross (crossing.hpp).
// The build writes all their signatures to web/src/engine/calls.ts, so both compilers check them.

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "crossing.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"

namespace carom::web {

using TypeName = std::string (*)(Declarations&);

/// Of a function with this result, and then these parameters.
std::string signature(Declarations& all, std::initializer_list<TypeName> types);

/// The build asks only the site's module for signatures, so the package's is spared their code.
template <typename Result, typename... Parameters>
std::string signature_of([[maybe_unused]] Declarations& all) {
#ifdef CAROM_WRITES_SIGNATURES
  return signature(all, {CrossingOf<Result>::type, CrossingOf<Parameters>::type...});
#else
  return {};
#endif
}

/// A function or a method, with the name that JavaScript calls it by.
struct Call {
  const char* name;
  TypeName type;
  std::function<val(const val& arguments)> run;

  template <typename Result, typename... Parameters>
  Call(const char* called, Result (*function)(Parameters...))
      : Call(of<Result, Parameters...>(called, function)) {}
  template <typename Result, typename Object, typename... Parameters>
  Call(const char* called, Result (Object::*method)(Parameters...))
      : Call(of<Result, Object&, Parameters...>(called, method)) {}
  template <typename Result, typename Object, typename... Parameters>
  Call(const char* called, Result (Object::*method)(Parameters...) const)
      : Call(of<Result, Object&, Parameters...>(called, method)) {}

 private:
  Call(const char* called, TypeName typed, std::function<val(const val&)> runner)
      : name(called), type(typed), run(std::move(runner)) {}

  template <typename Result, typename... Parameters, std::size_t... At>
  static val apply(auto function, const val& arguments, std::index_sequence<At...>) {
    const auto invoke = [&]() -> Result {
      return std::invoke(function, CrossingOf<Parameters>::read(arguments[At])...);
    };
    if constexpr (std::is_void_v<Result>) {
      invoke();
      return val::undefined();
    } else {
      return to_script(invoke());
    }
  }

  template <typename Result, typename... Parameters>
  static Call of(const char* called, auto function) {
    return {called, signature_of<Result, Parameters...>, [function](const val& arguments) {
              return apply<Result, Parameters...>(function, arguments,
                                                  std::index_sequence_for<Parameters...>());
            }};
  }
};

/// A constant of this type, in any file, adds its calls to the module.
struct Calls {
  Calls(std::initializer_list<Call> calls);
};

void declare_drawing(const char* name, TypeName type);

/// A call the other way, to a method of web/src/engine/rasteriser.ts.
template <typename Result, typename... Parameters>
class DrawingCall {
 public:
  explicit DrawingCall(const char* name) : name_(name) {
    declare_drawing(name, signature_of<Result, Parameters...>);
  }
  Result operator()(const Parameters&... arguments) const {
    const val rasteriser = val::module_property("rasteriser");
    return Crossing<Result>::read(rasteriser.call<val>(name_, to_script(arguments)...));
  }

 private:
  const char* name_;
};

/// Thrown by a call, it reaches JavaScript as a `SceneError`. So does any `std::exception`.
struct Refusal {
  std::string message;
  std::vector<Diagnostic> problems{};
  std::vector<std::string> missing{};  // files that were named and not given
};

CAROM_RECORD(Diagnostic, line, column, length, message);

}  // namespace carom::web
