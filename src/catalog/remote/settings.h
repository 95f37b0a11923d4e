/* Reading what a wrapper says of a source that is no file. A fault is recorded, and leaves the default. */
#ifndef LAV_CATALOG_REMOTE_SETTINGS_H
#define LAV_CATALOG_REMOTE_SETTINGS_H

#include "catalog/build.h"

/* The one statement with this predicate, as text with well-formed variables. */
LavSetting lav_read_setting(LavBuild *b, LavStatements about, const char *predicate);
LavSetting lav_setting_of(LavBuild *b, const LavStatement *statement);
/* "30s", "1h30m", "PT5M", or a number of seconds; in milliseconds. */
int64_t lav_expect_duration(LavBuild *b, const LavStatement *statement, int64_t least);
/* "10/s", "100/15m", or a number for each second. */
LavRate lav_expect_rate(LavBuild *b, const LavStatement *statement);
/* What is said of the node that is its object. */
LavStatements lav_expect_node(LavBuild *b, const LavStatement *statement, const char *example);
bool lav_is_header_name(LavStr name);
/* Whether it is a header, "Name: value", or with the mark '=' a parameter. If not, that is a fault. */
bool lav_is_pair(LavBuild *b, LavSetting setting, char mark);
/* Without its column, so that the line is not quoted. */
void lav_fault_secret(LavBuild *b, LavWhere where, const char *what);

LavPaging lav_read_paging(LavBuild *b, const LavStatement *statement, const LavWrapper *wrapper);
LavStreaming lav_read_streaming(LavBuild *b, LavStatements about, const LavWrapper *wrapper);
LavAuth lav_read_auth(LavBuild *b, const LavStatement *statement);

#endif
