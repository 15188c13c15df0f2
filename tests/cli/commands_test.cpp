#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"

namespace carom {
namespace {

using Json = nlohmann::json;

/// The ball meets the right edge after 1 s, and the left after 2.
constexpr const char* rally = R"(
[world]
size = [120, 100]
[game]
vars = { hits = 0 }
[[balls]]
at = [10, 50]
radius = 10
velocity = [100, 0]
[[rules]]
on = "ball hits right"
do = "hits += 1"
[[rules]]
on = "ball hits left"
do = "win: Back"
[text.zh]
"Back" = "回来了"
)";

/// It ends after `length` seconds, to the next tick.
constexpr const char* lottery = R"(
[game]
vars = { length = "0..2", side = [1, 2] }
[[rules]]
on = "time >= length"
do = "win: Side {side}"
)";

class Commands : public Terminal {
 protected:
  void SetUp() override {
    Terminal::SetUp();
    write("rally.toml", rally);
    write("lottery.toml", lottery);
  }

  Json report(const std::string& arguments) {
    return Json::parse(output("carom run --json " + arguments));
  }
  std::vector<std::string> command_names() {
    return pieces(output(R"(carom --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p')"));
  }
  std::vector<std::string> flags_of(const std::string& command) {
    return pieces(output("carom " + command + " --help | grep -o -- '--[a-z-]*' | sort -u"));
  }
};

TEST_F(Commands, HelpShowsExamplesAndVersionTheVersion) {
  EXPECT_HAS(output("carom --help"), "Examples:\n  carom play");
  EXPECT_EQ(output("carom help"), output("carom -h"));
  EXPECT_EQ(output("carom help find"), output("carom find --help"));
  EXPECT_EQ(output("carom --version"), "carom " CAROM_VERSION "\n");
}

TEST_F(Commands, EveryCommandAndFlagIsInTheManualTheManPageAndTheCompletion) {
  const std::string manual = output("cat '" CAROM_SOURCE_DIR "/docs/command-line.md'");
  const std::string man_page = output("tr -d '\\\\' < '" CAROM_SOURCE_DIR "/packaging/carom.1'");
  const auto offers = [&](const std::string& words) {
    return pieces(
        output(fmt::format("source '{}/packaging/carom.bash'; COMP_WORDS=(carom {}); "
                           "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _carom; printf '%s\\n' "
                           "\"${{COMPREPLY[@]}}\" | sort",
                           CAROM_SOURCE_DIR, words)));
  };
  std::vector<std::string> names = command_names();
  ASSERT_EQ(names.size(), 10);
  std::ranges::sort(names);
  EXPECT_EQ(offers("''"), names);
  for (const std::string& name : names) {
    EXPECT_HAS(output("carom " + name + " --help"), "Examples:\n  carom " + name);
    EXPECT_HAS(manual, "## " + name + "\n");
    EXPECT_HAS(man_page, ".SS " + name);
    const std::vector<std::string> flags = flags_of(name);
    EXPECT_EQ(offers(name + " --"), flags) << name;
    for (const std::string& flag : flags) {
      EXPECT_HAS(manual, "`" + flag);
      EXPECT_HAS(man_page, flag);
    }
  }
  EXPECT_EQ(offers("play pong-w"), std::vector<std::string>{"pong-wars"});
  EXPECT_EQ(offers("check ral"), std::vector<std::string>{"rally.toml"});
}

TEST_F(Commands, AWrongWordIsAnsweredWithTheNearestKnownOne) {
  expect_failure("carom rendr pong", 2, "did you mean \"render\"?");
  expect_failure("carom run pong --secnds 2", 2, "did you mean \"--seconds\"?");
  expect_failure("carom run --jsno=1 pong", 2, "did you mean \"--json\"?");
  expect_failure("carom run pongg", 2, "did you mean \"pong\"?");
  expect_failure("carom --verison", 2, "did you mean \"--version\"?");
  expect_failure("carom pong", 2, "carom play pong");
  expect_failure("carom render pong -o a.mp3", 2, "did you mean \".mp4\"?");
}

