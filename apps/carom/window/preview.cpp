#include "window/preview.hpp"

#include <algorithm>

#include "files/scene_source.hpp"
#include "player/theme.hpp"
#include "present/presenter.hpp"
#include "window/page.hpp"

namespace carom {
namespace {

constexpr Vec2 pretended_window{960, 600};
/// A dozen previews share a frame, so each sees time run out this much sooner.
constexpr double impatience = 8;

}  // namespace

Preview::Preview(const BuiltinScene& builtin) : builtin_(&builtin) {}

void Preview::load(Preferences preferences) {
  const SceneSource source = open_scene(std::string(builtin_->name));
  player_ = std::make_unique<Player>(load_scene(source, {}),
                                     PlayerOptions{.size = pretended_window,
                                                   .chrome = Chrome::none,
                                                   .autoplay = true,
                                                   .threads = 1,
                                                   .clock = [] { return now() * impatience; }});
  set_preferences(preferences);
}

void Preview::set_preferences(Preferences preferences) {
  preferences.muted = true;
  if (player_) player_->set_preferences(preferences);
}

std::string Preview::title(Language language) const {
  return player_ ? player_->game().words(player_->game().scene().game.title, language) : "";
}

std::string Preview::about(Language language) const {
  return player_ ? player_->game().words(player_->game().scene().game.about, language) : "";
}

std::optional<double> Preview::best(const Store& store) {
  if (!player_) return std::nullopt;
  const std::string key = player_->status().best_key;
  player_->offer_merit(key, store.best(std::string(builtin_->name) + key));
  return player_->status().best;
}

void Preview::advance(double seconds) {
  if (player_) player_->advance(seconds);
}

void Preview::draw(DrawList& list, const Rect& rect) {
  if (!player_) return list.fill(rect, theme::surface);
  const Color background = player_->game().scene().world.background;
  list.fill(rect, background.alpha == 255 ? background : theme::surface);

  // A tall scene would be a sliver, so its middle square is shown. One that is nearly of the
  // card's shape covers it.
  const Vec2 size = view_size(player_->game());
  const double whole = std::min(rect.width / size.x, rect.height / size.y);
  const double covering = std::max(rect.width / size.x, rect.height / size.y);
  const double square = size.y > 1.2 * size.x ? rect.height / size.x : whole;
  const double scale = covering < 1.1 * whole ? covering : square;
  const double fit = std::min(pretended_window.x / size.x, pretended_window.y / size.y);
  const auto scope = list.scope();
  list.clip(rect);
  list.translate(rect.centre());
  list.scale(scale / fit);
  list.translate(pretended_window / -2);
  player_->draw(list);
}

}  // namespace carom
