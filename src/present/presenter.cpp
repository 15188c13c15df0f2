#include "present/presenter.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "present/aiming_line.hpp"
#include "present/balls.hpp"
#include "present/bars.hpp"
#include "present/camera.hpp"
#include "present/captions.hpp"
#include "present/charts.hpp"
#include "present/draw_context.hpp"
#include "present/effects.hpp"
#include "present/end_card.hpp"
#include "present/map.hpp"
#include "present/marks.hpp"
#include "present/overlays.hpp"
#include "present/plots.hpp"
#include "present/reveal.hpp"
#include "present/ties.hpp"
#include "present/tracks.hpp"
#include "present/walls.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

constexpr std::uint32_t max_trails = 20'000;
constexpr std::uint32_t max_paths = 32;
constexpr double path_seconds = 4;
/// So few balls are recorded even while the overlays are off, to have a past when one comes on.
constexpr std::size_t few_balls = 32;
/// For how long measurements are kept: to be saved, and only to be plotted.
constexpr double data_seconds = 600;
constexpr double shown_seconds = 30;
constexpr double card_fade_seconds = 0.3;
constexpr double ball_ticks_a_frame = 12'000;
constexpr double least_aside = 0.45;  // of the view's width

void draw_border(DrawList& list, const Rect& outer, double width, Color color) {
  // However small the picture, a border does not round to nothing.
  const Rect inner = outer.inset(std::max(width, list.pixel()));
  list.fill({outer.x, outer.y, outer.width, inner.y - outer.y}, color);
  list.fill({outer.x, inner.bottom(), outer.width, outer.bottom() - inner.bottom()}, color);
  list.fill({outer.x, inner.y, inner.x - outer.x, inner.height}, color);
  list.fill({inner.right(), inner.y, outer.right() - inner.right(), inner.height}, color);
}

}  // namespace

std::string overlay_name(Overlay overlay, Language language) {
  constexpr std::array<Message, overlay_count> names{
      Message{"Velocity"},         Message{"Paths"},    Message{"Centre of mass"},
      Message{"Energy"},           Message{"Momentum"}, Message{"Speeds"},
      Message{"Momentum diagram"}, Message{"Grid"},     Message{"Ruler"}};
  return names.at(static_cast<std::size_t>(overlay))(language);
}

std::string ball_name(const Game& game, BallId ball, Language language) {
  const Thing& thing = game.ball_things()[ball.slot];
  const std::string label = game.label({.ball = ball}, language);
  return label.empty() ? game.scene().names[thing.name] + " " + std::to_string(thing.number)
                       : label;
}

struct Presenter::Impl {
  PresenterOptions options;
  const Scene* scene = nullptr;  // only to notice another
  std::int64_t ticks = 0;
  double time = 0;
  double lingered = 0;
  double between = 1;  // as last drawn
  Walls walls;
  Tracks trails{Tracks::Look::comet, max_trails};
  Tracks paths{Tracks::Look::thread, max_paths};
  Effects effects;
  Marks marks;
  Reveal reveal;
  Pops pops;
  Camera camera;
  Measurements measurements;
  std::vector<Picture> pictures;

  void record(const Game& game, bool follows) {
    ticks = game.ticks();
    time = game.time();
    lingered = 0;
    const bool few = game.world().ball_count() <= few_balls;
    walls.observe(game.world(), follows);
    reveal.observe(game);
    pops.observe(game);
    trails.observe(game, game.trail());
    paths.observe(game, few || options.shows(Overlay::paths) ? path_seconds : 0);
    if (few || options.measures || options.shows(Overlay::energy) ||
        options.shows(Overlay::momentum) || !game.scene().plots.empty()) {
      measurements.observe(game, options.chosen, options.keeps_data ? data_seconds : shown_seconds);
    }
  }

  /// Digests are kept for as long as the files stay where they are.
  void find_pictures(const Scene& current) {
    pictures.resize(current.files.size());
    for (std::size_t index = 0; index < pictures.size(); ++index) {
      const File& file = current.files[index];
      Picture& picture = pictures[index];
      if (picture.bytes.data() != file.bytes.data() || picture.bytes.size() != file.bytes.size()) {
        picture = Picture::of(file.name, file.bytes);
      }
      picture.name = file.name;
    }
  }

