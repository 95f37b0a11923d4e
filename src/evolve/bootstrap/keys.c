/* An entity's key: the one that its database declares, or else columns that are named like one and are unique. Being
 * unique is never enough by itself, since a wrong key merges the rows that come later. */
#include <inttypes.h>

#include "base/words.h"
#include "evolve/bootstrap/schema.h"
#include "sketch/hash_set.h"

enum {
    EVIDENT = 95,        /* percent, for a name that can only be that of the key */
    MANY_ROWS = 20,      /* in which a column is seldom unique by chance */
    MOST_PARTS = 7,      /* that are tried in a composite key */
    LONGEST_KEY = 200,   /* bytes */
    TELLING_CLASHES = 10 /* that independent columns would have had */
};

#define OWN_IDENTIFIERS "id uid uuid guid key code pk sku isbn ean slug"
#define ORDINALS "sequence seq line lineno position pos index ordinal step version revision file"
#define PERIODS "date day week month quarter year period season"

LavSchemaColumns lav_columns_named(LavArena *arena, const LavEntity *entity, LavTexts names) {
    LavSchemaColumns found = {0};
    LAV_EACH (name, names)
        LAV_EACH (column, entity->columns)
            if (found.count == name_index &&
                lav_ascii_equal_in_any_case(lav_str(name), lav_str(lav_column_label(column))))
                LAV_PUSH(arena, &found, column);
    return found.count == names.count ? found : (LavSchemaColumns){0};
}

const char *lav_columns_text(LavArena *arena, LavSchemaColumns columns) {
    LavBuf text = {0};
    LAV_EACH (column, columns) lav_buf_printf(&text, "%s%s", column_index ? " and " : "", lav_column_label(column));
    return lav_or_empty(lav_buf_finish(&text, arena));
}

void lav_confirm_guess(const LavSchema *s, const char *question, LavGuess *guess) {
    const LavWrapOptions *opts = s->job->opts;
    if (!guess->confidence || lav_is_likely(*guess) || !opts->confirm || lav_arena_failed(s->arena)) return;
    if (opts->confirm(opts->context, question, guess->reason))
        *guess = (LavGuess){LAV_CERTAIN, LAV_PHRASE(s->arena, "confirmed; %s", guess->reason)};
}

/* Values */

static bool is_complete(const LavEntity *entity, const LavSchemaColumn *column) {
    return column->filled == entity->rows && !column->is_list && !column->lacks_hashes && column->fields.count <= 1 &&
           lav_hash_count(column) == entity->rows;
}

/* With `stops_early`, it gives 0 at the first row that comes again. */
static size_t count_distinct(LavSchema *s, const LavEntity *entity, LavSchemaColumns columns, bool stops_early) {
    LavHashSet seen = {0};
    lav_arena_reset(s->scratch);
    for (size_t row = 0; row < entity->rows; row++) {
        uint64_t hash = 0;
        LAV_EACH (column, columns) hash = lav_hash_number(hash, lav_hash_at(column, row));
        if (!lav_hash_set_add(s->scratch, &seen, hash) && stops_early) return 0;
    }
    if (lav_arena_failed(s->scratch)) lav_arena_fail(s->arena);
    return seen.count;
}

bool lav_are_unique(LavSchema *s, const LavEntity *entity, LavSchemaColumns columns) {
    LAV_EACH (column, columns)
        if (!is_complete(entity, column)) return false;
    return count_distinct(s, entity, columns, true) == entity->rows;
}

/* A measure or a time may be unique, but identifies nothing. And two spellings of one value would seem to differ. */
static bool may_identify(const LavEntity *entity, const LavSchemaColumn *column) {
    LavType type = column->verdict.type;
    if (type == LAV_TYPE_INTEGER && column->tally.is_ornate) return false;
    return is_complete(entity, column) && column->tally.longest <= LONGEST_KEY &&
           column->verdict.date_formats.count < 2 &&
           (type == LAV_TYPE_STRING || type == LAV_TYPE_INTEGER || type == LAV_TYPE_DATE || type == LAV_TYPE_NONE);
}

static bool has_codes(const LavEntity *entity, const LavSchemaColumn *column) {
    enum { LONGEST_CODE = 12 };
    return column->verdict.type == LAV_TYPE_STRING && !column->verdict.remark && entity->rows >= MANY_ROWS &&
           column->tally.shortest == column->tally.longest && column->tally.longest <= LONGEST_CODE &&
           !lav_word_is_in(lav_last_word(column->sense), "time timestamp at phone color colour");
}

