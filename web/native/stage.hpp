#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "player/player.hpp"
#include "render/renderer.hpp"
#include "sound/mixer.hpp"

namespace carom::web {

/// The C++ half of one element.
struct Stage {
  /// The last that was loaded, which plays from the next "start".
  std::shared_ptr<const Scene> scene;
  std::vector<std::string> settings;

  std::unique_ptr<Player> player;
  std::unique_ptr<Renderer> renderer;  // made for the first picture, and after a lost context
  std::unique_ptr<Mixer> mixer;        // made for the first sound
  SoundFiles sound_files;

  // What JavaScript was last told.
  std::optional<Status> status;
  std::vector<KnobValue> knobs;
};

/// The one that the argument "id" names.
Stage& named_stage();
/// Its player. Throws `BadInput` if it has none.
Player& named_player();

}  // namespace carom::web
