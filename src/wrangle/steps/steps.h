/* The built-in transducers. built_in.c says when each is ready, and what it reads and writes. */
#ifndef LAV_WRANGLE_STEPS_STEPS_H
#define LAV_WRANGLE_STEPS_STEPS_H

#include "wrangle/transducer.h"

LavTransduce lav_extract_tables, lav_match_schemas, lav_match_instances, lav_evaluate_feedback, lav_choose_matches,
    lav_learn_cfds, lav_identify_records, lav_repair_sources, lav_generate_mappings, lav_detect_duplicates,
    lav_measure_sources, lav_weigh_priorities, lav_order_sources, lav_select_mapping, lav_fuse_selected,
    lav_audit_hints;

/* The highest score of a pair that was found alike. A score of 1 is for what is known. */
#define LAV_NEARLY_SURE 0.9999

#endif
