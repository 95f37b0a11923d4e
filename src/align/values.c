#include "align/values.h"

#include <math.h>

#include "base/ascii.h"
#include "base/map.h"
#include "sketch/shingle.h"

/* Of longer text, only so many bytes are compared approximately. */
enum { LONGEST_TEXT = 2048 };
/* A key has at least so many values, and at most one in so many of them recurs. */
enum { KEY_VALUES = 20 };

/* What a character of text tells, about: Shannon's figure for English, given the two or three before it. */
#define BITS_PER_CHARACTER 2.5F
/* Text that tells more is no single word or name, which may be common however long it is. */
#define WORD_BITS 40.0F
/* In bits, shared among an attribute's statements: a handful of them can't show what is common. */
#define BENEFIT_OF_DOUBT 64.0F

/* What is known of a value until its rarity is. */
typedef struct {
    double number;     /* its digits, whatever is between them */
    uint32_t skeleton; /* a hash of its letters */
    uint16_t length;
    uint8_t decimals;
    bool has_digits;
} Outline;

typedef struct {
    const LavSide *side;
    LavSideValues *values;
    Outline *outlines;
    uint32_t *last_owner; /* for each shingle, the value that had it last, plus 1 */
} Making;

/* Reading */

/* Shingles of ASCII letters and digits keep apart. Others may fall together, which blurs their weights a little. */
static LavShingle shorten(uint32_t shingle) {
    enum { SYMBOLS = 1 + 10 + 26 };
    uint32_t code = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        char c = (char)(shingle >> shift);
        if (c != ' ' && !lav_ascii_is_alphanumeric(c)) return (LavShingle)(shingle * 0x9E3779B1U >> 16);
        code = code * SYMBOLS + (uint32_t)(c == ' ' ? 0 : c <= '9' ? 1 + c - '0' : 11 + c - 'a');
    }
    return (LavShingle)code;
}

static bool add_shingles(const Making *m, uint32_t value, LavStr text) {
    uint32_t shingles[LONGEST_TEXT + 1];
    size_t count = lav_shingles(text, shingles);
    LavSideValues *values = m->values;
    if (values->shingles.count > UINT32_MAX - count || !LAV_HEAP_RESERVE(&values->shingles, count)) return false;
    for (size_t i = 0; i < count; i++) {
        LavShingle shingle = shorten(shingles[i]);
        if (m->last_owner[shingle] == value + 1) continue;
        m->last_owner[shingle] = value + 1;
        values->shingles.items[values->shingles.count++] = shingle;
        values->shingle_uses[shingle] += values->items[value].uses;
    }
    return true;
}

static bool add_words(LavSideValues *values, LavStr text) {
    if (!memchr(text.data, ' ', text.length)) return true;
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && text.data[end] != ' ') end++;
        if (!LAV_HEAP_PUSH(&values->words, (uint32_t)lav_hash(0, (LavStr){text.data + start, end - start})))
            return false;
    }
    return true;
}

static Outline outline(LavStr text) {
    enum { MOST_DIGITS = 18 };
    Outline out = {.length = (uint16_t)text.length};
    bool in_fraction = false;
    for (size_t i = 0, digits = 0; i < text.length; i++) {
        char c = text.data[i];
        if (lav_ascii_is_digit(c) && digits++ < MOST_DIGITS) {
            out.number = out.number * 10 + (c - '0');
            out.decimals += in_fraction;
            out.has_digits = true;
        } else if (c == '.') {
            in_fraction = true;
        } else if (c > '9' || c & 0x80) {
            out.skeleton = out.skeleton * 31 + (unsigned char)c;
        }
    }
    if (out.decimals) out.number /= pow(10, out.decimals);
    if (text.data[0] == '-') out.number = -out.number;
    return out;
}

