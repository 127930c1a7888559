#include "core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace sprawl {
namespace {

std::unexpected<Error> system_failure(const Path& path, std::string_view action) {
  return fail("{}: cannot {}: {}", path.string(), action, std::generic_category().message(errno));
}

struct OpenFile {
  explicit OpenFile(int opened) : descriptor(opened) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor >= 0) {
      close(descriptor);
    }
  }

  int descriptor;
};

bool write_all(int descriptor, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      return false;
    }
    bytes = bytes.subspan(written < 0 ? 0 : written);
  }
  return true;
}

/// Where a symbolic link leads, whether or not anything is there yet.
Path followed(Path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int link = 0; link < most_links && std::filesystem::is_symlink(path, error); ++link) {
    path = path.parent_path() / std::filesystem::read_symlink(path, error);
  }
  return path;
}

Path hidden_beside(const Path& path) {
  return path.parent_path() /
         fmt::format(".{}.{}.partial", path.filename().string(), syscall(SYS_gettid));
}

/// Starts a process that removes `folder` unless it is sent a byte before the returned pipe closes.
/// That covers every way in which this process can die.
int start_cleaner(const Path& folder) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return -1;
  }
  const pid_t child = fork();
  if (child == 0) {
    setsid();  // Out of reach of the terminal's Ctrl-C.
    dup2(ends[0], STDIN_FILENO);
    close(ends[1]);
    if (fork() == 0) {
      if (char dismissed = 0; read(STDIN_FILENO, &dismissed, 1) == 0) {
        execlp("rm", "rm", "-rf", "--", folder.c_str(), nullptr);
      }
    }
    _exit(0);
  }
  if (child > 0) {
    waitpid(child, nullptr, 0);
  }
  close(ends[0]);
  return ends[1];
}

}  // namespace

Result<Bytes> read_file(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    return system_failure(path, "read");
  }
  return read_file_part(path, 0, status.st_size);
}

Result<Bytes> read_file_part(const Path& path, std::uint64_t offset, std::uint64_t size) {
  const OpenFile file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file.descriptor < 0 || fstat(file.descriptor, &status) != 0) {
    return system_failure(path, "read");
  }
  const auto length = static_cast<std::uint64_t>(status.st_size);
  if (offset > length || size > length - offset) {
    return fail("{}: the file ends early", path.string());
  }
  Bytes bytes(size);
  for (std::size_t done = 0; done < size;) {
    const ssize_t got =
        pread(file.descriptor, &bytes[done], size - done, static_cast<off_t>(offset + done));
    if (got == 0 || (got < 0 && errno != EINTR)) {
      return system_failure(path, "read");
    }
    done += got < 0 ? 0 : got;
  }
  return bytes;
}

Result<> write_file(const Path& path, std::span<const std::byte> bytes) {
  std::error_code ignored;                         // Opening the file reports the cause.
  if (std::filesystem::is_other(path, ignored)) {  // A pipe or a device must not be replaced.
    const OpenFile stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    return stream.descriptor >= 0 && write_all(stream.descriptor, bytes)
               ? Result<>()
               : system_failure(path, "write");
  }
  const Path target = followed(path);
  std::filesystem::create_directories(target.parent_path(), ignored);
  const Path temporary = hidden_beside(target);
  const OpenFile file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file.descriptor < 0 || !write_all(file.descriptor, bytes) ||
      fdatasync(file.descriptor) != 0 || std::rename(temporary.c_str(), target.c_str()) != 0) {
    auto failure = system_failure(path, "write");
    unlink(temporary.c_str());
    return failure;
  }
  return {};
}

Result<> write_file(const Path& path, std::string_view text) {
  return write_file(path, std::as_bytes(std::span(text)));
}

Result<StagedFolder> StagedFolder::create(const Path& destination, bool replace) {
  std::error_code error;
  Path target = std::filesystem::weakly_canonical(std::filesystem::absolute(destination), error);
  if (!target.has_filename()) {
    target = target.parent_path();
  }
  const bool vacant =
      !std::filesystem::exists(target, error) ||
      (std::filesystem::is_directory(target, error) && std::filesystem::is_empty(target, error));
  if (!vacant && !replace) {
    return fail("{}: already exists; pass --force to replace it", destination.string());
  }
  Path staging = hidden_beside(target);
  std::filesystem::remove_all(staging, error);
  if (!std::filesystem::create_directories(staging, error)) {
    return fail("{}: cannot write: {}", destination.string(), error.message());
  }
  const int cleaner_pipe = start_cleaner(staging);
  return StagedFolder(std::move(staging), std::move(target), cleaner_pipe);
}

StagedFolder::StagedFolder(Path staging, Path destination, int cleaner_pipe)
    : staging_(std::move(staging)),
      destination_(std::move(destination)),
      cleaner_pipe_(cleaner_pipe) {}

StagedFolder::StagedFolder(StagedFolder&& other) noexcept
    : staging_(std::exchange(other.staging_, {})),
      destination_(std::move(other.destination_)),
      cleaner_pipe_(std::exchange(other.cleaner_pipe_, -1)) {}

StagedFolder::~StagedFolder() {
  if (!staging_.empty()) {
    std::error_code ignored;
    std::filesystem::remove_all(staging_, ignored);
  }
  if (const OpenFile pipe(cleaner_pipe_); pipe.descriptor >= 0) {
    write_all(pipe.descriptor, std::array{std::byte{1}});
  }
}

Result<> StagedFolder::commit() {
  if (std::rename(staging_.c_str(), destination_.c_str()) == 0) {
    return {};
  }
  // Set the old contents aside, and bring them back if the new ones cannot take their place.
  const Path old = Path(staging_) += ".old";
  if (std::rename(destination_.c_str(), old.c_str()) != 0) {
    return system_failure(destination_, "replace");
  }
  if (std::rename(staging_.c_str(), destination_.c_str()) != 0) {
    auto failure = system_failure(destination_, "replace");
    std::rename(old.c_str(), destination_.c_str());
    return failure;
  }
  std::error_code ignored;
  std::filesystem::remove_all(old, ignored);
  return {};
}

}  // namespace sprawl
