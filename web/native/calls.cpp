#include "calls.hpp"

#include <emscripten/bind.h>

#include <cctype>
#include <exception>
#include <map>
#include <new>

namespace carom::web {

CAROM_RECORD(Refusal, message, problems, missing);

namespace {

struct Registry {
  std::map<std::string, Call> calls;
  std::map<std::string, TypeName> drawing;
  std::map<int, std::shared_ptr<void>> objects;
  int last_handle = 0;
};

Registry& registry() {
  static Registry only;
  return only;
}

/// An object with the call's `result`, or else its `refusal`.
val run_call(const std::string& name, const val& arguments) {
  val outcome = val::object();
  const auto refuse = [&](const Refusal& refusal) { outcome.set("refusal", to_script(refusal)); };
  try {
    outcome.set("result", registry().calls.at(name).run(arguments));
  } catch (const Refusal& refusal) {
    refuse(refusal);
  } catch (const BadInput& error) {
    refuse({describe(error, "", ""), error.diagnostics()});
  } catch (const std::bad_alloc&) {
    refuse({tr("the scene needs more memory than the browser gives")});
  } catch (const std::exception& error) {
    refuse({error.what()});
  }
  return outcome;
}

/// The text of web/src/engine/calls.ts.
[[maybe_unused]] std::string typescript() {
  Declarations all;
  Crossing<Refusal>::type(all);
  std::string text = "// Written by tools/build.js from web/native.\n\nexport interface Calls {\n";
  for (const auto& [name, call] : registry().calls) {
    text += "  " + name + ": " + call.type(all) + ";\n";
  }
  text += "}\n\nexport interface Drawing {\n";
  for (const auto& [name, type] : registry().drawing) {
    text += "  " + name + ": " + type(all) + ";\n";
  }
  text += "}\n";
  for (const auto& [name, declaration] : all) text += "\nexport " + declaration + "\n";
  return text;
}

const Calls registry_calls{{"release", +[](int handle) { registry().objects.erase(handle); }}};

std::string camel_case(std::string_view name) {
  std::string camel;
  for (std::size_t at = 0; at < name.size(); ++at) {
    camel += name[at] == '_' ? static_cast<char>(std::toupper(name.at(++at))) : name[at];
  }
  return camel;
}

}  // namespace

val word_for(const char* name) { return val(camel_case(name)); }
val member_of(const val& object, const char* name) { return object[word_for(name)]; }

void set_member(val& object, const char* name, const val& value) {
  if (!value.isUndefined()) object.set(word_for(name), value);
}

void declare_member(std::string& text, const char* name, bool optional, const std::string& type) {
  text += "  " + camel_case(name) + (optional ? "?: " : ": ") + type + ";\n";
}

void declare_word(std::string& text, const char* name) { text += " | \"" + camel_case(name) + '"'; }

std::string declared(Declarations& all, const char* keyword, const char* name,
                     void (*declare)(Declarations&, std::string&)) {
  const auto [entry, is_new] = all.emplace(name, std::string(keyword) + " " + name);
  if (is_new) declare(all, entry->second);
  return name;
}

std::string signature(Declarations& all, std::initializer_list<TypeName> types) {
  std::string text = "(...args: [";
  for (const auto* type = types.begin() + 1; type != types.end(); ++type)
    text += (*type)(all) + ", ";
  return text + "]) => " + (*types.begin())(all);
}

int hold(std::shared_ptr<void> object) {
  registry().objects[++registry().last_handle] = std::move(object);
  return registry().last_handle;
}

void* held(int handle) { return registry().objects.at(handle).get(); }

Calls::Calls(std::initializer_list<Call> calls) {
  for (const Call& call : calls) {
    if (!registry().calls.emplace(call.name, call).second) std::terminate();  // a name used twice
  }
}

void declare_drawing(const char* name, TypeName type) { registry().drawing[name] = type; }

EMSCRIPTEN_BINDINGS(carom) {
  emscripten::function("runCall", run_call);
#ifdef CAROM_WRITES_SIGNATURES
  emscripten::function("typescript", typescript);
#endif
}

}  // namespace carom::web
