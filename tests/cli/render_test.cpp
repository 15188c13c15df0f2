#include <array>
#include <cmath>
#include <cstring>

#include "cli/terminal.hpp"

namespace carom {
namespace {

using namespace std::string_literals;
using Rgba = std::array<int, 4>;

constexpr int width = 160;
constexpr int height = 96;
constexpr double speed = 97;  // px/s, so that no impact falls on a tick or a frame
constexpr Rgba blue{0x20, 0x40, 0x80, 255};
constexpr Rgba orange{0xf0, 0x80, 0x20, 255};

constexpr const char* shuttle = R"(
[world]
size = [160, 96]
background = "#204080"
[[balls]]
at = [40, 32]
radius = 10
velocity = [97, 0]
color = "#f08020"
[[rules]]
on = "ball hits right"
do = "play tick"
[[rules]]
on = "ball hits left"
do = "play tick"
)";

constexpr const char* ending = "[[rules]]\non = 'ball hits right'\ndo = 'win: There'\n";

/// Seconds until the impact of this number, from 0.
double impact(int number) { return (110 + 140 * number) / speed; }

/// Decoded frames of `width` by `height`.
struct Frames {
  std::string bytes;

  [[nodiscard]] int count() const { return static_cast<int>(bytes.size()) / (width * height * 4); }
  [[nodiscard]] Rgba at(int frame, int x, int y) const {
    Rgba pixel{};
    for (int i = 0; i < 4; ++i) {
      pixel[i] = static_cast<unsigned char>(bytes.at(((frame * height + y) * width + x) * 4 + i));
    }
    return pixel;
  }
  /// Over 10 by 10 pixels: a codec's noise averages out, and a wrong colour space does not.
  [[nodiscard]] Rgba mean(int frame, int x, int y) const {
    Rgba sum{};
    for (int i = 0; i < 400; ++i)
      sum[i % 4] += at(frame, x - 5 + i / 40, y - 5 + i / 4 % 10)[i % 4];
    for (int& channel : sum) channel = (channel + 50) / 100;
    return sum;
  }
  /// The middle of what is redder than the background, along the ball's row.
  [[nodiscard]] double ball_x(int frame) const {
    double weight = 0;
    double moment = 0;
    for (int x = 0; x < width; ++x) {
      const int red = std::max(0, at(frame, x, 32)[0] - 0x50);
      weight += red;
      moment += red * (x + 0.5);
    }
    return moment / weight;
  }
};

void expect_colour(const Rgba& seen, const Rgba& wanted, int within) {
  for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(seen[i], wanted[i], within) << "channel " << i;
}

class Render : public Terminal {
 protected:
  void SetUp() override {
    Terminal::SetUp();
    write("s.toml", shuttle);
  }

  std::string probe(const std::string& name, const std::string& entries) {
    return output(fmt::format("ffprobe -v error -show_entries {} -of csv=p=0 {}", entries, name));
  }
  double duration(const std::string& name) { return std::stod(probe(name, "format=duration")); }
  Frames frames(const std::string& input) {
    return {output("ffmpeg -v error " + input + " -vsync passthrough -pix_fmt rgba -f rawvideo -")};
  }
  /// Left, right, left... at 48 kHz, placed by the file's own time stamps.
  std::vector<float> sound(const std::string& name) {
    const std::string bytes = output(fmt::format(
        "ffmpeg -v error -copyts -i {} -af aresample=48000:async=1:first_pts=0 -f f32le -", name));
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
  }

  /// Every tick is heard within 5 ms of its impact, and on the side where that is.
  void expect_ticks(const std::string& name, int count) {
    const std::vector<float> samples = sound(name);
    int heard = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (std::abs(samples[i]) < 0.08F) continue;
      EXPECT_NEAR(static_cast<double>(i) / 96000, impact(heard), 0.005) << name;
      EXPECT_EQ(i % 2 == 1, heard % 2 == 0) << name;
      ++heard;
      i += 48000;
    }
    EXPECT_EQ(heard, count) << name;
  }

  void expect_flight(const Frames& film, double fps, int within) {
    for (int frame = 0; frame / fps < impact(0); ++frame) {
      ASSERT_NEAR(film.ball_x(frame), 40 + speed * frame / fps, 0.6) << "frame " << frame;
    }
    expect_colour(film.mean(0, 40, 32), orange, within);
    expect_colour(film.mean(0, 120, 80), blue, within);
  }

