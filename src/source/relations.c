#include "source/relations.h"

#include "base/ascii.h"
#include "base/buf.h"
#include "source/source.h"

#define QUOTES "\"'`"
#define PUNCTUATION "(),;*"

const char *lav_sql_skip_blank(const char *sql, const char *also) {
    for (;;) {
        if (lav_ascii_is_space(*sql) || lav_ascii_is_one_of(*sql, also)) {
            sql++;
        } else if (lav_starts_with(sql, "--")) {
            sql += strcspn(sql, "\n");
        } else if (lav_starts_with(sql, "/*")) {
            const char *end = strstr(sql + 2, "*/");
            sql = end ? end + 2 : sql + strlen(sql);
        } else {
            return sql;
        }
    }
}

bool lav_is_sql_query(const char *records) {
    static const char *const openings[] = {"SELECT", "WITH", "VALUES"};
    LavStr word = {lav_sql_skip_blank(records, ""), 0};
    while (lav_ascii_is_alphanumeric(word.data[word.length]) || word.data[word.length] == '_') word.length++;
    for (size_t i = 0; i < LAV_COUNT(openings); i++)
        if (lav_ascii_equal_in_any_case(word, lav_str(openings[i]))) return word.data[word.length] != '\0';
    return false;
}

/* Spaces and punctuation end a word, except within quotes. */
static LavStr word_at(const char *start) {
    const char *end = start;
    for (char quote = '\0'; *end; end++) {
        if (!quote && (lav_ascii_is_space(*end) || lav_ascii_is_one_of(*end, PUNCTUATION))) break;
        if (*end == quote)
            quote = '\0';
        else if (!quote && lav_ascii_is_one_of(*end, QUOTES))
            quote = *end;
    }
    return (LavStr){start, end > start ? (size_t)(end - start) : *start != '\0'};
}

static void add_name(LavArena *arena, LavStr written, LavTexts *names) {
    LavBuf name = {0};
    for (size_t i = 0; i < written.length; i++)
        if (!lav_ascii_is_one_of(written.data[i], QUOTES "[]")) lav_buf_putc(&name, lav_ascii_lower(written.data[i]));
    const char *text = lav_buf_finish(&name, arena);
    if (text) lav_texts_add_new(arena, names, text);
}

LavTexts lav_relations_of(LavArena *arena, const char *records) {
    static const char *const introducers[] = {"FROM", "JOIN", NULL};
    LavTexts names = {0};
    if (!lav_is_sql_query(records)) return add_name(arena, lav_str(records), &names), names;
    bool awaits_name = false;
    for (LavStr word = {records, 0}; (word = word_at(lav_sql_skip_blank(word.data + word.length, ""))).length;) {
        if (awaits_name && !lav_ascii_is_one_of(*word.data, PUNCTUATION)) add_name(arena, word, &names);
        awaits_name = lav_ascii_is_any_of(word, introducers);
    }
    return names;
}

static bool is_qualified_form(const char *longer, const char *name) {
    size_t length = strlen(longer), tail = strlen(name);
    return length > tail && longer[length - tail - 1] == '.' && lav_ends_with(longer, name);
}

static bool is_among(const char *name, LavTexts names) {
    LAV_EACH (other, names)
        if (lav_same_text(name, other) || is_qualified_form(name, other) || is_qualified_form(other, name)) return true;
    return false;
}

size_t lav_count_shared_relations(LavTexts some, LavTexts others) {
    size_t count = 0;
    LAV_EACH (name, some) count += is_among(name, others);
    return count;
}
