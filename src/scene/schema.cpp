#include "scene/schema.hpp"

#include <fmt/core.h>

#include <carom/definitions.hpp>
#include <forward_list>

#include "base/lists.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using enum ValueType;

constexpr double far = max_length;
constexpr double huge = 1e15;

// clang-format off
constexpr KeySpec world_keys[] = {
  {"size", point, "[800, 600]", "Width and height, or \"window\" to follow the window (1280×720 without one).", 1, far, "window"},
  {"edges", edges, "1", "A bounce or \"open\" for all four edges, or a table of top, bottom, left and right.", 0, 1, "open"},
  {"background", string, "\"#12141c\"", "A colour, \"transparent\", or a PNG or JPEG file that is scaled to cover."},
  {"picture", string, "", "A PNG or JPEG file that is scaled to cover the background."},
  {"border", number, "0", "The width of a frame along the inside of its edges.", 0, 1000},
  {"border_color", color, "", "The frame's colour; by default the ink's."},
  {"ink", color, "", "The colour of texts; by default one that stands out from the background."},
  {"seed", whole, "", "Makes every run the same. Without it a window takes a fresh seed, and other commands take 1.", 0, 1e19},
};

constexpr KeySpec game_keys[] = {
  {"title", string, "", "The name in the menu and on the window."},
  {"about", string, "", "One line for the menu and the gallery."},
  {"intro", string, "", "The words of a start screen. Without them the game starts at once."},
  {"button", string, "", "The words on the button of the start and end screens."},
  {"countdown", number, "0", "Seconds counted down before play.", 0, 60},
  {"vars", table, "", "Variables and their first values, as in { score = 0 }.", -huge, huge},
  {"best", string, "", "The result to keep for each difficulty: \"most score\" if there is a `score`, or one such as \"least time\", which only a win sets."},
  {"demo", string, "", "For a game that the computer cannot play: the lines of an input file, or the name of a built-in one, for `--autoplay` and previews."},
  {"hud", string, "", "A text shown top left."},
  {"knobs", table, "", "What the viewer may change while it runs, as in { \"ball.count\" = \"1..500\" }."},
};

constexpr KeySpec sound_keys[] = {
  {"notes", strings, "", "The tune for `play next note`, as in \"C4 F#4 C4+E4+G4\". It loops."},
  {"midi", string, "", "A MIDI file to take the tune from."},
  {"track", whole, "", "Which of the MIDI file's tracks that have notes, from 1.", 1, 65535},
  {"instrument", word, "\"marimba\"", "What plays the notes.", 0, 0, "marimba piano bell pluck chip"},
  {"sample", string, "", "A WAV, MP3, FLAC or Ogg file that plays the notes instead, as recorded for C4."},
  {"song", string, "", "A MIDI, WAV, MP3, FLAC or Ogg file that plays from the start in its own time, unless a rule says `play next slice`."},
  {"slice", number, "0.25", "Seconds of the song that each `play next slice` plays.", 0.01, 60},
  {"volume", number, "1", "Multiplies the loudness.", 0, 4},
};

constexpr KeySpec camera_keys[] = {
  {"size", point, "", "How much of the world is in view. Required.", 1, far},
  {"follow", string, "\"ball\"", "The group whose leader stays in view."},
  {"toward", word, "\"bottom\"", "The leader is the one nearest this edge that is not yet ranked.", 0, 0, "top bottom left right"},
  {"map", flag, "false", "Shows the whole world, small, in a corner."},
};

constexpr KeySpec pointer_keys[] = {
  {"grab", flag, "false", "A click on a ball carries it, and letting go throws it."},
  {"stir", number, "0", "How strongly a moving pointer drags balls along, from 0 to 1.", 0, 1},
  {"push", number, "0", "Px/s² away from a pointer that is down; negative pulls.", -far, far},
  {"reach", number, "80", "How far stirring and pushing reach.", 1, far},
};

constexpr KeySpec controls_keys[] = {
  {"keys", string, "", "How to play with a keyboard."},
  {"pointer", string, "", "How to play with a mouse."},
  {"finger", string, "", "How to play on a touch screen; by default as with a mouse."},
  {"gamepad", string, "", "How to play with a gamepad, whose stick is the arrows and whose A is space."},
};

constexpr KeySpec button_keys[] = {
  {"key", string, "", "The key that it holds down. Required."},
  {"text", string, "", "What it says; by default the key's name."},
};

