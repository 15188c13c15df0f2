#include "files/scene_source.hpp"

#include <stb_image.h>

#include <algorithm>
#include <filesystem>

#include "base/lists.hpp"
#include "files/files.hpp"
#include "lang/lang.hpp"
#include "scene/builtin.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

void check_picture(const std::string& name, const std::string& bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  const bool png_or_jpeg = bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8");
  if (!png_or_jpeg) throw BadInput(tr("{} is not a PNG or JPEG picture", quote(name)));
  const bool measured = stbi_info_from_memory(data, size, &width, &height, nullptr) != 0;
  if (std::max(width, height) > max_picture_side ||
      (!measured && std::string_view(stbi_failure_reason()) == "too large")) {
    throw BadInput(
        tr("{} is past the picture size limit of {} pixels a side", quote(name), max_picture_side));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &width, &height, nullptr, 1), stbi_image_free);
  if (!pixels) {
    throw BadInput(tr("{} is damaged, or past the picture size limit of {} pixels a side",
                      quote(name), max_picture_side));
  }
}

std::optional<std::string> read_beside(const fs::path& folder, const std::string& name,
                                       FileKind kind) {
  std::error_code missing;
  const fs::path path = fs::canonical(folder / name, missing);
  if (missing) return std::nullopt;
  const fs::path inside = path.lexically_relative(fs::canonical(folder));
  if (inside.empty() || *inside.begin() == "..") {
    throw BadInput(
        tr("{} links to a file outside the scene's folder; a scene reads files only from "
           "its own folder and below",
           quote(name)));
  }
  if (!fs::is_regular_file(path)) throw BadInput(tr("{} is not a file", quote(name)));
  std::string bytes = read_file(path, max_file_bytes);
  if (kind == FileKind::picture) check_picture(name, bytes);
  return bytes;
}

/// The first few thousand, from the folder and those directly in it, in order of name.
std::vector<std::string> files_below(const fs::path& folder) {
  constexpr std::size_t most = 5000;
  std::vector<std::string> names;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         unreadable);
  for (; entry != end(entry) && names.size() < most; entry.increment(unreadable)) {
    if (entry.depth() > 0) entry.disable_recursion_pending();
    if (entry->is_regular_file(unreadable))
      names.push_back(entry->path().lexically_relative(folder).generic_string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace

SceneSource open_scene(const std::string& name) {
  if (const BuiltinScene* builtin = find_builtin_scene(name))
    return {name, std::string(builtin->text), true};
  std::error_code ignored;
  if (fs::exists(name, ignored) || name.find('/') != std::string::npos)
    return {name, read_file(name, max_scene_bytes)};

  std::vector<std::string> files;
  for (const auto& entry : fs::directory_iterator(".", ignored)) {
    if (entry.path().extension() == ".toml") files.push_back(entry.path().filename());
  }
  std::sort(files.begin(), files.end());
  std::vector<std::string_view> known(files.begin(), files.end());
  for (const BuiltinScene& scene : builtin_scenes()) known.push_back(scene.name);
  std::string hint = did_you_mean(name, known);
  if (fs::exists(name + ".toml", ignored)) hint = tr("; did you mean {}?", quote(name + ".toml"));
  throw BadInput(tr("there is no file or built-in scene {}{}", quote(name),
                    hint.empty() ? tr("; \"carom list\" names the built-in ones") : hint));
}

std::shared_ptr<const Scene> load_scene(const SceneSource& source,
                                        const std::vector<std::string>& settings) {
  // A built-in scene has no folder, and names a file only through a setting.
  const fs::path folder =
      source.builtin ? fs::current_path() : fs::absolute(source.name).parent_path();
  const FileReader reader = [&](const std::string& name,
                                FileKind kind) -> std::optional<std::string> {
    const bool given = any_of(settings, [&](const std::string& setting) {
      return setting.find(name) != std::string::npos;
    });
    if (source.builtin && !given) return std::nullopt;
    return read_beside(folder, name, kind);
  };
  return std::make_shared<const Scene>(
      load_scene(source.text, {settings, reader, [&] { return files_below(folder); }}));
}

}  // namespace carom
