// What a wrong scene is told, and what files a scene may read.

#include "faults.hpp"

#include <unistd.h>

#include <filesystem>

#include "files/files.hpp"
#include "files/scene_source.hpp"
#include "scene/limits.hpp"

namespace carom {
namespace {

TEST(Faults, ShowThePlaceTheCauseAndTheWayOut) {
  const std::string text = "[[balls]]\nradios = 12\n";
  try {
    load_scene(text);
    FAIL();
  } catch (const BadInput& error) {
    EXPECT_EQ(describe(error, "rings.toml", text),
              "rings.toml:2:1: balls have no key \"radios\"; did you mean \"radius\"?\n"
              "    2 | radios = 12\n"
              "      | ^~~~~~\n");
  }
}

TEST(Faults, AllOfAFileComeAtOnceInOrder) {
  const std::string faults = faults_of(R"([[rules]]
on = "ball hits bottm"
do = "scroe += 1"
[game]
vars = { score = 0 }
[[balls]]
color = "glod"
)");
  EXPECT_EQ(faults,
            "2:17: nothing is named \"bottm\"; did you mean \"bottom\"?\n"
            "3:7: \"scroe\" is not a known word, thing or variable; did you mean \"score\"?\n"
            "7:9: \"glod\" is not a colour; did you mean \"gold\"?\n");
}

TEST(Faults, ALineThatIsNotTomlDoesNotHideTheRest) {
  const std::string faults =
      faults_of("[[balls]]\nname = big\nspeed = 1..5\nmas = 1\nthrough = 'big'\n");
  EXPECT_TRUE(says(faults, "2:8: words and ranges need quotes"));
  EXPECT_TRUE(says(faults, "3:9: words and ranges need quotes"));
  EXPECT_TRUE(says(faults, "4:1: "));
  EXPECT_FALSE(says(faults, "nothing is named"));
}

TEST(Faults, NameTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[[balls]]\ncolour = 'red'", "did you mean \"color\"?"},
      {"[[balls]]\n[game.knobs]\nball.labels = 'words up to 0'", "a number from 1 to 10000"},
      {"[[balls]]\nRADIUS = 3", "did you mean \"radius\"?"},
      {"rules = []\n[[rules]]", "[[rules]] is already written above"},
      {"[[ball]]", "did you mean \"balls\"?"},
      {"[[balls]]\nposition = [1, 2]", "did you mean \"at\"?"},
      {"[[balls]]\nsize = 20", "did you mean \"radius\"?"},
      {"world.gravity = [0, 500]", "1:17: gravity is one number"},
      {"[[balls]]\n[[rules]]\non = 'ball hits floor'\ndo = 'shake'", "did you mean \"bottom\"?"},
      {"[[balls]]\n[[rules]]\non = 'ball hits edge'\ndo = 'shake'", "such as \"ball\", \"bottom\""},
      {"[[rules]]\non = 'time < 1 or time > 2'\ndo = 'shake'", "a rule for each case"},
      {"[[rules]]\non = 'start'\ndo = 'world.gravity = random(1, 9)'", "as in 0..100"},
      {"[[rules]]\non = 'start'\ndo = 'world.background = red'", "the world has no field"},
      {"[[rules]]\non = 'collision'\ndo = 'shake'", "is not a trigger; write \"A hits B\","},
      {"[[rules]]\non = 'tap'\ndo = 'shake'", "is not a trigger; did you mean \"click\"?"},
      {"[[balls]]\n[[rules]]\non = 'ball exits top'\ndo = 'shake'", "did you mean \"escapes\"?"},
      {"[[balls]]\n[[rules]]\non = 'ball sits'\ndo = 'shake'", "not \"sits\"\n"},
      {"[[balls]]\n[[rules]]\non = 'bal hits top'\ndo = 'shake'", "did you mean \"ball\"?"},
      {"game.vars.tin = 0\n[[rules]]\non = 'start'\ndo = 'tin = win(3)'",
       "is not a function; write \"distance\","},
      {"[[balls]]\n[[rules]]\non = 'start'\ndo = 'bounce ball'", "is not an action; write"},
      {"gravity = 3", "it belongs under [world]"},
      {"[[balls]]\nat = [1，2]", "2:8: ， is a full-width"},
      {"[[balls]]\nradius ＝ 2", "＝ is a full-width"},
      {"[[balls]]\nradius =\u00a02\u00a0px", "2:9: this is a wide or no-break space"},
      {"[[balls]]\ncolor = “red”", "curly quote"},
      {"[[balls]]\ncolor = \"red”", "curly quote"},
      {"[[balls]]\ncolor = #fff", "a colour needs quotes"},
      {"[[balls]]\nheading = 45°", "no unit"},
      {"[[balls]]\nbounce = 0,5", "takes a point"},
      {"[[balls]]\nbounce = .5", "write this number as 0.5"},
      {"[[balls]]\rradius = 3\r", "carriage return"},
      {std::string("\xff\xfe[\0w\0", 6), "UTF-16"},
      {"game.title = '\xc4\xe3\xba\xc3'", "1:15: this is not UTF-8"},
      {"[[balls]]\nradius = nan", "finite"},
      {"[[balls]]\nradius = -1", "limit for radius"},
      {"[[balls]]\nradius = '20..2'", "did you mean \"2..20\"?"},
      {"[[balls]]\nradius = []", "empty list"},
      {"[[balls]]\ncount = 1.5", "whole number"},
      {"[[balls]]\nat = 'randon'", "did you mean \"random\"?"},
      {"[[balls]]\nspeed = 1\nvelocity = [1, 1]", "either velocity or speed"},
      {"[[walls]]\nradius = 3", "a box has no radius"},
      {"[[walls]]\nshape = 'line'", "needs the key \"points\""},
      {"[[walls]]\nshape = 'ring'\ngaps = [200, 200]", "gaps overlap"},
      {"[[walls]]\nlegend = { x = 'wall' }\nmap = '''\nxx\nxy\n'''",
       "5:2: \"y\" is not in the map's legend"},
      {"[[balls]]\n[[walls]]\nname = 'ball'", "already names another kind"},
      {"[[rules]]\ndo = 'shake'", "needs the key \"on\""},
      {"[[rules]]\non = 'evry 2'\ndo = 'shake'", "did you mean \"every\"?"},
      {"[[rules]]\non = 'time = 2'\ndo = 'shake'", "takes \"==\""},
      {"[[rules]]\non = 'every 0'\ndo = 'shake'", "above 0"},
      {"[[rules]]\non = 'start'\ndo = 'spawn top'", "an edge"},
      {"[[rules]]\non = 'start'\ndo = 'shake, shake'", "as a list"},
      {"[[balls]]\n[[rules]]\non = 'ball escapes top'\ndo = 'shake'", "shape = \"ring\""},
      {"[[balls]]\n[[rules]]\non = 'start'\ndo = 'ball.x = ball.glow'", "cannot be read"},
      {"[[balls]]\n[[rules]]\non = 'start'\ndo = 'spawn 2 balls'", "did you mean \"ball\"?"},
      {"game.hud = 'a {score'", "never closed"},
      {"sound.notes = 'C4 H4'", "1:19: \"H4\" is not a note"},
      {"format = 2\nfuture = 1", "newer Carom"},
      // These reach assumptions inside the TOML library.
      {"[[[", "1:1: "},
      {"a = 1\né = é", "2:5: "},
  };
  for (const auto& [scene, part] : cases) EXPECT_TRUE(says(faults_of(scene), part)) << scene;
}

