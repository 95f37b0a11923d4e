/* Files that are one table, such as sales-2024-01.csv and sales-2024-02.csv, and the glob that stands for them. */
#include "base/file.h"
#include "evolve/bootstrap/schema.h"
#include "evolve/wrap/steps.h"

/* Shapes */

static bool is_same_field(LavArena *arena, LavPathLanguage language, const char *a, const char *b) {
    if (language == LAV_PATHS_COLUMNS)
        return !strcmp(a, b) || lav_words_equal(lav_words(arena, a), lav_words(arena, b));
    return strcmp(a, b) == 0;
}

/* None if one has a value where the other has an object. */
static size_t shared_fields(LavArena *arena, LavPathLanguage language, LavTexts ours, LavTexts theirs) {
    size_t shared = 0;
    LAV_EACH (a, ours) {
        bool is_shared = lav_texts_have(theirs, lav_str(a));
        for (size_t i = 0; i < theirs.count && !is_shared; i++) {
            const char *b = theirs.items[i];
            is_shared = is_same_field(arena, language, a, b);
            if (language == LAV_PATHS_JSON && (lav_path_is_within(a, lav_str(b)) || lav_path_is_within(b, lav_str(a))))
                return 0;
        }
        shared += is_shared;
    }
    return shared;
}

/* Names */

static LavTexts lasting_name(LavArena *arena, const LavLotFile *file) {
    return lav_words_lasting(arena, lav_words(arena, lav_location_name(arena, file->label)));
}

static LavTexts common_words(LavArena *arena, LavTexts a, LavTexts b) {
    LavTexts common = {0};
    LAV_EACH (word, a)
        if (lav_texts_have(b, lav_str(word))) LAV_PUSH(arena, &common, word);
    return common;
}

/* A plural that only one of two names has says that it holds other things: customers and suppliers. */
static bool has_own_plural(LavArena *arena, LavTexts name, LavTexts other) {
    LAV_EACH (word, name)
        if (lav_word_is_plural(arena, word) && !lav_texts_have(other, lav_str(word))) return true;
    return false;
}

static bool has_identifier(LavArena *arena, LavTexts paths) {
    return paths.count && lav_names_identifier(lav_words(arena, paths.items[0]));
}

/* Tables of codes are alike whatever they stand for, as order_status and payment_status are. */
static bool is_code_table(LavArena *arena, LavTexts paths) {
    return paths.count > 1 && paths.count <= 3 && has_identifier(arena, paths) &&
           lav_mentions(lav_words(arena, paths.items[1]), "name label title description");
}

/* Files whose names differ only in numbers, or that are one record each, may gain and lose fields. Others must have the
 * same. */
static bool continues(LavArena *arena, const LavLot *series, const LavLot *lot) {
    enum { FEWEST_FIELDS = 3 };
    const LavLotFile *a = series->files.items, *b = lot->files.items;
    if (series->is_in_database || lot->is_in_database || series->language != lot->language ||
        !lav_same_text(series->records, lot->records) || !lav_same_text(a->member, b->member) ||
        lav_scheme_of(arena, a->location) != LAV_SCHEME_FILE || lav_scheme_of(arena, b->location) != LAV_SCHEME_FILE)
        return false;
    LavTexts ours = lasting_name(arena, a), theirs = lasting_name(arena, b);
    bool are_neighbours = lav_same_text(lav_path_folder(arena, a->location), lav_path_folder(arena, b->location));
    bool are_records = are_neighbours && lav_same_text(lot->records, "$");
    bool is_namesake = are_records || lav_words_equal(ours, theirs);
    if (!is_namesake && a->paths.count != b->paths.count) return false;
    size_t shared = shared_fields(arena, lot->language, a->paths, b->paths);
    size_t fewer = a->paths.count < b->paths.count ? a->paths.count : b->paths.count;
    if (is_namesake && !ours.count && !are_neighbours)
        return lav_words_equal(series->name, lot->name) && shared == fewer;
    if (is_namesake) return 2 * shared > fewer;
    if (shared < fewer || !are_neighbours || has_own_plural(arena, ours, theirs) || has_own_plural(arena, theirs, ours))
        return false;
    if (is_code_table(arena, a->paths)) return false;
    return common_words(arena, ours, theirs).count || (shared >= FEWEST_FIELDS && !has_identifier(arena, a->paths));
}

static void rename_series(LavSchema *s, LavLot *series, const LavLot *lot) {
    if (lav_words_equal(series->name, lot->name)) return;
    LavTexts lasting = lav_words_lasting(s->arena, series->name);
    series->name = common_words(s->arena, lasting, lav_words_lasting(s->arena, lot->name));
    const char *folder = lav_or_empty(lav_path_folder(s->arena, lot->files.items[0].location));
    if (!series->name.count) series->name = lav_words(s->arena, lav_location_name(s->arena, folder));
}

