
#include <array>
#include <utility>

#include "base/lists.hpp"
#include "lang/sentences.hpp"
#include "lang/values.hpp"
#include "scene/diagnostic.hpp"
#include "scene/messages.hpp"
#include "scene/strings.hpp"

namespace carom {
namespace {

using Kind = Action::Kind;
using Use = ExpressionParser::Use;

class ActionParser {
 public:
  ActionParser(std::string_view sentence, const Symbols& symbols, Context context,
               const std::function<Text(std::string_view)>& read_text)
      : scanner_(sentence), symbols_(symbols), context_(context), read_text_(read_text) {}

  Action parse() {
    if (!assigns_variable() && scanner_.take("after")) {
      action_.after = duration();
      scanner_.expect(":");
    }
    if (!assignment()) command();
    while (modifier()) {
    }
    scanner_.expect_end();
    return std::move(action_);
  }

 private:
  static std::optional<Action::Op> take_operator(Scanner& scanner) {
    using Op = Action::Op;
    static constexpr std::array<std::pair<std::string_view, Op>, 5> operators{{
        {"+=", Op::add},
        {"-=", Op::subtract},
        {"*=", Op::multiply},
        {"/=", Op::divide},
        {"=", Op::assign},
    }};
    for (const auto& [token, op] : operators) {
      if (!scanner.sees("==") && scanner.take(token)) return op;
    }
    return std::nullopt;
  }

  /// A variable may have the name of a command, such as `spawn`.
  bool assigns_variable() {
    Scanner ahead = scanner_;
    return ahead.take_name(symbols_.variables) && take_operator(ahead);
  }

  Expression duration() {
    Expression seconds = parser_.expression();
    for (const std::string_view unit : {"seconds", "second", "s"}) scanner_.take(unit);
    return seconds;
  }

  void expect_operator() {
    scanner_.refuse_spellings({{"=+", "+="},
                               {"=*", "*="},
                               {"=/", "/="},
                               {"+ =", "+="},
                               {"- =", "-="},
                               {"* =", "*="},
                               {"/ =", "/="},
                               {"++", "+= 1"},
                               {"--", "-= 1"},
                               {"==", "="},
                               {":=", "="}});
    const auto op = take_operator(scanner_);
    if (!op) scanner_.fail(tr("expected =, +=, -=, *= or /=, not {}", scanner_.next_quoted()));
    action_.op = *op;
  }

  bool assignment() {
    if (const auto owner = parser_.take_owner()) {
      action_.subject = *owner;
      action_.field = parser_.field(owner->name, Use::write);
      action_.kind = action_.field.property == Property::color ? Kind::set_color : Kind::set_field;
    } else if (assigns_variable()) {
      action_.kind = Kind::set_variable;
      action_.variable = parser_.take_variable().value_or(0);
    } else if (const auto field = parser_.take_world_field(Use::write)) {
      action_.kind = Kind::set_field;
      action_.field = *field;
    } else {
      return false;
    }
    if (action_.kind == Kind::set_color) {
      scanner_.expect("=");
      paint();
    } else {
      expect_operator();
      action_.value = parser_.expression();
    }
    return true;
  }

  void paint() {
    action_.source = parser_.take_owner();
    if (action_.source) {
      scanner_.expect("color");
      return;
    }
    const std::string_view rest = Scanner(scanner_).take_rest();
    std::string_view written = scanner_.take_chunk();
    // A colour such as rgb(1, 2, 3) runs on to its bracket.
    while (written.find('(') != std::string_view::npos &&
           written.find(')') == std::string_view::npos && !scanner_.at_end()) {
      const std::string_view more = scanner_.take_chunk();
      written = rest.substr(0, more.data() + more.size() - rest.data());
    }
    const bool quoted =
        written.size() > 2 && (written.starts_with('"') || written.starts_with('\''));
    if (quoted) written = written.substr(1, written.size() - 2);
    const auto found = parse_paint(written);
    if (!found) throw Mistake(written, not_a_color(written));
    action_.paint = *found;
  }

  NameId declared_group() {
    const std::string_view written = scanner_.next_word();
    const NameId name = parser_.group();
    if (symbols_.takers[name] == 0) {
      throw Mistake(written,
                    tr("{} is an edge of the world, and no more can be made", quote(written)));
    }
    return name;
  }

  void spawn() {
    Scanner ahead = scanner_;
    const bool names_group = ahead.take_name(symbols_.groups) && !ahead.sees(".");
    ahead = scanner_;
    ahead.take_chunk();
    if (!names_group && !ahead.at_end() && !ahead.sees("at")) action_.value = parser_.expression();
    const std::string_view written = scanner_.next_word();
    action_.group = declared_group();
    if (scanner_.sees("at") && symbols_.is_tie(action_.group))
      scanner_.fail(tr("a tie has ends and no place; write tie A to B as {}", written));
    if (!scanner_.take("at")) return;
    action_.at_pointer = scanner_.take("pointer");
    if (!action_.at_pointer) action_.source = parser_.subject();
  }

  void turn() {
    action_.subject = parser_.subject();
    scanner_.expect("into");
    const std::string_view written = scanner_.next_word();
    action_.group = declared_group();
    if (symbols_.is_ball(action_.subject.name) != symbols_.is_ball(action_.group) ||
        symbols_.is_tie(action_.subject.name) != symbols_.is_tie(action_.group)) {
      throw Mistake(written,
                    tr("a ball turns only into a ball, a wall into a wall, and a tie into a tie"));
    }
  }

