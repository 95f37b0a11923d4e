/* A stored profile is its version, the length and the hash of its body, and the body. A number is eight bytes, the
 * lowest first. One set of functions both writes and reads, so the two can't differ. */
#include "base/map.h"
#include "profile/profile.h"
#include "term/cursor.h"

/* "LavProf" and a number, to be raised whenever the layout changes, or what any field would be for the same table. */
#define FORMAT UINT64_C(0x02666F725076614C)

enum { WORD = 8 };

typedef struct {
    LavBuf *out; /* NULL when reading */
    LavStr rest;
    LavArena *arena;
    bool failed;
} Codec;

/* Writes `number` and gives it back, or gives the one that is read. */
static uint64_t code_bytes(Codec *c, uint64_t number, size_t size) {
    if (c->out) {
        for (size_t i = 0; i < size; i++) lav_buf_putc(c->out, (char)(number >> 8 * i));
        return number;
    }
    if ((c->failed |= c->rest.length < size)) return 0;
    LavStr bytes = lav_take(&c->rest, size);
    for (number = 0; size--;) number = number << 8 | (unsigned char)bytes.data[size];
    return number;
}

static uint64_t code_up_to(Codec *c, uint64_t number, uint64_t most) {
    number = code_bytes(c, number, WORD);
    return (c->failed |= !c->out && number > most) ? 0 : number;
}

static void code_number(Codec *c, uint64_t *number) {
    *number = code_bytes(c, *number, WORD);
}

static void code_flag(Codec *c, bool *flag) {
    *flag = code_bytes(c, *flag, 1) != 0;
}

static void code_real(Codec *c, double *real) {
    uint64_t bits;
    memcpy(&bits, real, sizeof bits);
    code_number(c, &bits);
    memcpy(real, &bits, sizeof bits);
}

static void code_str(Codec *c, LavStr *text) {
    if (!code_bytes(c, text->data != NULL, 1)) return;
    size_t length = code_bytes(c, text->length, WORD);
    if (!c->out) {
        c->failed |= length > c->rest.length;
        if (!c->failed) *text = lav_str_copy(c->arena, lav_take(&c->rest, length));
    } else if (text->data) {
        lav_buf_add(c->out, *text);
    }
}

static void code_text(Codec *c, const char **text) {
    LavStr str = lav_str(*text);
    code_str(c, &str);
    *text = str.data;
}

/* Each item is coded in a copy, since a profile that is written must not be touched. */
#define CODE_LIST(c, list, code_item)                                                                                  \
    for (size_t i_ = 0, count_ = code_bytes(c, (list)->count, WORD); i_ < count_ && !(c)->failed; i_++) {              \
        __typeof__(*(list)->items) item_ = {0};                                                                        \
        if ((c)->out) item_ = (list)->items[i_];                                                                       \
        code_item(c, &item_);                                                                                          \
        if (!(c)->out) (c)->failed |= !LAV_PUSH((c)->arena, list, item_);                                              \
    }

static void code_set(Codec *c, LavSetProfile *set) {
    code_number(c, &set->count);
    code_flag(c, &set->is_exact);
    for (size_t i = 0; i < LAV_MINHASH_SIZE; i++)
        set->signature[i] = (uint32_t)code_bytes(c, set->signature[i], sizeof(uint32_t));
}

static void code_frequency(Codec *c, LavFrequency *frequency) {
    code_str(c, &frequency->text);
    code_number(c, &frequency->count);
    code_number(c, &frequency->slack);
}

static void code_distribution(Codec *c, LavDistribution *distribution) {
    code_number(c, &distribution->count);
    if (!distribution->count) return;
    code_real(c, &distribution->mean);
    code_real(c, &distribution->deviation);
    code_real(c, &distribution->skewness);
    code_real(c, &distribution->kurtosis);
    for (size_t i = 0; i < LAV_PERCENTILES; i++) code_real(c, &distribution->percentiles[i]);
    code_flag(c, &distribution->is_exact);
    distribution->bin_count = code_up_to(c, distribution->bin_count, LAV_MOST_BINS);
    for (size_t i = 0; i < distribution->bin_count; i++) code_number(c, &distribution->bins[i]);
}

static void code_attribute(Codec *c, LavAttributeProfile *attribute) {
    code_text(c, &attribute->name);
    attribute->type = (LavType)code_up_to(c, attribute->type, LAV_TYPE_OTHER);
    code_text(c, &attribute->datatype);
    code_number(c, &attribute->missing);
    code_number(c, &attribute->count);
    code_flag(c, &attribute->has_lists);
    code_set(c, &attribute->values);
    code_set(c, &attribute->shingles);
    code_str(c, &attribute->least);
    code_str(c, &attribute->greatest);
    code_distribution(c, &attribute->distribution);
    code_number(c, &attribute->shortest);
    code_number(c, &attribute->longest);
    CODE_LIST(c, &attribute->frequent, code_frequency)
    CODE_LIST(c, &attribute->patterns, code_frequency)
    c->failed |= !attribute->name;
}

static void code_key(Codec *c, LavCandidateKey *key) {
    key->width = code_up_to(c, key->width, LAV_WIDEST_KEY);
    for (size_t i = 0; i < key->width; i++) key->attributes[i] = code_bytes(c, key->attributes[i], WORD);
    code_flag(c, &key->is_certain);
}

static void code_profile(Codec *c, LavTableProfile *profile) {
    code_text(c, &profile->name);
    code_number(c, &profile->stamp);
    code_number(c, &profile->rows);
    code_number(c, &profile->seed);
    CODE_LIST(c, &profile->attributes, code_attribute)
    CODE_LIST(c, &profile->keys, code_key)
    code_flag(c, &profile->has_all_keys);
    LAV_EACH (key, profile->keys)
        for (size_t i = 0; i < key.width; i++) c->failed |= key.attributes[i] >= profile->attributes.count;
}

void lav_profile_encode(LavBuf *out, const LavTableProfile *profile) {
    LavBuf body = {0};
    LavTableProfile copy = *profile;
    code_profile(&(Codec){.out = &body}, &copy);
    const uint64_t header[] = {FORMAT, body.length, lav_hash(0, lav_buf_str(&body))};
    for (size_t i = 0; i < LAV_COUNT(header); i++) code_bytes(&(Codec){.out = out}, header[i], WORD);
    lav_buf_add(out, lav_buf_str(&body));
    out->failed |= body.failed;
    lav_buf_free(&body);
}

bool lav_profile_decode(LavArena *arena, LavStr *rest, LavTableProfile *out) {
    Codec c = {.rest = *rest, .arena = arena};
    uint64_t version = code_bytes(&c, 0, WORD), length = code_bytes(&c, 0, WORD), hash = code_bytes(&c, 0, WORD);
    if (c.failed || version != FORMAT || length > c.rest.length) return false;
    LavStr after = c.rest;
    c.rest = lav_take(&after, length);
    if (lav_hash(0, c.rest) != hash) return false;
    *out = (LavTableProfile){0};
    code_profile(&c, out);
    if (c.failed || lav_arena_failed(arena)) return false;
    *rest = after;
    return true;
}