static bool read_value(const Making *m, uint32_t value, LavBuf *scratch) {
    if (m->side->hidden.items[m->side->owners.items[value]]) return true;
    scratch->length = 0;
    lav_normalise(scratch, m->side->spellings.texts.items[value]);
    if (scratch->failed || !scratch->length) return !scratch->failed;
    LavStr text = {scratch->data, scratch->length};
    m->values->items[value].hash = lav_hash(0, text) | 1ULL << 63;
    if (text.length > LONGEST_TEXT) text.length = LONGEST_TEXT;
    m->outlines[value] = outline(text);
    return !m->last_owner || (add_shingles(m, value, text) && add_words(m->values, text));
}

static bool read_values(const Making *m) {
    LavSideValues *values = m->values;
    LAV_EACH (statement, m->side->values) values->items[statement.object].uses++;
    LavBuf scratch = {0};
    bool ok = LAV_HEAP_RESERVE(&values->shingles, 1);
    for (uint32_t value = 0; ok && value < values->count; value++) {
        ok = read_value(m, value, &scratch);
        values->items[value + 1].first_shingle = (uint32_t)values->shingles.count;
        values->items[value + 1].first_word = (uint32_t)values->words.count;
    }
    lav_buf_free(&scratch);
    return ok;
}

/* Rarity */

typedef struct {
    uint64_t hash;
    uint32_t value, uses;
} Member;

typedef struct {
    Member *items;
    size_t count;
} Members;

static int by_hash(const void *a, const void *b) {
    return LAV_COMPARE(((const Member *)a)->hash, ((const Member *)b)->hash);
}

/* Whether nine in ten have digits and the same letters: numbers, dates, and codes such as C0042. */
static bool are_numbered(const Outline *outlines, Members members) {
    uint32_t commonest = 0; /* by Boyer and Moore's majority vote */
    size_t lead = 0, count = 0;
    LAV_EACH (member, members) {
        if (!lead) commonest = outlines[member.value].skeleton;
        lead = outlines[member.value].skeleton == commonest ? lead + 1 : lead - 1;
    }
    LAV_EACH (member, members)
        count += outlines[member.value].has_digits && outlines[member.value].skeleton == commonest;
    return (count > 1 || (count && !commonest)) && 10 * count >= 9 * members.count;
}

/* In bits: how many numbers there could be for each one that there is. It is 0 for row numbers, which two tables share
 * whatever they are about, and over 10 for telephone numbers. Negative if there is no memory. */
static float sparseness(const Outline *outlines, Members members) {
    LAV_VEC(double) gaps = {.items = LAV_HEAP_ARRAY(double, members.count)};
    if (!gaps.items) return -1;
    double decimals = 0;
    LAV_EACH (member, members) {
        gaps.items[gaps.count++] = outlines[member.value].number;
        decimals += outlines[member.value].decimals;
    }
    LAV_SORT(gaps, lav_compare_doubles);
    gaps.count = 0;
    for (size_t i = 1; i < members.count; i++)
        if (gaps.items[i] > gaps.items[i - 1]) gaps.items[gaps.count++] = gaps.items[i] - gaps.items[i - 1];
    LAV_SORT(gaps, lav_compare_doubles);
    double steps = gaps.count ? gaps.items[gaps.count / 2] * pow(10, round(decimals / (double)members.count)) : 1;
    free(gaps.items);
    return steps > 1 ? (float)log2(steps) : 0;
}

/* Gives each member the uses of all spellings of its value. The result is in bits: how much rarer than it seems a value
 * is that is seen once, by Good and Turing. */
static float pool_spellings(Members members) {
    size_t once = 0, twice = 0;
    LAV_SORT(members, by_hash);
    for (size_t first = 0, end = 0; first < members.count;) {
        uint32_t uses = 0;
        while (end < members.count && members.items[end].hash == members.items[first].hash)
            uses += members.items[end++].uses;
        while (first < end) members.items[first++].uses = uses;
        once += uses == 1;
        twice += uses == 2;
    }
    if (once == members.count) return INFINITY;
    return once > 2 * twice + 1 ? log2f((float)once / (float)(2 * twice + 1)) : 0;
}

