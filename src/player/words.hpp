#pragma once

// Every word that the player itself shows.

#include <string>
#include <string_view>

#include "scene/values.hpp"

namespace carom {

struct Phrase {
  std::string_view en;
  std::string_view zh;

  std::string operator()(Language language) const {
    return std::string(language == Language::zh ? zh : en);
  }
};

namespace words {

inline constexpr Phrase play{"Play", "开始"};
inline constexpr Phrase play_again{"Play again", "再玩一次"};
inline constexpr Phrase pause{"Pause", "暂停"};
inline constexpr Phrase paused{"Paused", "已暂停"};
inline constexpr Phrase resume{"Resume", "继续"};
inline constexpr Phrase restart{"Restart", "重新开始"};
inline constexpr Phrase menu{"Menu", "菜单"};
inline constexpr Phrase knobs{"Adjust", "调节"};
inline constexpr Phrase lab{"Lab", "实验室"};
inline constexpr Phrase mute{"Mute", "静音"};
inline constexpr Phrase unmute{"Unmute", "取消静音"};
inline constexpr Phrase full_screen{"Full screen", "全屏"};
inline constexpr Phrase best{"Best", "最高分"};
inline constexpr Phrase new_best{"New best", "新纪录"};
inline constexpr Phrase replay{"Replay", "回放"};
inline constexpr Phrase replay_over{"The recording ends here", "回放到此结束"};
inline constexpr Phrase autoplay{"Autoplay", "自动游玩"};
inline constexpr Phrase seed{"Seed", "种子"};
inline constexpr Phrase seconds{"s", "秒"};
inline constexpr Phrase step_back{"Step back", "后退一步"};
inline constexpr Phrase step_forward{"Step forward", "前进一步"};
inline constexpr Phrase second_back{"Back a second", "后退一秒"};
inline constexpr Phrase speed{"Speed", "播放速度"};
inline constexpr Phrase saturation{"Saturation", "饱和度"};
inline constexpr Phrase lightness{"Lightness", "明度"};
inline constexpr Phrase names_hint{"Put commas between names, then press Enter",
                                   "用逗号分隔名字，按回车确认"};
inline constexpr Phrase lab_hint{"Drag a ball to move it, and its handle to change its velocity.",
                                 "拖动小球可改变位置，拖动它的手柄可改变速度。"};
inline constexpr Phrase steer_with{"Move with {} or the pointer", "用 {} 或指针移动"};
inline constexpr Phrase on{"on", "开"};
inline constexpr Phrase off{"off", "关"};

}  // namespace words
}  // namespace carom
