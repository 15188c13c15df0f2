#include "window/store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/lists.hpp"
#include "files/files.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

using Json = nlohmann::json;

constexpr int version = 1;
constexpr std::size_t max_bytes = 16U << 20U;
constexpr int max_depth = 32;  // writing is recursive

/// Holds a folder against every other Carom for as long as it lives.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder)
      : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_with(errno, folder);
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

/// Discarded if it is not JSON, or nests too deeply.
Json parse(const std::string& text) {
  bool too_deep = false;
  const auto watch = [&](int depth, Json::parse_event_t, Json&) {
    too_deep = too_deep || depth > max_depth;
    return !too_deep;
  };
  Json json = Json::parse(text, watch, false);
  if (too_deep) json = Json::value_t::discarded;
  return json;
}

std::optional<double> version_of(const Json& json) {
  if (!json.is_object() || !json.contains("version") || !json["version"].is_number()) return {};
  return json["version"].get<double>();
}

bool well_formed(const Json& json) {
  if (version_of(json) != version) return false;
  const Json best = json.value("best", Json::object());
  const Json settings = json.value("settings", Json::object());
  return best.is_object() && settings.is_object() &&
         all_of(best, [](const Json& score) { return score.is_number(); }) &&
         settings.value("language", Json("en")).is_string() &&
         settings.value("muted", Json(false)).is_boolean() &&
         settings.value("reduced_motion", Json(false)).is_boolean();
}

void overlay(Settings& settings, const Settings& changes) {
  if (changes.language) settings.language = changes.language;
  if (changes.muted) settings.muted = changes.muted;
  if (changes.reduced_motion) settings.reduced_motion = changes.reduced_motion;
}

Settings read_settings(const Json& json) {
  Settings settings;
  const std::string language = json.value("language", "");
  if (language == "en" || language == "zh") {
    settings.language = language == "zh" ? Language::zh : Language::en;
  }
  if (json.contains("muted")) settings.muted = json["muted"].get<bool>();
  if (json.contains("reduced_motion")) settings.reduced_motion = json["reduced_motion"].get<bool>();
  return settings;
}

void write_settings(Json& json, const Settings& changes) {
  if (changes.language) json["language"] = changes.language == Language::zh ? "zh" : "en";
  if (changes.muted) json["muted"] = *changes.muted;
  if (changes.reduced_motion) json["reduced_motion"] = *changes.reduced_motion;
}

void keep_higher(std::map<std::string, double, std::less<>>& scores, const std::string& scene,
                 double score) {
  double& best = scores.try_emplace(scene, score).first->second;
  best = std::max(best, score);
}

}  // namespace

Store::Store(std::string folder) : folder_(std::move(folder)), path_(folder_ + "saved.json") {
  refresh();
}

std::optional<double> Store::best(const std::string& scene) const {
  const auto found = scores_.find(scene);
  return found == scores_.end() ? std::nullopt : std::optional(found->second);
}

void Store::merge(const Settings& changes, const Scores& scores) {
  overlay(settings_, changes);
  for (const auto& [scene, score] : scores) {
    if (std::isfinite(score)) keep_higher(scores_, scene, score);
  }
  const bool writes =
      !scores.empty() || changes.language || changes.muted || changes.reduced_motion;
  try {
    merge_with_file(changes, writes);
  } catch (const std::exception& error) {
    if (!writes && !exists(path_)) return;
    trouble_ = Trouble::failed;
    detail_ = error.what();
  }
}

void Store::merge_with_file(const Settings& changes, bool writes) {
  const FolderLock lock(folder_);
  Json json{{"version", version}};
  if (exists(path_)) {
    Json found = parse(read_file(path_, max_bytes));
    if (well_formed(found)) {
      json = std::move(found);
    } else if (version_of(found) > version) {
      trouble_ = Trouble::newer;
      return;
    } else {
      set_aside();
    }
  }

  // Keys that this release does not know stay as they are.
  for (const char* table : {"settings", "best"}) json.emplace(table, Json::object());
  write_settings(json["settings"], changes);
  overlay(settings_, read_settings(json["settings"]));
  for (const auto& item : json["best"].items()) {
    keep_higher(scores_, item.key(), item.value().get<double>());
  }
  if (!writes) return;
  json["best"] = scores_;
  write_file(path_, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

void Store::set_aside() {
  std::string aside;
  for (int number = 1; aside.empty() || exists(aside); ++number) {
    aside = fmt::format("{}saved.damaged-{}.json", folder_, number);
  }
  if (std::rename(path_.c_str(), aside.c_str()) != 0) fail_with(errno, path_);
  trouble_ = Trouble::damaged;
  detail_ = aside;
}

std::string Store::take_message(Language language) {
  switch (std::exchange(trouble_, Trouble::none)) {
    case Trouble::damaged:
      return tr(language, "The file of scores and settings was damaged. It is kept as {}", detail_);
    case Trouble::newer:
      return tr(language,
                "{} is from a later release of Carom. It is left as it is, so scores and settings "
                "last only until this window closes",
                path_);
    case Trouble::failed:
      return tr(language, "Scores and settings cannot be saved: {}", detail_);
    case Trouble::none:
      break;
  }
  return {};
}

}  // namespace carom
