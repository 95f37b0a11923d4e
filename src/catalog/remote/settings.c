#include "catalog/remote/settings.h"

#include "base/clock.h"
#include "term/cursor.h"
#include "term/duration.h"

LavSetting lav_setting_of(LavBuild *b, const LavStatement *statement) {
    if (!lav_expect_text(b, statement)) return (LavSetting){0};
    LavSetting setting = {lav_object(statement), lav_only_line(statement->where)};
    LavError *faults = NULL;
    LavSettingPieces pieces;
    LavStatus st = lav_pieces(b->arena, setting, &pieces, &faults);
    lav_faults_copy(b, faults);
    lav_error_free(faults);
    return st == LAV_OK ? setting : (LavSetting){0};
}

LavSetting lav_read_setting(LavBuild *b, LavStatements about, const char *predicate) {
    return lav_setting_of(b, lav_at_most_one(b, about, predicate));
}

LavStatements lav_expect_node(LavBuild *b, const LavStatement *statement, const char *example) {
    LavStatements about = {0};
    if (!lav_type_is_literal(statement->object.type)) about = lav_graph_about(&b->graphs.source, lav_object(statement));
    if (!about.count)
        lav_fault(b, statement->where, example, "%s takes settings in brackets, or the name of such settings",
                  lav_shown(b, statement, statement->predicate));
    return about;
}

bool lav_is_header_name(LavStr name) {
    for (size_t i = 0; i < name.length; i++)
        if (!lav_ascii_is_alphanumeric(name.data[i]) && !lav_ascii_is_one_of(name.data[i], "-_.")) return false;
    return name.length;
}

bool lav_is_pair(LavBuild *b, LavSetting setting, char mark) {
    const char *end = strchr(setting.text, mark);
    LavStr name = {setting.text, end ? (size_t)(end - setting.text) : 0};
    if (mark == ':' ? lav_is_header_name(name) : name.length && !memchr(name.data, '{', name.length)) return true;
    lav_fault(b, setting.where,
              mark == ':' ? "Write one such as \"Accept: text/csv\"." : "Write one such as \"limit=100\".",
              "this %s does not start with a name and \"%c\"", mark == ':' ? "header" : "parameter", mark);
    return false;
}

void lav_fault_secret(LavBuild *b, LavWhere where, const char *what) {
    lav_fault(b, lav_only_line(where), "Write ${NAME} in its place, and set that variable in the environment.",
              "%s is written out, in a file that is meant to be shared", what);
}

/* Times */

int64_t lav_expect_duration(LavBuild *b, const LavStatement *statement, int64_t least) {
    if (!lav_expect_text(b, statement)) return 0;
    int64_t duration = lav_duration_read(statement->object.text);
    if (duration >= least) return duration;
    lav_fault(b, statement->where, "Write one such as \"30s\", \"15m\", \"2h\" or \"7d\".", "%s takes a time%s, not %s",
              lav_shown(b, statement, statement->predicate), least ? " above zero" : "",
              lav_shown_object(b, statement));
    return 0;
}

LavRate lav_expect_rate(LavBuild *b, const LavStatement *statement) {
    if (!lav_expect_text(b, statement)) return (LavRate){0};
    LavStr rest = statement->object.text;
    int64_t amount = lav_take_thousandths(&rest), period = LAV_SECOND;
    lav_take_while(&rest, lav_ascii_is_space);
    if (lav_take_char(&rest, '/')) {
        rest = lav_str_trim(rest);
        period = rest.length && lav_ascii_is_digit(*rest.data) ? lav_duration_read(lav_take(&rest, rest.length))
                                                               : lav_take_time_unit(&rest);
    }
    if (amount > 0 && amount <= LAV_HIGHEST_RATE * INT64_C(1000) && period > 0 && period <= LAV_DAY && !rest.length)
        return amount % 1000 ? (LavRate){1, period * 1000 / amount} : (LavRate){(unsigned)(amount / 1000), period};
    lav_fault(b, statement->where, "Write one such as \"10/s\", \"100/m\" or \"900/15m\".",
              "lav:rateLimit takes up to %d requests in a time of up to a day, not %s", LAV_HIGHEST_RATE,
              lav_shown_object(b, statement));
    return (LavRate){0};
}
