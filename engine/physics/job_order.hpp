// Tells the thread sanitizer how Jolt orders its jobs, which happens in a library that it cannot
// see. In any other build, all this does nothing.
#pragma once

#include <functional>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>

extern "C" void AnnotateIgnoreWritesBegin(const char* file, int line);
extern "C" void AnnotateIgnoreWritesEnd(const char* file, int line);
#endif

namespace sprawl {

#ifdef __SANITIZE_THREAD__

/// All that threads have handed over to `system` comes before what this one does next.
inline void take_over_from(void* system) {
  __tsan_acquire(system);
}

/// A job follows those that ended before it began. Jobs that overlap are still checked.
inline std::function<void()> in_job_order(void* system, const std::function<void()>& work) {
  __tsan_release(system);
  return [system, work] {
    __tsan_acquire(system);
    work();
    __tsan_release(system);
  };
}

/// For making and freeing a job, which only Jolt's own counts keep apart from its running.
inline void unwatched(const auto& work) {
  AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
  work();
  AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
}

#else

inline void take_over_from(void* /*system*/) {}

inline const auto& in_job_order(void* /*system*/, const std::function<void()>& work) {
  return work;  // NOLINT(bugprone-return-const-ref-from-parameter): the job copies it at once.
}

inline void unwatched(const auto& work) {
  work();
}

#endif

}  // namespace sprawl
