/* Users' text in drawings. It is monospaced there, so that its width is known without its font. */
#ifndef LAV_DRAW_TEXT_H
#define LAV_DRAW_TEXT_H

#include "base/buf.h"

/* As the content of an element of XML, on one line, with control characters spelt out. */
void lav_put_xml_text(LavBuf *out, LavStr text);
/* In pixels, where a Latin letter takes `cell`. NULL takes none. */
int lav_drawn_width(const char *text, int cell);
/* Without its middle, if it has more than `most` characters. NULL, and lack of memory, give NULL. */
const char *lav_without_middle(LavArena *arena, const char *text, size_t most);

#endif
