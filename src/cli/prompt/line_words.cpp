#include "cli/prompt/line_words.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "cyclodice/errors.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

struct LinePiece {
  std::string text;
  std::size_t start = 0;
  bool closed = false;  ///< Quoted, or ended by a comma: nothing joins on to it.
  bool quoted = false;

  bool is_option() const {
    return !quoted && text.size() > 2 && text.starts_with("--") &&
           std::isalpha(static_cast<unsigned char>(text[2])) != 0;
  }
};

// Reads the piece that starts at `at`, and moves past it.
LinePiece read_piece(std::string_view line, std::size_t& at) {
  LinePiece piece{"", at};
  for (int depth = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (depth == 0 && (letter == ' ' || letter == '\t')) break;
    if (depth == 0 && (letter == '\'' || letter == '"')) {
      const std::size_t end = line.find(letter, at + 1);
      if (end == std::string_view::npos) {
        throw InputError(std::string("a quote is not closed; end it with ") + letter);
      }
      piece.text += line.substr(at + 1, end - at - 1);
      piece.closed = piece.quoted = true;
      at = end;
      continue;
    }
    if (letter == '(' || letter == '{' || letter == '[') ++depth;
    if ((letter == ')' || letter == '}' || letter == ']') && depth > 0) --depth;
    piece.text += letter;
  }
  if (line[at - 1] == ',') {
    piece.text.pop_back();
    piece.closed = true;
  }
  return piece;
}

std::vector<LinePiece> line_pieces(std::string_view line) {
  std::vector<LinePiece> pieces;
  for (std::size_t at = 0; (at = line.find_first_not_of(" \t", at)) < line.size();) {
    if (line[at] == '#') break;
    pieces.push_back(read_piece(line, at));
  }
  return pieces;
}

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), support::lower_case(word)) != words.end();
}

// A word such as "-d6" starts an expression of its own, while a "-" on its own subtracts.
bool continues_expression(const std::string& before, const std::string& after) {
  const auto stands_between = [](const std::string& word) {
    return is_one_of(word, {"-", "and", "or", "given", "in", "then", "else", "d"});
  };
  const auto is_sign_between = [&](std::string_view sign) {
    return before.ends_with(sign) || after.starts_with(sign);
  };
  const std::initializer_list<std::string_view> signs{
      "+", "*", "/", "^", "<", ">", "=", ";", "!=", "−", "–", "×", "·", "÷", "≥", "≤", "≠"};
  return stands_between(before) || stands_between(after) || before.ends_with('-') ||
         is_one_of(before, {"def", "let", "if", "not"}) || after.starts_with('[') ||
         std::ranges::any_of(signs, is_sign_between);
}

}  // namespace

std::vector<std::string> split_line(std::string_view line) {
  const std::vector<LinePiece> pieces = line_pieces(line);
  std::vector<std::string> words;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const LinePiece& piece = pieces[index];
    // The first piece is a command or an option, and so is never part of an expression.
    const LinePiece* before = index > 1 ? &pieces[index - 1] : nullptr;
    if (before != nullptr && !before->closed && !before->is_option() && !piece.quoted &&
        !piece.is_option() && continues_expression(before->text, piece.text)) {
      words.back() += " " + piece.text;
    } else if (!piece.text.empty() || piece.quoted) {
      words.push_back(piece.text);
    }
  }
  return words;
}

std::vector<std::string> statement_words(std::string_view line) {
  line = support::trimmed(line);
  if (line.find_first_of("-'\"") == std::string_view::npos) return {"eval", std::string(line)};
  const std::vector<LinePiece> pieces = line_pieces(line);
  if (!pieces.empty() && (pieces.front().quoted || pieces.front().is_option())) {
    return split_line("eval " + std::string(line));
  }
  const auto option = std::ranges::find_if(pieces, &LinePiece::is_option);
  const std::size_t end = option == pieces.end() ? line.size() : option->start;
  std::vector<std::string> words = split_line("eval " + std::string(line.substr(end)));
  words.insert(words.begin() + 1, std::string(line.substr(0, end)));
  return words;
}

}  // namespace cyclodice::cli