/* One column */

/* How likely it is the key, if it is unique. */
static LavGuess judge_name(const LavSchema *s, const LavEntity *entity, const LavSchemaColumn *column, bool is_first) {
    LavTexts stem = lav_words_but_last(column->sense);
    const char *last = lav_last_word(column->sense);
    bool is_own = lav_word_is_in(last, OWN_IDENTIFIERS), has_many = entity->rows >= MANY_ROWS;
    bool is_member = entity->parent && strcmp(lav_column_label(column), "~") == 0;
    if (column->is_inherited || is_member || !column->fields.count || column->verdict.type == LAV_TYPE_DATE)
        return (LavGuess){0};
    if (!stem.count && strcmp(last, "id") == 0) return (LavGuess){96, "is named like a key"};
    bool is_whole = stem.count <= entity->subject.count || lav_words_equal(stem, entity->subject);
    if (lav_names_identifier(column->sense) && is_whole && lav_names_subject(s->arena, stem, entity->subject))
        return (LavGuess){is_own ? EVIDENT : 90, "is named like a key"};
    if (lav_names_identifier(column->sense) && lav_names_other_lot(s, entity, stem))
        return (LavGuess){has_many && is_first ? 60 : 0, "is named after another table"};
    if (is_own && !stem.count) return (LavGuess){entity->parent && !has_many ? 60 : 85, "is named like a key"};
    bool echoes = stem.count && lav_texts_have(entity->subject, lav_str(lav_last_word(stem)));
    if (is_own && stem.count && entity->rows && (echoes || is_first))
        return (LavGuess){echoes ? 85 : has_many ? 80 : 65, "is named like a key"};
    if (is_first && entity->rows && lav_names_identifier(column->sense))
        return (LavGuess){55, "may be named like a key"};
    if (column->verdict.type != LAV_TYPE_STRING || column->verdict.remark || entity->rows < 2) return (LavGuess){0};
    if (has_codes(entity, column)) return (LavGuess){is_first ? 70 : 65, "has codes of one length"};
    bool is_label = is_own || lav_word_is_in(last, "name email username login symbol") ||
                    lav_words_equal(column->sense, entity->subject);
    return (LavGuess){is_label ? 50 : 0, "is not named like a key"};
}

static void find_single(LavSchema *s, LavEntity *entity) {
    size_t own = 0;
    LAV_EACH (column, entity->columns) {
        LavGuess guess = judge_name(s, entity, column, !column->is_inherited && !own++);
        LavSchemaColumns alone = {&entity->columns.items[column_index], 1, 1};
        if (guess.confidence <= entity->key_guess.confidence || !may_identify(entity, column)) continue;
        if (!lav_are_unique(s, entity, alone)) continue;
        entity->key = (LavSchemaColumns){0};
        LAV_PUSH(s->arena, &entity->key, column);
        guess.reason = LAV_PHRASE(s->arena, "%s %s, and is unique in %s", lav_column_label(column), guess.reason,
                                  lav_amount(s->arena, entity->rows, "row"));
        entity->key_guess = guess;
    }
}

/* The user would wonder why it is not the key, and why nothing refers to it. */
static void explain_lack(LavSchema *s, LavEntity *entity) {
    LAV_EACH (column, entity->columns) {
        if (judge_name(s, entity, column, false).confidence < EVIDENT || column->is_list) continue;
        const char *label = lav_column_label(column);
        if (column->filled < entity->rows) {
            LAV_ALARM(s, entity, "%s is no key, since only %" PRIu64 " of %" PRIu64 " rows have it", label,
                      column->filled, entity->rows);
        } else if (may_identify(entity, column)) {
            size_t distinct = count_distinct(s, entity, (LavSchemaColumns){&column, 1, 1}, false);
            LAV_ALARM(s, entity, "%s is no key, since it has only %s in %" PRIu64 " rows", label,
                      lav_amount(s->arena, distinct, "different value"), entity->rows);
        }
    }
}

/* Several columns */

typedef struct {
    LavSchemaColumn *column;
    bool is_identifier, is_ordinal;
    size_t distinct;
} Part;

