#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <latch>
#include <thread>

#include "core/jobs.hpp"
#include "core/png.hpp"
#include "core/random.hpp"
#include "support/scratch_folder.hpp"

namespace sprawl {
namespace {

std::string text_of(const Path& path) {
  const Bytes bytes = read_file(path).value();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::ptrdiff_t entries_in(const Path& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

struct Nested {
  std::string name;
  std::vector<std::vector<int>> rows;

  void members(this auto& self, auto& visit) { visit(self.name, self.rows); }
};

TEST(Bytes, ComeBackWholeAndEveryTruncationIsRefused) {
  const Bytes bytes = to_bytes(Nested{"Töölö", {{1, 2}, {}, {3}}});
  const Nested back = from_bytes<Nested>(bytes).value();
  EXPECT_EQ(back.name, "Töölö");
  EXPECT_EQ(back.rows, (std::vector<std::vector<int>>{{1, 2}, {}, {3}}));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(from_bytes<Nested>(std::span(bytes).first(size)));
  }
}

TEST(Files, AFailureNamesThePathAndTheCause) {
  const ScratchFolder folder;
  EXPECT_EQ(read_file(folder / "absent").error().message,
            (folder / "absent").string() + ": cannot read: No such file or directory");
  ASSERT_TRUE(write_file(folder / "file", "kept"));
  EXPECT_FALSE(write_file(folder / "file" / "inside", "lost"));
  EXPECT_FALSE(read_file_part(folder / "file", 2, 3));
  EXPECT_EQ(text_of(folder / "file"), "kept");
  EXPECT_EQ(entries_in(folder.path()), 1);
}

TEST(Files, LinksAndPipesAreWrittenThroughAndNotReplaced) {
  const ScratchFolder folder;
  std::filesystem::create_symlink("real", folder / "link");
  ASSERT_TRUE(write_file(folder / "link", "through"));
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
  EXPECT_EQ(text_of(folder / "real"), "through");

  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_TRUE(write_file(folder / "pipe", "flows"));
  std::string got(5, ' ');
  EXPECT_EQ(read(reader, got.data(), got.size()), 5);
  EXPECT_EQ(got, "flows");
  close(reader);
}

TEST(StagedFolder, ReplacesOnlyWhenToldAndOnlyOnCommit) {
  const ScratchFolder folder;
  ASSERT_TRUE(write_file(folder / "world" / "old", "old"));
  EXPECT_FALSE(StagedFolder::create(folder / "world", false));
  ASSERT_TRUE(write_file(StagedFolder::create(folder / "world", true)->path() / "new", "dropped"));
  EXPECT_EQ(text_of(folder / "world" / "old"), "old");

  Result<StagedFolder> staged = StagedFolder::create(folder / "world", true);
  ASSERT_TRUE(write_file(staged->path() / "new", "new"));
  ASSERT_TRUE(staged->commit());
  EXPECT_EQ(text_of(folder / "world" / "new"), "new");
  EXPECT_EQ(entries_in(folder / "world"), 1);
  EXPECT_EQ(entries_in(folder.path()), 1);
}

TEST(StagedFolder, IsRemovedWhenTheProcessIsKilled) {
  const ScratchFolder folder;
  const auto die_while_writing = [&] {
    const Result<StagedFolder> staged = StagedFolder::create(folder / "world", false);
    if (write_file(staged->path() / "half", "made")) {
      raise(SIGKILL);
    }
  };
  EXPECT_EXIT(die_while_writing(), testing::KilledBySignal(SIGKILL), "");
  for (int wait = 0; wait < 3000 && entries_in(folder.path()) > 0; ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_EQ(entries_in(folder.path()), 0);
}

TEST(Jobs, NestedLoopsVisitEveryIndexOnce) {
  for (const int threads : {1, 2, 5}) {
    Jobs jobs(threads);
    std::vector<std::atomic<int>> visits(40 * 25);
    jobs.for_each(40, [&](std::size_t outer) {
      jobs.for_each(25, [&](std::size_t inner) { ++visits[outer * 25 + inner]; });
    });
    EXPECT_TRUE(std::ranges::all_of(visits, [](const auto& count) { return count == 1; }));
  }
}

TEST(Jobs, AFailureIsReturned) {
  Jobs jobs(3);
  const Result<> outcome = jobs.try_each(100, [](std::size_t index) -> Result<> {
    return index == 17 ? Result<>(fail("number {}", index)) : Result<>();
  });
  EXPECT_EQ(outcome.error().message, "number 17");
}

TEST(Jobs, WhatAWorkerThrowsReachesTheCaller) {
  Jobs jobs(2);
  std::latch both_started(2);
  const auto work = [&, caller = std::this_thread::get_id()](std::size_t /*index*/) {
    both_started.arrive_and_wait();
    if (std::this_thread::get_id() != caller) {
      throw std::bad_alloc();
    }
  };
  EXPECT_THROW(jobs.for_each(2, work), std::bad_alloc);
}

TEST(Random, IsEvenlySpread) {
  Random random(3);
  std::array<int, 10> bins{};
  for (int draw = 0; draw < 100'000; ++draw) {
    ++bins.at(static_cast<std::size_t>(random.unit() * 10));
  }
  for (const int count : bins) {
    EXPECT_NEAR(count, 10'000, 400);  // Four standard deviations.
  }
}

TEST(Png, GreyImagesKeepAllSixteenBitsAndColourIsRefused) {
  const ScratchFolder folder;
  const GreyImage image{3, 2, {0, 1, 255, 256, 40'000, 65'535}};
  ASSERT_TRUE(write_png(folder / "grey.png", image));
  EXPECT_EQ(read_grey_png(folder / "grey.png", 3)->samples, image.samples);
  EXPECT_FALSE(read_grey_png(folder / "grey.png", 2));
  ASSERT_TRUE(write_png(folder / "colour.png", Picture{1, 1, {1, 2, 3}}));
  EXPECT_FALSE(read_grey_png(folder / "colour.png", 3));
}

}  // namespace
}  // namespace sprawl