  /// The folder holds only the scene, and `name` as it was before the render.
  void expect_untouched(const std::string& name) {
    EXPECT_EQ(output("ls -A"), name + "\ns.toml\n");
    EXPECT_EQ(read(name), "yesterday's");
  }
};

TEST_F(Render, AnMp4IsOfTheKindThatUploadsAnywhereAndKeepsTime) {
  output("carom render s.toml -o a.mp4 --seconds 3 --fps 50");
  EXPECT_EQ(probe("a.mp4", "stream=codec_name,width,height,pix_fmt,channels"),
            "h264,160,96,yuv420p\naac,2\n");
  EXPECT_LT(read("a.mp4").find("moov"), read("a.mp4").find("mdat"));
  const Frames film = frames("-i a.mp4");
  EXPECT_EQ(film.count(), 150);
  expect_flight(film, 50, 5);
  expect_ticks("a.mp4", 2);
  EXPECT_EQ(output("ls -A"), "a.mp4\ns.toml\n");
}

TEST_F(Render, AWebmKeepsTimeToo) {
  output("carom render s.toml -o a.webm --seconds 3 --fps 10");
  EXPECT_EQ(probe("a.webm", "stream=codec_name"), "vp9\nopus\n");
  const Frames film = frames("-i a.webm");
  EXPECT_EQ(film.count(), 30);
  expect_flight(film, 10, 6);
  expect_ticks("a.webm", 2);
}

TEST_F(Render, AGifLoopsAndKeepsItsColours) {
  output("carom render s.toml -o a.gif --seconds 1.2");
  EXPECT_NE(read("a.gif").find("NETSCAPE2.0\3\1\0\0"s), std::string::npos);
  const Frames film = frames("-i a.gif");
  EXPECT_EQ(film.count(), 30);
  expect_flight(film, 25, 2);
  EXPECT_HAS(messages("carom render s.toml -o a.gif --seconds 0.2 --fps 60"), "at most 50");
  EXPECT_NEAR(duration("a.gif"), 0.2, 0.011);
}

TEST_F(Render, APngIsTheStateAtItsTime) {
  output("carom render s.toml -o a.PNG --seconds 0.5");
  const Frames picture = frames("-i a.PNG");
  EXPECT_NEAR(picture.ball_x(0), 40 + speed / 2, 0.2);
  EXPECT_EQ(picture.at(0, 88, 32), orange);
  EXPECT_EQ(picture.at(0, 0, 0), blue);
}

TEST_F(Render, ATransparentWorldStaysSoInAPngAndAWebm) {
  const std::string render = "carom render s.toml --seconds 0 --set world.background=transparent";
  output(render + " -o a.png && " + render + " -o a.webm");
  for (const char* input : {"-i a.png", "-c:v libvpx-vp9 -i a.webm"}) {
    const Frames film = frames(input);
    EXPECT_LE(film.at(0, 120, 80)[3], 2) << input;
    expect_colour(film.at(0, 40, 32), orange, 6);
  }
}

TEST_F(Render, SoundsAreStillOnTheirImpactsAfterAMinute) {
  output("carom render s.toml -o a.wav --seconds 60");
  EXPECT_EQ(duration("a.wav"), 60);
  expect_ticks("a.wav", 41);
}

TEST_F(Render, ACrowdDoesNotClipEvenAfterLossyCoding) {
  write("s.toml", R"(
    world.size = [160, 96]
    balls = [{ count = 400, radius = 1, speed = 900, at = "random" }]
    rules = [{ on = "ball hits ball", do = ["play next note", "play tick"] }])");
  output("carom render s.toml -o a.mp4 --seconds 1 --fps 2");
  float peak = 0;
  for (const float sample : sound("a.mp4")) peak = std::max(peak, std::abs(sample));
  EXPECT_GT(peak, 0.5);
  EXPECT_LT(peak, 1);
}

TEST_F(Render, ItRunsToTheEndAndHoldsTheLastWords) {
  write("s.toml", std::string(shuttle) + ending);
  output("carom render s.toml -o a.mp4 --fps 10");
  const Frames film = frames("-i a.mp4");
  ASSERT_EQ(film.count(), std::lround(10 * (impact(0) + 2)));
  expect_colour(film.mean(11, 22, 48), blue, 5);
  EXPECT_LT(film.mean(film.count() - 1, 22, 48)[2], blue[2] - 60);  // the dark card of the words
  output("carom render s.toml -o a.wav --seconds 5");
  EXPECT_EQ(duration("a.wav"), 5);
}