constexpr KeySpec aim_keys[] = {
  {"of", string, "\"ball\"", "The group that flies: its first member of which `if` holds."},
  {"at", string, "", "A thing at which a new ball is tried instead, as `spawn` would make it."},
  {"if", strings, "", "It shows only while these comparisons hold."},
  {"heading", strings, "", "Any arithmetic; by default the ball's own."},
  {"speed", strings, "", "Any arithmetic; by default the ball's own."},
  {"bounces", whole, "1", "How many it follows. It ends at the next.", 0, 20},
  {"length", number, "600", "The longest that it gets.", 1, far},
  {"color", color, "", "By default the ink's."},
};

constexpr KeySpec lab_keys[] = {
  {"show", words, "", "The overlays that are on at the start.", 0, 0, "velocity paths centre energy momentum speeds diagram grid ruler"},
  {"metre", number, "", "Px to the metre. With it the lab, plots and tables speak m, s, kg, N and J.", 1e-6, far},
  {"moves", word, "\"xy\"", "The directions in which the lab may move a ball.", 0, 0, "x y xy"},
};

constexpr KeySpec plot_keys[] = {
  {"of", strings, "", "Any arithmetic, or a list of up to four. Required."},
  {"against", string, "", "What runs along the bottom, in place of time."},
  {"title", string, "", "A text above it."},
  {"unit", string, "", "Shows the values as they are, under this name. Without it the unit follows from the arithmetic."},
};

constexpr KeySpec thing_keys[] = {
  {"name", strings, "", "The group that rules call it by; by default ball, wall or paddle."},
  {"at", pair, "", "Its place: by default the world's centre, or [0, 0] for points and paths. \"random\" is anywhere clear.", -far, far, "random"},
  {"velocity", pair, "", "Px/s across and down.", -max_speed, max_speed, "", takes::ball | takes::wall},
  {"through", strings, "", "The names that it passes through. Either side's word is enough."},
  {"pulls", strings, "", "The groups of balls that feel its `pull`; by default all."},
  {"vars", table, "", "Variables of its own, as in { hits = 3 }.", -huge, huge},
  {"color", paint, "", "By default one that stands out from the background."},
  {"outline", paint, "", "The colour of a thin line around it, or true for the ink's."},
  {"drift", ranged, "0", "Degrees a second by which its hue turns.", -36000, 36000},
  {"label", strings, "", "A text on it. In braces, a bare field or variable is its own."},
  {"labels", strings, "", "One thing for each of these labels: a list, or a string with commas."},
  {"picture", strings, "", "A PNG or JPEG file that it wears. A list pairs with `labels`."},
  {"reveal", string, "", "A PNG or JPEG file. Each ball takes its colour at the place where it will come to rest.", 0, 0, "", takes::ball},
  {"bar", string, "", "How full a bar under it is, from 0 to 1, as in \"health / 100\". A bare field or variable is its own."},
  {"count", ranged, "1", "How many. 0 declares a group for `spawn`.", 0, max_balls},
  {"step", table, "", "What each further one adds, as in { radius = 40, at = [10, 0] }.", -far, far},
  {"grid", point, "", "Columns and rows, centred on `at`.", 1, max_balls},
  {"map", maps, "", "Rows of characters, centred on `at`. A dot or a space is empty; digit n takes the nth item of any list."},
  {"levels", maps, "", "A list of maps, of which the variable `level` picks one each time it is laid."},
  {"legend", table, "", "The group that a character of the map stands for, as in { \"#\" = \"steel\" }."},
  {"cell", pair, "", "The spacing of a grid or a map; by default the thing's size, so that neighbours touch.", 0, far},
  {"stagger", flag, "false", "Odd rows shift half a cell."},
  {"shuffle", flag, "false", "Things take their places in random order."},
  {"shape", words, "\"box\"", "A box and a circle are solid; the rest are strokes with round ends.", 0, 0, "box circle ring line polygon path", takes::wall},
  {"size", pair, "[100, 15]", "Width and height.", 0.01, far, "", takes::box},
  {"gaps", numbers, "", "Widths in degrees between the centres of the round ends; evenly spaced, the first centred on `angle`.", 0, 360, "", takes::ring},
  {"points", points, "", "Corners, relative to `at`.", -far, far, "", takes::line | takes::polygon},
  {"sides", ranged, "", "Makes a regular polygon, with its first corner at `angle`.", 3, 10000, "", takes::polygon},
  {"path", strings, "", "SVG path data, relative to `at`.", 0, 0, "", takes::path},
  {"scale", ranged, "1", "Multiplies `points` and `path`.", 1e-3, 1e4, "", takes::line | takes::polygon | takes::path},
  {"fill", flags, "false", "The inside is solid too.", 0, 0, "", takes::polygon | takes::path},
  {"solid", flags, "true", "False makes it decoration.", 0, 0, "", takes::wall},
  {"travel", point, "", "The least and the most that it moves from where it starts, in degrees or px. It stops dead there.", -far, far, "", takes::wall},
  {"control", words, "\"arrows\"", "What moves it.", 0, 0, "arrows wasd pointer computer", takes::paddle},
  {"moves", word, "\"x\"", "The directions in which it moves; or it turns about `at`.", 0, 0, "x y xy turn", takes::paddle},
  {"moves", word, "\"turn\"", "The one way in which it is free, if it has a `mass`, and that `travel` limits.", 0, 0, "turn x y", takes::wall},
  {"area", points, "", "Two corners, as in [[0, 300], [800, 600]], between which its place stays.", -far, far, "", takes::paddle},
  {"player", whole, "1", "Whose gamepad and finger move it.", 1, 2, "", takes::paddle},
};

