#include "report/number_text.hpp"
#include "report/results.hpp"

namespace cyclodice::report {
namespace {

constexpr std::array<StatisticName, std::tuple_size_v<Statistics>> kStatisticNames{{
    {"mean", "mean", "mean", "mean(...)", false},
    {"variance", "variance", "variance", "var(...)", false},
    {"deviation", "deviation", "deviation", "var(...)", false},
    {"skewness", "skewness", "skewness", "central_moment(..., 3)", false},
    {"excess_kurtosis", "excess kurtosis", "ex. kurtosis", "central_moment(..., 4)", false},
    {"least", "least", "least", "", true},
    {"lower_quartile", "lower quartile", "25%", "quantile(..., 1/4)", true},
    {"median", "median", "median", "median(...)", true},
    {"upper_quartile", "upper quartile", "75%", "quantile(..., 3/4)", true},
    {"greatest", "greatest", "greatest", "", true},
    {"mode", "mode", "mode", "mode(...)", true},
}};

Statistic signed_root(const Rational& square, int sign, unsigned digits) {
  const Rational root = root_for_rounding(square, digits);
  return {.value = Rational(sign < 0 ? -root : root), .irrational = root * root != square};
}

Statistics statistics_of(const Roll& roll, unsigned digits, const Context& context) {
  Summary facts = summary(roll, context);
  // With nothing to show, this throws the reason.
  if (!facts.mean && !facts.median) facts.mean = mean(roll, context);

  Statistic deviation, skewness, kurtosis;
  if (facts.variance) deviation = signed_root(*facts.variance, 1, digits);
  if (facts.variance == 0) {
    skewness.if_missing = kurtosis.if_missing = "undefined";
  } else if (facts.variance) {
    const Rational squared = *facts.variance * *facts.variance;
    if (const auto& third = facts.third_central_moment) {
      skewness = signed_root(*third * *third / (squared * *facts.variance), sgn(*third), digits);
    }
    if (const auto& fourth = facts.fourth_central_moment) kurtosis.value = *fourth / squared - 3;
  }
  Statistics all{{{facts.mean},
                  {facts.variance},
                  deviation,
                  skewness,
                  kurtosis,
                  {facts.least, "none"},
                  {facts.lower_quartile},
                  {facts.median},
                  {facts.upper_quartile},
                  {facts.greatest, "none"},
                  {facts.mode}}};
  for (std::size_t index = 0; index < all.size(); ++index)
    all[index].name = &kStatisticNames[index];
  return all;
}

}  // namespace

StatsResult::StatsResult(const Worksheet& worksheet, const Context& context) : sheet(worksheet) {
  constexpr std::size_t kBytesOfStatistics = 2048;
  const support::Budget budget(context);
  require_held_rows(sheet.all.size(), kBytesOfStatistics, "stats", budget);
  for (const Evaluated& source : sheet.all) {
    report_step(budget, "computing statistics", all.size(), sheet.all.size());
    const Roll roll = source.roll();
    sheet.naming_errors(source, [&] { all.push_back(statistics_of(roll, sheet.digits, context)); });
  }
}

std::string StatsResult::missing_query() const {
  for (const Statistics& statistics : all) {
    for (const Statistic& one : statistics) {
      if (!one.value && one.if_missing == Statistic::kNotComputed) return one.name->query;
    }
  }
  return "";
}

}  // namespace cyclodice::report