  void mark() {
    const std::string_view written = scanner_.next_word();
    action_.subject = parser_.subject();
    if (!symbols_.is_ball(action_.subject.name))
      throw Mistake(written, tr("only a ball leaves marks"));
  }

  Subject tied_thing() {
    const std::string_view written = scanner_.next_word();
    const Subject subject = parser_.subject();
    if (symbols_.is_tie(subject.name)) throw Mistake(written, meets_nothing(written));
    return subject;
  }

  void tie() {
    action_.subject = tied_thing();
    scanner_.expect("to");
    if (scanner_.take("[")) {
      action_.point[0] = parser_.expression();
      scanner_.expect(",");
      action_.point[1] = parser_.expression();
      scanner_.expect("]");
    } else if (!symbols_.groups.find("pointer") && scanner_.take("pointer")) {
      action_.at_pointer = true;
    } else {
      action_.source = tied_thing();
    }
    const bool named = scanner_.take("as");
    const std::string_view written = scanner_.next_word();
    action_.group =
        named ? parser_.group() : static_cast<NameId>(symbols_.groups.find("tie").value_or(0));
    if (!symbols_.is_tie(action_.group))
      throw Mistake(written, tr("write as NAME, with the name of a [[ties]] table"));
  }

  void play() {
    action_.sound = Sound::next_note;
    if (scanner_.take("next note")) return;
    action_.sound = Sound::next_slice;
    if (scanner_.take("next slice")) return;
    std::vector<std::string_view> sounds = split(sound_words, ' ');
    for (std::size_t i = 0; i < sounds.size(); ++i) {
      action_.sound = static_cast<Sound>(static_cast<std::size_t>(Sound::pop) + i);
      if (scanner_.take(sounds[i])) return;
    }
    const std::string_view written = scanner_.take_rest();
    const auto pitch = parse_note(written);
    if (!pitch) {
      sounds.insert(sounds.end(), {"next note", "next slice"});
      throw Mistake(written, tr("play takes a note such as C5, {}, not {}{}", alternatives(sounds),
                                quote(written), did_you_mean(written, sounds)));
    }
    action_.sound = Sound::note;
    action_.pitch = *pitch;
  }

  void command() {
    static constexpr auto commands = std::to_array<std::pair<std::string_view, Kind>>({
        {"spawn", Kind::spawn},
        {"remove", Kind::remove},
        {"turn", Kind::turn},
        {"tie", Kind::tie},
        {"cut", Kind::cut},
        {"play", Kind::play},
        {"burst", Kind::burst},
        {"flash", Kind::flash},
        {"stamp", Kind::stamp},
        {"thread", Kind::thread},
        {"shake", Kind::shake},
        {"rank", Kind::rank},
        {"win", Kind::win},
        {"lose", Kind::lose},
    });
    for (const auto& [word, kind] : commands) {
      if (!scanner_.take(word)) continue;
      action_.kind = kind;
      operands();
      return;
    }
    if (parser_.take_variable()) expect_operator();
    Scanner after = scanner_;
    after.take_word();
    const std::string_view word = scanner_.next_word();
    if (word.empty() || after.sees(".") || take_operator(after) || symbols_.groups.find(word)) {
      parser_.fail_unknown({});
    }
    std::vector<std::string_view> known{"after"};
    for (const auto& command : commands) known.push_back(command.first);
    scanner_.fail(tr("{} is not an action{}", quote(word), hint_among(word, known)), true);
  }

  void operands() {
    switch (action_.kind) {
      case Kind::spawn:
        return spawn();
      case Kind::turn:
        return turn();
      case Kind::tie:
        return tie();
      case Kind::play:
        return play();
      case Kind::stamp:
      case Kind::thread:
        return mark();
      case Kind::shake:
        return;
      case Kind::win:
      case Kind::lose:
        if (!scanner_.at_end()) scanner_.expect(":");
        action_.text = read_text_(scanner_.take_rest());
        return;
      default:
        action_.subject = parser_.subject();
    }
  }

  bool modifier() {
    const Kind kind = action_.kind;
    const bool counts = kind == Kind::set_variable || kind == Kind::set_field;
    const bool has_subject = !contains(
        std::array{Kind::set_variable, Kind::spawn, Kind::play, Kind::shake, Kind::win, Kind::lose},
        kind);
    if (counts && scanner_.take("up to")) {
      action_.up_to = parser_.expression();
    } else if (counts && scanner_.take("down to")) {
      action_.down_to = parser_.expression();
    } else if ((counts || kind == Kind::set_color) && scanner_.take("for")) {
      action_.lasting = duration();
    } else if (has_subject && scanner_.take("within")) {
      Expression distance = parser_.expression();
      scanner_.expect("of");
      action_.reach = Reach{std::move(distance), parser_.place()};
    } else {
      return false;
    }
    return true;
  }

  Scanner scanner_;
  const Symbols& symbols_;
  Context context_;
  const std::function<Text(std::string_view)>& read_text_;
  ExpressionParser parser_{scanner_, symbols_, context_};
  Action action_;
};

}  // namespace

Action parse_action(std::string_view sentence, const Symbols& symbols, Context context,
                    const std::function<Text(std::string_view)>& read_text) {
  return ActionParser(sentence, symbols, context, read_text).parse();
}

}  // namespace carom
