/* Making errors. Inside the library `*err` is a list that starts as NULL and only grows; `err` itself may be NULL. */
#ifndef LAV_BASE_ERROR_H
#define LAV_BASE_ERROR_H

#include <stdarg.h>

#include "base/arena.h"
#include "lavish.h"

/* A place in the user's input. Zero is unknown. */
typedef struct {
    const char *file;
    unsigned line, column;
} LavWhere;

#define LAV_NOWHERE ((LavWhere){0})
#define LAV_IN_FILE(path) ((LavWhere){.file = (path)})

/* Returns from a function that has nothing to release, if `call` fails. */
#define LAV_TRY(call)                                                                                                  \
    do {                                                                                                               \
        LavStatus tried_ = (call);                                                                                     \
        if (tried_ != LAV_OK) return tried_;                                                                           \
    } while (0)

void lav_error_add(LavError **err, LavStatus status, LavWhere where, const char *hint, const char *format, ...)
    LAV_PRINTF(5, 6);
void lav_error_vadd(LavError **err, LavStatus status, LavWhere where, const char *hint, const char *format,
                    va_list args) LAV_PRINTF(5, 0);

/* Adds an error and gives `status`; a macro, so that analysers see that it fails. The message is one lower-case line of
 * fact, and `hint` a sentence of advice or NULL. All text is copied. */
#define lav_fail(err, status, where, hint, ...) (lav_error_add(err, status, where, hint, __VA_ARGS__), (status))
#define lav_fail_nomem(err) (lav_error_add_nomem(err), LAV_ERR_NOMEM)
void lav_error_add_nomem(LavError **err);

/* "cannot VERB: what errno says", located at `path`. */
#define lav_fail_errno(err, verb, path) (lav_error_add_errno(err, verb, path), LAV_ERR_IO)
void lav_error_add_errno(LavError **err, const char *verb, const char *path);

/* Without a column, a message doesn't quote the line, which may hold a secret. */
static inline LavWhere lav_only_line(LavWhere where) {
    return (LavWhere){where.file, where.line, 0};
}

static inline LavWhere lav_error_where(const LavError *err) {
    return (LavWhere){lav_error_file(err), lav_error_line(err), lav_error_column(err)};
}

/* Replaces the hint of the last error. */
void lav_hint(LavError **err, const char *format, ...) LAV_PRINTF(2, 3);
/* Moves the list `more` to the end of `*err`. */
void lav_error_append(LavError **err, LavError *more);
/* Appends `*held`, which must be an error, leaves NULL there, and gives its status. */
LavStatus lav_error_hand_over(LavError **err, LavError **held);

/* Ends a stage that builds in `arena`. */
static inline LavStatus lav_arena_status(const LavArena *arena, LavError **err) {
    return lav_arena_failed(arena) ? lav_fail_nomem(err) : LAV_OK;
}

/* Ends such a stage that gave `status`. What was built without memory has gaps, which may look like faults in the
 * input. */
LavStatus lav_arena_outcome(const LavArena *arena, LavStatus status, LavError **err);

#endif