TEST(Limits, InputPastOneIsRefusedByName) {
  const std::string rule = "[[rules]]\non = 'start'\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {std::string(max_scene_bytes + 1, '#'), "size limit"},
      {"a = " + repeated("[", 100'000), "nesting"},
      {repeated("a.", 100'000) + "a = 1", "nesting"},
      {rule + "do = 'world.gravity = " + repeated("(", 1000) + "'", "nesting"},
      {rule + "do = 'world.gravity = " + repeated("1+", 1000) + "1'", "terms"},
      {repeated(rule + "do = 'shake'\n", max_rules + 1), "rules"},
      {"[[balls]]\ncount = 1e9", "limit for count"},
      {"[[walls]]\ngrid = [100000, 100000]", "walls"},
      {"[[balls]]\nspeed = 1e300", "limit for speed"},
      {"[[walls]]\npath = 'M0 0" + repeated("h1", max_segments + 1) + "'", "path segments"},
      {"game.hud = '" + repeated("x", max_text_bytes + 1) + "'", "bytes in a text"},
  };
  for (const auto& [scene, part] : cases) {
    const std::string faults = faults_of(scene);
    EXPECT_TRUE(says(faults, part));
    EXPECT_TRUE(says(faults, "limit"));
  }
}

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder / "场景/sounds"); }
  void TearDown() override { fs::remove_all(folder); }

  std::string faults_with(const std::string& text) {
    write_file(folder / "场景/a.toml", text);
    return faults_from([&] { load_scene(open_scene(folder / "场景/a.toml"), {}); });
  }

  const fs::path folder = fs::temp_directory_path() / ("carom-files-" + std::to_string(getpid()));
};

TEST_F(Files, ASceneReadsOnlyFromItsOwnFolderAndBelow) {
  write_file(folder / "outside.mid", "private");
  write_file(folder / "场景/sounds/inside.mid", "tune");
  fs::create_symlink(folder / "outside.mid", folder / "场景/link.mid");
  EXPECT_EQ(faults_with("sound.midi = 'sounds/inside.mid'"), "");
  EXPECT_EQ(faults_with("sound.midi = '.\\sounds\\inside.mid'"), "");
  for (const std::string& name : {std::string("../outside.mid"), std::string("link.mid"),
                                  (folder / "outside.mid").string()}) {
    EXPECT_TRUE(says(faults_with("sound.midi = '" + name + "'"), "only from its own folder"));
  }
  EXPECT_TRUE(says(faults_with("sound.midi = 'none.mid'"), "1:14: there is no file"));
}

TEST_F(Files, APictureIsCheckedAtLoad) {
  write_file(folder / "场景/words.png", "not a picture");
  // The header of a PNG that claims 20,000 × 20,000 grey pixels.
  using namespace std::string_literals;
  write_file(folder / "场景/huge.png",
             "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\0\0\0\0crc.\0\0\0\1IDATx"s);
  EXPECT_TRUE(says(faults_with("world.background = 'words.png'"), "not a PNG or JPEG"));
  EXPECT_TRUE(says(faults_with("world.background = 'huge.png'"), "is past the picture size limit"));
}

TEST_F(Files, AnAbandonedWriteLeavesTheOldFileAndNothingElse) {
  const fs::path path = folder / "场景/sounds/kept.txt";
  write_file(path, "old");
  PendingFile(path).append("new");
  EXPECT_EQ(read_file(path, 100), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(path.parent_path()), {}), 1);
}

}  // namespace
}  // namespace carom