TEST_F(Render, WithoutAnEndItTakesTenSecondsAndSaysSo) {
  EXPECT_HAS(messages("carom render s.toml -o a.wav"), "never ends");
  EXPECT_EQ(duration("a.wav"), 10);
  write("s.toml", std::string(shuttle) + "[[rules]]\non = 'ball hits top'\ndo = 'win: Up'\n");
  EXPECT_HAS(messages("carom render s.toml -o a.wav"), "has not ended");
  EXPECT_EQ(duration("a.wav"), 10);
}

TEST_F(Render, ARecordingIsRenderedAsFarAsItWasPlayed) {
  write("game.txt", "0.25 fling 1 0 0\n0.5 end\n");
  output("carom render s.toml -o a.gif --fps 10 --input game.txt");
  const Frames film = frames("-i a.gif");
  ASSERT_EQ(film.count(), 5);
  EXPECT_NEAR(film.ball_x(4), 40 + speed / 4, 0.3);
}

TEST_F(Render, AnySizeWillDo) {
  EXPECT_HAS(messages("carom render s.toml -o a.mp4 --seconds 0.1 --size 101x77"), "102x78");
  EXPECT_EQ(probe("a.mp4 -select_streams v", "stream=width,height"), "102,78\n");
  output("carom render s.toml -o a.png --size 85");
  EXPECT_EQ(probe("a.png", "stream=width,height"), "85,51\n");
}

TEST_F(Render, ANameIsOnlyAName) {
  output("mv s.toml './-my scene.toml'");
  for (const char* name : {"-a b.mp4", "a:b $(c) %d.gif", "弹球;.wav"}) {
    output(fmt::format("carom render -o '{}' --seconds 0.1 -- '-my scene.toml'", name));
    EXPECT_GT(read(name).size(), 100) << name;
  }
  EXPECT_EQ(pieces(output("ls -A")).size(), 4);
}

TEST_F(Render, EachBouncePlaysTheNextNoteOfAMidiFile) {
  write("song.mid",
        "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x0b\0\x90\x45\x64\x60\x51\x64\0\xff\x2f\0"s);
  output("sed -i 's/play tick/play next note/' s.toml");
  output("carom render s.toml -o a.wav --seconds 3 --set sound.midi=song.mid");
  const std::vector<float> samples = sound("a.wav");
  for (const int note : {0, 1}) {
    // Once its overtones have died, a note rises through zero once a cycle.
    const auto first = 2 * static_cast<std::size_t>(48000 * (impact(note) + 0.2));
    int cycles = 0;
    for (std::size_t i = first; i < first + 2 * 4800; i += 2) {
      cycles += samples[i] <= 0 && samples[i + 2] > 0 ? 1 : 0;
    }
    EXPECT_NEAR(cycles, note == 0 ? 44 : 88, 1);
  }
}

TEST_F(Render, ASampleOfOnesOwnIsPlayedFromItsFirstSound) {
  output("ffmpeg -v error -f lavfi -i sine=900:d=0.05 -af adelay=300 knock.wav");
  output("sed -i 's/play tick/play next note/' s.toml");
  output("carom render s.toml -o a.wav --seconds 3 --set sound.sample=knock.wav");
  expect_ticks("a.wav", 2);
  expect_failure("carom render s.toml -o knock.wav --set sound.sample=knock.wav", 2, "is read by");
  expect_failure("carom render rings -o knock.wav --set sound.sample=knock.wav", 2, "is read by");
}

TEST_F(Render, ABadMidiFileIsOneClearLine) {
  write("song.mid", "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x0b\0\x90"s);
  const Result result = shell("carom render s.toml -o a.mp4 --set sound.midi=song.mid");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.errors,
            "s.toml: cannot play \"song.mid\": it is cut short; save or download it again\n");
  EXPECT_EQ(output("ls -A"), "s.toml\nsong.mid\n");
  write("s.toml", "[sound]\nmidi = \"song.mid\"\n");
  expect_failure("carom check s.toml", 2, "s.toml:2:8: cannot play \"song.mid\"");
}

TEST_F(Render, WithoutFfmpegItSaysWhatToInstallAndStillMakesPicturesAndSound) {
  write("a.mp4", "yesterday's");
  const std::string render = "PATH='" CAROM_PROGRAM_DIR "' carom render s.toml --seconds 1 -o ";
  expect_failure(render + "a.mp4", 1, "apt install ffmpeg");
  expect_untouched("a.mp4");
  output(render + "a.png && " + render + "a.wav");
}

