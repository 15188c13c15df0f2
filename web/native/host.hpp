#pragma once

// How JavaScript and C++ talk. A call has a name and an object of arguments, which C++ reads by
// key, and it fills in an object as its reply. Keys must be string literals.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom::web {

struct Call {
  std::string_view name;
  void (*run)();
};

std::span<const Call> scene_calls();
std::span<const Call> stage_calls();
std::span<const Call> film_calls();

namespace argument {

std::optional<double> optional_number(const char* key);
/// 0 if it is absent.
double number(const char* key);
int whole(const char* key);
bool flag(const char* key);
/// A string as UTF-8, or the bytes of a typed array; empty if it is absent.
std::string text(const char* key);
std::vector<std::string> texts(const char* key);

}  // namespace argument

/// The reply, or an object in one of its arrays.
class Reply {
 public:
  Reply& number(const char* key, double value);
  Reply& flag(const char* key, bool value);
  Reply& text(const char* key, std::string_view value);
  Reply& bytes(const char* key, std::string_view value);
  Reply& samples(const char* key, std::span<const float> values);
  /// Appends to the array under `key`.
  Reply& add_text(const char* key, std::string_view value);
  Reply add_object(const char* key);
  Reply object(const char* key);

 private:
  int id_ = 0;
};

/// Objects that JavaScript names by a number, in the argument "id".
template <typename Object>
class Registry {
 public:
  /// Replies with the new object's "id".
  void add(std::unique_ptr<Object> object) {
    std::size_t id = 0;
    while (id < objects_.size() && objects_[id]) ++id;
    if (id == objects_.size()) objects_.emplace_back();
    objects_[id] = std::move(object);
    Reply().number("id", static_cast<double>(id));
  }
  Object& named() { return *objects_.at(argument::whole("id")); }
  void remove() { objects_.at(argument::whole("id")).reset(); }

 private:
  std::vector<std::unique_ptr<Object>> objects_;
};

}  // namespace carom::web
