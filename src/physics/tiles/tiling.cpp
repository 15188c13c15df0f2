#include "physics/tiles/tiling.hpp"

#include <algorithm>
#include <array>

#include "physics/broad/sweeps.hpp"

namespace carom::physics {
namespace {

/// About as many as can be played within a core's own cache.
constexpr double balls_in_tile = 8192;
constexpr std::size_t share_count = 8;
constexpr std::size_t line_sample = 512;
/// The rim, in reaches. Two hold all that a tile's own balls can meet. The rest take up the error
/// from beyond, which needs a chain of several hits in one tick to cross them.
constexpr double rim_reaches = 5.75;

/// Sorted places of a sample of the balls along one axis.
std::array<float, line_sample> sample_of(const std::vector<double>& places) {
  std::array<float, line_sample> sample{};
  for (std::size_t i = 0; i < line_sample; ++i)
    sample[i] = static_cast<float>(places[sampled(i, line_sample, places.size())]);
  std::sort(sample.data(), sample.data() + line_sample);
  return sample;
}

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

void Tiling::list(std::size_t tile, std::vector<std::uint32_t>& rows) const {
  rows.clear();
  for (const Share& share : shares_) {
    rows.insert(rows.end(), share.rows[tile].begin(), share.rows[tile].end());
  }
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

bool Tiling::draw_lines(const Balls& balls) {
  const auto x = sample_of(balls.x);
  const auto y = sample_of(balls.y);
  const double shape = (x.back() - x.front() + rim_) / (y.back() - y.front() + rim_);
  const double wanted = std::max(2.0, balls.size() / balls_in_tile);
  const double columns = std::clamp(std::floor(std::sqrt(wanted * shape) + 0.5), 1.0, wanted);
  bool roomy = true;
  const auto draw = [&](const auto& sample, double strips, std::vector<double>& lines) {
    const auto count = std::min(static_cast<std::size_t>(strips), line_sample / 16);
    lines.assign(1, -never);
    for (std::size_t i = 1; i < count; ++i) {
      const double line = sample[i * line_sample / count];
      roomy = roomy && line - std::max<double>(lines.back(), sample.front()) > 6 * rim_;
      lines.push_back(line);
    }
    lines.push_back(never);
  };
  draw(x, columns, across_);
  draw(y, wanted / columns + 0.5, down_);
  return roomy;
}

void Tiling::sort_into_tiles(const Balls& balls, Rows rows, Share& share) const {
  share.rows.resize(count());
  for (auto& list : share.rows) list.clear();
  const std::size_t columns = across_.size() - 1;
  std::size_t column = 0;
  std::size_t row = 0;
  for (std::uint32_t ball = rows.first; ball < rows.last; ++ball) {
    // Tiles are wider than two rims, so a ball is in at most two of them each way.
    seek(across_, balls.x[ball] - rim_, column);
    seek(down_, balls.y[ball] - rim_, row);
    const bool right = balls.x[ball] + rim_ >= across_[column + 1];
    const bool below = balls.y[ball] + rim_ >= down_[row + 1];
    const std::size_t tile = row * columns + column;
    share.rows[tile].push_back(ball);
    if (right) share.rows[tile + 1].push_back(ball);
    if (below) share.rows[tile + columns].push_back(ball);
    if (right && below) share.rows[tile + columns + 1].push_back(ball);
  }
}

bool Tiling::cut(const Model& model, const Workers& workers) {
  const Balls& balls = model.balls;
  measure(model, workers);
  rim_ = rim_reaches * reach(0);
  if (!draw_lines(balls)) return false;
  workers.run(share_count, [&](std::size_t i) {
    sort_into_tiles(balls, Rows::part(i, share_count, balls.size()), shares_[i]);
  });
  return true;
}

}  // namespace carom::physics