  /// The backdrop and the world, within their frame.
  void draw_scene(const DrawContext& context, const View& seen,
                  const std::array<Vec2, 2>& ruler) const {
    DrawList& list = context.list;
    const WorldSpec& world = context.game.scene().world;
    const DrawList::Scope scope = list.scope();
    list.clip(seen.frame);
    list.fill(seen.frame, world.background);
    list.split();
    if (world.picture) list.picture(pictures[*world.picture], seen.frame.inset(-list.pixel()));
    list.split();
    if (world.border > 0)
      draw_border(list, seen.frame, world.border * seen.scale, world.border_color);
    list.translate(seen.origin);
    list.scale(seen.scale);
    if (!options.reduced_motion)
      list.translate(effects.shake(context.time + lingered) * context.unit);
    draw_world(context);
    if (options.shows(Overlay::ruler)) draw_ruler(context, ruler);
  }

  /// From the back to the front. Each layer is a draw call with the cheapest shader that serves.
  void draw_world(const DrawContext& context) const {
    DrawList& list = context.list;
    DrawContext afterglow = context;
    afterglow.time += lingered;
    list.split();
    walls.draw(context, false);
    if (options.shows(Overlay::grid)) draw_grid(context);
    list.split();
    const std::vector<Histogram> charts = histograms_of(context);
    for (const Histogram& chart : charts) chart.draw_bars(context);
    list.split();
    marks.draw_paint(context);
    list.split();
    marks.draw_threads(context);
    list.split();
    trails.draw(afterglow);
    if (options.shows(Overlay::paths)) paths.draw(context);
    list.split();
    walls.draw(context, true);
    list.split();
    draw_ties(context, walls);
    list.split();
    draw_aiming_line(context);
    list.split();
    draw_balls(context);
    list.split();
    draw_bars(context);
    list.split();
    if (!options.reduced_motion) effects.draw_flashes(afterglow, walls);
    list.split();
    effects.draw_particles(afterglow);
    list.split();
    for (const Histogram& chart : charts) chart.draw_marks(context);
    if (options.shows(Overlay::velocity)) draw_velocities(context);
    if (options.shows(Overlay::centre)) draw_centre_of_mass(context);
    list.split();
  }
};

Presenter::Presenter(const Game& game, Language language) : impl_(std::make_unique<Impl>()) {
  options().language = language;
  for (const Overlay overlay : game.scene().overlays)
    options().overlays.at(static_cast<std::size_t>(overlay)) = true;
  reset(game);
}

Presenter::Presenter(Presenter&& other) noexcept = default;
Presenter& Presenter::operator=(Presenter&& other) noexcept = default;
Presenter::~Presenter() = default;

PresenterOptions& Presenter::options() { return impl_->options; }
const PresenterOptions& Presenter::options() const { return impl_->options; }

std::array<Vec2, 2> Presenter::ruler(const Game& game) const {
  const Vec2 view = view_size(game);
  const Vec2 start = impl_->camera.corner(game, 1) + Vec2{0.3 * view.x, 0.75 * view.y};
  return impl_->options.ruler.value_or(std::array{start, start + Vec2{0.4 * view.x, 0}});
}

std::string Presenter::csv(const Game& game) const {
  return impl_->measurements.csv(game, impl_->options.language);
}

void Presenter::observe(const Game& game) {
  Impl& impl = *impl_;
  const std::int64_t step = game.ticks() - impl.ticks;
  if (&game.scene() != impl.scene || (step != 0 && game.ticks() == 0)) {
    reset(game);
    return;
  }
  if (step == 0) return;
  if (step < 0) {
    impl.trails.rewind(game.time());
    impl.paths.rewind(game.time());
    impl.effects.rewind(game.time());
    impl.marks.rewind(game.time());
    impl.measurements.rewind(game.time());
  } else {
    impl.effects.observe(game);
    impl.marks.observe(game);
  }
  if (std::abs(step) > ticks_per_second / 4) {
    impl.camera.jump(game);
  } else {
    impl.camera.follow(game);
  }
  impl.record(game, step == 1);
}