static bool has_file(const LavLot *series, const LavLot *lot) {
    LAV_EACH (file, series->files)
        if (lav_same_text(file.location, lot->files.items[0].location) &&
            lav_same_text(file.member, lot->files.items[0].member))
            return lav_same_text(series->records, lot->records);
    return false;
}

void lav_add_lot(LavSchema *s, LavLot lot) {
    LAV_EACH (series, s->lots) {
        if (has_file(series, &lot)) return;
        if (!continues(s->scratch, series, &lot)) continue;
        LAV_PUSH(s->arena, &series->files, lot.files.items[0]);
        rename_series(s, series, &lot);
        return;
    }
    LavLot *copy = lav_memdup(s->arena, &lot, sizeof lot);
    if (copy) LAV_PUSH(s->arena, &s->lots, copy);
}

/* Globs */

static bool is_boundary(char c) {
    return lav_ascii_is_one_of(c, "-_. ");
}

/* What the first steps of `paths` have in common, around `wildcard`. Numbers are left to it, for the files to come. */
static void write_step(LavBuf *out, LavTexts paths, const char *wildcard) {
    LavStr first = {paths.items[0], strcspn(paths.items[0], "/")};
    size_t head = first.length, tail = first.length;
    bool differ = false;
    LAV_EACH (path, paths) {
        size_t length = strcspn(path, "/"), i = 0;
        differ |= !lav_str_equal(first, (LavStr){path, length});
        while (i < head && i < length && path[i] == first.data[i]) i++;
        head = i;
        for (i = 0; i < tail && i < length && path[length - 1 - i] == first.data[first.length - 1 - i];) i++;
        tail = i;
    }
    if (!differ) {
        lav_buf_add(out, first);
        return;
    }
    size_t letters = strcspn(first.data, "0123456789"), end = first.length - tail;
    if (letters <= head) head = letters;
    while (head && head != letters && !is_boundary(first.data[head - 1])) head--;
    if (end < head) end = head;
    while (end < first.length && !(is_boundary(first.data[end]) && lav_ascii_is_letter(first.data[end + 1]))) end++;
    lav_buf_printf(out, "%.*s%s%.*s", (int)head, first.data, wildcard, (int)(first.length - end), first.data + end);
}

static const char *glob_for(LavArena *arena, LavTexts locations, const char *wildcard) {
    LavTexts rests = lav_words_after(arena, locations, (LavTexts){0});
    LavBuf glob = {0};
    for (bool goes_on = rests.count > 0; goes_on;) {
        write_step(&glob, rests, wildcard);
        goes_on = strchr(rests.items[0], '/') != NULL;
        if (goes_on) lav_buf_putc(&glob, '/');
        LAV_EACH (rest, rests) rests.items[rest_index] = strchr(rest, '/') ? strchr(rest, '/') + 1 : "";
    }
    return lav_or_empty(lav_buf_finish(&glob, arena));
}

/* A file of no bytes may be among its matches, since it fits any wrapper. */
static bool matches_just(LavArena *arena, const char *glob, LavTexts locations) {
    LavDocuments matches = {0};
    LavMap filled = {0};
    LavStatus st = lav_source_locate(arena, glob, ".", LAV_NOWHERE, &matches, NULL);
    LAV_EACH (match, matches)
        if (match.size) lav_map_put(arena, &filled, lav_str(match.location), match.location);
    bool are_same = st == LAV_OK && filled.count == locations.count;
    for (size_t i = 0; i < locations.count && are_same; i++) {
        LavDocuments one = {0};
        st = lav_source_locate(arena, locations.items[i], ".", LAV_NOWHERE, &one, NULL);
        are_same = st == LAV_OK && lav_map_get(&filled, lav_str(one.items[0].location));
    }
    if (st == LAV_ERR_NOMEM) lav_arena_fail(arena);
    return are_same;
}

LavStatus lav_lot_site(const LavWrapJob *job, const LavLot *lot, LavSite *out) {
    static const char *const wildcards[] = {"*", "[0-9]*"};
    LavTexts locations = {0};
    LAV_EACH (file, lot->files) LAV_PUSH(job->arena, &locations, file.location);
    LAV_TRY(lav_arena_status(job->arena, job->err));
    const char *typed = lot->files.items[0].glob;
    if (typed && matches_just(job->arena, typed, locations))
        return lav_site_named(job, &typed, 1, (LavWrappers){0}, out);
    for (size_t i = 0; i < LAV_COUNT(wildcards) && locations.count > 1; i++) {
        const char *glob = glob_for(job->arena, locations, wildcards[i]);
        if (matches_just(job->arena, glob, locations)) locations.items[0] = glob, locations.count = 1;
    }
    return lav_site_named(job, locations.items, locations.count, (LavWrappers){0}, out);
}

size_t lav_common_folder(LavDocuments documents) {
    const char *first = documents.items[0].location;
    size_t length = strlen(first);
    LAV_EACH (document, documents)
        while (length && (first[length] != '/' || strncmp(first, document.location, length + 1) != 0)) length--;
    return length;
}
