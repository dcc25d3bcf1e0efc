// Reads the rows of a die file into faces and weights. A row is used or reported, never guessed at.
#include "cyclodice/die_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "die_file/layout.hpp"
#include "die_file/numeral.hpp"
#include "support/budget.hpp"

namespace cyclodice::die_file {
namespace {

// The entry of the map, and the roll that it becomes.
constexpr std::size_t bytes_per_face = 600;
constexpr std::size_t rows_between_checks = 1024;

/// What the plain numbers of a file tell about one like 1,234.
struct MarkEvidence {
  bool point = false;
  bool comma = false;
  /// Every weight is like 1,234, or every one like 1.234: both readings give the same die.
  bool weights_alike = true;
};

class DieReader {
 public:
  DieReader(const Source& source, const support::Budget& budget)
      : source_(source), budget_(budget), layout_(find_layout(source)) {}

  DieFile read() {
    for_each_row([&](const Row& row) { add(row); });
    if (total_ == 0) {
      source_.fail(first_weight_, "every weight is zero", "Give at least one face a weight.");
    }
    require_one_scale();
    std::vector<Entry> entries;
    entries.reserve(weights_.size());
    for (auto& [face, weight] : weights_) entries.push_back({face, std::move(weight)});
    return {weighted(entries), std::move(layout_.notes)};
  }

 private:
  template <class Visit>
  void for_each_row(const Visit& visit) const {
    RowReader rows = layout_.rows;
    std::size_t count = 0;
    for (Row row; rows.next(row);) {
      if (++count % rows_between_checks == 0) {
        budget_.check_interrupt();
        budget_.require(to_integer(weights_.size()) * bytes_per_face, "a die with this many faces");
      }
      rows.require_closed_quotes(row);
      visit(row);
    }
  }

  void add(const Row& row) {
    if (row.cells[0].text.starts_with("# ")) return note_comment(row);
    const Integer face = face_in(cell_of(row, layout_.face_column, "face"));
    Rational weight = 1;
    if (layout_.weight_column) weight = weight_in(cell_of(row, *layout_.weight_column, "weight"));
    require_no_other_cells(row);
    if (weight.get_den() != 1) {
      // Unlike denominators multiply, and every face comes to be counted in their product.
      const std::size_t words = mpz_size(total_.get_den_mpz_t()) + mpz_size(weight.get_den_mpz_t());
      budget_.require(to_integer(weights_.size() + 1) * words * sizeof(mp_limb_t),
                      "a die with these weights");
    }
    total_ += weight;
    const auto [entry, is_new] = weights_.try_emplace(face, 0);
    entry->second += weight;
    if (!is_new && layout_.weight_column && !std::exchange(noted_repeat_, true)) {
      layout_.note(row, filled("the face $1 is listed again; the weights of a repeated face add up",
                               printable(face.get_str())));
    }
  }

  void note_comment(const Row& row) {
    constexpr std::size_t most_notes = 16;
    if (++comments_ < most_notes) {
      layout_.note(row, filled("took \"$1\" for a comment", source_.quote(row.span)));
    } else if (comments_ == most_notes) {
      layout_.note(row, "took this and all later rows that begin \"# \" for comments");
    }
  }

  const Cell& cell_of(const Row& row, std::size_t column, std::string_view role) const {
    if (const Cell* cell = row.find(column)) return *cell;
    source_.fail(row.span, filled("this row has no $1 in column $2", role, column + 1),
                 "Fill it in, or delete the row.");
  }

  void require_no_other_cells(const Row& row) const {
    const std::vector<std::size_t>& unread = layout_.unread_columns;
    for (const Cell& cell : row.cells) {
      if (cell.column == layout_.face_column || cell.column == layout_.weight_column ||
          std::binary_search(unread.begin(), unread.end(), cell.column)) {
        continue;
      }
      if (!layout_.weight_column) {
        reject(cell, "this row has a second cell, but the first row has only a face",
               "Give every face a weight, or none.");
      }
      reject(cell, "this row has more than a face and a weight",
             "Write one face a line, and put quotation marks around a number with a comma. "
             "To keep other columns, head these two \"face\" and \"weight\" and name the rest.");
    }
  }

  /// In `cause`, $1 stands for the text of the cell.
  [[noreturn]] void reject(const Cell& cell, std::string_view cause,
                           std::string_view advice) const {
    source_.fail(cell.span, filled(cause, '"' + printable(cell.text) + '"'), advice);
  }