void Presenter::reset(const Game& game) {
  *impl_ = {.options = impl_->options, .scene = &game.scene(), .marks = Marks(game)};
  impl_->camera.jump(game);
  impl_->record(game, false);
}

void Presenter::linger(double seconds) { impl_->lingered += std::max(0.0, seconds); }

bool Presenter::moving() const {
  return impl_->time + impl_->lingered <
         std::max({impl_->effects.ends_at(), impl_->trails.fades_at(), impl_->pops.ends_at()});
}

bool Presenter::looking_ahead() const { return impl_->reveal.looking_ahead(); }
void Presenter::look_ahead() { impl_->reveal.look_ahead(ball_ticks_a_frame); }

View Presenter::view(const Game& game, const Rect& area) const {
  const Vec2 natural = view_size(game);
  const Rect room = PlotLayout(area, game, impl_->options).game;
  const double scale = std::max(1e-9, std::min(room.width / natural.x, room.height / natural.y));
  const Rect frame = Rect::around(room.centre(), natural * scale);
  const Vec2 corner = impl_->camera.corner(game, impl_->between);
  return {frame, frame.corner() - corner * scale, scale};
}

void Presenter::draw(DrawList& list, const Game& game, const Rect& area, double between) {
  if (area.empty()) return;
  observe(game);
  Impl& impl = *impl_;
  impl.between =
      game.outcome() == Outcome::none && game.ticks() > 0 ? std::clamp(between, 0.0, 1.0) : 1;
  impl.find_pictures(game.scene());
  while (impl.options.waits && looking_ahead()) look_ahead();
  const View seen = view(game, area);
  const double time = impl.time - (1 - impl.between) * tick_seconds;
  const DrawContext context{list,
                            game,
                            impl.options.language,
                            impl.pictures,
                            view_size(game),
                            impl.between,
                            time,
                            view_unit(game),
                            impl.options.least_text / seen.scale,
                            impl.reveal.ball_things(game, list, impl.pictures)};

  const PlotLayout layout(area, game, impl.options);
  draw_plots(context, layout, impl.measurements, impl.options);
  list.split();
  impl.draw_scene(context, seen, ruler(game));

  // On a wide screen the map and the hud stand beside the view, and hide none of it.
  const bool map = game.scene().camera && game.scene().camera->map;
  const double spare = (layout.game.width - seen.frame.width) / 2 / seen.scale;
  const double aside = map && spare >= least_aside * context.view.x ? spare : 0;
  const DrawList::Scope scope = list.scope();
  list.clip(aside > 0 ? layout.game : seen.frame);
  list.translate(seen.frame.corner());
  list.scale(seen.scale);
  if (map) draw_map(context, impl.walls, seen.to_world(seen.frame.corner()), aside);
  draw_captions(context, impl.pops, time + impl.lingered);
  draw_hud(context, aside);
  list.split();
}

void Presenter::draw_end_card(DrawList& list, const Game& game, const Rect& area,
                              double age) const {
  const DrawList::Scope scope = list.scope();
  const double remaining = 1 - std::clamp(age / card_fade_seconds, 0.0, 1.0);
  list.fade(1 - remaining * remaining);
  list.split();
  const View seen = view(game, area);
  EndingSpec look = game.scene().ending;
  list.fill(seen.frame, with_opacity(game.scene().world.background, look.veil));
  if (look.at)
    look.at = seen.frame.corner() + place_in_view(*look.at, view_size(game)) * seen.scale;
  if (look.size) *look.size *= seen.scale;
  if (look.background && !look.color) {
    look.color = look.background->alpha < 128 ? game.scene().world.ink : ink_on(*look.background);
  }
  draw_last_words(list, end_words(game, impl_->options.language), game.outcome(), area, look);
}

}  // namespace carom
