// The real program, in a real window, with real key presses.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "window/desktop.hpp"

namespace carom {
namespace {

/// Space scores, and the key in A's place wins. It waits for as long as a test needs.
constexpr std::string_view patient_game = R"(
[world]
background = "#204060"
[game]
title = "Patient"
intro = "Press Space"
vars = { score = 0 }
[[balls]]
at = [100, 100]
velocity = [170, 0]
[[paddles]]
at = [400, 580]
[[rules]]
on = "key space"
do = ["score += 1", "play boom"]
[[rules]]
on = "key a"
do = "win: Won with {score}"
)";

std::string toy(const std::string& title, const std::string& background) {
  return "[game]\ntitle = '" + title + "'\n[world]\nsize = 'window'\nbackground = '" + background +
         "'\n";
}

bool rests(const Process& program) {
  return eventually([&] {
    const long before = program.cpu_time();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return program.cpu_time() - before <= 2;
  });
}

TEST(Window, GoesByKeysFromTheMenuToAnEndScreenAndBack) {
  Desktop desktop;
  Window window(desktop, {"play", "--seed", "1"});
  ASSERT_TRUE(window.comes_to("Carom"));
  window.press({"Right", "Right", "Right", "Right", "Return"});
  ASSERT_TRUE(window.comes_to("Pong - Ready - Carom"));
  window.press({"Return", "Escape"});
  ASSERT_TRUE(window.comes_to("Pong - Paused - Carom"));
  // With the paddle in a corner, the game is soon over.
  window.press({"Return"});
  desktop.run({"xdotool", "keydown", "Left"});
  ASSERT_TRUE(window.comes_to("Pong - You "));
  desktop.run({"xdotool", "keyup", "Left"});
  EXPECT_TRUE(rests(*window.program));
  window.press({"Down", "Return"});
  ASSERT_TRUE(window.comes_to("Carom"));
  window.press({"ctrl+q"});
  EXPECT_EQ(window.program->wait(), 0) << window.program->output();
}

TEST(Window, RemembersTheLanguageThatWasChosenInTheMenu) {
  Desktop desktop;
  {
    Window window(desktop, {"play", "--mute"});
    window.press({"Up", "Return", "Down", "Return", "p"});
    ASSERT_TRUE(window.comes_to("弹弹球 - 已暂停 - Carom"));
    window.close();
  }
  EXPECT_FALSE(mentions(desktop.folder.read("data/carom/saved.json"), "muted"));
  Window again(desktop, {"play", "pong"});
  EXPECT_TRUE(again.comes_to("乒乓 - 准备 - Carom"));
  again.close();
}

TEST(Window, RecordsEachGameSoThatItRepeatsWithKeysByTheirPlace) {
  Desktop desktop;
  desktop.folder.write("game.toml", patient_game);
  desktop.run({"setxkbmap", "fr"});
  Window window(desktop, {"play", "game.toml", "--record", "match.txt"});
  ASSERT_TRUE(window.comes_to("Patient - Ready - Carom"));
  window.press({"Return", "Left", "space", "38"});  // 38 is A's place, which says Q on AZERTY
  ASSERT_TRUE(window.comes_to("Patient - Won with 1 - Carom"));
  window.press({"l", "59"});  // the comma's place
  ASSERT_TRUE(window.comes_to("Patient - Paused - Carom"));
  window.press({"l", "r"});
  ASSERT_TRUE(window.comes_to("Patient - Carom"));
  // The next game is saved when it pauses. What was stepped back to has a file before it, unless
  // that was the very start.
  ASSERT_TRUE(eventually([&] {
    window.press({"p", "p", "Right"});
    return mentions(desktop.folder.read("match-2.txt") + desktop.folder.read("match-3.txt"),
                    "press right");
  }));
  window.close();
  EXPECT_TRUE(mentions(window.program->output(), "Recorded match-2.txt"));

  const std::string repeated = desktop.run({CAROM_PROGRAM_PATH, "run", "game.toml", "--input",
                                            "match.txt", "--seconds", "999", "--json"});
  EXPECT_TRUE(mentions(repeated, "\"win\"")) << repeated;
  Window replay(desktop, {"play", "match.txt"});
  EXPECT_TRUE(replay.comes_to("Patient - Won with 1 - Carom"));
  replay.close();
}

TEST(Window, PausesAGameThatLosesTheFocusAndKeepsTheBestOfTwoWindows) {
  Desktop desktop;
  desktop.folder.write("one.toml", patient_game);
  desktop.folder.write("two.toml", patient_game);
  desktop.folder.write("data/carom/saved.json", "{\"version\": 1, \"best\": {\"po");
  Window one(desktop, {"play", "one.toml"});
  one.press({"Return"});
  ASSERT_TRUE(one.comes_to("Patient - Carom"));
  Window two(desktop, {"play", "two.toml"});
  ASSERT_TRUE(one.comes_to("Patient - Paused - Carom"));
  EXPECT_TRUE(rests(*one.program));
  two.press({"Return", "space", "a"});
  ASSERT_TRUE(two.comes_to("Patient - Won with 1 - Carom"));
  one.focus();
  one.press({"Return", "space", "a"});
  ASSERT_TRUE(one.comes_to("Patient - Won with 1 - Carom"));
  one.close();
  two.close();

  const std::string saved = desktop.folder.read("data/carom/saved.json");
  EXPECT_TRUE(mentions(saved, "/one.toml\": 1") && mentions(saved, "/two.toml\": 1")) << saved;
  EXPECT_TRUE(mentions(one.program->output(), "saved.damaged-1.json"));
  EXPECT_TRUE(desktop.folder.read("data/carom/saved.damaged-1.json").ends_with("{\"po"));
}

TEST(Window, ReloadsASavedFileAndPlaysOnThroughAnError) {
  Desktop desktop;
  const auto shows = [&](std::uint32_t color) {
    return eventually([&] { return desktop.pixel(320, 200) == color; });
  };
  desktop.folder.write("toy.toml", toy("One", "#102030"));
  Window window(desktop, {"play", "toy.toml"});
  ASSERT_TRUE(window.comes_to("One - Carom"));
  EXPECT_TRUE(shows(0x102030));

  desktop.folder.write("toy.toml", toy("Two", "#405060") + "gravty = 5\n");
  ASSERT_TRUE(window.comes_to("One - Error in the file - Carom"));
  EXPECT_TRUE(shows(0x102030));
  EXPECT_TRUE(mentions(window.program->output(), "toy.toml:6:1:"));

  std::FILE* in_place = std::fopen((desktop.folder.path() + "toy.toml").c_str(), "w");
  std::fputs(toy("Three", "#708090").c_str(), in_place);
  std::fclose(in_place);
  ASSERT_TRUE(window.comes_to("Three - Carom"));
  EXPECT_TRUE(shows(0x708090));
  window.close();
}

TEST(Window, ScalesWithTheDesktopAndFollowsAResizeAndTheMouse) {
  Desktop desktop("900x700");
  desktop.folder.write(".Xdefaults", "Xft.dpi: 192\n");
  desktop.folder.write("toy.toml", toy("Toy", "#102030") + R"(
[[rules]]
on = "click"
do = "win: {pointer.x},{pointer.y} of {world.width}x{world.height}"
)");
  Window window(desktop, {"play", "toy.toml"});
  ASSERT_TRUE(window.comes_to("Toy - Carom"));
  window.xdotool("windowmove", {"0", "0"});
  window.xdotool("windowsize", {"800", "696"});
  ASSERT_TRUE(eventually([&] { return desktop.pixel(798, 694) == 0x102030; }));
  window.click(200, 96 + 100);  // under a toolbar of twice 48
  EXPECT_TRUE(window.comes_to("Toy - 100,50 of 400x300 - Carom"));
  window.close();
}

TEST(Window, EditsNamesWithACaretAndUndoAndSavesTheResult) {
  Desktop desktop("1280x800");
  desktop.folder.write("result.csv", "someone else's");
  desktop.folder.write("draw.toml", R"(
game = { title = "Draw", intro = "Names", knobs = { "ball.labels" = "words" } }
balls = [{ labels = "ann, bo", at = "random" }]
rules = [{ on = "start", do = ["rank all ball", "win: Drawn\n{ranking}"] }]
)");
  Window window(desktop, {"play", "draw.toml"});
  ASSERT_TRUE(window.comes_to("Draw - Ready - Carom"));
  window.press({"Up", "Return"});
  ASSERT_TRUE(rests(*window.program));  // SDL gives letters only once the box has asked for them
  window.press(
      {"Home", "Delete", "j", "o", "End", "comma", "c", "y", "x", "ctrl+z", "Tab", "Return"});
  ASSERT_TRUE(window.comes_to("Draw - Drawn - Carom"));
  window.press({"Down", "Down", "Return"});
  EXPECT_TRUE(eventually([&] {
    return desktop.folder.read("result-2.csv").ends_with("1,jonn\r\n2,bo\r\n3,cy\r\n");
  })) << desktop.folder.read("result-2.csv");
  EXPECT_EQ(desktop.folder.read("result.csv"), "someone else's");
  window.close();
}

TEST(Window, ShowsAStillFirstScreenWhole) {
  Desktop desktop("1280x800");
  desktop.folder.write("still.toml", "game = { title = 'Still', intro = 'Wait' }");
  const auto program = desktop.start({CAROM_PROGRAM_PATH, "play", "still.toml"});
  // Far from the corner, and with no event that would have it drawn again.
  EXPECT_TRUE(eventually([&] { return desktop.pixel(1100, 700) != 0; }));
}

TEST(Window, SoundsThroughTheDeviceAndPlaysWithoutOne) {
  Desktop desktop;
  desktop.folder.write("game.toml", patient_game);
  const auto loudest = [&](const std::string& name) {
    const std::string bytes = desktop.folder.read(name);
    std::vector<float> samples(bytes.size() / sizeof(float) + 1);
    std::copy_n(bytes.data(), bytes.size() - bytes.size() % sizeof(float),
                reinterpret_cast<char*>(samples.data()));
    return *std::max_element(samples.begin(), samples.end());
  };
  const auto play = [&](const Words& environment, const Words& keys) {
    auto window = std::make_unique<Window>(desktop, Words{"play", "game.toml"}, environment);
    window->press(keys);
    EXPECT_TRUE(window->comes_to("Patient - Won with 1 - Carom"));
    return window;
  };

  const auto loud =
      play({"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=loud.raw"}, {"Return", "space", "a"});
  EXPECT_TRUE(eventually([&] { return loudest("loud.raw") > 0.05; }));
  loud->close();
  EXPECT_LE(loudest("loud.raw"), 1);

  play({"SDL_AUDIODRIVER=none"}, {"Return", "space", "a"})->close();

  const auto muted =
      play({"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=muted.raw"}, {"m", "Return", "space", "a"});
  const std::size_t enough = desktop.folder.read("muted.raw").size() + 100'000;
  EXPECT_TRUE(eventually([&] { return desktop.folder.read("muted.raw").size() > enough; }));
  muted->close();
  EXPECT_EQ(loudest("muted.raw"), 0);
}

TEST(Window, WithoutADisplayNamesTheCommandsThatNeedNone) {
  const Folder folder;
  Process program(folder,
                  {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
                   "XDG_RUNTIME_DIR=" + folder.path(), CAROM_PROGRAM_PATH},
                  "log");
  EXPECT_EQ(program.wait(), 1);
  for (const char* part : {"no display", "carom run", "carom render"}) {
    EXPECT_TRUE(mentions(program.output(), part)) << program.output();
  }
}

}  // namespace
}  // namespace carom
