#include "report/table_data.hpp"

#include "report/number_text.hpp"
#include "report/quoting.hpp"

namespace cyclodice::cli {

void write_json_outcomes(const Invocation& call, TableReader reader, Counting counting) {
  call.out.write(",\"total\":\"" + reader.table().total().get_str() + "\",\"outcomes\":[");
  std::string text;
  for (; reader.more(); reader.advance()) {
    text.assign(text.empty() ? "" : ",");
    text.append("{\"value\":").append(json_integer(reader.row().value));
    text.append(",\"ways\":\"").append(reader.ways(counting).get_str()).append("\"}");
    call.out.write(text);
  }
  call.out.write("]");
}

void write_csv_outcomes(const Invocation& call, TableReader reader, Counting counting,
                        const std::string& start, const std::string& end) {
  const Integer& total = reader.table().total();
  const std::string total_field = "," + total.get_str() + ",";
  std::string line;
  for (; reader.more(); reader.advance()) {
    const Integer ways = reader.ways(counting);
    line.assign(start).append(std::to_string(reader.row().value)).append(",");
    line.append(ways.get_str()).append(total_field);
    line.append(decimal_share(ways, total, call.digits)).append(end).append("\n");
    call.out.write(line);
  }
}

}  // namespace cyclodice::cli
