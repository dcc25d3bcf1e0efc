// The ways in which the process stops: its exit statuses, Ctrl-C, and running out of memory.
#pragma once

namespace cyclodice::cli {

// Scripts rely on these.
inline constexpr int kAnsweredStatus = 0;
inline constexpr int kFileStatus = 1;
inline constexpr int kBadInputStatus = 2;
inline constexpr int kLimitStatus = 3;
inline constexpr int kInterruptedStatus = 130;

/// Turns Ctrl-C into a request that the computation polls, and failed writes into error codes.
void install_signal_handlers();

/// Makes a failed allocation print one line and end the process with kLimitStatus. It is the last
/// resort when an estimate was too low: GMP and FLINT would abort, and can't be unwound.
void install_allocator_hooks();

/// Whether Ctrl-C was pressed. Cheap and thread-safe.
bool interrupt_requested();
void clear_interrupt();

/// A single call into GMP can't be interrupted, so the process ends with status 130 this long
/// after Ctrl-C. With 0 it never does.
void set_seconds_to_stop(unsigned seconds);

}  // namespace cyclodice::cli
