#include "evolve/check/findings.h"

#include "engine/load/reach.h"
#include "term/term.h"

static void add_error(LavFindings *findings, LavSeverity severity, const LavError *error) {
    lav_findings_add(findings, (LavFinding){findings->topic, severity, lav_error_status(error), lav_error_where(error),
                                            lav_error_message(error), lav_error_hint(error)});
}

static void on_warning(void *context, const LavError *warning) {
    LavStatus status = lav_error_status(warning);
    if (status == LAV_ERR_NOMEM) lav_arena_fail(((LavFindings *)context)->arena);
    /* Loading warns of the renames that have been found before it. */
    if (status != LAV_ERR_DRIFT)
        add_error(context, status == LAV_OK ? LAV_SEVERITY_NOTE : LAV_SEVERITY_WARNING, warning);
}

static void on_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    lav_progress(((const LavFindings *)context)->monitor.outer, task, done, total);
}

LavFindings *lav_findings_new(LavArena *arena, bool strict, const LavMonitor *outer) {
    LavFindings *findings = LAV_NEW(arena, LavFindings);
    if (findings)
        *findings = (LavFindings){arena, strict, .monitor = {on_warning, on_progress, findings, .outer = outer}};
    return findings;
}

LavTopic lav_topic_of_field(LavArena *arena, const char *kind, const LavWrapper *wrapper, const char *field) {
    LavTopic topic = lav_topic_of(kind, wrapper);
    LAV_PUSH(arena, &topic.fields, field);
    return topic;
}

const char *lav_first_literals(LavArena *arena, LavTexts texts, size_t most) {
    LavTexts literals = {0};
    LAV_EACH (text, texts) {
        LavBuf literal = {0};
        lav_write_quoted(&literal, lav_str(text));
        const char *quoted = lav_buf_finish(&literal, arena);
        LAV_PUSH(arena, &literals, quoted);
    }
    return lav_or_empty(lav_first_of(arena, literals, most));
}

void lav_findings_add(LavFindings *findings, LavFinding finding) {
    LavArena *arena = findings->arena;
    LavWhere where = finding.where;
    if (lav_arena_failed(arena)) return;
    LavStr saying = lav_str(
        lav_format(arena, "%s:%u:%u %s", where.file ? where.file : "", where.line, where.column, finding.message));
    if (lav_map_get(&findings->said, saying) || !lav_map_put(arena, &findings->said, saying, findings)) return;
    if (findings->strict && finding.severity == LAV_SEVERITY_WARNING) finding.severity = LAV_SEVERITY_FAULT;
    finding.where.file = lav_strdup(arena, where.file);
    finding.message = lav_strdup(arena, finding.message);
    finding.hint = lav_strdup(arena, finding.hint);
    if (!lav_arena_failed(arena)) LAV_PUSH(arena, &findings->all, finding);
}

LavStatus lav_findings_take(LavFindings *findings, LavStatus status, LavError **errors, LavError **err) {
    LavError *taken = *errors;
    *errors = NULL;
    bool goes_on = lav_note_status(&(LavStatus){LAV_OK}, status);
    for (const LavError *error = taken; error; error = lav_error_next(error))
        if (lav_error_status(error) == LAV_ERR_NOMEM) lav_arena_fail(findings->arena);
    if (!goes_on) {
        lav_error_append(err, taken);
        return status;
    }
    for (const LavError *error = taken; error; error = lav_error_next(error))
        add_error(findings, LAV_SEVERITY_FAULT, error);
    lav_error_free(taken);
    return lav_arena_status(findings->arena, err);
}

size_t lav_findings_count(const LavFindings *findings, size_t first, LavSeverity severity) {
    size_t count = 0;
    for (size_t i = first; i < findings->all.count; i++) count += findings->all.items[i].severity >= severity;
    return count;
}

LavStatus lav_findings_tell(const LavFindings *findings, LavError **err) {
    LavStatus st = LAV_OK;
    LAV_EACH (finding, findings->all) {
        if (finding.severity == LAV_SEVERITY_FAULT) {
            lav_note_status(&st, lav_fail(err, finding.status, finding.where, finding.hint, "%s", finding.message));
        } else {
            lav_warn(findings->monitor.outer, finding.severity == LAV_SEVERITY_NOTE ? LAV_OK : finding.status,
                     finding.where, finding.hint, "%s", finding.message);
        }
    }
    return st;
}
