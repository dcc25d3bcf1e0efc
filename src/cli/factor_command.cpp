// The factor command: a roll's generating polynomial and its irreducible factors.
#include <unistd.h>

#include <utility>

#include "cli/commands.hpp"
#include "report/text/grid.hpp"
#include "report/polynomial_text.hpp"
#include "report/table_data.hpp"
#include "report/quoting.hpp"
#include "cyclodice/factor.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {
namespace {

struct Factored {
  const Question* question;
  Factorisation factorisation;
  std::shared_ptr<Table> table;  ///< Its ways are the polynomial's coefficients.
};

std::string polynomial_of(const std::vector<Integer>& coefficients, Format format,
                          NumberText& numbers) {
  PolynomialText text(format, numbers);
  for (std::size_t power = 0; power < coefficients.size(); ++power) {
    text.add_term(coefficients[power], static_cast<std::int64_t>(power));
  }
  return std::move(text).finish();
}

std::string generating_polynomial(const Invocation& call, const Factored& roll,
                                  NumberText& numbers) {
  PolynomialText text(call.format, numbers);
  for (TableReader reader(roll.table, call.context, "writing"); reader.more(); reader.advance()) {
    text.add_term(reader.row().ways, reader.row().value);
  }
  return std::move(text).finish();
}

// The power of x and each factor's power, with name(factor) standing for the factor.
std::string product_of_factors(const Factorisation& factorisation, Format format,
                               const std::function<std::string(const Factor&)>& name) {
  std::vector<std::string> parts;
  if (factorisation.shift != 0) parts.push_back(power_text("x", factorisation.shift, format));
  for (const Factor& one : factorisation.factors) {
    parts.push_back(power_text(name(one), static_cast<std::int64_t>(one.exponent), format));
  }
  return parts.empty() ? "1" : support::joined(parts, format == Format::latex ? " \\, " : " * ");
}

void write_factors_text(const Invocation& call, const Factored& roll) {
  const Terminal terminal = describe_terminal(STDOUT_FILENO);
  NumberText numbers(call.digits);
  const auto write_equation = [&](const std::string& name, const std::string& value) {
    call.out.write(wrapped_at_operators("  " + name + " = ", value, terminal.columns));
  };
  std::vector<std::string> names;
  std::size_t cyclotomic = 0;
  const std::string product =
      product_of_factors(roll.factorisation, call.format, [&](const Factor& one) {
        cyclotomic += one.cyclotomic != 0 ? 1 : 0;
        names.push_back(one.cyclotomic != 0 ? "Phi_" + std::to_string(one.cyclotomic)
                                            : "f_" + std::to_string(names.size() + 1 - cyclotomic));
        return names.back();
      });
  write_line(call.out, terminal.paint(cut_to_width(roll.question->expression, terminal.columns),
                                      Style::strong));
  write_equation("G(x)", generating_polynomial(call, roll, numbers));
  write_equation("    ", product);
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index == 0 && cyclotomic > 0) call.out.write("with the cyclotomic factors\n");
    if (index == cyclotomic) {
      call.out.write(index == 0 ? "with the irreducible factors\n"
                                : "and the irreducible factors\n");
    }
    write_equation(names[index], polynomial_of(roll.factorisation.factors[index].coefficients,
                                               call.format, numbers));
  }
  call.out.write(numbers.footnote());
}

std::vector<std::string> coefficient_texts(const Factor& one, const std::string& quote) {
  std::vector<std::string> texts;
  texts.reserve(one.coefficients.size());
  for (const Integer& coefficient : one.coefficients) {
    texts.push_back(quote + coefficient.get_str().append(quote));
  }
  return texts;
}

void write_factors_json(const Invocation& call, const Questions& questions, const Factored& roll) {
  call.out.write(questions.json_start(*roll.question));
  write_json_outcomes(call, {roll.table, call.context, "writing"}, Counting::exactly);
  std::vector<std::string> factors;
  factors.reserve(roll.factorisation.factors.size());
  for (const Factor& one : roll.factorisation.factors) {
    factors.push_back(
        "{\"cyclotomic\":" + (one.cyclotomic != 0 ? std::to_string(one.cyclotomic) : "null") +
        ",\"exponent\":" + std::to_string(one.exponent) + ",\"coefficients\":[" +
        support::joined(coefficient_texts(one, "\""), ",") + "]}");
  }
  call.out.write(",\"shift\":" + json_integer(roll.factorisation.shift) + ",\"factors\":[" +
                 support::joined(factors, ",") + "]}\n");
}

