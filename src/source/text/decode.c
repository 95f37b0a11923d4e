/* Text goes through in chunks. While it is ASCII nothing need be decided, so the first other byte, however late,
 * chooses between UTF-8 and the charset. Every later chunk must bear that choice out. */
#include "source/text/decode.h"

#include <errno.h>

#include "source/text/charset.h"
#include "source/text/evidence.h"
#include "source/text/utf8.h"

/* What lies in the margin is left for the next chunk, so the last one has all that ends the document. */
enum { CHUNK = 16 << 10, MARGIN = 256, CONVERTED = 4 * (CHUNK + 2 * MARGIN), CTRL_Z = 0x1A };

#define NAME_THE_CHARSET                                                                                               \
    "Name its encoding with lav:charset, such as \"windows-1252\", \"windows-1251\" or \"Shift_JIS\"."

typedef enum { PASSING_ASCII, PASSING_UTF8, CONVERTING } Mode;

typedef struct {
    size_t feeds, returns;
} LineEnds;

typedef struct {
    LavStream stream;
    LavArena *arena;
    const char *location;
    LavInput *bytes;
    LavCharset charset;
    Mode mode;
    iconv_t conversion;
    char *converted;
    size_t western_runs, foreign_runs;

    char *next, *end; /* text that is ready, in `converted` or among the bytes */
    char first;       /* of all the text so far, that isn't white space */
    LavLastBytes last;
    LineEnds line_ends;
    bool ended;
} Decoder;

/* Lines */

/* In blocks of a fixed size, which compilers vectorise. */
static LineEnds add_line_ends(LineEnds sum, LavStr text) {
    enum { BLOCK = 128 };
    for (; text.length >= BLOCK; lav_take(&text, BLOCK)) {
        uint8_t feeds = 0, returns = 0;
        for (size_t i = 0; i < BLOCK; i++) feeds += text.data[i] == '\n', returns += text.data[i] == '\r';
        sum.feeds += feeds, sum.returns += returns;
    }
    for (size_t i = 0; i < text.length; i++) sum.feeds += text.data[i] == '\n', sum.returns += text.data[i] == '\r';
    return sum;
}

/* `at` is among the unread bytes. */
static LavWhere where_is(const Decoder *d, const char *at) {
    LineEnds before = add_line_ends(d->line_ends, (LavStr){d->bytes->next, (size_t)(at - d->bytes->next)});
    return (LavWhere){d->location, 1 + (unsigned)(before.feeds > before.returns ? before.feeds : before.returns), 0};
}

/* Faults */

static LavStatus fail_mixed(const Decoder *d, const char *stray, LavError **err) {
    return lav_fail(err, LAV_ERR_SOURCE, where_is(d, stray),
                    "Save all of it in one encoding. If it is in one, name that with lav:charset.",
                    "the file mixes encodings: it has UTF-8, but the byte 0x%02X here is not", (unsigned char)*stray);
}

static LavStatus fail_late_utf8(const Decoder *d, LavStr character, LavError **err) {
    return lav_fail(err, LAV_ERR_SOURCE, where_is(d, character.data),
                    "Save all of it in one encoding. If it is in one, name that with lav:charset.",
                    "the file mixes encodings: \"%.*s\" here is UTF-8, but earlier text is not",
                    LAV_STR_ARGS(character));
}

static LavStatus fail_foreign(const Decoder *d, const char *at, LavError **err) {
    return lav_fail(err, LAV_ERR_SOURCE, where_is(d, at), NAME_THE_CHARSET,
                    "the encoding is in doubt: the text is not UTF-8, and does not look like Windows-1252");
}

/* The next bytes are no character. */
static LavStatus fail_invalid(const Decoder *d, bool is_cut, LavError **err) {
    const char *at = d->bytes->next;
    if (is_cut)
        return lav_fail(err, LAV_ERR_SOURCE, where_is(d, at), LAV_TRUNCATED_HINT,
                        "the file ends in the middle of a character");
    if (d->mode == PASSING_UTF8 && d->charset.trust != LAV_CHARSET_CERTAIN) return fail_mixed(d, at, err);
    if (d->charset.trust == LAV_CHARSET_GUESSED) return fail_foreign(d, at, err);
    return lav_fail(err, LAV_ERR_SOURCE, where_is(d, at), "Unless it is damaged, name its encoding with lav:charset.",
                    "the text is not valid %s, at the byte 0x%02X", d->charset.name, (unsigned char)*at);
}

