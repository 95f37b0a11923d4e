#include "stream/profile/journal.h"

#include "base/heap.h"

static void free_journal(void *owned) {
    LavJournal *journal = owned;
    LAV_EACH (finding, journal->findings) free((void *)finding.detail);
    free(journal->findings.items);
}

bool lav_journal_init(LavArena *arena, LavJournal *journal) {
    *journal = (LavJournal){0};
    return lav_arena_own(arena, journal, free_journal);
}

static void forget_oldest(LavJournal *journal) {
    LavStreamFinding *oldest = journal->findings.items;
    if (!journal->forgotten++ || oldest->when.to > journal->forgotten_until) journal->forgotten_until = oldest->when.to;
    free((void *)oldest->detail);
    memmove(oldest, oldest + 1, --journal->findings.count * sizeof *oldest);
}

bool lav_journal_add(LavJournal *journal, LavStreamFinding finding) {
    if (journal->findings.count == LAV_JOURNAL_SIZE) forget_oldest(journal);
    size_t size = strlen(finding.detail) + 1;
    char *detail = LAV_HEAP_RESERVE(&journal->findings, 1) ? lav_calloc(size) : NULL;
    if (!detail) return false;
    finding.detail = memcpy(detail, finding.detail, size);
    journal->findings.items[journal->findings.count++] = finding;
    return true;
}

static LavStreamFinding code_finding(LavCoder *coder, LavStreamFinding finding) {
    finding.when.from = lav_code_signed(coder, finding.when.from);
    finding.when.to = lav_code_signed(coder, finding.when.to);
    finding.stream = lav_code_word(coder, finding.stream);
    finding.attribute = lav_code_word(coder, finding.attribute);
    finding.other_stream = lav_code_word(coder, finding.other_stream);
    finding.ends = lav_code_word(coder, finding.ends);
    finding.kind = (unsigned)lav_code_word(coder, finding.kind);
    finding.score = lav_code_real(coder, finding.score);
    finding.detail = lav_or_empty(lav_code_text(coder, finding.detail));
    return finding;
}

bool lav_journal_code(LavCoder *coder, LavJournal *journal) {
    journal->forgotten = lav_code_word(coder, journal->forgotten);
    journal->forgotten_until = lav_code_signed(coder, journal->forgotten_until);
    uint64_t count = lav_code_word(coder, journal->findings.count);
    for (size_t i = 0; i < count; i++) {
        LavStreamFinding finding = code_finding(coder, coder->out ? journal->findings.items[i] : (LavStreamFinding){0});
        if (!coder->out && !lav_journal_add(journal, finding)) return false;
    }
    return true;
}