void write_factors_csv(const Invocation& call, const Questions& questions, const Factored& roll) {
  const std::string start = questions.csv_start(*roll.question);
  NumberText numbers(call.digits);
  call.out.write(start + "x,," + std::to_string(roll.factorisation.shift) + "\n");
  for (const Factor& one : roll.factorisation.factors) {
    call.out.write(start + csv_field(polynomial_of(one.coefficients, call.format, numbers)) + "," +
                   (one.cyclotomic != 0 ? std::to_string(one.cyclotomic) : "") + "," +
                   std::to_string(one.exponent) + "\n");
  }
}

// Inline mathematics, which LaTeX can break across lines.
void write_factors_latex(const Invocation& call, const Factored& roll) {
  NumberText numbers(call.digits);
  const auto name = [&](const Factor& one) {
    return one.cyclotomic != 0 ? "\\Phi_{" + std::to_string(one.cyclotomic) + "}(x)"
                               : "(" + polynomial_of(one.coefficients, call.format, numbers) + ")";
  };
  call.out.write("\\texttt{" + latex_text(roll.question->expression) + "}:\n$" +
                 generating_polynomial(call, roll, numbers) +
                 "\n= " + product_of_factors(roll.factorisation, call.format, name) + "$\n");
}

void write_factors_pari(const Invocation& call, const Factored& roll) {
  // gp's parser nests one level for each term of a sum, and gives up on a very long one.
  constexpr std::size_t kMostTermsInASum = 1000;
  NumberText numbers(call.digits);
  const auto name = [&](const Factor& one) {
    if (one.cyclotomic != 0) return "polcyclo(" + std::to_string(one.cyclotomic) + ")";
    if (one.coefficients.size() > kMostTermsInASum) {
      return "Polrev([" + support::joined(coefficient_texts(one, ""), ",") + "])";
    }
    return "(" + polynomial_of(one.coefficients, call.format, numbers) + ")";
  };
  call.out.write(product_of_factors(roll.factorisation, call.format, name) + "\n");
}

void run_factor(Invocation& call) {
  const Questions questions = read_questions(call, "factor 2d6");
  const bool expands = call.format != Format::csv && call.format != Format::pari;
  std::vector<Factored> rolls;
  for (const Question& question : questions.all) {
    const Roll roll = question.roll();
    questions.naming_errors(question, [&] {
      Factored& factored = rolls.emplace_back(Factored{&question, factor(roll, call.context), {}});
      if (expands) factored.table = std::make_shared<Table>(roll, call.digits, call.context);
    });
  }
  if (call.format == Format::csv) call.out.write("expression,factor,cyclotomic,exponent\n");
  for (const Factored& roll : rolls) {
    const bool paragraphs = call.format == Format::text || call.format == Format::latex;
    if (paragraphs && &roll != &rolls.front()) call.out.write("\n");
    switch (call.format) {
      case Format::text: write_factors_text(call, roll); break;
      case Format::json: write_factors_json(call, questions, roll); break;
      case Format::csv: write_factors_csv(call, questions, roll); break;
      case Format::latex: write_factors_latex(call, roll); break;
      case Format::pari: write_factors_pari(call, roll); break;
    }
  }
  questions.show_hints(call.out);
}

}  // namespace

Command factor_command() {
  return {.name = "factor",
          .operands = "EXPR...",
          .summary = "Factor the generating polynomial of a roll",
          .description =
              "Show a roll's generating polynomial, in which the coefficient of x^v is the number "
              "of ways to roll v, and its irreducible factors over the integers. Phi_n is the n-th "
              "cyclotomic polynomial.",
          .formats = {Format::text, Format::json, Format::csv, Format::latex, Format::pari},
          .examples = {"factor 2d6", "factor 'd{1,2,2,3,3,4}' --format latex",
                       "factor 4d6kh3 --format pari"},
          .run = run_factor};
}

}  // namespace cyclodice::cli