TEST_F(Commands, BadUsageExitsTwoAndNamesTheCause) {
  expect_failure("carom run", 2, "needs a SCENE");
  expect_failure("carom run my scene.toml", 2, "\"scene.toml\" is one word too many");
  expect_failure("carom render pong", 2, "needs --output");
  expect_failure("carom find pong", 2, "needs --ends");
  expect_failure("carom run pong --seconds", 2, "--seconds needs a value");
  expect_failure("carom run pong --json=no", 2, "--json takes no value");
  expect_failure("carom run pong --every 1", 2, "needs --csv");
  expect_failure("carom play --record a.txt", 2, "need a scene");
  expect_failure("carom run pong-wars", 2, "never ends");
  for (const char* value :
       {"--seconds -1", "--seconds nan", "--seconds 1,5", "--seed -1", "--seed 1.5",
        "--threads 9999", "--lang fr", "--size 0x5", "--size 9x"}) {
    expect_failure(fmt::format("carom run pong {}", value), 2, pieces(value, ' ')[0] + " takes");
  }
  for (const char* range : {"30", "32..28", "a..b", "1.."}) {
    expect_failure(fmt::format("carom find pong --ends {}", range), 2, "--ends takes");
  }
}

TEST_F(Commands, AnErrorPointsIntoTheFileThatHasIt) {
  write("bad.toml", "[[balls]]\nradios = 12\nbounse = 1\n");
  expect_failure("carom check bad.toml", 2, "bad.toml:2:1: ");
  expect_failure("carom run bad.toml --seconds 1", 2, "bad.toml:3:1: ");
  write("keys.txt", "0 press left\n1 pres left\n");
  expect_failure("carom run rally.toml --input keys.txt", 2, "keys.txt:2:3: ");
  expect_failure("carom run rally.toml --input absent.txt", 2, "absent.txt");
  expect_failure("carom check rally.toml --set ball.radios=1", 2, "radius");
  expect_failure("carom check rally.toml --set ball.radius=900", 2, "rally.toml:");
  expect_failure("carom find rally.toml --ends 0..1 --if '1 == hist'", 2,
                 "\"hits\"?\n    1 | 1 == hist\n      |      ^~~~\n");
  EXPECT_EQ(output("carom check rally.toml"), "rally.toml: ok\n");
}

TEST_F(Commands, WithNoDisplayItNamesTheCommandsThatNeedNone) {
  expect_failure("carom", 1, "carom render");
  expect_failure("carom play pong", 1, "carom run");
}

TEST_F(Commands, ListStartsEachLineWithAName) {
  const std::string names = output("carom list | cut -d' ' -f1");
  for (const char* name : {"paddle\n", "gravity\n", "eater\n", "bounce\n", "pong\n", "rings\n"}) {
    EXPECT_HAS(names, name);
  }
  EXPECT_HAS(output("carom --lang zh list | grep '^pong '"), "球拍");
}

TEST_F(Commands, NewWritesASceneThatRunsAndNeverOverwrites) {
  output("carom new mine.toml && carom new 乒乓.toml --from pong");
  EXPECT_GT(report("mine.toml --seconds 3")["vars"]["bounces"], 0);
  EXPECT_EQ(report("乒乓.toml --seconds 1")["hash"], report("pong --seconds 1")["hash"]);
  expect_failure("carom new rally.toml", 2, "already exists");
  EXPECT_EQ(read("rally.toml"), rally);
  expect_failure("carom new other.toml --from pongg", 2, "\"pong\"");
  EXPECT_EQ(shell("test -e other.toml").status, 1);
  expect_failure("carom new nowhere/a.toml", 1, "No such file");
}

TEST_F(Commands, RunStopsAtTheTimeOrAtTheEnd) {
  const Json halfway = report("rally.toml --seconds 1.5");
  EXPECT_EQ(halfway["time"], 1.5);
  EXPECT_EQ(halfway["outcome"], nullptr);
  EXPECT_EQ(halfway["vars"]["hits"], 1);
  EXPECT_NEAR(halfway["balls"][0]["at"][0], 60, 1e-6);
  EXPECT_GT(halfway["step_ms"], 0);
  EXPECT_EQ(report("rally.toml --seconds 0.004")["time"], 0);
  for (const char* arguments : {"rally.toml --seconds 60", "rally.toml"}) {
    EXPECT_NEAR(report(arguments)["time"], 2, 0.01);
  }
}

