#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"

namespace carom {
namespace {

using namespace std::string_literals;

class Song : public Terminal {
 protected:
  /// At 0, 0.5 (a chord) and 0.75 s; then the tempo halves, and the last is at 1.75 s.
  void write_midi(const std::string& name) const {
    const std::string events =
        "\0\x90\x3c\x64\x60\x40\x64\0\x43\x64\x30\x48\x64\0\xff\x51\3\x0f\x42\x40\x60\x90\x3c\x64"s;
    write(name,
          "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0"s + static_cast<char>(events.size()) + events);
  }

  /// A knock every 0.4 s from 0.4 s on: four in all.
  void write_knocks(const std::string& name, const std::string& options = "") {
    output(
        fmt::format("ffmpeg -v error -f lavfi "
                    "-i 'aevalsrc=gt(t\\,0.4)*sin(3000*t)*exp(-20*mod(t\\,0.4))/2:d=1.99' {} '{}'",
                    options, name));
  }

  /// The seconds at which a sound file begins to sound after a silence.
  std::vector<double> onsets_of(const std::string& name) {
    std::vector<double> onsets;
    for (const std::string& line : pieces(output(
             "ffmpeg -i " + name +
             " -af silencedetect=-30dB:0.1 -f null - 2>&1 | grep -oP 'silence_end: \\K\\S+'"))) {
      onsets.push_back(std::stod(line));
    }
    return onsets;
  }

  /// How many pads have been hit by then.
  int hits_by(const std::string& scene, double seconds) {
    const std::string counted = read(scene) + "[[rules]]\non = 'ball hits pad'\ndo = 'hits += 1'\n";
    write("counted.toml", counted);
    return nlohmann::json::parse(output(
        fmt::format("carom run counted.toml --set 'game.vars={{hits=0}}' --json --seconds {}",
                    seconds)))["vars"]["hits"];
  }
};

TEST_F(Song, AMidiFileBecomesASceneThatHitsOnItsNotes) {
  write_midi("a.mid");
  for (const std::string style : {"marble", "steady"}) {
    EXPECT_HAS(messages("carom song a.mid -o a.toml --style " + style), "4 hits");
    EXPECT_EQ(hits_by("a.toml", 0.49), 1);
    EXPECT_EQ(hits_by("a.toml", 0.51), 2);
    EXPECT_EQ(hits_by("a.toml", 1.74), 3);
    EXPECT_EQ(hits_by("a.toml", 1.76), 4);
  }
}

TEST_F(Song, ARecordingOfEachKindIsHitOnItsOnsetsAndPlaysInStep) {
  for (const std::string name : {"a.mp3", "a.wav", "a.flac", "a.ogg"}) {
    SCOPED_TRACE(name);
    write_knocks(name);
    EXPECT_HAS(messages("carom song " + name + " -o a.toml"), "4 hits");
    EXPECT_EQ(hits_by("a.toml", 1.175), 2);
    EXPECT_EQ(hits_by("a.toml", 1.225), 3);
    output("carom render a.toml -o heard.wav --seconds 1.7");
    const std::vector<double> heard = onsets_of("heard.wav");
    ASSERT_EQ(heard.size(), 4U);
    EXPECT_NEAR(heard[3], 1.6, 0.005);
  }
}

TEST_F(Song, ASongFromElsewhereIsCopiedBesideTheSceneOverNoOtherFile) {
  write_midi("my song.mid");
  output("mkdir out; echo precious > 'out/my song.mid'");
  for (int run = 0; run < 2; ++run) output("carom song 'my song.mid' -o out/a.toml");
  EXPECT_EQ(output("ls -A out"), "a.toml\nmy song-2.mid\nmy song.mid\n");
  EXPECT_EQ(read("out/my song.mid"), "precious\n");
  output("rm 'my song.mid'; carom check out/a.toml");
}

TEST_F(Song, IsFoundByItsSceneWhateverItsFileIsCalled) {
  output("mkdir 'c:' 'a\\b'");
  const std::vector<std::pair<std::string, std::string>> copies{
      {"AC\\DC.mid", "AC_DC.mid"},       {"..\\up.mid", ".._up.mid"},
      {"caf\xe9.mid", "caf_.mid"},       {"c:/drive.mid", "drive.mid"},
      {"a\\b/folder.mid", "folder.mid"}, {"say \"{hi}\" #1.mid", ""},
      {" two\nlines\x7f .mid", ""},      {"曲子.mid", ""}};
  for (const auto& [name, copy] : copies) {
    SCOPED_TRACE(name);
    write_midi(name);
    const std::string said = messages("carom song '" + name + "' -o a.toml");
    EXPECT_EQ(said.find("copied the song to " + copy) != std::string::npos, !copy.empty()) << said;
    EXPECT_EQ(hits_by("a.toml", 2), 4);
  }
}

TEST_F(Song, ABadSongIsRefusedAndNothingIsWritten) {
  write_midi("a.mid");
  write("words.mp3", "These are words, and not a sound of any kind.");
  output("head -c 30 a.mid > cut.mid; ffmpeg -v error -f lavfi -i anullsrc=d=1 still.wav");
  expect_failure("carom song cut.mid -o a.toml", 2, "cut.mid: it is cut short");
  expect_failure("carom song words.mp3 -o a.toml", 2, "not a WAV, MP3, FLAC or Ogg file");
  expect_failure("carom song still.wav -o a.toml", 2, "no notes or beats");
  expect_failure("carom song a.mid -o a.toml --track 2", 2, "no track 2");
  expect_failure("carom song a.mid -o a.mid", 2, "is read by");
  EXPECT_EQ(output("ls -A"), "a.mid\ncut.mid\nstill.wav\nwords.mp3\n");
}

}  // namespace
}  // namespace carom
