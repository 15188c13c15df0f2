#include "csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/csv.hpp"

namespace carom {
namespace {

constexpr std::string_view heading =
    "time,event,name,number,label,x,y,vx,vy,speed,radius,mass,spin,other,other_number,impact";
constexpr std::size_t batch_bytes = 1U << 16U;

std::string_view event_name(Hit::Kind kind) {
  if (kind == Hit::Kind::bounce) return "hit";
  if (kind == Hit::Kind::touch) return "touch";
  return kind == Hit::Kind::overlap ? "overlap" : "escape";
}

}  // namespace

CsvLog::CsvLog(const std::string& path, double every, Language language)
    : file_(path), every_(std::max(every, tick_seconds)), language_(language), rows_(csv_start) {
  add_row(std::string(heading));
}

void CsvLog::observe(const Game& game) {
  add_hits(game);
  if (game.ticks() < ticks_in(static_cast<double>(intervals_) * every_)) return;
  ++intervals_;
  add_states(game);
}

void CsvLog::finish(const Game& game) {
  if (last_state_tick_ != game.ticks()) add_states(game);
  file_.append(rows_);
  file_.commit();
}

void CsvLog::add_hits(const Game& game) {
  const double metre = game.scene().metre.value_or(1);
  const std::vector<std::string>& names = game.scene().names;
  const double tick_start = static_cast<double>(game.ticks() - 1) / ticks_per_second;
  for (const NamedHit& named : game.hits()) {
    const Hit& hit = named.hit;
    const std::string label =
        game.world().contains(hit.ball) ? game.label({.ball = hit.ball}, language_) : "";
    add_row(fmt::format(
        "{},{},{},{},{},{},{},,,,,,,{},{},{}", tick_start + hit.time, event_name(hit.kind),
        text_cell(names[named.first_name]), named.first_number, text_cell(label), hit.at.x / metre,
        hit.at.y / metre, text_cell(names[named.second_name]),
        named.second_number == 0 ? "" : std::to_string(named.second_number), hit.speed / metre));
  }
}

void CsvLog::add_states(const Game& game) {
  const double metre = game.scene().metre.value_or(1);
  last_state_tick_ = game.ticks();
  for (const BallId id : game.world().balls()) {
    const Ball ball = game.world().ball(id);
    const Thing& thing = game.ball_things()[id.slot];
    add_row(fmt::format("{},state,{},{},{},{},{},{},{},{},{},{},{},,,", game.time(),
                        text_cell(game.scene().names[thing.name]), thing.number,
                        text_cell(game.label({.ball = id}, language_)), ball.at.x / metre,
                        ball.at.y / metre, ball.velocity.x / metre, ball.velocity.y / metre,
                        length(ball.velocity) / metre, ball.radius / metre, ball.mass, ball.spin));
  }
}

void CsvLog::add_row(const std::string& row) {
  rows_ += row;
  rows_ += "\r\n";
  if (rows_.size() < batch_bytes) return;
  file_.append(rows_);
  rows_.clear();
}

}  // namespace carom
