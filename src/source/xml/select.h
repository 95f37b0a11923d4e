/* From the nodes that a path selects to a field's values. */
#ifndef LAV_SOURCE_XML_SELECT_H
#define LAV_SOURCE_XML_SELECT_H

#include "source/reader.h"
#include "source/xml/path.h"

/* The values may borrow from the tree. */
LavStatus lav_xml_select(LavXmlSession *session, const LavXmlPath *path, xmlNode *origin, LavGather *gather,
                         LavError **err);

/* Notes the path of each attribute and innermost element of `record`. */
void lav_xml_survey(LavScan *scan, const xmlNode *record);

/* Text that isn't only white space. */
bool lav_xml_is_content(const xmlNode *node);

#endif
