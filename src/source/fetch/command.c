/* lav:command: what a program writes to its standard output is the document. */
#include "base/clock.h"
#include "base/process.h"
#include "source/fetch/fetch.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

enum { DEFAULT_SILENCE = 10 * LAV_MINUTE, LAST_WORDS = 280 };

/* Its last few lines. The program has the whole environment, so any secret there may be in them. */
static const char *last_words(LavSecrets *secrets, LavStr complaint) {
    for (char **variable = environ; *variable; variable++) {
        LavStr name = {*variable, strcspn(*variable, "=")}, value = lav_str(*variable + name.length);
        if (value.length) value = (LavStr){value.data + 1, value.length - 1};
        if (!lav_names_secret(name)) value = lav_url_password(value);
        if (value.length >= LAV_SHORTEST_MASKED && !lav_str_is(name, "PWD"))
            lav_secrets_add(secrets, lav_format(secrets->arena, "${%.*s}", LAV_STR_ARGS(name)), value);
    }
    LavStr text = lav_str_trim(complaint);
    size_t start = text.length;
    for (size_t at = start; at-- > 0 && (start == text.length || text.length - at < LAST_WORDS);)
        if (!at || text.data[at - 1] == '\n') start = at;
    return lav_secrets_scrub(secrets, secrets->arena, (LavStr){text.data + start, text.length - start});
}

static LavStatus report_failure(LavFetchJob *job, LavProcessEnd end, LavError **err) {
    if (end.is_overdue)
        return lav_fail_fetch(job, err, job->shown, "If it is only slow, raise lav:timeout.", "%s", end.failure);
    if (!end.was_started) return lav_fail_fetch(job, err, job->shown, NULL, "%s", end.failure);
    const char *words = last_words(&job->secrets, end.complaint);
    return lav_fail_fetch(job, err, job->shown, "Run it yourself, in the workspace's root, to see why.", "%s%s%s",
                          end.failure, *words ? ": " : "", words);
}

static LavStatus take_output(void *copy, LavStr bytes, LavError **err) {
    return lav_copy_write(copy, bytes, err);
}

static LavStatus fetch(LavFetchJob *job, LavError **err) {
    LavProcess process = {.command = job->location.text,
                          .folder = job->folder,
                          .input = -1,
                          .patience = job->remote->timeout ? job->remote->timeout : DEFAULT_SILENCE,
                          .monitor = job->monitor,
                          .take = take_output,
                          .context = job->copy,
                          .shown = job->shown};
    LavProcessEnd end;
    LAV_TRY(lav_process_run(job->arena, &process, &end, err));
    if (end.failure) return report_failure(job, end, err);
    return lav_copy_add(job->copy, (LavPart){.document = {.location = job->shown, .file = "output"}}, err);
}

const LavFetcherKind lav_fetcher_command = {.fetch = fetch};