constexpr KeySpec tie_keys[] = {
  {"name", strings, "", "The group that rules call it by; by default tie.", 0, 0, "", takes::tie},
  {"from", strings, "", "A group, or a list of them. Each member gets a tie. Without it, the table declares a kind for `tie A to B as NAME`.", 0, 0, "", takes::tie},
  {"to", place, "", "A fixed point; a group, nth to nth or all to its only member; an edge; \"next\", which chains `from`; or its \"neighbours\" in a grid.", -far, far, "next neighbours", takes::tie},
  {"offset", pair, "", "In place of `to`: a fixed point this far from where each member starts.", -far, far, "", takes::tie},
  {"from_at", point, "[0, 0]", "Where it holds a wall of `from`, relative to the wall's `at`.", -far, far, "", takes::tie},
  {"to_at", point, "[0, 0]", "Where it holds a wall of `to`, relative to the wall's `at`.", -far, far, "", takes::tie},
  {"kind", word, "\"rod\"", "A rod keeps its length. A string goes slack, and does not bounce when it comes taut. A spring obeys Hooke.", 0, 0, "rod string spring", takes::tie},
  {"count", whole, "", "0 lays none at the start, and keeps them for `spawn`.", 0, max_ties, "", takes::tie},
  {"step", table, "", "What each further one adds, as in { length = 10 }.", -far, far, "", takes::tie},
  {"vars", table, "", "Variables of its own, as in { hits = 3 }.", -huge, huge, "", takes::tie},
  {"color", paint, "", "By default one that stands out from the background.", 0, 0, "", takes::tie},
  {"drift", ranged, "0", "Degrees a second by which its hue turns.", -36000, 36000, "", takes::tie},
};

constexpr KeySpec rule_keys[] = {
  {"on", string, "", "The trigger. Required."},
  {"each", string, "", "A group. The rest runs once for each member, and the name means that one."},
  {"if", strings, "", "A comparison, or a list that must all hold."},
  {"do", strings, "", "An action, or a list done in order. Required."},
};

constexpr KeySpec caption_keys[] = {
  {"text", string, "", "What it says. Required."},
  {"at", point, "", "Its place in the view, by default top centre. A negative part counts from the far side.", -far, far},
  {"size", number, "", "The height of its letters: by default 32 in a view of 700 by 700, and in proportion in others.", 0.01, far},
  {"pop", flag, "false", "It springs up as it appears, and whenever its words change."},
  {"color", color, "", "By default the ink's."},
  {"align", word, "\"centre\"", "Which part of it lies at `at`.", 0, 0, "left centre right"},
  {"if", strings, "", "It shows only while these comparisons hold."},
};

constexpr KeySpec ending_keys[] = {
  {"at", point, "", "Its centre in the view, by default the middle. A negative part counts from the far side.", -far, far},
  {"size", number, "", "The height of its first line's letters; the rest is in proportion.", 0.01, far},
  {"color", color, "", "Of the words; by default one that stands out from the card."},
  {"background", color, "", "Of the card. With \"transparent\" there are only words."},
  {"veil", number, "0.5", "How far the game fades behind it, from 0 to 1.", 0, 1},
};