/* Counting can't show a value to be rarer than once among the attribute's statements. It may be so by as much as its
 * length or the gaps between numbers allow, if the attribute's values seldom come twice. */
static bool rate_attribute(const Making *m, uint32_t attribute, Members members) {
    LavAttributeTraits *traits = &m->values->attributes[attribute];
    uint32_t total = 0;
    LAV_EACH (member, members) total += member.uses;
    traits->numbered = are_numbered(m->outlines, members);
    float room = traits->numbered ? sparseness(m->outlines, members) : 0;
    if (room < 0) return false;
    float unseen = pool_spellings(members);
    double sum = 0;
    size_t recurring = 0;
    LAV_EACH (member, members) {
        LavSideValue *value = &m->values->items[member.value];
        float content = traits->numbered ? 0 : BITS_PER_CHARACTER * (float)m->outlines[member.value].length;
        value->rarity = log2f((float)total / (float)member.uses);
        if (!traits->numbered) room = fmaxf(0, content - value->rarity);
        float allowed =
            fmaxf(fmaxf(content - WORD_BITS, BENEFIT_OF_DOUBT / (float)total), member.uses == 1 ? unseen : 0);
        value->rarity += fminf(room, allowed) / (float)member.uses;
        recurring += member.uses > 1;
        sum += (double)value->rarity * value->uses;
    }
    traits->is_key = members.count >= KEY_VALUES && recurring * KEY_VALUES <= members.count;
    traits->rarity = (float)(sum / total);
    return true;
}

static bool rate_values(const Making *m) {
    const LavSideValues *values = m->values;
    const uint32_t *owners = m->side->owners.items;
    uint32_t attribute_count = lav_side_attribute_count(m->side);
    uint32_t *starts = LAV_HEAP_ARRAY(uint32_t, attribute_count + 1);
    Member *members = LAV_HEAP_ARRAY(Member, values->count);
    bool ok = starts && members;
    for (uint32_t i = 0; ok && i < values->count; i++) starts[owners[i]] += values->items[i].hash != 0;
    for (uint32_t i = 0; ok && i < attribute_count; i++) starts[i + 1] += starts[i];
    for (uint32_t i = 0; ok && i < values->count; i++)
        if (values->items[i].hash)
            members[--starts[owners[i]]] = (Member){values->items[i].hash, i, values->items[i].uses};
    for (uint32_t i = 0; ok && i < attribute_count; i++)
        if (starts[i + 1] > starts[i])
            ok = rate_attribute(m, i, (Members){members + starts[i], starts[i + 1] - starts[i]});
    free(starts);
    free(members);
    return ok;
}

bool lav_values_make(const LavSide *side, bool with_shingles, LavSideValues *out) {
    size_t count = side->owners.count;
    *out = (LavSideValues){.items = LAV_HEAP_ARRAY(LavSideValue, count + 1),
                           .count = count,
                           .shingle_uses = with_shingles ? LAV_HEAP_ARRAY(uint32_t, LAV_SHINGLE_COUNT) : NULL,
                           .attributes = LAV_HEAP_ARRAY(LavAttributeTraits, lav_side_attribute_count(side))};
    Making m = {side, out, LAV_HEAP_ARRAY(Outline, count),
                with_shingles ? LAV_HEAP_ARRAY(uint32_t, LAV_SHINGLE_COUNT) : NULL};
    bool ok = out->items && out->attributes && m.outlines && (!with_shingles || (out->shingle_uses && m.last_owner)) &&
              read_values(&m) && rate_values(&m);
    free(m.outlines);
    free(m.last_owner);
    return ok;
}

void lav_values_free(LavSideValues *values) {
    free(values->items);
    free(values->shingles.items);
    free(values->words.items);
    free(values->shingle_uses);
    free(values->attributes);
}
