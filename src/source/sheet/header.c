#include "source/sheet/header.h"

#include "source/column.h"
#include "source/sheet/unpivot.h"

enum { SAMPLED_ROWS = 100 };

/* What the search remembers of a row. */
typedef struct {
    unsigned line;
    size_t width, end;
    size_t breadth; /* its filled cells, and an empty corner before them */
    size_t matches;
    bool has_numbers, follows_gap, is_comment, is_malformed;
} Outline;

typedef struct {
    uint64_t key;
    unsigned last_line; /* that had it */
} Wanted;

typedef struct {
    LavMap wanted;
    Outline rows[SAMPLED_ROWS];
    size_t count;
} Sample;

static LavStatus list_wanted(const LavScan *scan, LavMap *out) {
    LAV_EACH (field, scan->selection->fields) {
        if (lav_unpivot_role(scan->selection, field.path) != LAV_UNPIVOT_NONE) continue;
        Wanted *wanted = LAV_NEW(scan->arena, Wanted);
        if (!wanted) break;
        wanted->key = lav_column_key(lav_str(field.path));
        lav_map_put(scan->arena, out, lav_hash_as_key(&wanted->key), wanted);
    }
    return lav_arena_status(scan->arena, scan->err);
}

static bool is_newly_found(const LavMap *all, LavStr name, unsigned line) {
    uint64_t key = lav_column_key(name);
    Wanted *wanted = lav_map_get(all, lav_hash_as_key(&key));
    if (!wanted || wanted->last_line == line) return false;
    wanted->last_line = line;
    return true;
}

/* Unlike other numbers, years often name columns. */
static bool is_year(LavStr number) {
    return number.length == 4 && (memcmp(number.data, "19", 2) == 0 || memcmp(number.data, "20", 2) == 0);
}

static Outline outline(const LavMap *wanted, const LavSheetRow *row) {
    LavFilling filling = lav_sheet_filling(row);
    Outline out = {.line = row->line,
                   .width = row->cells.count,
                   .end = filling.end,
                   .breadth = filling.count + (filling.first == 1),
                   .follows_gap = row->follows_gap,
                   .is_malformed = row->is_malformed};
    LAV_EACH (cell, row->cells) {
        LavStr text = lav_sheet_text(&cell);
        if (!text.length) continue;
        out.is_comment |= cell_index == 0 && text.data[0] == '#';
        out.has_numbers = out.has_numbers || (lav_sheet_is_number(&cell) && !is_year(text));
        out.matches += wanted->count && is_newly_found(wanted, text, row->line);
    }
    return out;
}

/* Whether the first row has too many of the wanted names to be a title. */
static bool starts_with_header(const Sample *sample) {
    size_t matches = sample->rows[0].matches, wanted = sample->wanted.count;
    return matches > 2 ? 2 * matches > wanted : matches == 2 && wanted == 2;
}

static LavStatus take_sample(LavSheet *sheet, Sample *sample) {
    while (sample->count < SAMPLED_ROWS && !starts_with_header(sample)) {
        LAV_TRY(sheet->next(sheet));
        if (!sheet->row.cells.count) break;
        sample->rows[sample->count++] = outline(&sample->wanted, &sheet->row);
    }
    return LAV_OK;
}

/* By shape */

/* Whether a table starts at this row, below rows that are no broader than `above`. */
static bool starts_table(const Sample *sample, size_t index, size_t above) {
    const Outline *row = &sample->rows[index];
    size_t below = sample->count - index - 1, broader = 0;
    for (size_t i = index + 1; i < sample->count; i++) broader += sample->rows[i].breadth > above;
    if (below ? 2 * broader < below : above > 1) return false;
    bool heads_numbers = below && !row->has_numbers && row[1].has_numbers;
    int signs = !row->has_numbers + heads_numbers + row->follows_gap + (2 * above <= row->breadth);
    return signs >= 2;
}

/* The last row that starts a table broader than all above it. */
static size_t header_by_shape(const Sample *sample) {
    size_t header = 0, above = sample->rows[0].breadth;
    for (size_t i = 1; i < sample->count; i++) {
        if (sample->rows[i].breadth <= above) continue;
        if (starts_table(sample, i, above)) header = i;
        above = sample->rows[i].breadth;
    }
    return header;
}

/* By names */

