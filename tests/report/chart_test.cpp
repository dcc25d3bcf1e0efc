// Axes, thinning, and ink for numbers that no double holds.
#include "report/svg/chart.hpp"

#include "report/pages.hpp"
#include "report/svg/axis.hpp"

namespace cyclodice::report {

TEST_CASE("thinning keeps a lone spike") {
  ChartSeries series("", {0, 100'000});
  for (int x = 0; x <= 100'000; ++x) series.add({x, Approximation(x == 777 ? 9 : 1)});
  const std::vector<ChartPoint>& points = series.points();
  CHECK(points.size() < 2000);
  CHECK(std::count_if(points.begin(), points.end(), [](const ChartPoint& point) {
          return point.x == 777 && point.y.value() == 9;
        }) == 1);
}

TEST_CASE("a height axis has round ends, and copes with a flat line") {
  CHECK(HeightAxis(0, 0, false).ticks.back().label == "1");
  const HeightAxis axis(-0.25, 0.3, false);
  CHECK(axis.ticks.front().label == "-0.3");
  CHECK(axis.ticks.back().label == "0.3");
  CHECK(axis.share({3, 20}) == 0.75);
  CHECK(HeightAxis(0, 3e-299, false).ticks.back().label == "3e-299");
}

TEST_CASE("outcomes near 2^63 are placed as small ones are") {
  const ValueAxis small({1, 3}, 90);
  const ValueAxis large({INT64_MAX - 2, INT64_MAX}, 90);
  CHECK(large.share(INT64_MAX - 1) == 0.5);
  CHECK(large.share(INT64_MAX) == small.share(3));
  CHECK(large.ticks.back().label == "9223372036854775807");
  CHECK(ValueAxis({INT64_MIN, INT64_MAX}, 90).share(0) == doctest::Approx(0.5));
}

TEST_CASE("ways and chances beyond the range of a double are drawn in proportion") {
  Worksheet sheet = sheet_of({"d{1:10^400, 2:4*10^400+1, 3:1}"});
  // The axis runs from 0% at y = 386 to 80% at y = 48.
  const std::string svg = evaluated(kSvgWriter, sheet);
  CHECK(holds(svg, " 386V301.5M"));
  CHECK(holds(svg, " 386V48M"));
  CHECK(holds(svg, " 386V386\""));
}

}  // namespace cyclodice::report
