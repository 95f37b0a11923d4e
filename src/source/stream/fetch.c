/* A NATS subject: the messages that JetStream retains for it. Those that the last copy has are not asked for again. */
#include <inttypes.h>

#include "base/clock.h"
#include "base/file.h"
#include "source/fetch/fetch.h"
#include "source/nats/reader.h"
#include "source/stream/messages.h"

enum { DEFAULT_PATIENCE = 30 * LAV_SECOND, WRITTEN_AT_ONCE = 1 << 18 };

typedef struct {
    LavFetchJob *job;
    LavArena *arena; /* the connection's */
    LavMessageReader *reader;
    LavBuf unwritten;
    size_t longest; /* of the messages so far */
} Fetching;

/* What the last copy is still good for. Its part's tag is the stream's extent at that time. */

static const char *tag_of(LavArena *arena, LavStreamExtent extent) {
    return lav_format(arena, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRId64, extent.first, extent.last, extent.count,
                      extent.created);
}

static LavStreamExtent extent_in(const char *tag) {
    char *rest;
    LavStreamExtent extent = {.first = strtoull(tag, &rest, 10)};
    extent.last = strtoull(rest, &rest, 10);
    extent.count = strtoull(rest, &rest, 10);
    extent.created = strtoll(rest, &rest, 10);
    return extent;
}

/* Whether the stream has lost no messages since `then`, but for some at its start. A limit for each subject, a purge
 * of one and a deletion leave holes, and only the count tells of those. */
static bool has_only_moved_on(LavStreamExtent then, LavStreamExtent now) {
    if (now.created != then.created || now.last < then.last || now.first < then.first) return false;
    bool has_no_holes = now.count == now.last + 1 - now.first;
    return has_no_holes || now.count == then.count + (now.last - then.last);
}

static const LavPart *earlier_part(const LavFetchJob *job) {
    const LavPart *part = job->previous && job->previous->parts.count == 1 ? job->previous->parts.items[0] : NULL;
    return part && part->etag && lav_has_messages(&part->document) ? part : NULL;
}

/* Copying */

static LavStatus flush(Fetching *f, LavError **err) {
    if (f->unwritten.failed) return lav_fail_nomem(err);
    LAV_TRY(lav_copy_write(f->job->copy, lav_buf_str(&f->unwritten), err));
    f->unwritten.length = 0;
    return LAV_OK;
}

static LavStatus keep(Fetching *f, LavKeptMessage message, LavError **err) {
    LavStreamExtent extent = f->reader->extent;
    if (message.sequence < extent.first || message.sequence > extent.last) return LAV_OK;
    lav_message_write(&f->unwritten, message);
    return f->unwritten.length < WRITTEN_AT_ONCE ? LAV_OK : flush(f, err);
}

static LavStatus keep_earlier(Fetching *f, const LavDocument *earlier, LavError **err) {
    LavInput *input;
    LAV_TRY(lav_kept_messages_open(f->arena, earlier, f->job->monitor, &input, err));
    for (LavKeptMessage message;;) {
        LAV_TRY(lav_kept_messages_next(input, f->job->shown, &message, err));
        if (!message.sequence) return LAV_OK;
        LAV_TRY(keep(f, message, err));
    }
}

/* Round trips take most of the time, so it asks for as many messages as it can hold if all are like the longest. */
static void pace(Fetching *f, size_t length) {
    enum { MOST_MESSAGES = 4096, MOST_BYTES = 64 << 20 };
    if (length > f->longest) f->longest = length;
    size_t fitting = 1 + MOST_BYTES / (f->longest + 1);
    f->reader->most_fetched = fitting < MOST_MESSAGES ? (int)fitting : MOST_MESSAGES;
}

static LavStatus keep_new(Fetching *f, LavError **err) {
    LavMessageReader *reader = f->reader;
    while (!reader->is_drained && reader->next <= reader->extent.last) {
        const LavMessage *message;
        LAV_TRY(lav_check_interrupt(f->job->monitor, err));
        LAV_TRY(lav_messages_next(reader, &message, err));
        if (!message) continue;
        pace(f, message->data.length);
        LAV_TRY(keep(f, (LavKeptMessage){message->sequence, message->time, message->data}, err));
    }
    return flush(f, err);
}

static LavStatus copy_messages(Fetching *f, LavError **err) {
    LavFetchJob *job = f->job;
    const LavPart *earlier = earlier_part(job);
    const char *tag = tag_of(f->arena, f->reader->extent);
    if (!tag) return lav_fail_nomem(err);
    if (earlier && lav_same_text(earlier->etag, tag)) return lav_copy_add(job->copy, *earlier, err);
    if (earlier && has_only_moved_on(extent_in(earlier->etag), f->reader->extent)) {
        LAV_TRY(keep_earlier(f, &earlier->document, err));
        f->reader->next = extent_in(earlier->etag).last + 1;
    }
    LAV_TRY(keep_new(f, err));
    LavDocument document = {job->shown, lav_path_base(job->shown), .format = LAV_MESSAGES_FORMAT};
    return lav_copy_add(job->copy, (LavPart){document, .etag = tag}, err);
}

static LavStatus read_subject(Fetching *f, const char *url, LavError **err) {
    LavNatsAddress address;
    LavBroker *broker;
    LAV_TRY(lav_nats_address(f->arena, url, &address, err));
    LAV_TRY(lav_broker_connect(f->arena, &address, f->job->monitor, &broker, err));
    broker->patience = f->job->remote->timeout ? f->job->remote->timeout : DEFAULT_PATIENCE;
    LAV_TRY(lav_messages_open(broker, &f->reader, err));
    return copy_messages(f, err);
}

/* The broker's errors name the address with its variables filled in, and not the wrapper. */
static LavStatus retell(LavFetchJob *job, LavStatus status, LavError *fault, LavError **err) {
    if (status != LAV_ERR_SOURCE && status != LAV_ERR_USAGE) {
        lav_error_append(err, fault);
        return status;
    }
    lav_add_fetch_error(job, err, job->shown, lav_error_hint(fault), "%s",
                        lav_secrets_scrub(&job->secrets, job->arena, lav_str(lav_error_message(fault))));
    lav_error_free(fault);
    return LAV_ERR_SOURCE;
}

static LavStatus fetch(LavFetchJob *job, LavError **err) {
    const char *url;
    LavError *fault = NULL;
    LAV_TRY(lav_expand(job->arena, job->location, &url, err));
    Fetching f = {job, .arena = lav_arena_new()};
    LavStatus st = f.arena ? read_subject(&f, url, &fault) : lav_fail_nomem(&fault);
    lav_buf_free(&f.unwritten);
    lav_arena_free(f.arena);
    if (lav_nats.nats_ReleaseThreadMemory) lav_nats.nats_ReleaseThreadMemory();
    return retell(job, st, fault, err);
}

const LavFetcherKind lav_fetcher_nats = {.fetch = fetch};
