#include "align/affinity.h"

#include "align/reasons.h"

#define LEAST_SCORE 0.1
#define WORTH_MENTION 0.005

typedef struct {
    LavArena *arena;
    LavSummariser *summarisers;
    LavBuf scratch;
} Portraying;

static void take_value(void *context, uint32_t instance, uint32_t attribute, LavStr text) {
    (void)instance;
    Portraying *p = context;
    lav_summariser_add(p->arena, &p->summarisers[attribute], &p->scratch, text);
}

static LavStatus portray(LavArena *arena, const LavSide *side, LavPortraits *out, LavError **err) {
    uint32_t count = lav_side_attribute_count(side);
    Portraying p = {.arena = arena, .summarisers = LAV_NEW_ARRAY(arena, LavSummariser, count)};
    LAV_TRY(lav_arena_status(arena, err));
    for (uint32_t i = 0; i < count; i++) p.summarisers[i] = lav_summariser(0);
    lav_side_each_value(side, take_value, &p);
    lav_buf_free(&p.scratch);
    for (uint32_t i = 0; i < count; i++)
        LAV_PUSH(arena, out,
                 (LavPortrait){lav_attribute_name(arena, lav_side_attribute_name(side, i)),
                               lav_summariser_finish(arena, &p.summarisers[i])});
    return lav_arena_status(arena, err);
}

static const char *evidence_for(LavArena *arena, const LavReasons *reasons) {
    const struct {
        const char *what;
        double score;
    } all[] = {{"matching rows", reasons->rows},
               {"shared values", reasons->values},
               {"names", reasons->names},
               {"looks", reasons->looks}};
    LavBuf text = {0};
    for (size_t i = 0; i < LAV_COUNT(all); i++) {
        if (all[i].score < WORTH_MENTION) continue;
        unsigned hundredths = (unsigned)((all[i].score + WORTH_MENTION) * 100); /* %f would follow the locale */
        lav_buf_printf(&text, "%s%s %u.%02u", text.length ? ", " : "", all[i].what, hundredths / 100, hundredths % 100);
    }
    return lav_buf_finish(&text, arena);
}

static LavStatus find_reasons(LavArena *scratch, const LavSide *left, const LavSide *right, const LavMonitor *monitor,
                              LavReasonGrid *out, LavError **err) {
    LavPortraits lefts = {0}, rights = {0};
    LAV_TRY(portray(scratch, left, &lefts, err));
    LAV_TRY(lav_check_interrupt(monitor, err));
    LAV_TRY(portray(scratch, right, &rights, err));
    return lav_reasons_find(scratch, lefts, rights, monitor, out, err);
}

LavStatus lav_affinities(LavArena *arena, const LavSide *left, const LavSide *right, const LavAlignment *alignment,
                         const LavMonitor *monitor, LavAffinities *out, LavError **err) {
    *out = (LavAffinities){0};
    LavReasonGrid grid;
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? find_reasons(scratch, left, right, monitor, &grid, err) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        if (alignment) lav_reasons_add_rows(&grid, left, right, alignment);
        out->pairs = lav_reasons_rank(arena, &grid, LEAST_SCORE);
        LAV_EACH (pair, out->pairs)
            LAV_PUSH(arena, &out->evidence, evidence_for(arena, lav_reasons_at(&grid, pair.left, pair.right)));
        st = lav_arena_status(arena, err);
    }
    lav_arena_free(scratch);
    return st;
}
