#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sound/wave.hpp"

namespace carom {

/// One playing of a wave.
struct Strike {
  std::shared_ptr<const Wave> wave;
  double transpose = 1;  // times its own pitch
  float level = 1;
  float pan = 0;       // -1 is left, 1 is right
  float hardness = 1;  // 0 to 1: a soft blow sounds duller
};

/// What is sounding now. Their number is bounded, so the work of mixing is too.
class Voices {
 public:
  explicit Voices(int rate) : rate_(rate) {}

  /// When all are busy the quietest fades out to make room, unless `strike` is quieter still.
  void start(const Strike& strike);
  /// Adds the next frames to stereo `samples`.
  void add_to(std::span<float> samples);
  void clear() { voices_.clear(); }
  [[nodiscard]] bool empty() const { return voices_.empty(); }

 private:
  struct Voice {
    Strike strike;
    double position = 0;  // in the wave's frames
    float smoothed = 0;   // the state of the filter that dulls it
    float fade = 1;
    bool leaving = false;
  };

  bool make_room(float level);
  void add_voice(Voice& voice, std::span<float> samples) const;

  int rate_;
  std::vector<Voice> voices_;
};

}  // namespace carom
