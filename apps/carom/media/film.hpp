#pragma once

#include "graphics/offscreen.hpp"
#include "media/playthrough.hpp"
#include "present/presenter.hpp"

namespace carom {

struct FilmOptions {
  int width = 0;  // px
  int height = 0;
  Language language = Language::en;
};

/// The pictures of a script, at times that never go back.
class Film {
 public:
  /// `script` must outlive it.
  Film(const Script& script, const FilmOptions& options);

  /// RGBA with premultiplied alpha, which lasts until the next call. After the game's end it shows
  /// the last words.
  const Bitmap& picture_at(double seconds);
  [[nodiscard]] const Game& game() const { return play_.game(); }

 private:
  Playthrough play_;
  Rect area_;
  Offscreen surface_;
  Presenter presenter_;
  double lingered_ = 0;  // seconds since the game's end
};

/// How long a video goes on after its game has ended.
inline constexpr double hold_seconds = 2;

}  // namespace carom
