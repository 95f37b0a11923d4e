/* The catalog as JSON. Lack of memory marks the subject's arena or the pen's text. */
#ifndef LAV_API_OUTLINE_OUTLINE_H
#define LAV_API_OUTLINE_OUTLINE_H

#include "api/show/subject.h"
#include "base/json.h"
#include "catalog/catalog.h"

void lav_outline_graph(LavJsonPen *pen, const LavSubject *subject, const LavCatalog *catalog);

void lav_outline_sources(LavJsonPen *pen, const LavSubject *subject);
void lav_outline_releases(LavJsonPen *pen, const char *name, const LavSubject *subject, const LavSource *source);
void lav_outline_wrappers(LavJsonPen *pen, const LavSubject *subject);
void lav_outline_wrapper(LavJsonPen *pen, const LavSubject *subject, const LavWrapper *wrapper);

/* The members that terms and wrappers share, with `name` for its name. */
void lav_outline_identity(LavJsonPen *pen, const LavSubject *subject, const LavName *id, const char *name);
/* What a URL can call it by: its local name, unless another has that too. */
const char *lav_outline_wrapper_name(const LavSubject *subject, const LavWrapper *wrapper);

#endif
