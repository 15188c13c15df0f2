#pragma once

// The readers of a scene's tables, in the order in which `load_scene` needs them.

#include <string>
#include <vector>

#include "lang/loader.hpp"
#include "lang/table.hpp"

namespace carom {

/// Writes each `KEY=VALUE` into the document, as if the file had said so.
void apply_settings(Node& root, const std::vector<std::string>& settings, Faults& faults);

void read_world(const Table& table, Loader& loader);
void read_variables(const Table& game, Loader& loader);

/// Adds a declaration with what sentences need to know of it: its names, shapes and variables.
void declare_thing(const Table& table, Loader& loader);
void read_knobs(const Table& game, Loader& loader);

/// The rest of a declaration, once all names are known.
void read_thing(const Table& table, std::size_t index, Loader& loader);
void read_shape(const Table& table, Declaration& thing, Loader& loader);
void read_placement(const Table& table, std::size_t index, Loader& loader);
void read_mount(const Table& table, Declaration& wall, Faults& faults);
void read_pulls(const Table& table, Declaration& thing, Loader& loader);
void read_tie(const Table& table, Declaration& thing, Loader& loader);
/// Whether a rule says `tie A to B`, whose plain rods need a table that the scene need not write.
bool needs_plain_tie(const Loader& loader);

void read_game(const Table& table, Loader& loader);
void read_sound(const Table& table, Loader& loader);
void read_ending(const Table& table, Loader& loader);
void read_camera(const Table& table, Loader& loader);
void read_pointer(const Table& table, Loader& loader);
void read_lab(const Table& table, Loader& loader);
void read_caption(const Table& table, Loader& loader);
void read_chart(const Table& table, Loader& loader);
void read_plot(const Table& table, Loader& loader);
void read_rule(const Table& table, Loader& loader);
void read_aim(const Table& table, Loader& loader);
void read_best(const Table& game, Loader& loader);
void read_demo(const Table& game, Loader& loader);
void read_controls(const Table& table, Loader& loader);
/// Once all sentences are read, since by default there is one for each key that they use.
void read_buttons(Loader& loader);

}  // namespace carom
