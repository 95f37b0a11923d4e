#include "cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/signals.h"
#include "cli/stamp.h"

const char *output_implied_format(const char *name) {
    static const struct {
        const char *extension, *format;
    } known[] = {{".csv", "csv"},         {".tsv", "tsv"},      {".json", "json"},      {".srj", "json"},
                 {".jsonl", "jsonl"},     {".ndjson", "jsonl"}, {".xml", "xml"},        {".srx", "xml"},
                 {".nt", "ntriples"},     {".nq", "nquads"},    {".ttl", "turtle"},     {".trig", "trig"},
                 {".rdf", "rdfxml"},      {".owl", "rdfxml"},   {".jsonld", "JSON-LD"}, {".xlsx", "XLSX"},
                 {".xls", "XLS"},         {".svg", "svg"},      {".dot", "dot"},        {".gv", "dot"},
                 {".parquet", "parquet"}, {".gz", "gzip"},      {".zst", "Zstandard"},  {".zip", "ZIP"},
                 {".bz2", "bzip2"},       {".xz", "XZ"}};
    const char *extension = name ? strrchr(name, '.') : NULL;
    for (size_t i = 0; extension && i < COUNT(known); i++)
        if (strcasecmp(extension, known[i].extension) == 0) return known[i].format;
    return NULL;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Such a name stands for an open descriptor, even where that leads to a plain file. */
static bool names_descriptor(const char *name) {
    return starts_with(name, "/dev/std") || starts_with(name, "/dev/fd/") || starts_with(name, "/proc/");
}

static mode_t default_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool find_target(Output *output, bool exists) {
    if (exists) return realpath(output->name, output->target) && access(output->target, W_OK) == 0;
    errno = *output->name ? ENAMETOOLONG : ENOENT;
    int length = snprintf(output->target, sizeof output->target, "%s", output->name);
    return length > 0 && (size_t)length < sizeof output->target;
}

/* Beside the target, since a rename can't leave its file system. */
static FILE *open_temporary(Output *output, mode_t mode) {
    const char *slash = strrchr(output->target, '/');
    int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    snprintf(output->temporary, sizeof output->temporary, "%.*s.lavish-XXXXXX", folder_length, output->target);
    int fd = mkstemp(output->temporary);
    if (fd < 0) return NULL;
    signals_note_unfinished(output->temporary);
    fchmod(fd, mode); /* some file systems have no modes, which is no reason to fail */
    FILE *file = fdopen(fd, "w");
    if (!file) {
        close(fd);
        unlink(output->temporary);
        signals_note_finished(output->temporary);
    }
    return file;
}

static FILE *open_named(Output *output) {
    struct stat info;
    bool exists = stat(output->name, &info) == 0;
    if (names_descriptor(output->name) || (exists && !S_ISREG(info.st_mode))) return fopen(output->name, "a");
    if (!find_target(output, exists)) return NULL;
    return open_temporary(output, exists ? info.st_mode & 0777 : default_mode());
}

static bool is_someone_elses(const char *name) {
    struct stat info;
    return !names_descriptor(name) && stat(name, &info) == 0 && S_ISREG(info.st_mode) && info.st_size &&
           !stamp_holds(name);
}

static bool names_stdout(const char *name) {
    return !name || strcmp(name, "-") == 0 || strcmp(name, "/dev/stdout") == 0;
}

/* Finds the file, or if that is not there yet its folder. Gives the name there, or the empty one for the file itself.
 */
static const char *locate(const char *name, struct stat *info) {
    char folder[PATH_MAX];
    const char *slash = strrchr(name, '/'), *base = slash ? slash + 1 : name;
    snprintf(folder, sizeof folder, "%.*s.", (int)(base - name), name);
    return stat(name, info) == 0 ? "" : stat(folder, info) == 0 ? base : NULL;
}

bool output_is_same(const char *one, const char *other) {
    if (names_stdout(one) || names_stdout(other)) return names_stdout(one) && names_stdout(other);
    struct stat a, b;
    const char *in_a = locate(one, &a), *in_b = locate(other, &b);
    return in_a && in_b && strcmp(in_a, in_b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

Outcome output_open(Output *output, const char *name, bool may_replace) {
    bool is_stdout = names_stdout(name);
    if (!is_stdout && !may_replace && is_someone_elses(name)) {
        say_error(name, "this file is there, and Lavish did not write it, or it has changed since");
        say_hint("Name another file, or use --force to overwrite it.");
        return OUTCOME_FAULT;
    }
    output->name = is_stdout ? NULL : name;
    output->temporary[0] = '\0';
    output->is_whole = false;
    output->file = is_stdout ? stdout : open_named(output);
    return output->file ? OUTCOME_DONE : say_errno(name, "write it");
}

Outcome output_close(Output *output, Outcome outcome) {
    bool written = !ferror(output->file);
    written &= (output->name ? fclose(output->file) : fflush(output->file)) == 0;
    if (signals_caught()) outcome = OUTCOME_FAULT;
    bool keeps = outcome == OUTCOME_DONE || (output->is_whole && !signals_caught());
    if (keeps && written && *output->temporary) written = stamp_and_rename(output->temporary, output->target) == 0;
    if (keeps && !written) outcome = say_errno(output->name, "write the output");
    if (!(keeps && written) && *output->temporary) unlink(output->temporary);
    signals_note_finished(output->temporary);
    return outcome;
}
