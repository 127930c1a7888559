// The order in which a streamer loads, with a store that only keeps count.
#include "render/streamer.hpp"

#include <gtest/gtest.h>

namespace sprawl {
namespace {

enum class Piece { parent, child, distant };

struct Shelf {
  using Key = Piece;
  using Loaded = int;

  [[nodiscard]] std::vector<Wish<Key>> wishes(const DVec3& /*eye*/) const { return wished; }
  [[nodiscard]] static Result<Loaded> read(Key /*key*/) { return 0; }
  bool install(gpu::Recording& /*recording*/, Key key, Loaded /*loaded*/) {
    return (key != Piece::child || held.contains(Piece::parent)) && held.insert(key).second;
  }
  void evict(Key key) { held.erase(key); }

  std::vector<Wish<Key>> wished;
  std::set<Key> held;
};

TEST(Streamer, LoadsAgainAPieceThatArrivesBeforeWhatItBuildsOn) {
  const gpu::Device device(nullptr, /*validation=*/false);
  gpu::Recording recording(device);
  recording.begin();
  Shelf shelf;
  Streamer streamer(shelf);
  const auto settle_at = [&](double x) {
    do {
      ASSERT_TRUE(streamer.update(recording, {x, 0, 0}, 1, /*wait=*/true));
    } while (!streamer.settled());
  };
  shelf.wished = {{Piece::parent, 0.1F}, {Piece::distant, 0.9F}};
  settle_at(0.0);

  // The eye jumps away and back while the child is on its way, and frames have no room to upload.
  const std::vector<Wish<Piece>> all{
      {Piece::parent, 0.1F}, {Piece::child, 0.2F}, {Piece::distant, 0.9F}};
  shelf.wished = all;
  ASSERT_TRUE(streamer.update(recording, {100, 0, 0}, 0, /*wait=*/false));
  shelf.wished = {{Piece::distant, 0.9F}};
  ASSERT_TRUE(streamer.update(recording, {5000, 0, 0}, 0, /*wait=*/false));
  shelf.wished = all;
  settle_at(100.0);
  EXPECT_EQ(shelf.held.size(), all.size());
}

}  // namespace
}  // namespace sprawl
