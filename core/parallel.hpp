#pragma once

#include <cstddef>
#include <functional>

namespace tilebase::detail {

/// The cores that this process may use.
int available_cores();

/// Runs `work` on `threads` threads, the caller's among them, or on fewer if the system refuses more.
/// Waits for all of them, then rethrows one of their exceptions.
void run_threads(int threads, const std::function<void()>& work);

/// Calls `task(0)` to `task(count - 1)`, started in that order. After an exception no task is started,
/// and that of the lowest task is rethrown: the same one whatever the number of threads.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

}  // namespace tilebase::detail
