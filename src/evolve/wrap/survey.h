/* All that is learnt of a site's documents by themselves: their records, pages and fields, and a sample. */
#ifndef LAV_EVOLVE_WRAP_SURVEY_H
#define LAV_EVOLVE_WRAP_SURVEY_H

#include "evolve/wrap/paging.h"
#include "evolve/wrap/records.h"
#include "evolve/wrap/sample.h"

typedef struct {
    LavSite site;
    LavRecordsChoice records;
    LavPaged paged;
    LavDocuments documents; /* those of the site that have the shape to be drafted */
    LavSample sample;
    LavTexts borrowed; /* the paths in the sample that only the earlier wrapper has shown */
    LavTexts maps;     /* the objects whose keys are data */
    LavTexts remarks;  /* sentences on what was read, and what was not */
} LavSiteSurvey;

/* The first look, at the records of the one document that the draft is to go by. `earlier` may be NULL. */
LavStatus lav_survey_start(const LavWrapJob *job, LavSite site, const LavWrapper *earlier, LavSiteSurvey *out,
                           LavError **err);
/* Takes the sample. It has those of `earlier`'s paths too that the documents have. */
LavStatus lav_survey_finish(const LavWrapJob *job, const LavWrapper *earlier, LavSiteSurvey *survey);

/* Whether one of them is at the same place, and unchanged. */
bool lav_is_among(LavDocuments documents, const LavDocument *wanted);

#endif
