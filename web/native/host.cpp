#include "host.hpp"

#include <emscripten.h>

#include <cmath>
#include <exception>
#include <new>

#include "scene/diagnostic.hpp"

// Defined in host.js. An `index` of -1 means the argument itself, not an item of it.
extern "C" {
double host_number(const char* key);
int host_size(const char* key, int index);
void host_copy(char* into);
void host_put_number(int object, const char* key, double value, bool as_flag);
void host_put_span(int object, const char* key, int form, const void* data, std::size_t size);
int host_put_object(int object, const char* key, bool in_array);
}

namespace carom::web {
namespace {

/// As `Form` in web/src/engine/exchange.ts.
enum Form : std::uint8_t { as_text, as_item, as_bytes, as_samples };

std::optional<std::string> read(const char* key, int index) {
  const int size = host_size(key, index);
  if (size < 0) return std::nullopt;
  std::string bytes(size, '\0');
  host_copy(bytes.data());
  return bytes;
}

void run(std::string_view name) {
  for (const std::span<const Call> calls : {stage_calls(), scene_calls(), film_calls()}) {
    for (const Call& call : calls) {
      if (call.name != name) continue;
      call.run();
      return;
    }
  }
  throw std::logic_error("no such call");
}

void refuse(const BadInput& error) {
  Reply failure = Reply().object("failure");
  failure.text("message", describe(error, argument::text("name"), argument::text("text")));
  for (const Diagnostic& diagnostic : error.diagnostics()) {
    failure.add_object("problems")
        .number("line", diagnostic.line)
        .number("column", diagnostic.column)
        .number("length", diagnostic.length)
        .text("message", diagnostic.message);
  }
}

}  // namespace

namespace argument {

std::optional<double> optional_number(const char* key) {
  const double value = host_number(key);
  if (!std::isfinite(value)) return std::nullopt;
  return value;
}

double number(const char* key) { return optional_number(key).value_or(0); }
int whole(const char* key) { return static_cast<int>(number(key)); }
bool flag(const char* key) { return number(key) != 0; }
std::string text(const char* key) { return read(key, -1).value_or(""); }

std::vector<std::string> texts(const char* key) {
  std::vector<std::string> items;
  while (auto item = read(key, static_cast<int>(items.size()))) items.push_back(std::move(*item));
  return items;
}

}  // namespace argument

Reply& Reply::number(const char* key, double value) {
  host_put_number(id_, key, value, false);
  return *this;
}

Reply& Reply::flag(const char* key, bool value) {
  host_put_number(id_, key, value ? 1 : 0, true);
  return *this;
}

Reply& Reply::text(const char* key, std::string_view value) {
  host_put_span(id_, key, as_text, value.data(), value.size());
  return *this;
}

Reply& Reply::bytes(const char* key, std::string_view value) {
  host_put_span(id_, key, as_bytes, value.data(), value.size());
  return *this;
}

Reply& Reply::samples(const char* key, std::span<const float> values) {
  host_put_span(id_, key, as_samples, values.data(), values.size_bytes());
  return *this;
}

Reply& Reply::add_text(const char* key, std::string_view value) {
  host_put_span(id_, key, as_item, value.data(), value.size());
  return *this;
}

Reply Reply::add_object(const char* key) {
  Reply item;
  item.id_ = host_put_object(id_, key, true);
  return item;
}

Reply Reply::object(const char* key) {
  Reply member;
  member.id_ = host_put_object(id_, key, false);
  return member;
}

/// The module's one entry point. What goes wrong is in the reply's "failure".
extern "C" EMSCRIPTEN_KEEPALIVE void carom_call() {
  try {
    run(argument::text("call"));
  } catch (const BadInput& error) {
    refuse(error);
  } catch (const std::bad_alloc&) {
    Reply().object("failure").text("message", "the scene needs more memory than the browser gives");
  } catch (const std::exception& error) {
    Reply().object("failure").text("message", error.what());
  }
}

}  // namespace carom::web