  Integer face_in(const Cell& cell) {
    const Numeral numeral = read_numeral(cell.text);
    if (!numeral.is_number() || numeral.percentage) {
      reject(cell, "expected a face, found $1",
             "Write a whole number in digits. A title or header belongs above the faces, and a "
             "total or a remark must be deleted.");
    }
    if (!layout_.weight_column && cell.text.find(' ') != std::string::npos) {
      reject(cell, "$1 may be one number or two",
             "Remove the space, or put a comma between a face and its weight.");
    }
    const Rational face = settle(cell, numeral, false);
    if (face.get_den() != 1) {
      reject(cell, "a face must be whole, but this is $1",
             "Faces go in the first column. Scale them all up if they have fractions.");
    }
    if (face == 0 && numeral.leading_zero) {
      reject(cell, "$1 may be 0 or, as on percentile dice, 100", "Write 0 or 100.");
    }
    return face.get_num();
  }

  Rational weight_in(const Cell& cell) {
    const Numeral numeral = read_numeral(cell.text);
    if (!numeral.is_number()) {
      reject(cell, "expected a weight, found $1", "Write a number such as 3, 0.25, 25% or 1/4.");
    }
    if (numeral.leading_zero && layout_.separator == ',') {
      reject(cell, "this may be a weight, or the rest of a number with a comma in it",
             "Remove the leading zero, or the comma.");
    }
    Rational weight = settle(cell, numeral, true);
    if (weight < 0) reject(cell, "a weight can't be negative", "Write 0 or more.");
    if (first_weight_.end == 0) first_weight_ = cell.span;
    std::optional<Span>& first_of_kind = numeral.percentage ? first_percentage_ : first_plain_;
    if (!first_of_kind && weight != 0) first_of_kind = cell.span;
    return weight;
  }

  /// Chooses between the readings of a number such as 1,234.
  Rational settle(const Cell& cell, const Numeral& numeral, bool is_weight) {
    if (!numeral.is_ambiguous())
      return numeral.with_point ? *numeral.with_point : *numeral.with_comma;
    if (!evidence_) evidence_ = gather_evidence();
    if (evidence_->point != evidence_->comma) {
      return evidence_->point ? *numeral.with_point : *numeral.with_comma;
    }
    const bool has_point = abs(*numeral.with_point) < abs(*numeral.with_comma);
    const bool english = layout_.separator == ',' && has_point && !evidence_->comma;
    if (is_weight && (english || evidence_->weights_alike)) return *numeral.with_point;
    const Rational& large = has_point ? *numeral.with_comma : *numeral.with_point;
    reject(cell, "$1 is ambiguous: its mark may set off thousands or decimals",
           filled("Write $1, or $2 with a fourth decimal.", large.get_str(),
                  to_decimal(large / 1000, 4)));
  }

  MarkEvidence gather_evidence() const {
    MarkEvidence evidence;
    std::optional<Rational> first_factor;
    for_each_row([&](const Row& row) {
      for (const Cell& cell : row.cells) {
        const bool is_weight = cell.column == layout_.weight_column;
        if (!is_weight && cell.column != layout_.face_column) continue;
        const Numeral numeral = read_numeral(cell.text);
        evidence.point = evidence.point || (numeral.with_point && !numeral.with_comma);
        evidence.comma = evidence.comma || (numeral.with_comma && !numeral.with_point);
        if (!is_weight || numeral.with_point == 0) continue;
        const Rational factor =
            numeral.is_ambiguous() ? Rational(*numeral.with_comma / *numeral.with_point) : 1;
        if (!first_factor) first_factor = factor;
        evidence.weights_alike = evidence.weights_alike && factor == *first_factor;
      }
    });
    return evidence;
  }

  /// Beside 75%, a weight of 25 may have lost its sign, but 0.25 adds up.
  void require_one_scale() {
    if (!first_percentage_ || total_ == 1) return;
    if (first_plain_) {
      source_.fail(*first_plain_,
                   "this weight is no percentage, but others are, and they don't add up to 100%",
                   "Write all the weights in one way.");
    }
    layout_.notes.push_back("the percentages add up to " + printable(to_decimal(total_ * 100, 4)) +
                            "%, and were scaled to 100%");
  }

  const Source& source_;
  const support::Budget& budget_;
  Layout layout_;
  std::optional<MarkEvidence> evidence_;
  std::map<Integer, Rational> weights_;
  Rational total_;
  Span first_weight_;
  std::optional<Span> first_percentage_;
  std::optional<Span> first_plain_;
  std::size_t comments_ = 0;
  bool noted_repeat_ = false;
};

}  // namespace
}  // namespace cyclodice::die_file

cyclodice::DieFile cyclodice::read_die_file(std::string_view bytes, const Context& context) {
  const std::string text = notation::decode_file(bytes);
  DieFile die = die_file::DieReader(notation::Source(text, 1), support::Budget(context)).read();
  if (auto note = notation::note_on_encoding(bytes)) die.notes.insert(die.notes.begin(), *note);
  return die;
}
