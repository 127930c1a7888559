#include "store/valkey.hpp"

#include <hiredis/hiredis.h>

namespace sprawl::store {
namespace {

Reply reply_of(const redisReply& raw) {
  using Kind = Reply::Kind;
  Reply reply{.number = raw.integer};
  if (raw.str != nullptr) {
    reply.kind = raw.type == REDIS_REPLY_ERROR ? Kind::error : Kind::text;
    reply.text.assign(raw.str, raw.len);
  } else if (raw.type == REDIS_REPLY_INTEGER || raw.type == REDIS_REPLY_BOOL) {
    reply.kind = Kind::number;
  } else if (raw.type != REDIS_REPLY_NIL) {
    reply.kind = raw.type == REDIS_REPLY_PUSH ? Kind::push : Kind::list;
    for (const redisReply* item : std::span(raw.element, raw.elements)) {
      reply.items.push_back(reply_of(*item));
    }
  }
  return reply;
}

}  // namespace

Result<Valkey> Valkey::open(const std::string& host, std::uint16_t port) {
  redisOptions options{};
  REDIS_OPTIONS_SET_TCP(&options, host.c_str(), port);
  options.options |= REDIS_OPT_NONBLOCK | REDIS_OPT_NO_PUSH_AUTOFREE;
  Valkey valkey;
  valkey.context_.reset(redisConnectWithOptions(&options), redisFree);
  if (!valkey.context_ || valkey.context_->err != 0) {
    return fail("{}", valkey.context_ ? valkey.context_->errstr : "there is no memory");
  }
  return valkey;
}

void Valkey::send(std::span<const std::string_view> words) {
  std::vector<const char*> starts;
  std::vector<std::size_t> sizes;
  for (const std::string_view word : words) {
    starts.push_back(word.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
    sizes.push_back(word.size());
  }
  redisAppendCommandArgv(context_.get(), static_cast<int>(words.size()), starts.data(),
                         sizes.data());
}

Result<std::vector<Reply>> Valkey::exchange() {
  redisContext* context = context_.get();
  bool works = redisBufferWrite(context, nullptr) == REDIS_OK;
  for (bool has_more = true; works && has_more;) {
    const std::size_t before = context->reader->len;
    works = redisBufferRead(context) == REDIS_OK;
    has_more = context->reader->len > before;
  }
  const std::string cause = context->errstr;
  std::vector<Reply> replies;
  void* raw = nullptr;
  while (redisReaderGetReply(context->reader, &raw) == REDIS_OK && raw != nullptr) {
    replies.push_back(reply_of(*static_cast<const redisReply*>(raw)));
    freeReplyObject(raw);
  }
  if (context->reader->err != 0) {
    return fail("what answers there is no Valkey");
  }
  if (!works && replies.empty()) {  // Its last words may say why.
    return fail("{}", cause);
  }
  return replies;
}

int Valkey::descriptor() const {
  return context_->fd;
}

}  // namespace sprawl::store
