#include "lake/meaning/vectors.h"

#include <inttypes.h>
#include <math.h>

#include "base/descriptor.h"
#include "base/file.h"
#include "base/heap.h"
#include "lake/build/grouping.h"
#include "lake/meaning/words.h"
#include "sketch/shingle.h"
#include "sketch/vector.h"
#include "source/local.h"
#include "term/cursor.h"
#include "term/real.h"

#define ABOUT_FORMAT "Give a text file, unpacked, with a word and its numbers on each line, as fastText's .vec has."

enum { MOST_DIMENSIONS = 1 << 14 };

/* Lines */

static LavStr take_last_field(LavStr *rest) {
    size_t end = rest->length, start = end;
    while (start && !lav_ascii_is_space(rest->data[start - 1])) start--;
    for (rest->length = start; rest->length && lav_ascii_is_space(rest->data[rest->length - 1]);) rest->length--;
    return (LavStr){rest->data + start, end - start};
}

static bool read_float(LavStr text, float *out) {
    LavScaled scaled;
    double number;
    bool is_plain = lav_scaled_read(text, &scaled) && lav_scaled_to_double(scaled, &number);
    if (!is_plain && !lav_real_read(text, LAV_TYPE_FLOAT, &number)) return false;
    *out = (float)number;
    return isfinite(*out);
}

/* From its end, since some words have a space in them. Leaves the word, and gives how many numbers it took. */
static uint32_t take_numbers(LavStr *line, uint32_t most, float *vector) {
    for (uint32_t taken = 0; taken < most; taken++) {
        LavStr rest = *line;
        if (!read_float(take_last_field(&rest), &vector[most - 1 - taken]) || !rest.length) return taken;
        *line = rest;
    }
    return most;
}

/* Checking the file */

typedef struct {
    LavWordVectors *vectors;
    LavStr all;
    unsigned line;
    int promised; /* words, by the first line; or -1 */
    float *vector;
    LavBuf normal;
    LAV_VEC(uint64_t) hashes;
    LAV_VEC(LavVectorLine) lines;
} Scan;

#define fail_at(scan, err, ...)                                                                                        \
    lav_fail(err, LAV_ERR_SOURCE, ((LavWhere){(scan)->vectors->path, (scan)->line, 0}), ABOUT_FORMAT, __VA_ARGS__)

static bool read_count(LavStr text, int *out) {
    enum { MOST_DIGITS = 9 };
    return text.length && text.length <= MOST_DIGITS && lav_take_number(&text, text.length, out);
}

static bool is_heading(Scan *scan, LavStr line) {
    int dimensions, words;
    if (!read_count(take_last_field(&line), &dimensions) || !read_count(line, &words)) return false;
    scan->promised = words;
    scan->vectors->dimensions = (uint32_t)dimensions;
    return dimensions > 0 && dimensions <= MOST_DIMENSIONS;
}

static LavStatus scan_line(Scan *scan, LavStr line, LavError **err) {
    uint32_t *dimensions = &scan->vectors->dimensions;
    LavStr word = line;
    if (!*dimensions && is_heading(scan, line)) return LAV_OK;
    if (scan->promised < 0 && !*dimensions) *dimensions = take_numbers(&word, MOST_DIMENSIONS, scan->vector);
    if (!*dimensions || *dimensions > MOST_DIMENSIONS) return fail_at(scan, err, "this is no word's vector");
    word = line;
    uint32_t count = take_numbers(&word, *dimensions, scan->vector);
    /* A word may be a space of another script, or nothing. */
    if (count + 1 == *dimensions && line.data > scan->all.data && line.data[-1] == ' ') return LAV_OK;
    LavStr rest = word;
    if (count == *dimensions) count += take_numbers(&rest, MOST_DIMENSIONS, scan->vector);
    if (count != *dimensions)
        return fail_at(scan, err, "the line ends in %u numbers, and not in %u", count, *dimensions);
    scan->normal.length = 0;
    lav_normalise(&scan->normal, word);
    bool has_room = LAV_HEAP_PUSH(&scan->hashes, lav_hash(0, lav_buf_str(&scan->normal))) &&
                    LAV_HEAP_PUSH(&scan->lines, (LavVectorLine){(uint64_t)(line.data - scan->all.data), line.length});
    return has_room && !scan->normal.failed ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus scan_lines(Scan *scan, LavError **err) {
    enum { LINES_A_GLANCE = 1024 };
    LavStr rest = scan->all;
    size_t filled = 0;
    lav_take_text(&rest, LAV_STR(LAV_BYTE_ORDER_MARK));
    while (rest.length) {
        if (++scan->line % LINES_A_GLANCE == 0) {
            LAV_TRY(lav_check_interrupt(scan->vectors->monitor, err));
            lav_progress(scan->vectors->monitor, "reading vectors", scan->all.length - rest.length, scan->all.length);
        }
        size_t length = 0;
        while (length < rest.length && !lav_ends_line(rest.data + length, rest.data + rest.length)) length++;
        LavStr line = lav_str_trim(lav_take(&rest, length + (length < rest.length)));
        if (line.length) LAV_TRY(scan_line(scan, line, err));
        filled += line.length > 0;
    }
    if (!scan->lines.count) return fail_at(scan, err, "the file has no vectors");
    if (scan->promised < 0 || filled > (size_t)scan->promised) return LAV_OK;
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(scan->vectors->path),
                    "Fetch it again. If it was shortened on purpose, remove its first line.",
                    "the first line says %d words, but the file has %zu", scan->promised, filled - 1);
}

