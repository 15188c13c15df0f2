// SVG path data to contours.

#include <algorithm>
#include <cmath>

#include "base/trig.hpp"
#include "faults.hpp"
#include "lang/path_data.hpp"

namespace carom {
namespace {

constexpr double tolerance = 0.02;

std::vector<Contour> contours_of(std::string_view data) {
  std::size_t segments = 100'000;
  return parse_path(data, tolerance, segments);
}

std::vector<Vec2> corners_of(std::string_view data) {
  std::vector<Vec2> corners;
  for (const Contour& contour : contours_of(data)) {
    for (const Vertex& vertex : contour.vertices) corners.push_back(vertex.at);
  }
  return corners;
}

/// The ends and the middle of each piece of an open contour.
std::vector<Vec2> samples_of(std::string_view data) {
  const std::vector<Vertex> vertices = contours_of(data).at(0).vertices;
  std::vector<Vec2> samples{vertices.back().at};
  for (std::size_t i = 0; i + 1 < vertices.size(); ++i) {
    const Vec2 half = (vertices[i + 1].at - vertices[i].at) / 2;
    samples.push_back(vertices[i].at);
    samples.push_back(vertices[i].at + half - perpendicular(half) * vertices[i].bulge);
  }
  return samples;
}

TEST(Path, RelativeImplicitAndPackedFormsAreTheSamePath) {
  const std::vector<Vec2> wanted{{10, 10}, {20, 10}, {20, 9.5}, {20.5, 10}};
  for (const char* data : {"M10 10 L20 10 L20 9.5 L20.5 10", "M 10,10 20,10 20,9.5 20.5,10",
                           "m1e1 10h10v-.5l.5.5", "M10\n10H20V9.5l+0.5,0.5"}) {
    EXPECT_EQ(corners_of(data), wanted) << data;
  }
}

TEST(Path, AfterClosingThePenIsBackAtTheStart) {
  const auto contours = contours_of("M5 5 h10 v10 L5 5 z l0 7");
  ASSERT_EQ(contours.size(), 2U);
  EXPECT_TRUE(contours[0].closed);
  EXPECT_EQ(contours[0].vertices.size(), 3U);
  EXPECT_EQ(contours[1].vertices.back().at, (Vec2{5, 12}));
}

TEST(Path, SmoothCommandsMirrorTheLastControlPoint) {
  EXPECT_EQ(corners_of("M0 0 C0 50 50 50 50 0 S100 -50 100 0"),
            corners_of("M0 0 C0 50 50 50 50 0 C50 -50 100 -50 100 0"));
  EXPECT_EQ(corners_of("M0 0 Q30 60 60 0 T120 0"), corners_of("M0 0 Q30 60 60 0 Q90 -60 120 0"));
}

TEST(Path, ArcFlagsPickTheCentreAndTheWayRound) {
  // From (100, 0) to (0, 100) with radius 100 the centre is (0, 0) or (100, 100).
  const std::vector<std::pair<const char*, Vec2>> cases{{"M100 0A100 100 0 0 1 0 100", {0, 0}},
                                                        {"M100 0A100 100 0 1 0 0 100", {0, 0}},
                                                        {"M100 0A100 100 0 000 100", {100, 100}},
                                                        {"M100 0A100 100 0 1 1 0 100", {100, 100}}};
  for (const auto& [data, centre] : cases) {
    for (const Vec2 point : samples_of(data))
      EXPECT_NEAR(length(point - centre), 100, 1e-9) << data;
  }
  // Radii that are too small grow, and clockwise from the left goes over the top.
  for (const Vec2 point : samples_of("M-50 0a1 1 0 0 1 100 0")) {
    EXPECT_NEAR(length(point), 50, 1e-9);
    EXPECT_LE(point.y, 0);
  }
}

TEST(Path, CurvesAreFollowedWithinTheTolerance) {
  for (const Vec2 point : samples_of("M-200 400 Q0 -400 200 400")) {
    const double slope = point.x / 50;
    EXPECT_NEAR((point.y - point.x * point.x / 100) / std::hypot(1, slope), 0, 1.5 * tolerance);
  }
  for (const Vec2 point : samples_of("M0 -300 A300 100 90 1 1 -100 0")) {
    EXPECT_NEAR(std::hypot(point.x / 100, point.y / 300), 1, 1.5 * tolerance / 100);
  }
}

TEST(Path, ACurveHasNoCornerForABallToBumpOn) {
  const std::vector<Vertex> vertices = contours_of("M0 0 C100 400 300 -200 500 300").at(0).vertices;
  ASSERT_GT(vertices.size(), 4U);
  for (std::size_t i = 1; i + 1 < vertices.size(); ++i) {
    const double arriving = heading_of(vertices[i].at - vertices[i - 1].at) +
                            to_degrees(2 * std::atan(vertices[i - 1].bulge));
    const double leaving = heading_of(vertices[i + 1].at - vertices[i].at) -
                           to_degrees(2 * std::atan(vertices[i].bulge));
    EXPECT_NEAR(arriving, leaving, 0.03);
  }
}

TEST(Path, CuspsLoopsAndPointsStayFiniteAndSmall) {
  for (const char* data : {"M0 0C100 100 0 100 100 0", "M0 0C90 90 -90 90 0 0", "M0 0C0 0 0 0 0 0",
                           "M0 0C200 0 -100 0 100 0", "M0 0A0 5 0 0 0 9 9"}) {
    const std::vector<Vertex> vertices = contours_of(data).at(0).vertices;
    EXPECT_LT(vertices.size(), 200U) << data;
    for (const Vertex& vertex : vertices)
      EXPECT_TRUE(length(vertex.at) < 200 && std::abs(vertex.bulge) <= 1) << data;
  }
}

TEST(Path, AFaultIsShownAtItsPlace) {
  EXPECT_TRUE(says(faults_of("[[walls]]\npath = 'M0 0 L5 X'"), "2:17: the path needs a number"));
  EXPECT_TRUE(says(faults_of("[[walls]]\npath = 'L5 5'"), "begins with M"));
  EXPECT_TRUE(says(faults_of("[[walls]]\npath = 'M0 0 A5 5 0 2 0 1 1'"), "0 or 1"));
}

}  // namespace
}  // namespace carom
