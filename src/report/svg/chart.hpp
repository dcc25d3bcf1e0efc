// A chart as data, and its picture in SVG. Floating point only places ink here.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "report/number_text.hpp"
#include "report/table_reader.hpp"

namespace cyclodice::report {

struct ChartPoint {
  std::int64_t x;
  Approximation y;
};

/// Stays small without changing its picture: of the points that share a column of pixels, it keeps
/// only the lowest and the highest.
class ChartSeries {
 public:
  ChartSeries(std::string name, ValueRange xs) : label(std::move(name)), xs_(xs) {}

  /// By ascending x, within `xs`.
  void add(ChartPoint point);
  const std::vector<ChartPoint>& points() const { return points_; }

  std::string label;

 private:
  ValueRange xs_;
  std::vector<ChartPoint> points_;
  std::int64_t column_ = -1;
  std::size_t before_column_ = 0;  ///< How many of the points lie in earlier columns.
  ChartPoint lowest_{};
  ChartPoint highest_{};
};

struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;
  bool distribution = false;  ///< Heights are chances, and a lone series is drawn as bars.
  std::vector<ChartSeries> series = {};  ///< At least one, and none is empty.
};

std::string to_svg(const Chart& chart);

}  // namespace cyclodice::report