static LavStatus list_words(LavArena *arena, void *data, LavError **err) {
    LavWordVectors *vectors = data;
    Scan *scan = lav_memdup(arena, &(Scan){vectors, .promised = -1}, sizeof *scan);
    if (!scan || !(scan->vector = LAV_NEW_ARRAY(arena, float, MOST_DIMENSIONS)) || !lav_own_buf(arena, &scan->normal) ||
        !LAV_OWN_HEAP(arena, &scan->hashes) || !LAV_OWN_HEAP(arena, &scan->lines))
        return lav_fail_nomem(err);
    LAV_TRY(lav_map_descriptor(arena, vectors->descriptor, vectors->path, &scan->all, err));
    LAV_TRY(scan_lines(scan, err));
    LavGrouping words;
    LavHashRun run = {scan->hashes.items, NULL, scan->hashes.count};
    LAV_TRY(lav_group_hashes(arena, &run, 1, vectors->monitor, &words, err));
    for (uint32_t i = 0; i < words.count; i++) {
        LavHashed first = words.members[words.starts[i]];
        LAV_PUSH(arena, &vectors->words.hashes, first.hash);
        LAV_PUSH(arena, &vectors->lines, scan->lines.items[first.item]);
    }
    lav_directory_finish(arena, &vectors->words);
    return LAV_OK;
}

LavStatus lav_word_vectors_open(LavArena *arena, const LavLake *lake, const char *path, const LavWordVectors **out,
                                LavError **err) {
    static const LavSection sections[] = {
        LAV_PLAIN_SECTION(LavWordVectors, dimensions), LAV_LIST_SECTION(LavWordVectors, words.hashes),
        LAV_LIST_SECTION(LavWordVectors, words.starts), LAV_LIST_SECTION(LavWordVectors, lines)};
    LavDocument document = {0}, held;
    LAV_TRY(lav_path_resolve(arena, path, &document.location, err));
    if (lav_is_folder(path)) return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), ABOUT_FORMAT, "this is a folder");
    LAV_TRY(lav_local_stamp(&document, err));
    LAV_TRY(lav_local_hold(arena, &document, &held, err));
    LavWordVectors *vectors = LAV_NEW(arena, LavWordVectors);
    if (!(*out = vectors)) return lav_fail_nomem(err);
    *vectors = (LavWordVectors){path,
                                lake->monitor,
                                held.extent->descriptor,
                                lav_hash(0, lav_str(document.location)),
                                .stamp = document.stamp,
                                .has_failed = LAV_NEW(arena, atomic_bool)};
    LAV_TRY(lav_arena_status(arena, err));
    const char *kept = lav_format(arena, "%s/" LAV_VECTORS_FILE "%016" PRIx64, lake->place.home, vectors->name);
    LavSectionFile file = {kept, sections, LAV_COUNT(sections), vectors->stamp};
    return lav_lake_derive(arena, lake, file, vectors, list_words, err);
}

/* Looking words up */

LavStatus lav_word_vectors_check(const LavWordVectors *vectors, LavError **err) {
    if (!vectors || !*vectors->has_failed) return LAV_OK;
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(vectors->path), "Try again.",
                    "the file has changed, or can't be read");
}

LavEmbedder *lav_embedder_new(LavArena *arena, const LavWordVectors *vectors) {
    size_t width = lav_vector_width(vectors->dimensions);
    LavEmbedder *embedder = lav_memdup(arena, &(LavEmbedder){.vectors = vectors, .arena = arena}, sizeof *embedder);
    if (!embedder || !lav_own_buf(arena, &embedder->normal) || !lav_own_buf(arena, &embedder->line)) return NULL;
    embedder->vector = LAV_NEW_ARRAY(arena, float, width);
    embedder->word = LAV_NEW_ARRAY(arena, float, width);
    return embedder;
}

static uint32_t place_of(const LavEmbedder *e, LavStr word) {
    return lav_directory_find(&e->vectors->words, lav_hash(0, word));
}

static bool add_word(LavEmbedder *e, LavStr word) {
    const LavWordVectors *vectors = e->vectors;
    LavVectorLine at = vectors->lines.items[place_of(e, word)];
    if (!lav_buf_reserve(&e->line, at.length)) return false;
    LavStr line = {e->line.data, at.length};
    if (!lav_read_at(vectors->descriptor, e->line.data, at.length, at.start) ||
        take_numbers(&line, vectors->dimensions, e->word) < vectors->dimensions) {
        *vectors->has_failed = true;
        return false;
    }
    if (!lav_make_unit(e->word, vectors->dimensions)) return false;
    for (uint32_t i = 0; i < vectors->dimensions; i++) e->vector[i] += e->word[i];
    return true;
}

static bool add_words(LavEmbedder *e, LavStr normal) {
    if (!normal.length || lav_is_plain_number(normal)) return false;
    if (place_of(e, normal) != LAV_ABSENT) return add_word(e, normal);
    for (LavStr rest = normal; rest.length;)
        if (place_of(e, lav_take_normal_word(&rest)) == LAV_ABSENT) return false;
    while (normal.length)
        if (!add_word(e, lav_take_normal_word(&normal))) return false;
    return true;
}

const float *lav_embed(LavEmbedder *embedder, LavStr text) {
    uint32_t dimensions = embedder->vectors->dimensions;
    embedder->normal.length = 0;
    if (text.length <= LAV_LONGEST_KEPT) lav_normalise(&embedder->normal, text);
    memset(embedder->vector, 0, dimensions * sizeof(float));
    bool is_known = add_words(embedder, lav_buf_str(&embedder->normal));
    if (embedder->normal.failed || embedder->line.failed) lav_arena_fail(embedder->arena);
    return is_known && lav_make_unit(embedder->vector, dimensions) ? embedder->vector : NULL;
}
