// A beginner's slips: each is told once, at its own place, with the way to mend it.

#include <algorithm>

#include "faults.hpp"
#include "scene/messages.hpp"

namespace carom {
namespace {

struct Told {
  std::string scene;
  std::string place;
  std::string advice;
};

void expect_told(const std::vector<Told>& cases) {
  for (const auto& [scene, place, advice] : cases) {
    const std::string faults = faults_of(scene);
    EXPECT_TRUE(faults.starts_with(place + ": ")) << scene << "\n" << faults;
    EXPECT_TRUE(says(faults, advice)) << scene;
    EXPECT_EQ(std::count(faults.begin(), faults.end(), '\n'), 1) << scene << "\n" << faults;
  }
}

TEST(Slips, OfHeadings) {
  const std::string rule = "\non = 'start'\ndo = 'shake'\n";
  expect_told({
      {"[rules]" + rule + "[rules]" + rule, "1:1", "write [[rules]]"},
      {"[rules]" + rule + "[[rules]]" + rule, "1:1", "write [[rules]]"},
      {"[[rules]]" + rule + "[rules] # two" + rule, "4:1", "write [[rules]]"},
      {"[balls]\r\n\r\n[balls]\r\n", "1:1", "write [[balls]]"},
      {"[wall]\n[wall]", "1:1", "write [[walls]]"},
      {"[world]\ngravity = 1\n[world]\nbounce = 1\n", "3:1", "[world] is already written above"},
      {"[[rules]" + rule, "1:1", "is written [[rules]]"},
      {"[rules]]" + rule, "1:1", "is written [[rules]]"},
      {"[world\ngravity = 1", "1:1", "is written [world]"},
      {"world]\ngravity = 1", "1:1", "is written [world]"},
      {"[ [balls] ]", "1:1", "is written [[balls]]"},
      {"[my world]", "1:1", "one name in brackets"},
      {"[world.]", "1:1", "one name in brackets"},
      {"[]", "1:1", "one name in brackets"},
      {"game = { title = 'a' }\n[game.vars]", "2:1", "already written above"},
  });
}

TEST(Slips, OfAForgottenHeading) {
  expect_told({
      {"[[rules]]\non = 'start'\ndo = 'shake'\non = 'click'\ndo = 'shake'", "4:1",
       "on line 2; to begin another, write a heading such as [[rules]] above"},
      {"[[balls]]\nat = [1, 2]\n\nname = 'b'\nat = [3, 4]", "4:1", "such as [[balls]] above"},
      {"[[balls]]\nat = [1, 2]\n\nat = [3, 4]", "4:1", "such as [[balls]] above"},
      {"[[walls]]\npoints = [\n[0, 0],\n[9, 9]\n]\npoints = [\n[1, 1]\n]", "6:1",
       "[[walls]] above"},
      {"[world]\ngravity = 1\ngravity = 2", "3:1", "already set on line 2; keep one"},
      {"game.vars = { a = 1, a = 2 }", "1:26", "keep one"},
  });
}

TEST(Slips, OfLinesRunTogether) {
  expect_told({
      {"[[balls]] count = 3", "1:11", "begin a new one before \"count\""},
      {"[[balls]]\ncount = 3, radius = 9", "2:12", "before \"radius\""},
      {"[[balls]]\ncolor = 'red' radius = 9", "2:15", "before \"radius\""},
      {"[[balls]]\nat = [1, 2]; radius = 9", "2:14", "before \"radius\""},
  });
}

TEST(Slips, OfAPartTooManyOrTooFew) {
  expect_told({
      {"[[balls]]\nat = [1,, 2]", "2:9", ", does not belong here"},
      {"world = { gravity = 1,, trail = 1 }", "1:23", ", does not belong here"},
      {"world = { gravity = 1, trail 1 }", "1:30", "= is missing here"},
      {"world = { gravity = }", "1:21", "a value is missing"},
      {"[world]\n= 3", "2:1", "a key is missing"},
      {"game.title = 'a\x01z'", "1:16", "invisible control character"},
      {"world.gravity = 1e999", "1:17", "too large"},
  });
}

TEST(Slips, OfQuotes) {
  expect_told({
      {"[[balls]]\ncolor = \"red\nradius = 3", "2:9", "a closing \" is missing"},
      {"[[balls]]\ncolor = \"#f00", "2:9", "a closing \" is missing"},
      {"[[balls]]\ncolor = \"red'\n", "2:9", "a closing \" is missing"},
      {"[[balls]]\ncolor = red\"\n", "2:9", "need quotes: \"red\""},
      {"[[balls]]\ncolor = [\"red, \"blue\"]\n", "2:9", "a closing \" is missing"},
      {"[[balls]]\ncolor = [\n  \"red,\n  \"blue\"\n]", "3:3", "a closing \" is missing"},
      {"[[walls]]\nmap = '''\nxx\n\n[world]\n", "2:7", "end the text with '''"},
      {"game.title = \"My \"big\" game\"", "1:19", "write \\\""},
      {"```toml\n[[balls]]\n", "1:1", "only wraps the scene"},
      {"[[balls]]\n```\n", "2:1", "only wraps the scene"},
      {"game.title = 'score' += 1", "1:22", "outside the quotes"},
      {"game.title = Tom's game", "1:14", "need quotes: \"Tom's game\""},
      {"world.background = \"art\\sky.png\"", "1:25", "for a backslash"},
      {"[[balls]]\ncolor = [red, blue]", "2:10", "need quotes: \"red\""},
      {"[[balls]]\ncolor = [#f00, #00f]\nradius = 2", "2:10", "needs quotes"},
      {"[[balls]]\ncolor = rgb(1, 2, 3)", "2:9", "need quotes: \"rgb(1, 2, 3)\""},
      {"[[rules]]\non = ball hits \"wall\"\ndo = 'shake'", "2:6", "quotes: \"ball hits wall\""},
      {"[[rules]]\non = time > 3\ndo = 'shake'", "2:6", "need quotes: \"time > 3\""},
      {"[[rules]]\non = 'start'\ndo = score += 1", "3:6", "need quotes: \"score += 1\""},
  });
}

TEST(Slips, OfBrackets) {
  expect_told({
      {"[[balls]]\nat = [250, 462\n\nradius = 3", "2:6", "never closed; add ]"},
      {"[[balls]]\nat = [250, 462\n[[walls]]", "2:6", "never closed; add ]"},
      {"[[balls]]\nat = [250, 462\n", "2:6", "never closed; add ]"},
      {"[[balls]]\nat = [250, 462 # fed\n", "2:6", "never closed; add ]"},
      {"[game]\nvars = { a = 1\nhud = 'a'", "2:8", "never closed; add }"},
      {"[[walls]]\npoints = [\n  [0, 0],\n  [9, 9,\n  [5, 5],\n]\nat = [1, 1]", "4:3", "add ]"},
      {"[[balls]]\nat = [1, 2]]", "2:12", "closes nothing"},
      {"[[balls]]\nat = 1, 2]", "2:10", "add [ before the first item"},
      {"[[balls]]\nat = (250, 462)", "2:6", "square brackets: [250, 462]"},
      {"[[balls]]\nat = [250, 462)", "2:6", "square brackets: [250, 462]"},
      {"[[balls]]\nat = {250, 462}", "2:6", "square brackets: [250, 462]"},
      {"[[balls]]\nat = [(1, 2), (3, 4)]", "2:6", "square brackets: [[1, 2], [3, 4]]"},
      {"[[balls]]\ncolor = 'red', 'blue'", "2:9", "square brackets: ['red', 'blue']"},
      {"[[balls]]\nat = [1, 2], [3, 4]", "2:6", "square brackets: [[1, 2], [3, 4]]"},
      {"[[balls]]\nat = [250 462]", "2:9", "a comma is missing"},
      {"[[balls]]\ncolor = [\n  'red'\n  'blue'\n]", "3:7", "a comma is missing"},
      {"[[balls]]\nat = 250 462", "2:6", "as in [1, 2]"},
  });
}

TEST(Slips, OfRanges) {
  expect_told({
      {"[[balls]]\nradius = 2..20", "2:10", "need quotes: \"2..20\""},
      {"[[balls]]\nradius = 0.5..2.5 # px", "2:10", "need quotes: \"0.5..2.5\""},
      {"[[balls]]\nradius = 2-20", "2:10", "need quotes: \"2..20\""},
      {"[[balls]]\nradius = 2 to 20", "2:10", "need quotes: \"2..20\""},
      {"[[balls]]\nheading = -45..45", "2:11", "need quotes: \"-45..45\""},
      {"[[balls]]\nat = [5, 100..400]", "2:10", "need quotes: \"100..400\""},
      {"[game]\nknobs = { a = 1..9 }", "2:15", "need quotes: \"1..9\""},
      {"[[balls]]\nradius = 30/2", "2:10", "write the result"},
  });
}

TEST(Slips, FromOtherLanguages) {
  expect_told({
      {"[[balls]]\nradius: 3", "2:7", "takes =, not a colon"},
      {"[game]\nvars = { score: 0 }", "2:15", "takes =, not a colon"},
      {"[[balls]]\nradius 3", "2:1", "key = value"},
      {"[[balls]]\nradius == 3", "2:9", "delete it"},
      {"[[balls]]\nradius = 3;", "2:11", "delete it"},
      {"[[balls]]\ncolor = 'red',", "2:14", "delete it"},
      {"// balls\n[[balls]]", "1:1", "begins with #"},
      {"[[rules]]\non = 'start'\nscore += 1", "3:1", "do = \"score += 1\""},
  });
}

TEST(Slips, OfSignsInSentences) {
  const std::string rule = "game.vars = { score = 0 }\n[[balls]]\n[[rules]]\n";
  expect_told({
      {rule + "on = 'start'\ndo = 'score =+ 10'", "5:13", R"(write "+=" here, not "=+")"},
      {rule + "on = 'start'\ndo = 'ball.speed =* 2'", "5:18", R"(write "*=")"},
      {rule + "on = 'start'\ndo = 'score + = 1'", "5:13", R"(write "+=")"},
      {rule + "on = 'start'\ndo = 'score++'", "5:12", R"(write "+= 1")"},
      {rule + "on = 'start'\ndo = 'score == 1'", "5:13", R"(write "=")"},
      {rule + "on = 'start'\ndo = 'score + 1'", "5:13", "expected =, +="},
      {rule + "on = 'score => 10'\ndo = 'shake'", "4:13", R"(write ">=")"},
      {rule + "on = 'score <> 10'\ndo = 'shake'", "4:13", R"(write "!=")"},

  });
}

TEST(Slips, OfAnyOneCharacterAreToldWithinTheText) {
  const std::string scene =
      "[[balls]]\nat = [\n[1, 2]]\nvars = { '球' = 1 } # a\n[[balls]]\nlabel = \"x\"";
  for (std::size_t at = 0; at <= scene.size(); ++at) {
    std::vector<std::string> slips{scene.substr(0, at), std::string(scene).erase(at, 1)};
    for (const char mark : std::string_view("\"'[]{}(=#,\\\n"))
      slips.push_back(std::string(scene).insert(at, 1, mark));
    for (const std::string& slip : slips) {
      const std::string faults = faults_of(slip);
      if (faults.empty()) continue;
      EXPECT_GE(std::stoi(faults), 1) << slip;
      EXPECT_LE(std::stoi(faults), std::count(slip.begin(), slip.end(), '\n') + 1) << slip;
    }
  }
}

TEST(Slips, OfAFilesName) {
  const LoadOptions options{
      .read_file = [](const std::string&, FileKind) { return std::optional<std::string>(); },
      .list_files =
          [] { return std::vector<std::string>{"art/sky.png", "dog.png.png", "my cat.png"}; }};
  const auto told = [&](const std::string& name) {
    return faults_of("[[balls]]\npicture = '" + name + "'", options);
  };
  EXPECT_TRUE(says(told("My cat.png"), "capital letters matter, so write \"my cat.png\""));
  EXPECT_TRUE(says(told("my cat.jpg"), "did you mean \"my cat.png\"?"));
  EXPECT_TRUE(says(told("my_cat.png"), "did you mean \"my cat.png\"?"));
  EXPECT_TRUE(says(told("dog.png"), "did you mean \"dog.png.png\"?"));
  EXPECT_TRUE(says(told("sky.png"), "did you mean \"art/sky.png\"?"));
  EXPECT_FALSE(says(told("elephant.png"), "did you mean"));
}

TEST(Slips, ThatHaveNoAdviceStillHaveAPlaceAndTheHostsLanguage) {
  set_message_language(Language::zh);
  expect_told({
      {"[[balls]]\nat = [1, 2]px", "2:12", "TOML 语法不允许在这里写 \"px\""},
      {"world..gravity = 1", "1:7", "TOML 语法不允许在这里写 \".gravity\""},
      {"world.\n", "1:7", "这一行没有写完"},
  });
  set_message_language(Language::en);
}

TEST(Slips, AreToldInTheHostsLanguage) {
  set_message_language(Language::zh);
  const std::string faults = faults_of("[[balls]]\nat = (1, 2)\ncolor = 'glod'");
  set_message_language(Language::en);
  EXPECT_EQ(faults,
            "2:6: 一对数或列表要用方括号：[1, 2]\n"
            "3:9: \"glod\" 不是颜色；你是不是想写 \"gold\"？\n");
}

}  // namespace
}  // namespace carom
