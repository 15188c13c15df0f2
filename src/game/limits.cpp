#include "game/limits.hpp"

#include <fmt/core.h>

#include <carom/definitions.hpp>

namespace carom::playing {

std::string describe(Limit limit, Language language) {
  const auto say = [&](const char* english, const char* chinese) {
    return language == Language::zh ? chinese : english;
  };
  const auto with = [](const char* sentence, std::size_t first, std::size_t second = 0,
                       std::size_t third = 0) {
    return fmt::format(fmt::runtime(sentence), first, second, third);
  };
  switch (limit) {
    case Limit::speed:
      return with(say("held at the speed limit of {} px/s (or {} degrees/s)",
                      "已达速度上限：每秒 {} 像素（或每秒 {} 度）"),
                  static_cast<std::size_t>(max_speed), static_cast<std::size_t>(max_spin));
    case Limit::motion_work:
      return say("held at the work limit for collisions in one tick", "已达每步碰撞计算量的上限");
    case Limit::rule_work:
      return say("held at the work limit for rules in one tick: some rules did not run",
                 "已达每步规则计算量的上限：部分规则没有执行");
    case Limit::balls:
      return with(say("held at the count limit: rules may add {} balls, up to {} in all",
                      "已达数量上限：规则最多添加 {} 个球，总数不超过 {} 个"),
                  max_spawned_balls, max_balls);
    case Limit::walls:
      return with(say("held at the count limit of {} walls, {} paddles or {} pieces of outline",
                      "已达数量上限：{} 面墙、{} 个球拍或 {} 段轮廓"),
                  max_walls, max_paddles, max_pieces);
    case Limit::room:
      return say("held at the count limit for this world: there is no room for more balls",
                 "已达这个世界的数量上限：没有空间容纳更多的球");
    case Limit::timers:
      return with(say("held at the limit of {} actions that wait or wear off",
                      "已达上限：最多 {} 个等待中或限时的动作"),
                  max_timers);
    case Limit::ranking:
      return with(say("held at the limit of {} places in the ranking", "已达上限：排名最多 {} 位"),
                  max_ranked);
    case Limit::number:
      return say("a variable is held at the limit of 1e300", "有变量已达上限 1e300");
  }
  return {};
}

}  // namespace carom::playing
