/* What every unit test program shares. */
#ifndef LAV_TESTS_UNIT_H
#define LAV_TESTS_UNIT_H

#include <check.h>

#include "base/arena.h"
#include "base/buf.h"
#include "base/error.h"

/* Each program defines this. */
Suite *unit_suite(void);
/* A loop test whose `_i` is the seed: from 1 to LAV_SEEDS, or only LAV_SEED. */
void add_property(TCase *tests, const TTest *property);

/* Adds a case whose tests each get a fresh `arena` and an empty scratch folder. */
TCase *unit_case(Suite *suite, const char *name);

extern LavArena *arena;

/* The absolute path of `relative` in the test's scratch folder. */
const char *unit_path(const char *relative);

/* Writes a file in the scratch folder, making its folders, and returns its absolute path. */
const char *unit_write(const char *relative, const char *text);

/* The project's root, which is the football workspace. Tests only read it. */
const char *unit_root(void);

/* The path of `relative` in the folder of shared cases and data, which need not exist. */
const char *unit_shared(const char *relative);

/* The errors as the command prints them, with the scratch folder left out of paths. Frees `err`. */
const char *unit_errors(LavError *err);

/* Fails the test with the errors' text unless `status` is LAV_OK. `err` is read after `status` is computed. */
#define ck_assert_ok(status, err)                                                                                      \
    do {                                                                                                               \
        if ((status) != LAV_OK) ck_abort_msg("%s", unit_errors(err));                                                  \
    } while (0)

/* Work that writes its result to `out`. */
typedef LavStatus UnitWork(int which, LavBuf *out);
/* Makes each of its allocations fail in turn. It must give the same result, or say that it had no memory. */
void check_without_memory(UnitWork *work, int which);

#define ck_assert_contains(text, part) unit_assert_contains(text, part, __LINE__)
void unit_assert_contains(const char *text, const char *part, int line);

#endif