/* Choosing */

static LavStatus start_converting(Decoder *d, LavError **err) {
    d->mode = CONVERTING;
    if (!(d->converted = lav_alloc_text(d->arena, CONVERTED))) return lav_fail_nomem(err);
    return lav_charset_open(d->arena, d->charset.name, LAV_IN_FILE(d->location), &d->conversion, err);
}

static bool is_cut_utf8(LavStr rest) {
    unsigned char lead = (unsigned char)lav_take(&rest, 1).data[0];
    size_t present = 1 + lav_take_while(&rest, lav_is_continuation).length;
    return !rest.length && lead >= 0xC2 && present < 2U + (lead >= 0xE0) + (lead >= 0xF0);
}

/* Other charsets, of several bytes, often spell UTF-8 by chance, but seldom more of it than not. */
static LavStatus choose_mode(Decoder *d, LavStr chunk, LavError **err) {
    LavEncodingClues evidence = lav_gather_evidence(chunk, d->last);
    bool is_claimed = d->charset.trust == LAV_CHARSET_CLAIMED && !d->charset.mark;
    LavStr stray = evidence.stray.first;
    bool is_only_cut = evidence.utf8.count && stray.length &&
                       is_cut_utf8((LavStr){stray.data, (size_t)(chunk.data + chunk.length - stray.data)});
    if ((evidence.stray.count > evidence.utf8.count && !is_only_cut) ||
        ((is_claimed || evidence.unlikely.count) && !evidence.utf8.count))
        return start_converting(d, err);
    d->mode = PASSING_UTF8;
    return LAV_OK;
}

/* Some oddities are to be expected of any text. */
static LavStatus check_western(Decoder *d, LavStr chunk, LavError **err) {
    enum { SOUND_FOR_EACH_ODD = 4 };
    LavEncodingClues evidence = lav_gather_evidence(chunk, d->last);
    d->western_runs += evidence.western_runs;
    d->foreign_runs += evidence.foreign.count;
    /* UTF-8 is foreign too, but is better called by its name. */
    bool is_foreign = d->foreign_runs * SOUND_FOR_EACH_ODD > d->western_runs && evidence.foreign.count;
    if (is_foreign && evidence.foreign.count > evidence.utf8.count && d->charset.trust == LAV_CHARSET_GUESSED)
        return fail_foreign(d, evidence.foreign.first.data, err);
    if (!evidence.utf8.count) return LAV_OK;
    return evidence.utf8.first.data == chunk.data && evidence.stray.count
               ? fail_mixed(d, evidence.stray.first.data, err)
               : fail_late_utf8(d, evidence.utf8.first, err);
}

/* Making text ready. Each way goes as far as it can, and so a fault is at the start of the chunk that reports it. */

static void pass(Decoder *d, size_t length) {
    d->next = d->bytes->next;
    d->end = d->bytes->next += length;
}

static LavStatus pass_utf8(Decoder *d, LavStr chunk, LavError **err) {
    pass(d, lav_utf8_span(chunk));
    return d->next < d->end ? LAV_OK : fail_invalid(d, is_cut_utf8(chunk), err);
}

static LavStatus convert(Decoder *d, LavStr chunk, LavError **err) {
    if (d->charset.trust != LAV_CHARSET_CERTAIN && lav_same_text(d->charset.name, LAV_WESTERN))
        LAV_TRY(check_western(d, chunk, err));
    size_t left = chunk.length, room = CONVERTED;
    d->next = d->end = d->converted;
    iconv(d->conversion, &d->bytes->next, &left, &d->end, &room);
    if (left == chunk.length) return fail_invalid(d, errno == EINVAL, err);
    /* DOS adds its one byte to text of any width. */
    if (d->bytes->next + 1 == d->bytes->end && *d->bytes->next == CTRL_Z) d->bytes->next++;
    /* Some charsets hold a letter back, in case an accent follows. */
    if (d->bytes->next == d->bytes->end) iconv(d->conversion, NULL, NULL, &d->end, &room);
    return LAV_OK;
}