constexpr KeySpec chart_keys[] = {
  {"of", string, "", "What is counted of each thing, as in \"ball.speed\". Required."},
  {"if", strings, "", "Only the things of which these comparisons hold are counted."},
  {"range", range, "", "The values that the bins cover. Required.", -huge, huge},
  {"bins", whole, "20", "How many bars.", 1, 500},
  {"curve", word, "\"none\"", "A curve that is fitted to the values.", 0, 0, "none bell maxwell"},
  {"at", point, "", "Its centre. Required.", -far, far},
  {"size", point, "[300, 200]", "Width and height.", 1, far},
  {"color", color, "", "Of the bars."},
  {"counts", flag, "false", "Each bin shows its number."},
  {"unit", number, "", "Px of height for each thing. Without it the bars are scaled to fit.", 1e-6, far},
  {"title", string, "", "A text above it."},
};

/// `keys`, and those that the table of properties gives to these takers.
std::vector<KeySpec> with_properties(std::span<const KeySpec> own, std::uint16_t takers) {
  static std::forward_list<std::string> fallbacks;  // a `KeySpec` only views its default
  std::vector<KeySpec> keys(own.begin(), own.end());
  for (const PropertySpec& spec : property_specs()) {
    if ((spec.key_takers() & takers) == 0) continue;
    const bool thin = takers == takes::tie && spec.property == Property::thickness;
    const auto [low, high] = thin ? usual_tie_thickness : spec.usual.value_or(Range{});
    const std::string_view fallback = fallbacks.emplace_front(low == high ? fmt::format("{}", low) : fmt::format("\"{}..{}\"", low, high));
    keys.push_back({spec.word, ranged, spec.usual ? fallback : "", spec.doc, spec.range.low, spec.range.high, "", spec.key_takers()});
  }
  return keys;
}

const std::vector<KeySpec> all_world_keys = with_properties(world_keys, takes::world);
const std::vector<KeySpec> all_thing_keys = with_properties(thing_keys, takes::all);
const std::vector<KeySpec> all_tie_keys = with_properties(tie_keys, takes::tie);

const TableSpec tables[] = {
  {"world", false, "The space that things move in.", all_world_keys, takes::all | takes::world},
  {"game", false, "Screens, variables and knobs.", game_keys},
  {"sound", false, "The tune or the song, and what plays it.", sound_keys},
  {"ending", false, "The card that bears the last words in a video.", ending_keys},
  {"camera", false, "A view of part of the world that follows a leader.", camera_keys},
  {"pointer", false, "What a mouse or a finger does to balls.", pointer_keys},
  {"controls", false, "What the start screen and the countdown say, by the device in hand.", controls_keys},
  {"buttons", true, "Keys for a touch screen. By default there is one for each key that sentences use; `buttons = []` has none.", button_keys},
  {"aim", false, "A dotted line along the flight that a ball would take.", aim_keys},
  {"lab", false, "Overlays for teaching.", lab_keys},
  {"balls", true, "Discs that move, collide and spin.", all_thing_keys, takes::ball},
  {"walls", true, "Shapes that balls bounce off, and push only if they have a `mass`.", all_thing_keys, takes::wall},
  {"paddles", true, "Walls that a player or the computer moves. They take a wall's keys too.", all_thing_keys, takes::wall | takes::paddle},
  {"ties", true, "Rods, strings and springs. They meet nothing.", all_tie_keys, takes::tie},
  {"rules", true, "What happens when.", rule_keys},
  {"captions", true, "Texts over the picture.", caption_keys},
  {"charts", true, "Live histograms, drawn behind the things.", chart_keys},
  {"plots", true, "Lines of values against time or each other, beside the scene.", plot_keys},
  {"text", false, "[text.zh] and [text.en]: the scene's texts in that language, keyed by the original.", {}},
};
// clang-format on

}  // namespace

std::span<const TableSpec> table_specs() { return tables; }

const TableSpec* find_table(std::string_view name) {
  return find_by(tables, &TableSpec::name, name);
}

const KeySpec* find_key(const TableSpec& table, std::string_view key) {
  return first_where(table.keys, [&](const KeySpec& spec) {
    return spec.key == key && (spec.takers & table.takers) != 0;
  });
}

std::vector<std::string_view> taker_words(std::uint16_t takers) {
  std::vector<std::string_view> words;
  for (const std::string_view word : split(takes::words, ' ')) {
    if ((takers & 1U) != 0) words.push_back(word);
    takers >>= 1U;
  }
  return words;
}

}  // namespace carom
