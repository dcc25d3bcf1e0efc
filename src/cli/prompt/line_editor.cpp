#include "cli/prompt/line_editor.hpp"

#include <histedit.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "cli/framework/signals.hpp"
#include "cli/framework/terminal.hpp"
#include "cli/prompt/history_file.hpp"
#include "support/words.hpp"

namespace cyclodice::cli {

struct LineEditor::State {
  Completer completer;
  // With `cyclodice > answers.txt`, the typing still shows.
  FILE* screen = isatty(STDOUT_FILENO) != 0 ? stdout : stderr;
  EditLine* editor = nullptr;
  History* lines = nullptr;
  std::string prompt = "> ";
  bool line_abandoned = false;

  static State& of(EditLine* editor) {
    void* state = nullptr;
    el_get(editor, EL_CLIENTDATA, &state);
    return *static_cast<State*>(state);
  }

  static char* show_prompt(EditLine* editor) { return of(editor).prompt.data(); }

  static unsigned char abandon_line(EditLine* editor, int /*key*/) {
    of(editor).line_abandoned = true;
    return CC_NEWLINE;
  }

  static unsigned char complete(EditLine* editor, int /*key*/) {
    const State& state = of(editor);
    const LineInfo* line = el_line(editor);
    const Completions found = state.completer({line->buffer, line->cursor});
    if (found.words.empty()) return CC_REFRESH_BEEP;
    std::string shared = found.words.front();
    for (const std::string& word : found.words) {
      shared.erase(std::mismatch(shared.begin(), shared.end(), word.begin(), word.end()).first,
                   shared.end());
    }
    if (shared.size() > found.typed) {
      el_insertstr(editor, shared.c_str() + found.typed);
      return CC_REFRESH;
    }
    const std::size_t columns = describe_terminal(fileno(state.screen)).columns;
    std::fprintf(state.screen, "\n%s\n",
                 support::wrapped(support::joined(found.words, " "), columns - 1).c_str());
    return CC_REDISPLAY;
  }
};

LineEditor::LineEditor(Completer completer) : state_(std::make_unique<State>()) {
  // In an ASCII locale libedit drops other characters, which would turn a pasted "d6−1" into "d61".
  if (std::setlocale(LC_CTYPE, "") == nullptr || MB_CUR_MAX == 1) {
    std::setlocale(LC_CTYPE, "C.UTF-8");
  }
  state_->completer = std::move(completer);
  state_->lines = history_init();
  HistEvent event;
  history(state_->lines, &event, H_SETSIZE, static_cast<int>(kLinesOfHistory));
  history(state_->lines, &event, H_SETUNIQUE, 1);

  EditLine* editor = state_->editor = el_init("cyclodice", stdin, state_->screen, stderr);
  el_set(editor, EL_CLIENTDATA, state_.get());
  el_set(editor, EL_PROMPT, State::show_prompt);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_HIST, history, state_->lines);
  // The narrow form of this call leaks its copies of the two strings.
  el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", State::complete);
  el_set(editor, EL_BIND, "^I", "complete", nullptr);
  el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(editor, nullptr);

  // While a line is edited, Ctrl-C is a key. As a signal it could arrive just before libedit waits
  // for the next key, and go unnoticed until the line was entered.
  el_wset(editor, EL_ADDFN, L"abandon-line", L"Abandon the line", State::abandon_line);
  el_set(editor, EL_SETTY, "-d", "-intr", nullptr);
  el_set(editor, EL_BIND, "^C", "abandon-line", nullptr);
  el_set(editor, EL_BIND, "-a", "^C", "abandon-line", nullptr);
}

LineEditor::~LineEditor() {
  el_end(state_->editor);
  history_end(state_->lines);
}

std::optional<std::string> LineEditor::read_line() {
  clear_interrupt();
  // libedit would show the prompt before it takes the terminal, and a key pressed in between would
  // be handled by the terminal: a Ctrl-D would be lost.
  el_set(state_->editor, EL_PREP_TERM, 1);
  int count = 0;
  errno = 0;
  const char* line = el_gets(state_->editor, &count);
  const bool interrupted = std::exchange(state_->line_abandoned, false) || interrupt_requested() ||
                           (line == nullptr && errno == EINTR);
  clear_interrupt();
  if (line != nullptr && !interrupted) return std::string(support::trimmed(line));
  std::fputs("\n", state_->screen);
  std::fflush(state_->screen);
  return interrupted ? std::optional<std::string>("") : std::nullopt;
}

void LineEditor::remember(const std::string& line) {
  HistEvent event;
  history(state_->lines, &event, H_ENTER, line.c_str());
}

}  // namespace cyclodice::cli