static size_t find_parts(LavSchema *s, const LavEntity *entity, Part *parts) {
    size_t count = 0;
    LAV_EACH (column, entity->columns) {
        LavTexts name = column->sense, stem = lav_names_identifier(name) ? lav_words_but_last(name) : name;
        bool counts = lav_word_is_in(lav_last_word(stem), ORDINALS) ||
                      (!stem.count && lav_word_is_in(lav_last_word(name), "no nr number"));
        bool is_member = entity->parent && strcmp(lav_column_label(column), "~") == 0;
        bool is_ordinal = !column->fields.count || is_member || (counts && column->verdict.type == LAV_TYPE_INTEGER);
        Part part = {column, !is_ordinal && (lav_names_identifier(name) || column->is_inherited),
                     .is_ordinal = is_ordinal};
        part.is_identifier |=
            !is_ordinal && entity->lot->files.count > 1 && !entity->parent && has_codes(entity, column);
        bool is_period = lav_word_is_in(lav_last_word(name), PERIODS);
        if (count == MOST_PARTS || !(part.is_identifier || is_ordinal || is_period) || !may_identify(entity, column))
            continue;
        part.distinct = count_distinct(s, entity, (LavSchemaColumns){&column, 1, 1}, false);
        if (part.distinct > 1 && part.distinct < entity->rows) parts[count++] = part;
    }
    return count;
}

/* Something and a position within it is a key by its names. Other columns must be unique against the odds. */
static unsigned judge_parts(const LavEntity *entity, const Part *parts, unsigned chosen) {
    double clashes = (double)entity->rows * (double)(entity->rows - 1) / 2;
    unsigned identifiers = 0, ordinals = 0, width = (unsigned)__builtin_popcount(chosen);
    for (unsigned i = 0; chosen >> i; i++) {
        if (!(chosen >> i & 1)) continue;
        clashes /= (double)parts[i].distinct;
        identifiers += parts[i].is_identifier, ordinals += parts[i].is_ordinal;
    }
    if (!identifiers) return 0;
    if (identifiers == 1 && ordinals == width - 1) return 90;
    return (clashes >= TELLING_CLASHES ? 85 : 60) - width;
}

static void find_composite(LavSchema *s, LavEntity *entity) {
    Part parts[MOST_PARTS];
    size_t count = find_parts(s, entity, parts);
    for (int width = 2; width <= 3 && !(entity->key.count > 1); width++) {
        for (unsigned chosen = 1; chosen < 1U << count; chosen++) {
            unsigned confidence = __builtin_popcount(chosen) == width ? judge_parts(entity, parts, chosen) : 0;
            LavSchemaColumns columns = {0};
            if (confidence <= entity->key_guess.confidence) continue;
            for (size_t i = 0; i < count; i++)
                if (chosen >> i & 1) LAV_PUSH(s->arena, &columns, parts[i].column);
            if (!lav_are_unique(s, entity, columns)) continue;
            entity->key = columns;
            entity->key_guess =
                (LavGuess){confidence, LAV_PHRASE(s->arena, "%s are unique together in %" PRIu64 " rows%s",
                                                  lav_columns_text(s->arena, columns), entity->rows,
                                                  confidence < LAV_LIKELY ? ", which may be chance" : "")};
        }
    }
}

/* As numbers or dates, two of the database's keys might be one. */
static bool take_declared(LavSchema *s, LavEntity *entity) {
    LAV_EACH (constraint, entity->lot->constraints)
        if (!constraint.target) entity->key = lav_columns_named(s->arena, entity, constraint.columns);
    LAV_EACH (column, entity->key) {
        bool is_respelt = lav_type_is_numeric(column->verdict.type) && column->tally.is_respelt;
        if (is_respelt || column->verdict.date_formats.count) column->verdict = (LavVerdict){.type = LAV_TYPE_STRING};
        if (column->is_list) entity->key.count = 0;
    }
    if (entity->key.count) entity->key_guess = (LavGuess){LAV_CERTAIN, "the database declares it"};
    return entity->key.count > 0;
}

void lav_find_key(LavSchema *s, LavEntity *entity) {
    if (take_declared(s, entity)) return;
    find_single(s, entity);
    if (!lav_is_likely(entity->key_guess)) find_composite(s, entity);
    if (!entity->key.count) explain_lack(s, entity);
    bool is_evident = entity->key_guess.confidence >= EVIDENT;
    if (entity->is_partial && lav_is_likely(entity->key_guess) && !is_evident)
        entity->key_guess = (LavGuess){70, LAV_PHRASE(s->arena, "%s, but there are more", entity->key_guess.reason)};
    lav_confirm_guess(s,
                      LAV_PHRASE(s->arena, "The key of %s is %s.", lav_words_camel(s->arena, entity->subject, true),
                                 lav_columns_text(s->arena, entity->key)),
                      &entity->key_guess);
}