TEST_F(Commands, HelpAndErrorsAreInTheLanguageToo) {
  EXPECT_HAS(output("carom --lang zh --help"), "用法：carom [命令]");
  EXPECT_HAS(output("env LC_ALL=zh_CN.UTF-8 carom render --help"), "每秒帧数");
  EXPECT_HAS(output("carom run pong --sed 1 --lang=zh 2>&1 | cat"), "run 没有 \"--sed\" 这个选项");
  EXPECT_HAS(output("carom check pong --lang zh --set ball.color=glod 2>&1 | cat"), "不是颜色");
}

TEST_F(Commands, TheSystemsReasonIsInTheLanguageToo) {
  expect_failure("carom check . --lang zh", 2, "这是一个文件夹");
  expect_failure("carom run pong --input lost.txt --lang zh", 2, "没有这个文件或文件夹");
  expect_failure("carom new nowhere/a.toml --lang zh", 1, "没有这个文件或文件夹");
  expect_failure("carom render pong -o nowhere/a.wav --lang zh", 1, "没有这个文件或文件夹");
  expect_failure("carom --version --lang zh >/dev/full", 1, "磁盘已满");
}

TEST_F(Commands, TheLanguageIsTheFlagsOrElseTheLocales) {
  EXPECT_HAS(output("carom run rally.toml"), "win: Back");
  EXPECT_HAS(output("carom run rally.toml --lang zh"), "win: 回来了");
  EXPECT_HAS(output("env LC_ALL= LANG=zh_CN.UTF-8 carom run rally.toml"), "win: 回来了");
  EXPECT_HAS(output("env LC_ALL=zh_CN.UTF-8 carom run rally.toml --lang en"), "win: Back");
  EXPECT_HAS(output("env LC_ALL=de_DE.UTF-8 carom run rally.toml --seconds 1.5"), "1.500 s");
}

TEST_F(Commands, TheSeedIsTheFlagsThenTheRecordingsThenTheScenesThenOne) {
  const auto draw = [&](const std::string& more) {
    return report("lottery.toml --seconds 0 " + more)["vars"];
  };
  write("seven.txt", "seed 7\n");
  EXPECT_EQ(draw(""), draw("--seed 1"));
  EXPECT_NE(draw(""), draw("--seed 7"));
  EXPECT_EQ(draw("--set world.seed=7"), draw("--seed 7"));
  EXPECT_EQ(draw("--set world.seed=3 --input seven.txt"), draw("--seed 7"));
  EXPECT_EQ(draw("--input seven.txt --seed 1"), draw(""));
}

TEST_F(Commands, ARecordingBringsItsSettingsWindowInputsAndEnd) {
  write("slide.toml", "world.size = 'window'\n[[paddles]]\nspeed = 100\n");
  write("game.txt", "window 640 360\nset paddle.speed=240\n0.5 press right\n1 end\n");
  const Json replayed = report("slide.toml --input game.txt --size 100x100");
  EXPECT_EQ(replayed["time"], 1);
  EXPECT_NEAR(replayed["paddles"][0]["at"][0], 320 + 120, 1e-6);
  EXPECT_NEAR(report("slide.toml --input game.txt --set paddle.speed=60")["paddles"][0]["at"][0],
              320 + 30, 1e-6);
  EXPECT_EQ(report("slide.toml --seconds 0 --size 300x200")["paddles"][0]["at"][1], 100);
}

TEST_F(Commands, ALimitIsSaidAndIsNoFailure) {
  write("wild.toml", std::string(rally) + "[[rules]]\non = 'start'\ndo = 'ball.speed *= 1e9'\n");
  EXPECT_HAS(messages("carom run wild.toml --seconds 0.05"), "speed");
}

TEST_F(Commands, AResultThatCannotBeWrittenIsAFailure) {
  expect_failure("carom run rally.toml > /dev/full", 1, "No space left");
}

