#include "source/stream/messages.h"

#include "source/fetch/coder.h"
#include "source/local.h"

enum { HEAD_SIZE = 3 * LAV_WORD };

static void code_head(LavCoder *coder, LavKeptMessage *message) {
    message->sequence = lav_code_word(coder, message->sequence);
    message->time = (LavTime)lav_code_word(coder, (uint64_t)message->time);
    message->data.length = (size_t)lav_code_word(coder, message->data.length);
}

void lav_message_write(LavBuf *out, LavKeptMessage message) {
    code_head(&(LavCoder){.out = out}, &message);
    lav_buf_add(out, message.data);
}

LavStatus lav_kept_messages_open(LavArena *arena, const LavDocument *document, const LavMonitor *monitor,
                                 LavInput **out, LavError **err) {
    LavStream *stream;
    LAV_TRY(lav_local_open(arena, document, &stream, err));
    return lav_input_over(arena, stream, monitor, out, err);
}

LavStatus lav_kept_messages_next(LavInput *input, const char *location, LavKeptMessage *out, LavError **err) {
    enum { LONGEST_MESSAGE = 1 << 30 };
    *out = (LavKeptMessage){0};
    LAV_TRY(lav_input_want(input, HEAD_SIZE, err));
    if (!lav_input_window(input).length) return LAV_OK;
    code_head(&(LavCoder){.rest = lav_input_window(input)}, out);
    bool is_sound = out->sequence && out->data.length < LONGEST_MESSAGE;
    if (is_sound) LAV_TRY(lav_input_want(input, HEAD_SIZE + out->data.length, err));
    if (!is_sound || lav_input_window(input).length < HEAD_SIZE + out->data.length)
        return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(location), "Fetch them again with --refresh.",
                        "the copy of its messages is damaged");
    out->data.data = input->next + HEAD_SIZE;
    input->next += HEAD_SIZE + out->data.length;
    return LAV_OK;
}
