// What the sanitizers ask a program as it starts. Reports go to files, so that those of a server or
// a child process are seen too, and a run goes on where it can.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

// Python frees little as it exits, so leaks are sought only where the environment asks for it.
const char* __asan_default_options() {
  return "log_path='" REPORTS "/address' detect_leaks=0 allocator_may_return_null=1";
}

const char* __lsan_default_options() {
  return "print_suppressions=0 suppressions='" SUPPRESSIONS "/leaks.supp'";
}

const char* __ubsan_default_options() {
  return "log_path='" REPORTS "/undefined' print_stacktrace=1";
}

const char* __tsan_default_options() {
  return "log_path='" REPORTS
         "/thread' exitcode=0 ignore_noninstrumented_modules=1 "
         "allocator_may_return_null=1 suppressions='" SUPPRESSIONS "/threads.supp'";
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