static LavStatus decode_chunk(Decoder *d, LavStr chunk, LavError **err) {
    if (d->mode == PASSING_ASCII) {
        pass(d, lav_ascii_span(chunk));
        if (d->next < d->end) return LAV_OK;
        LAV_TRY(choose_mode(d, chunk, err));
    }
    return d->mode == PASSING_UTF8 ? pass_utf8(d, chunk, err) : convert(d, chunk, err);
}

static void drop_ctrl_z(Decoder *d) {
    for (char *at = d->end; at > d->next && (at[-1] == CTRL_Z || at[-1] == '\r' || at[-1] == '\n');)
        if (*--at == CTRL_Z) d->end = at;
}

/* Between JSON's tokens CR means what LF does, which is what its readers look for. */
static void note_lines(Decoder *d) {
    LavStr text = {d->next, (size_t)(d->end - d->next)};
    if (!d->first && lav_str_trim(text).length) d->first = lav_str_trim(text).data[0];
    d->last = lav_last_bytes(d->last, text);
    d->line_ends = add_line_ends(d->line_ends, text);
    if (d->line_ends.feeds || !d->line_ends.returns || !lav_ascii_is_one_of(d->first, "{[")) return;
    for (char *at = d->next; (at = memchr(at, '\r', (size_t)(d->end - at)));) *at = '\n';
}

/* It does not end inside a character of UTF-8, whose parts would be evidence against it. */
static LavStr next_chunk(const LavInput *bytes) {
    LavStr chunk = lav_input_window(bytes);
    if (chunk.length < CHUNK + MARGIN) return chunk;
    for (chunk.length = CHUNK; chunk.length < CHUNK + 3 && lav_is_continuation(chunk.data[chunk.length]);)
        chunk.length++;
    return chunk;
}

static LavStatus refill(Decoder *d, LavError **err) {
    LAV_TRY(lav_input_want(d->bytes, CHUNK + MARGIN, err));
    LavStr chunk = next_chunk(d->bytes);
    if (chunk.length) LAV_TRY(decode_chunk(d, chunk, err));
    d->ended = d->bytes->next == d->bytes->end;
    if (d->ended) drop_ctrl_z(d);
    if (d->next != d->end) note_lines(d);
    return LAV_OK;
}

static LavStatus read_text(LavStream *stream, char *into, size_t room, size_t *count, LavError **err) {
    Decoder *d = (Decoder *)stream;
    for (*count = 0; *count < room;) {
        if (d->next == d->end) {
            if (d->ended) break;
            LAV_TRY(refill(d, err));
            continue;
        }
        size_t ready = (size_t)(d->end - d->next), length = ready < room - *count ? ready : room - *count;
        memcpy(into + *count, d->next, length);
        d->next += length;
        *count += length;
    }
    return LAV_OK;
}

LavStatus lav_decode(LavArena *arena, const LavDocument *document, const char *charset, LavInput *bytes, LavInput **out,
                     LavError **err) {
    Decoder *d = LAV_NEW(arena, Decoder);
    if (!d) return lav_fail_nomem(err);
    *d = (Decoder){.stream = {read_text}, .arena = arena, .location = document->location, .bytes = bytes};
    d->charset = lav_charset_of(arena, lav_input_window(bytes), charset, document->charset);
    LAV_TRY(lav_arena_status(arena, err));
    bytes->next += d->charset.mark;
    if (d->charset.trust == LAV_CHARSET_CERTAIN) {
        d->mode = PASSING_UTF8;
        if (!lav_same_text(d->charset.name, LAV_UTF8)) LAV_TRY(start_converting(d, err));
    }
    LAV_TRY(lav_input_drawing_on(arena, &d->stream, bytes, out, err));

    /* A parser that believed the declaration would decode the text again. */
    LavStr declared = lav_xml_encoding(lav_input_window(*out));
    if (declared.length) memset((*out)->next + (declared.data - (*out)->next), ' ', declared.length);
    return LAV_OK;
}