static size_t header_by_names(const Sample *sample, size_t by_shape) {
    size_t header = by_shape;
    for (size_t i = 0; i < sample->count; i++)
        if (sample->rows[i].matches > sample->rows[header].matches) header = i;
    return header;
}

/* A title may be a column's name, and so may a value below a header that has changed. */
static bool is_doubtful(const Sample *sample, size_t by_names, size_t by_shape) {
    const Outline *header = &sample->rows[by_names];
    if (by_names <= by_shape) return by_names < by_shape && header->breadth == 1;
    size_t passed_over = 0;
    for (size_t i = by_shape; i < by_names; i++) passed_over += !sample->rows[i].is_comment;
    if (!passed_over) return false;
    if (sample->rows[by_shape].matches && passed_over > 1) return true;
    int signs = (header->matches > 1) + (passed_over == 1) + header->follows_gap;
    return signs < 2;
}

/* Whether the rows from `first` up to the header are a table of their own, which must not pass for titles. They are if
 * the first has several cells, and:
 *   1. it has two wanted names, or as many as the header, and a row follows it; or
 *   2. no name speaks for the header, nor does a gap set it apart, and a row follows the first; or
 *   3. they are more or broader than details such as "Exported, today" are, unless only the header has a wanted name.
 */
static bool is_table_above(const Sample *sample, size_t first, size_t index) {
    enum { MOST_DETAILS = 10, MOST_BROAD_TITLES = 2 };
    const Outline *start = &sample->rows[first], *header = &sample->rows[index];
    if (start->breadth < 2 || start->is_comment || (header->matches && !start->matches)) return false;
    size_t rows = 0, broad = 0;
    for (const Outline *row = start; row < header; row++) {
        rows += !row->is_comment && row->breadth > 1;
        broad += !row->is_comment && row->breadth > 2;
    }
    bool is_named = start->matches > 1 || (start->matches && start->matches >= header->matches);
    bool runs_on = !header->matches && !header->follows_gap && header[-1].breadth > 1;
    return is_named || runs_on ? rows > 1 : rows > MOST_DETAILS || broad > MOST_BROAD_TITLES;
}

/* Another row that may be the header, or else `by_names`. */
static size_t rival_of(const Sample *sample, size_t by_names, size_t by_shape) {
    if (is_doubtful(sample, by_names, by_shape)) return by_shape;
    for (size_t i = 0; i < by_names; i++)
        if (is_table_above(sample, i, by_names)) return i;
    return by_names;
}

static LavHeaderGuess guess_at(const Sample *sample, size_t index) {
    const Outline *header = &sample->rows[index];
    LavHeaderGuess guess = {.line = header->line,
                            .matches = header->matches,
                            .has_numbers = header->has_numbers,
                            .is_certain = starts_with_header(sample),
                            .width = header->is_malformed ? 0 : header->width,
                            .rows = sample->count - index - 1};
    for (const Outline *row = sample->rows; row < header; row++)
        guess.follows_details |= !row->is_comment && row->breadth > 1;
    for (const Outline *row = header + 1; row < sample->rows + sample->count; row++) {
        guess.misfits += row->is_malformed || row->end > header->width || row->width < header->end;
        guess.unsplit += row->width < 2;
    }
    return guess;
}

LavStatus lav_sheet_find_header(LavSheet *sheet, unsigned first_line, LavHeaderGuess *out) {
    unsigned given = sheet->scan->selection->header_row;
    Sample sample = {0};
    *out = (LavHeaderGuess){0};
    LAV_TRY(list_wanted(sheet->scan, &sample.wanted));
    LAV_TRY(sheet->seek(sheet, given ? given : first_line, true));
    LAV_TRY(take_sample(sheet, &sample));
    if (!sample.count) return LAV_OK;
    bool is_first = given || sheet->scan->selection->lacks_header;
    size_t by_shape = is_first ? 0 : header_by_shape(&sample),
           by_names = is_first ? 0 : header_by_names(&sample, by_shape);
    size_t rival = rival_of(&sample, by_names, by_shape);
    bool settles_doubt = sheet->scan->selection->is_lenient;
    *out = guess_at(&sample, settles_doubt && !sample.rows[by_names].matches ? rival : by_names);
    if (rival != by_names && !settles_doubt) out->rival_line = sample.rows[rival].line;
    return LAV_OK;
}
