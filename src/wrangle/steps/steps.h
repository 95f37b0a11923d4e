/* The built-in transducers. built_in.c says when each is ready, and what it reads and writes. */
#ifndef LAV_WRANGLE_STEPS_STEPS_H
#define LAV_WRANGLE_STEPS_STEPS_H

#include "wrangle/transducer.h"

LavTransduce lav_extract_tables, lav_match_schemas, lav_match_instances, lav_evaluate_feedback, lav_choose_matches,
    lav_learn_cfds, lav_identify_records, lav_repair_sources, lav_generate_mappings, lav_detect_duplicates,
    lav_measure_sources, lav_weigh_priorities, lav_order_sources, lav_select_mapping, lav_fuse_selected;

/* A record without an identifier is called by the first of the hexadecimal digits of the MD5 of its fields, each with
 * this separator after it. Its wrapper computes the same. */
enum { LAV_RECORD_DIGITS = 16 };
#define LAV_FIELD_END "\x1F"

/* The highest score of a pair that was found alike. A score of 1 is for what is known. */
#define LAV_NEARLY_SURE 0.9999

#endif
