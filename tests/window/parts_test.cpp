// The window's parts that need no display.

#include <set>
#include <system_error>
#include <thread>

#include "files/list_file.hpp"
#include "picture/fake_rasteriser.hpp"
#include "window/file_watcher.hpp"
#include "window/folder.hpp"
#include "window/menu.hpp"
#include "window/recorder.hpp"
#include "window/sdl_devices.hpp"
#include "window/store.hpp"

namespace carom {
namespace {

TEST(ListFile, IsReadInTheEncodingsThatSpreadsheetsSave) {
  using namespace std::string_view_literals;
  EXPECT_EQ(decode_list("Zoë, 小明")->text, "Zoë, 小明");
  EXPECT_FALSE(decode_list("Zoë")->guessed);
  EXPECT_EQ(decode_list("\xff\xfeZ\0o\0\xeb\0"sv)->text, "Zoë");
  EXPECT_EQ(decode_list("\xd5\xc5\xc8\xfd\r\n\xc0\xee\xcb\xc4")->text, "张三\r\n李四");
  EXPECT_EQ(decode_list("J\xe9r\xf4me")->text, "Jérôme");
  EXPECT_TRUE(decode_list("J\xe9r\xf4me")->guessed);
  EXPECT_FALSE(decode_list("PK\x03\x04\x14\0"sv));
}

TEST(Store, OpensAFileOfTheFirstRelease) {
  const Folder folder;
  folder.write("saved.json", read_file(CAROM_SOURCE_DIR "/tests/fixtures/v1/saved.json", 1000));
  Store store(folder.path());
  EXPECT_EQ(store.best("pong"), 120);
  EXPECT_EQ(store.settings().language, Language::zh);
  EXPECT_EQ(store.settings().muted, true);
  EXPECT_EQ(store.take_message(Language::en), "");
}

TEST(Store, WritesNothingUntilThereIsSomethingToKeep) {
  const Folder folder;
  const Store store(folder.path());
  EXPECT_FALSE(store.best("pong"));
  EXPECT_FALSE(folder.has("saved.json"));
}

TEST(Store, MergesWhatTwoWindowsSaveAndKeepsWhatItDoesNotKnow) {
  const Folder folder;
  folder.write("saved.json",
               "\xef\xbb\xbf{\"version\": 1,\r\n\"settings\": {\"theme\": \"plum\"}}");
  Store one(folder.path());
  Store two(folder.path());
  one.offer_score("pong", 50);
  one.change({.muted = true});
  two.offer_score("pong", 30);
  two.change({.language = Language::zh});
  const Store later(folder.path());
  EXPECT_EQ(later.best("pong"), 50);
  EXPECT_EQ(later.settings().muted, true);
  EXPECT_EQ(later.settings().language, Language::zh);
  EXPECT_TRUE(mentions(folder.read("saved.json"), "plum"));
}

TEST(Store, LosesNoScoreToWritersThatRace) {
  const Folder folder;
  std::vector<std::thread> writers;
  for (const char* name : {"a", "b", "c"}) {
    writers.emplace_back([&folder, name] {
      // A store of its own for each score, which cannot put back one that another has undone.
      for (int i = 0; i < 8; ++i) Store(folder.path()).offer_score(name + std::to_string(i), i);
    });
  }
  for (std::thread& writer : writers) writer.join();
  const Store store(folder.path());
  for (const char* name : {"a", "b", "c"}) {
    for (int i = 0; i < 8; ++i) EXPECT_EQ(store.best(name + std::to_string(i)), i);
  }
}

TEST(Store, SetsAsideEachDamagedFileAndSaysWhere) {
  const Folder folder;
  const std::vector<std::string> damaged{"",
                                         "{\"version\": 1, \"be",
                                         "[]",
                                         "{}",
                                         R"({"version": 1, "best": {"pong": "high"}})",
                                         R"({"version": 1, "settings": {"muted": 3}})",
                                         std::string(100'000, '[')};
  for (std::size_t i = 0; i < damaged.size(); ++i) {
    folder.write("saved.json", damaged[i]);
    Store store(folder.path());
    store.offer_score("pong", 10);
    const std::string aside = "saved.damaged-" + std::to_string(i + 1) + ".json";
    EXPECT_TRUE(mentions(store.take_message(Language::zh), folder.path() + aside));
    EXPECT_TRUE(folder.has(aside));
    EXPECT_EQ(folder.read(aside), damaged[i]);
    EXPECT_EQ(Store(folder.path()).best("pong"), 10);
  }
}

TEST(Store, LeavesAloneAFileThatALaterReleaseWrote) {
  const Folder folder;
  Store store(folder.path());
  folder.write("saved.json", R"({"version": 2, "scores": []})");
  store.change({.muted = true});
  EXPECT_TRUE(mentions(store.take_message(Language::en), "later release"));
  EXPECT_EQ(folder.read("saved.json"), R"({"version": 2, "scores": []})");
  EXPECT_FALSE(folder.has("saved.newer-1.json"));
  EXPECT_EQ(store.settings().muted, true);
}

TEST(Store, SaysThatItCannotSaveAndRemembersForThisRun) {
  const Folder folder;
  Store store(folder.path() + "missing/");
  EXPECT_EQ(store.take_message(Language::en), "");
  store.offer_score("pong", 10);
  EXPECT_TRUE(mentions(store.take_message(Language::en), "cannot be saved"));
  EXPECT_EQ(store.best("pong"), 10);
}

TEST(Recorder, GivesEachGameAFileAndHarmsNoOther) {
  const Folder folder;
  folder.write("a.b.txt", "an older match");
  folder.write("a.b-2.txt", "precious");
  Recorder recorder(folder.path() + "a.b.txt");
  recorder.save({.seed = 1, .end = 0}, {}, "[[balls]]");
  EXPECT_EQ(folder.read("a.b.txt"), "an older match");
  for (const std::uint64_t seed : {7, 8}) {
    recorder.save({.seed = seed, .end = 120}, {}, "[[balls]]");
    recorder.save({.seed = seed, .end = 240}, {}, "[[balls]]");
    recorder.finish_game();
  }
  EXPECT_EQ(folder.read("a.b.txt"), "an older match");
  EXPECT_EQ(folder.read("a.b-2.txt"), "precious");
  EXPECT_EQ(folder.read("a.b-3.txt"), "format 2\nseed 7\n| [[balls]]\n2 end\n");
  EXPECT_EQ(folder.read("a.b-4.txt"), "format 2\nseed 8\n| [[balls]]\n2 end\n");
  EXPECT_THROW(Recorder(folder.path() + "missing/a.txt"), std::system_error);
}

TEST(FileWatcher, WaitsUntilASaveIsOver) {
  const Folder folder;
  folder.write("scene", "a");
  FileWatcher watcher;
  watcher.watch({folder.path() + "scene", folder.path() + "picture"});
  EXPECT_FALSE(watcher.changed());
  std::filesystem::remove(folder.path() + "scene");
  EXPECT_FALSE(watcher.changed());
  folder.write("scene", "ab");
  EXPECT_FALSE(watcher.changed());
  EXPECT_TRUE(watcher.changed());
  EXPECT_FALSE(watcher.changed());
  folder.write("picture", "p");
  EXPECT_TRUE(watcher.changed() || watcher.changed());
}

class MenuTest : public testing::Test {
 protected:
  std::optional<std::string> opened_by(std::initializer_list<Keycap> keys) {
    for (const Keycap key : keys) menu_.key({.key = key});
    menu_.key({.key = Keycap::enter});
    return menu_.take_requests().scene;
  }

  Folder folder_;
  Store store_{folder_.path()};
  Menu menu_{store_, {.reduced_motion = true}};
};

TEST_F(MenuTest, ReachesEverySceneByArrowsAtAnyWidth) {
  for (const double width : {320., 700., 1000., 1280., 2600.}) {
    menu_.resize({width, 600}, false);
    const MenuLayout layout(builtin_scenes(), width);
    std::set<std::optional<std::string>> opened;
    for (const MenuLayout::Tile& place : layout.places) {
      opened.insert(opened_by({Keycap::right}));
      EXPECT_LE(place.card.right(), width);
      for (const MenuLayout::Tile& other : layout.places) {
        EXPECT_TRUE(&other == &place || other.card.overlap(place.card).empty());
      }
    }
    EXPECT_EQ(opened.size(), builtin_scenes().size());
    EXPECT_NE(opened_by({Keycap::down}), builtin_scenes()[0].name);
    EXPECT_EQ(opened_by({Keycap::up}), builtin_scenes()[0].name);
  }
}

TEST_F(MenuTest, OpensOnATapButNotOnASwipe) {
  using Kind = PointerEvent::Kind;
  const auto touch = [&](Vec2 from, Vec2 to) {
    menu_.pointer({Kind::down, from, 1, true});
    menu_.pointer({Kind::move, to, 1, true});
    menu_.pointer({Kind::up, to, 1, true});
    return menu_.take_requests().scene;
  };
  menu_.resize({360, 700}, false);
  EXPECT_EQ(touch({270, 200}, {272, 203}), builtin_scenes()[1].name);
  EXPECT_FALSE(touch({270, 400}, {270, 220}));
  EXPECT_EQ(touch({270, 200}, {270, 200}), builtin_scenes()[3].name);
}

TEST_F(MenuTest, ShowsTitlesAndBestScoresAndRestsUnderReducedMotion) {
  store_.offer_score("pong", 120);
  while (menu_.animating()) menu_.advance(1.0 / 60);
  FakeRasteriser rasteriser;
  DrawList list(rasteriser);
  list.begin(1280, 768);
  menu_.draw(list);
  for (const char* words : {"Classics", "Pong", "Best 120", "Reduced motion"}) {
    EXPECT_GE(std::count(rasteriser.lines.begin(), rasteriser.lines.end(), words), 1) << words;
  }
  EXPECT_FALSE(opened_by({Keycap::up, Keycap::right, Keycap::right}));
  EXPECT_FALSE(menu_.take_requests().preferences.reduced_motion);
  EXPECT_TRUE(menu_.animating());
  menu_.set_focus(false);
  EXPECT_FALSE(menu_.animating());
  EXPECT_FALSE(menu_.take_requests().preferences.muted);
  EXPECT_FALSE(opened_by({}));  // back to reduced motion
  EXPECT_TRUE(menu_.take_requests().preferences.muted);
}

TEST_F(MenuTest, AnswersSdlsGamepadsAndFingers) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
  ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO), 0) << SDL_GetError();
  SdlDevices devices(1);
  const auto deliver = [&] {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) devices.deliver(event, menu_, {1280, 768});
  };
  const int device = SDL_JoystickAttachVirtual(
      SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
  deliver();
  SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
  ASSERT_NE(pad, nullptr) << SDL_GetError();
  devices.hold_off_screen_saver(10);
  EXPECT_TRUE(SDL_IsScreenSaverEnabled());
  for (const Sint16 lean : std::initializer_list<Sint16>{0, 30000, 0}) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, lean);
    deliver();
  }
  for (const int button : {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_A}) {
    for (const Uint8 down : std::initializer_list<Uint8>{1, 0}) {
      SDL_JoystickSetVirtualButton(pad, button, down);
      deliver();
    }
  }
  EXPECT_EQ(menu_.take_requests().scene, builtin_scenes()[2].name);
  devices.hold_off_screen_saver(20);
  EXPECT_FALSE(SDL_IsScreenSaverEnabled());
  devices.hold_off_screen_saver(1000);
  EXPECT_TRUE(SDL_IsScreenSaverEnabled());
  SDL_JoystickDetachVirtual(device);
  deliver();

  for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) {
    SDL_Event event{.tfinger = {.type = type, .fingerId = 4, .x = 0.1F, .y = 0.25F}};
    devices.deliver(event, menu_, {1280, 768});
  }
  EXPECT_EQ(menu_.take_requests().scene, builtin_scenes()[0].name);
}

}  // namespace
}  // namespace carom
