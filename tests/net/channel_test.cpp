#include "net/channel.hpp"

#include "net/inputs.hpp"
#include "net/poor_link.hpp"
#include "samples.hpp"

namespace sprawl::net {
namespace {

TEST(Channel, MessagesArriveOnceAndInOrderPastTheWrapOfItsCounter) {
  Random random(1);
  Channel sender(5000);
  Channel receiver(5000);
  PoorLink out({.lag = 0.3, .loss = 0.25F}, 0);
  PoorLink back({.lag = 0.3, .loss = 0.25F}, 1);
  std::vector<Bytes> sent;
  std::vector<Bytes> got;
  std::set<std::uint64_t> arrived;
  Bytes packet;
  for (int step = 0; step < 67'000; ++step) {
    const double now = step / 60.0;
    if (step < 66'500 && random.chance(0.01F)) {
      sender.send(sent.emplace_back(any_bytes(random, 3000)));
    }
    const std::uint64_t number = sender.begin_packet(packet, 500, now);
    Writer{packet}.count(number);
    out.add(packet, now);
    receiver.begin_packet(packet, 500, now);
    back.add(packet, now);
    out.deliver(now,
                [&](ByteSpan one) { arrived.insert(Reader{*receiver.receive(one, now)}.count()); });
    back.deliver(now, [&](ByteSpan one) { ASSERT_TRUE(sender.receive(one, now)); });
    got.append_range(receiver.take_messages());
    for (const Channel::Fate& fate : sender.take_fates()) {
      ASSERT_TRUE(!fate.arrived || arrived.contains(fate.packet));
    }
  }
  EXPECT_TRUE(got == sent);
  EXPECT_EQ(sender.backlog(), 0U);
  EXPECT_NEAR(sender.round_trip(), 0.32, 0.05);
}

TEST(Channel, RefusesAMessageThatIsTooLong) {
  Channel sender(100);
  Bytes packet;
  sender.send(Bytes(101));
  sender.begin_packet(packet, 500, 0.0);
  EXPECT_FALSE(Channel(100).receive(packet, 0.0));
}

TEST(Channel, OutlivesDamagedPackets) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Channel sender(1000);
    Channel receiver(1000);
    Bytes packet;
    sender.send(any_bytes(random, 30));
    sender.begin_packet(packet, 500, 0.0);
    expect_refusals(packet, random, [&](ByteSpan bad) {
      std::ignore = receiver.receive(bad, 0.0);
      return Channel(1000).receive(bad, 0.0);
    });
  }
}

TEST(InputQueue, KeepsALatePressAndLetsGoOfASilentClientsControls) {
  PlayerInput driving;
  driving.throttle_steps = 255;
  PlayerInput firing = driving;
  firing.hold(Button::fire);
  InputQueue queue;
  queue.add({.last_tick = 100, .inputs = {driving}}, 100);
  EXPECT_EQ(queue.take(100), driving);
  EXPECT_EQ(queue.take(101), driving);
  EXPECT_EQ(queue.take(102), driving);
  queue.add({.last_tick = 103, .inputs = {firing, driving, driving}}, 103);
  EXPECT_EQ(queue.take(103), firing);
  EXPECT_EQ(queue.take(104), driving);
  EXPECT_EQ(queue.take(150).throttle_steps, 0);
}

}  // namespace
}  // namespace sprawl::net
