/* A NATS subject. A thread sends its messages through a socket, which can be polled beside the other inputs, and which
 * holds the thread up while it is full. */
#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/thread.h"
#include "source/nats/reader.h"
#include "stream/feed/tap.h"

/* Its bytes follow it. */
typedef struct {
    uint64_t sequence; /* 0 for a warning */
    LavTime time;
    uint64_t length;
    int64_t created; /* its stream */
    uint64_t status; /* of a warning, whose bytes are its message and its hint, both terminated */
} Frame;

typedef struct {
    LavTap tap; /* first, so that a pointer to it is one to the whole */
    const LavMonitor *monitor;
    const char *name;
    LavBuf bytes;
    size_t passed;      /* of those */
    LavEventPlace from; /* what comes before it is passed over */
    int64_t created;    /* the stream of its place, which is the origin of its mark */

    pthread_t thread;
    bool is_running;
    /* The thread's own, while it runs. */
    LavArena *arena;
    LavMonitor inner;
    LavMessageReader *reader;
    bool drains;
    int far_end;
    LavBuf outgoing;
    LavError *fault;
} SubjectTap;

/* The thread */

static void add_frame(SubjectTap *subject, Frame frame, LavStr data) {
    frame.length = data.length;
    lav_buf_add(&subject->outgoing, (LavStr){(const char *)&frame, sizeof frame});
    lav_buf_add(&subject->outgoing, data);
}

static LavStatus send_frames(SubjectTap *subject, LavError **err) {
    if (subject->outgoing.failed) return lav_fail_nomem(err);
    for (size_t sent = 0; sent < subject->outgoing.length;) {
        ssize_t count =
            send(subject->far_end, subject->outgoing.data + sent, subject->outgoing.length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return lav_fail_errno(err, "read it", subject->name);
        if (count > 0) sent += (size_t)count;
    }
    subject->outgoing.length = 0;
    return LAV_OK;
}

static void pass_on_warning(void *context, const LavError *warning) {
    LavBuf text = {0};
    lav_buf_printf(&text, "%s%c%s%c", lav_error_message(warning), 0, lav_or_empty(lav_error_hint(warning)), 0);
    if (!text.failed) add_frame(context, (Frame){.status = lav_error_status(warning)}, lav_buf_str(&text));
    lav_buf_free(&text);
    send_frames(context, NULL);
}

static LavStatus relay_all(SubjectTap *subject, LavError **err) {
    LavMessageReader *reader = subject->reader;
    while (!(subject->drains && reader->is_drained) && !lav_interrupted(&subject->inner)) {
        const LavMessage *message;
        LAV_TRY(lav_messages_next(reader, &message, err));
        if (message)
            add_frame(subject, (Frame){message->sequence, message->time, .created = reader->extent.created},
                      message->data);
        if (reader->taken == reader->fetched.Count) LAV_TRY(send_frames(subject, err));
    }
    return send_frames(subject, err);
}

static void *relay(void *argument) {
    SubjectTap *subject = argument;
    relay_all(subject, &subject->fault);
    shutdown(subject->far_end, SHUT_WR);
    lav_nats.nats_ReleaseThreadMemory();
    return NULL;
}

/* The tap */

static void stop(SubjectTap *subject) {
    if (!subject->is_running) return;
    subject->inner.interrupted = true;
    shutdown(subject->tap.descriptor, SHUT_RDWR);
    pthread_join(subject->thread, NULL);
    subject->is_running = false;
}

static void close_tap(void *object) {
    SubjectTap *subject = object;
    stop(subject);
    if (subject->far_end >= 0) close(subject->far_end), close(subject->tap.descriptor);
    lav_error_free(subject->fault);
    lav_buf_free(&subject->outgoing);
    lav_buf_free(&subject->bytes);
    lav_arena_free(subject->arena);
}

/* False unless a whole one has come. */
static bool take_frame(SubjectTap *subject) {
    LavTap *tap = &subject->tap;
    Frame frame;
    size_t left = subject->bytes.length - subject->passed;
    if (left < sizeof frame) return false;
    memcpy(&frame, subject->bytes.data + subject->passed, sizeof frame);
    if (left - sizeof frame < frame.length) return false;
    LavStr data = {subject->bytes.data + subject->passed + sizeof frame, (size_t)frame.length};
    subject->passed += sizeof frame + data.length;
    if (!frame.sequence) {
        const char *hint = data.data + strlen(data.data) + 1;
        lav_warn(subject->monitor, (LavStatus)frame.status, LAV_IN_FILE(subject->name), *hint ? hint : NULL, "%s",
                 data.data);
        return true;
    }
    if (frame.created != subject->created) subject->created = frame.created, subject->from.unit = 0;
    tap->window = data;
    tap->mark.place = (LavEventPlace){.unit = frame.sequence};
    tap->arrival = frame.time;
    if (frame.sequence == subject->from.unit && subject->from.offset <= data.length)
        lav_tap_take(tap, (size_t)subject->from.offset);
    return true;
}

static LavStatus draw(LavTap *tap, bool *has_changed, LavError **err) {
    SubjectTap *subject = (SubjectTap *)tap;
    if ((*has_changed = take_frame(subject))) return LAV_OK;
    ptrdiff_t count;
    size_t kept = subject->bytes.length - subject->passed;
    subject->passed = 0;
    tap->window = LAV_STR("");
    LAV_TRY(lav_tap_read(tap->descriptor, subject->name, &subject->bytes, kept, &count, err));
    *has_changed = count >= 0;
    if (count) return LAV_OK;
    stop(subject);
    tap->has_ended = true;
    return subject->fault ? lav_error_hand_over(err, &subject->fault) : LAV_OK;
}

static void resume(SubjectTap *subject, LavTapMark from) {
    LavMessageReader *reader = subject->reader;
    if (from.place.unit && from.origin.length == sizeof subject->created) {
        memcpy(&reader->extent.created, from.origin.data, sizeof subject->created);
        reader->next = from.place.unit;
        subject->from = from.place;
    }
    reader->follows = true;
    subject->created = reader->extent.created;
    subject->tap.mark = (LavTapMark){subject->from, {(const char *)&subject->created, sizeof subject->created}};
}

LavStatus lav_tap_subject(LavArena *arena, const LavNatsAddress *address, bool drains, LavTapMark from,
                          const LavMonitor *monitor, LavTap **out, LavError **err) {
    SubjectTap *subject = LAV_NEW(arena, SubjectTap);
    if (!subject) return lav_fail_nomem(err);
    *subject = (SubjectTap){
        .tap = {.draw = draw, .is_live = true, .has_messages = true, .window = LAV_STR(""), .is_whole = true},
        .monitor = monitor,
        .name = address->shown,
        .arena = lav_arena_new(),
        .drains = drains,
        .far_end = -1};
    *out = &subject->tap;
    if (!lav_arena_own(arena, subject, close_tap) || !subject->arena) return lav_fail_nomem(err);
    LavBroker *broker;
    LAV_TRY(lav_broker_connect(subject->arena, address, monitor, &broker, err));
    LAV_TRY(lav_messages_open(broker, &subject->reader, err));

    resume(subject, from);

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return lav_fail_errno(err, "read it", subject->name);
    subject->tap.descriptor = ends[0], subject->far_end = ends[1];
    /* Only stop() interrupts it, so that Ctrl-C does not look like the stream's end. */
    subject->inner.on_warning = pass_on_warning;
    subject->inner.context = subject;
    broker->monitor = &subject->inner;
    LAV_TRY(lav_thread_start(&subject->thread, relay, subject, err));
    subject->is_running = true;
    return LAV_OK;
}
