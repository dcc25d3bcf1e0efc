// A chart as data, and its picture in SVG. Floating point only places ink here.
#pragma once

#include <string>
#include <vector>

namespace cyclodice::cli {

/// The picture's size, in pixels.
inline constexpr int kChartWidth = 800;
inline constexpr int kChartHeight = 450;

/// A long double holds any 64-bit outcome exactly.
struct ChartPoint {
  long double x;
  long double y;
};

struct ChartSeries {
  std::string label;
  std::vector<ChartPoint> points = {};  ///< By ascending x; not empty.
};

struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;
  bool distribution = false;  ///< Heights are percentages, and a lone series is drawn as bars.
  std::vector<ChartSeries> series = {};
};

/// Keeps a series small without changing its picture: of the points that share a column of pixels,
/// only the lowest and the highest stay.
class ThinnedSeries {
 public:
  ThinnedSeries(long double first_x, long double last_x) : first_x_(first_x), last_x_(last_x) {}

  void add(ChartPoint point);
  std::vector<ChartPoint> finish();

 private:
  void close_column();

  long double first_x_;
  long double last_x_;
  long column_ = -1;
  ChartPoint lowest_{};
  ChartPoint highest_{};
  std::vector<ChartPoint> kept_;
};

std::string to_svg(const Chart& chart);

}  // namespace cyclodice::cli
