#include "physics/tiles/tiling.hpp"

#include <algorithm>
#include <array>

#include "physics/broad/sweeps.hpp"

namespace carom::physics {
namespace {

/// More would outgrow a core's own cache, and fewer would be mostly rim and copying.
constexpr double balls_in_tile = 12'288;
/// Down to so many, where a thread would otherwise have none.
constexpr double fewest_in_tile = 8192;
constexpr std::size_t share_count = 8;
constexpr std::size_t line_sample = 512;
/// The rim, in reaches. Two hold all that a tile's own balls can meet. The rest take up the error
/// from beyond, which needs a chain of several hits in one tick to cross them.
constexpr double rim_reaches = 5.75;

/// The places of some of the balls along one axis.
struct Sample {
  explicit Sample(const std::vector<double>& all) {
    for (std::size_t i = 0; i < line_sample; ++i) {
      const double place = places[i] = all[sampled(i, line_sample, all.size())];
      least = std::min(least, place);
      most = std::max(most, place);
    }
  }

  std::array<double, line_sample> places;
  double least = never, most = -never;
};

/// Moves `strip` to the one between `lines` that holds `place`, which is most often where it is.
void seek(const std::vector<double>& lines, double place, std::size_t& strip) {
  while (place < lines[strip]) --strip;
  while (place >= lines[strip + 1]) ++strip;
}

}  // namespace

double Tiling::reach(double rebound) const {
  return largest_ + (std::max(fastest_, rebound) + field_ * tick_seconds) * tick_seconds;
}

Bounds Tiling::bounds(std::size_t tile) const {
  const std::size_t column = tile % (across_.size() - 1);
  const std::size_t row = tile / (across_.size() - 1);
  return {{across_[column], down_[row]}, {across_[column + 1], down_[row + 1]}};
}

std::uint32_t Tiling::list(std::size_t tile, std::vector<std::uint32_t>& rows) const {
  rows.clear();
  const auto append = [&](auto Share::* lists) {
    for (const Share& share : shares_) {
      const std::span<const std::uint32_t> some = (share.*lists)[tile].items();
      rows.insert(rows.end(), some.begin(), some.end());
    }
  };
  append(&Share::own);
  const auto own = static_cast<std::uint32_t>(rows.size());
  append(&Share::rim);
  return own;
}

void Tiling::measure(const Model& model, const Workers& workers) {
  const Balls& balls = model.balls;
  shares_.resize(share_count);
  workers.run(share_count, [&](std::size_t i) {
    const Rows rows = Rows::part(i, share_count, balls.size());
    double top = 0;
    double largest = 0;
    for (std::uint32_t ball = rows.first; ball < rows.last; ++ball) {
      top = std::max(top, dot(balls.velocity(ball), balls.velocity(ball)));
      largest = std::max(largest, balls.radius[ball]);
    }
    double pull = 0;
    for (std::uint32_t ball = rows.first; ball < rows.last && !model.pulls.empty(); ++ball)
      pull = std::max(pull, rough_length(model.pulls[ball]));
    double scale = 1;
    for (std::uint32_t ball = rows.first; ball < rows.last && balls.forced_count > 0; ++ball) {
      if (balls.is(ball, Balls::forced))
        scale = std::max(scale, std::abs(balls.forces(ball).gravity_scale));
    }
    shares_[i].top_speed_squared = top;
    shares_[i].largest = largest;
    shares_[i].field = std::abs(model.gravity_strength) * scale + pull;
  });
  fastest_ = largest_ = field_ = 0;
  for (const Share& share : shares_) {
    fastest_ = std::max(fastest_, std::sqrt(share.top_speed_squared));
    largest_ = std::max(largest_, share.largest);
    field_ = std::max(field_, share.field);
  }
}

bool Tiling::draw_lines(const Balls& balls, std::size_t threads) {
  Sample x(balls.x);
  Sample y(balls.y);
  const double shape = (x.most - x.least + rim_) / (y.most - y.least + rim_);
  const double wanted =
      std::max({2.0, balls.size() / balls_in_tile,
                std::min(static_cast<double>(threads), balls.size() / fewest_in_tile)});
  const double columns = std::clamp(std::floor(std::sqrt(wanted * shape) + 0.5), 1.0, wanted);
  bool roomy = true;
  const auto draw = [&](Sample& sample, double strips, std::vector<double>& lines) {
    const auto count = std::min(static_cast<std::size_t>(strips), line_sample / 16);
    lines.assign(1, -never);
    for (std::size_t i = 1; i < count; ++i) {
      double* const places = sample.places.data();
      double* const line = places + i * line_sample / count;
      std::nth_element(places + (i - 1) * line_sample / count, line, places + line_sample);
      roomy = roomy && *line - std::max(lines.back(), sample.least) > 6 * rim_;
      lines.push_back(*line);
    }
    lines.push_back(never);
  };
  draw(x, columns, across_);
  draw(y, wanted / columns + 0.5, down_);
  return roomy;
}

void Tiling::sort_into_tiles(const Balls& balls, Rows rows, Share& share) const {
  for (auto* lists : {&share.own, &share.rim}) {
    lists->resize(count());
    for (auto& list : *lists) list.count = 0;
  }
  const auto add = [](RoomyList<std::uint32_t>& list, std::uint32_t ball) {
    *list.tail(1) = ball;
    ++list.count;
  };
  const std::size_t columns = across_.size() - 1;
  std::size_t column = 0;
  std::size_t row = 0;
  for (std::uint32_t ball = rows.first; ball < rows.last;) {
    const Vec2 at = balls.at(ball);
    seek(across_, at.x, column);
    seek(down_, at.y, row);
    const std::size_t tile = row * columns + column;
    const Vec2 low{across_[column] + rim_, down_[row] + rim_};
    const Vec2 high{across_[column + 1] - rim_, down_[row + 1] - rim_};
    // Tiles are wider than two rims, so a ball is in at most two of them each way.
    const std::size_t beside = tile + (at.x >= high.x ? 1 : 0) - (at.x < low.x ? 1 : 0);
    const std::size_t down = (at.y >= high.y ? columns : 0) - (at.y < low.y ? columns : 0);
    if (beside != tile) add(share.rim[beside], ball);
    if (down != 0) add(share.rim[tile + down], ball);
    if (beside != tile && down != 0) add(share.rim[beside + down], ball);
    // The rows are sorted by place, so most that follow lie deep in the same tile.
    do {
      add(share.own[tile], ball++);
    } while (ball < rows.last && balls.x[ball] >= low.x && balls.x[ball] < high.x &&
             balls.y[ball] >= low.y && balls.y[ball] < high.y);
  }
}

bool Tiling::cut(const Model& model, const Workers& workers) {
  const Balls& balls = model.balls;
  measure(model, workers);
  rim_ = rim_reaches * reach(0);
  if (!draw_lines(balls, workers.count())) return false;
  workers.run(share_count, [&](std::size_t i) {
    sort_into_tiles(balls, Rows::part(i, share_count, balls.size()), shares_[i]);
  });
  return true;
}

}  // namespace carom::physics
