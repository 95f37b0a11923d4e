#include "source/xml/library.h"

/* Some names are macros for newer ones. */
#define QUOTED(name) #name
#define NAME_OF(function) QUOTED(function)
#define IMPORT(prefix, name) {NAME_OF(prefix##name), (void *)&lav_xml.name},

struct LavXml lav_xml;

static void start(void) {
    lav_xml.InitParser();
}

LavStatus lav_xml_load(LavError **err) {
    static const LavImport imports[] = {LAV_XML_FUNCTIONS(IMPORT)};
    static LavLibrary library = {.path = XML_LIBRARY,
                                 .imports = imports,
                                 .count = LAV_COUNT(imports),
                                 .advice = "Install libxml2.",
                                 .start = start};
    return lav_library_need(&library, err);
}
