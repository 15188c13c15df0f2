// Carom against other engines.

#include <algorithm>
#include <sstream>

#include "carom_engine.hpp"
#include "session.hpp"

namespace carom::bench {
namespace {

struct Peer {
  std::string name;
  std::unique_ptr<Engine> engine;
  double wanted_ratio = 0;
};

/// Does nothing if there is no Box2D.
void add_box2d([[maybe_unused]] std::vector<Peer>& peers, [[maybe_unused]] const State& start,
               [[maybe_unused]] const std::string& label, [[maybe_unused]] Box2dSettings settings,
               [[maybe_unused]] double wanted_ratio) {
#ifdef CAROM_BOX2D_VERSION
  peers.push_back(
      {"Box2D " CAROM_BOX2D_VERSION ", " + label, make_box2d(start, settings), wanted_ratio});
#endif
}

/// Returns Carom's quality.
Quality race(Session& session, const std::string& scene, double seconds, CaromEngine& carom,
             const std::vector<Peer>& peers) {
  const State start = carom.state();
  std::vector<Runner*> runners{&carom};
  for (const Peer& peer : peers) runners.push_back(peer.engine.get());
  const std::vector<double> times = time_in_turns(runners, session.seconds(seconds));

  Race result{scene, {{"Carom", times[0], judge(start, carom.state())}}};
  for (std::size_t i = 0; i < peers.size(); ++i) {
    result.entries.push_back({peers[i].name, times[i + 1], judge(start, peers[i].engine->state())});
    session.add_ratio(scene + ": speed against " + peers[i].name, times[i + 1], times[0],
                      Bound::at_least, peers[i].wanted_ratio);
  }
  session.report.races.push_back(result);
  return result.entries[0].quality;
}

}  // namespace

void race_gas(Session& session, const std::string& scene, double seconds) {
  CaromEngine carom(scene);
  const State start = carom.state();
  std::vector<Peer> peers;
  add_box2d(peers, start, "defaults", {}, 5);
  peers.push_back({"Chipmunk, tuned", make_chipmunk(start), 2.5});
  race(session, scene, seconds, carom, peers);
}

void race_pile(Session& session) {
  CaromEngine carom("pile-10k");
  const State start = carom.state();
  std::vector<Peer> peers;
  add_box2d(peers, start, "defaults", {}, 2);
  // Box2D caps the contacts' frequency at an eighth of the substeps', so the two rise together.
  add_box2d(peers, start, "tuned", {.substeps = 32, .contact_hertz = 240}, 5);
  const Quality quality = race(session, "pile-10k", 10, carom, peers);
  session.add({"pile-10k: worst overlap", 100 * quality.worst_overlap, Bound::at_most, 10, "%"});
}

void race_in_node(Session& session, const std::string& scene, double seconds,
                  const std::vector<std::string>& peers) {
  // Without the flag, V8 runs wasm through its quick baseline compiler at first.
  const std::string script = CAROM_SOURCE_DIR "/bench/web/dist/race.js";
  std::vector<std::string> command{"node", "--no-liftoff", script, scene_path(scene),
                                   std::to_string(session.seconds(seconds))};
  command.insert(command.end(), peers.begin(), peers.end());
  std::istringstream output(run_program(command).output);

  const State start = CaromEngine(scene).state();
  Race result{scene + " in Node"};
  for (Entry entry; output >> entry.engine >> entry.milliseconds;) {
    State end = start;
    for (Ball& ball : end.balls) {
      output >> ball.at.x >> ball.at.y >> ball.velocity.x >> ball.velocity.y;
    }
    entry.quality = judge(start, end);
    result.entries.push_back(entry);
  }
  if (result.entries.size() != peers.size() + 1)
    throw std::runtime_error("race.js printed nonsense");

  const Entry& fastest = *std::min_element(
      result.entries.begin() + 1, result.entries.end(),
      [](const Entry& a, const Entry& b) { return a.milliseconds < b.milliseconds; });
  session.add_ratio(result.name + ": speed against the fastest, " + fastest.engine,
                    fastest.milliseconds, result.entries[0].milliseconds, Bound::at_least, 5);
  session.report.races.push_back(result);
}

}  // namespace carom::bench