TEST_F(Commands, CsvHoldsStatesAtTheIntervalAndHitsAtTheirInstants) {
  const std::string run = "rally.toml --seconds 1.25 --set ball.velocity=[110,0]";
  EXPECT_EQ(report(run + " --csv out.csv --every 0.5")["hash"], report(run)["hash"]);
  const std::vector<std::string> rows = pieces(read("out.csv"));
  ASSERT_EQ(rows.size(), 6);
  EXPECT_EQ(rows[0],
            "\xEF\xBB\xBFtime,event,name,number,label,x,y,vx,vy,speed,radius,mass,spin,other,"
            "other_number,impact\r");
  EXPECT_EQ(rows[1], "0,state,ball,1,,10,50,110,0,110,10,100,0,,,\r");
  EXPECT_EQ(rows[2].substr(0, 10), "0.5,state,");
  const std::vector<std::string> hit = pieces(rows[3], ',');
  ASSERT_EQ(hit.size(), 16);
  EXPECT_NEAR(std::stod(hit[0]), 100.0 / 110, 1e-9);
  EXPECT_EQ(hit[1] + hit[2] + hit[13], "hitballright");
  EXPECT_NEAR(std::stod(hit[15]), 110, 1e-9);
  EXPECT_EQ(rows[4].substr(0, 8), "1,state,");
  EXPECT_EQ(rows[5].substr(0, 11), "1.25,state,");
}

TEST_F(Commands, CsvKeepsTextAsText) {
  write("names.toml",
        "[[balls]]\nname = '=1+1'\nat = 'random'\n"
        "labels = ['@SUM(A1)', '-2', '小明', 'Ann, \"Bo\"', \"a\\nb\"]\n");
  output("carom run names.toml --seconds 0 --csv out.csv");
  for (const char* cells :
       {",'=1+1,1,'@SUM(A1),", ",'-2,", ",小明,", ",\"Ann, \"\"Bo\"\"\",", ",\"a\nb\","}) {
    EXPECT_HAS(read("out.csv"), cells);
  }
}

TEST_F(Commands, AnOutputNeverReplacesWhatTheCommandReads) {
  write("keys.txt", "0 press left\n");
  expect_failure("carom run rally.toml --csv ./rally.toml", 2, "is read by this command");
  expect_failure("carom play rally.toml --input keys.txt --record keys.txt", 2, "is read by");
  EXPECT_EQ(read("rally.toml"), rally);
}

TEST_F(Commands, FindGivesTheFirstSeedsThatFitOnAnyNumberOfThreads) {
  std::string fitting;
  int count = 0;
  for (int seed = 1; count < 3 && seed < 60; ++seed) {
    const Json game = report(fmt::format("lottery.toml --seed {}", seed));
    if (game["time"] < 0.4 || game["time"] > 1.8 || game["vars"]["side"] != 2) continue;
    fitting += fmt::format("{}\n", seed);
    ++count;
  }
  for (const int threads : {1, 7}) {
    EXPECT_EQ(output(fmt::format("carom find lottery.toml --ends 0.4..1.8 --if 'side == 2' "
                                 "--count 3 --threads {} | cut -f1",
                                 threads)),
              fitting);
  }
  EXPECT_EQ(pieces(output("carom find lottery.toml --ends 0..2")).size(), 10);
  EXPECT_EQ(output("carom find rally.toml --ends 1..3 --seeds 8..9 | cut -f1,3"),
            "8\twin: Back\n9\twin: Back\n");
}

TEST_F(Commands, FindSaysWhyItFoundNothing) {
  expect_failure("carom find rally.toml --ends 5..6 --seeds 1..20", 1, "20 games ended before 5 s");
  expect_failure("carom find rally.toml --ends 0..1 --seeds 1..20", 1, "20 had not ended by 1 s");
  expect_failure("carom find rally.toml --ends 0..3 --seeds 1..20 --if 'hits > 1'", 1,
                 "failed --if");
  expect_failure("carom find pong-wars --ends 5..6", 1, "never ends");
  expect_failure("carom find rally.toml --ends 0..1 --set ball.radius=900", 2, "rally.toml:");
}

TEST_F(Commands, ExportPutsTheSceneInAPageOrNamesTheScriptThatItNeeds) {
  output("mkdir bin && cp " CAROM_PROGRAM_DIR "/carom bin");
  const std::string command = "bin/carom export rally.toml -o page.html --seed 5 --set hits=2";
  expect_failure(command, 1, "scripts/web");
  write("bin/export.html", "<p>@CAROM_DATA@</p>");  // made later than the program
  output(command);
  EXPECT_HAS(read("page.html"), "<p>format 1\nscene " + output("base64 -w0 rally.toml") + "\nset " +
                                    output("printf hits=2 | base64") + "seed 5\n");
}

TEST_F(Commands, SchemaPrintsJsonThatDescribesBalls) {
  EXPECT_TRUE(Json::parse(output("carom schema"))["properties"].contains("balls"));
}

}  // namespace
}  // namespace carom