TEST_F(Render, AnFfmpegThatEndsWellWithoutWritingLeavesTheOldFile) {
  write("../ffmpeg", "#!/bin/sh\nexec cat > /dev/null\n");
  output("chmod +x ../ffmpeg");
  for (const std::string name : {"a.mp4", "a.webm", "a.gif"}) {
    write(name, "yesterday's");
    expect_failure("PATH=..:$PATH carom render s.toml --seconds 0.1 -o " + name, 1,
                   "wrote nothing");
    expect_untouched(name);
    output("rm " + name);
  }
}

TEST_F(Render, AMissingEncoderIsNamed) {
  write("a.mp4", "yesterday's");
  for (const std::string said : {"Unknown encoder 'libx264'", "Unrecognized option 'preset'."}) {
    write("../ffmpeg", "#!/bin/sh\necho \"" + said + "\" >&2\nexit 1\n");
    expect_failure("chmod +x ../ffmpeg; PATH=..:$PATH carom render s.toml --seconds 1 -o a.mp4", 1,
                   "built without the encoder libx264; install");
  }
  expect_untouched("a.mp4");
}

TEST_F(Render, AFullDiskLeavesTheOldFileAndNothingElse) {
  // A limit on the size of files fails a write just as a full disk does. Given to ffmpeg alone, it
  // lets the sound be written and fails the video.
  write("../ffmpeg", "#!/bin/bash\nulimit -f 2\nPATH=${PATH#*:} exec ffmpeg \"$@\"\n");
  output("chmod +x ../ffmpeg");
  for (const std::string name : {"a.mp4", "a.webm", "a.gif", "a.wav"}) {
    write(name, "yesterday's");
    const std::string limit = name == "a.wav" ? "ulimit -f 2;" : "PATH=..:$PATH";
    const std::string command =
        fmt::format("{} carom render s.toml --seconds 1.5 --fps 20 -o {}", limit, name);
    EXPECT_HAS(shell(command + " --lang zh").errors, "：文件太大\n");
    const Result result = shell(command);
    EXPECT_EQ(result.status, 1);
    EXPECT_HAS(result.errors, "File too large");
    EXPECT_EQ(result.errors.find(".part"), std::string::npos) << result.errors;
    EXPECT_HAS(result.errors, name == "a.wav" ? "cannot write" : "cannot write \"" + name);
    expect_untouched(name);
    output("rm " + name);
  }
  expect_failure("carom render s.toml -o nowhere/a.mp4 --seconds 1", 1, "No such file");
}

TEST_F(Render, AnInterruptLeavesTheOldFileAndNothingElse) {
  write("a.mp4", "yesterday's");
  // It waits until ffmpeg has begun the video, then signals the whole job as a terminal would.
  const Result result = shell(R"(
    set -m
    carom render s.toml -o a.mp4 --seconds 100 --fps 1000 &
    until find -L /proc/$!/fd -type f -exec grep -ls ftyp {} + | grep -q . || ! kill -0 $!; do sleep 0.05; done
    kill -INT -- -$!
    set +m
    wait $!
    echo $?)");
  EXPECT_EQ(result.out, "130\n");
  EXPECT_HAS(result.errors, "interrupted");
  expect_untouched("a.mp4");
}

TEST_F(Render, AKilledRenderLeavesTheOldFileAndNothingElse) {
  write("a.mp4", "yesterday's");
  write("../ffmpeg", "#!/bin/sh\nhead -c1 > /dev/null\nkill -KILL $PPID\n");
  output("chmod +x ../ffmpeg");
  EXPECT_EQ(shell("PATH=..:$PATH carom render s.toml -o a.mp4 --seconds 9; echo $?").out, "137\n");
  expect_untouched("a.mp4");
}

TEST_F(Render, ProgressShowsOnATerminalOnly) {
  // An encoder that stalls makes the work long enough for a bar, on any machine.
  write("../ffmpeg",
        "#!/bin/bash\nhead -c1 > /dev/null\nsleep 0.3\ncat > /dev/null\nout=${@: -1}\necho video > "
        "${out#file:}\n");
  output("chmod +x ../ffmpeg");
  const std::string render = "PATH=..:$PATH carom render s.toml -o a.mp4 --seconds 0.5";
  EXPECT_HAS(output("script -qec '" + render + "' /dev/null"), " left");
  EXPECT_HAS(output("script -qec '" + render + " --lang zh' /dev/null"), "正在渲染 [");
  EXPECT_EQ(messages(render), "carom: wrote a.mp4: 160x96, 0.50 s at 60 fps\n");
}

}  // namespace
}  // namespace carom
