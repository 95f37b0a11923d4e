/* Naming a document's fields, to explain drift. */
#ifndef LAV_SOURCE_JSON_SURVEY_H
#define LAV_SOURCE_JSON_SURVEY_H

#include "source/json/value.h"

/* Notes the path of each plain value in `record`. */
void lav_json_survey_record(LavScan *scan, const LavJsonValue *record);
/* Reads the document again, and notes its outermost keys. */
LavStatus lav_json_survey_outermost(LavScan *scan);

#endif
