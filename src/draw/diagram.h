/* What a drawing shows, whatever its format: cards with rows of text, and arrows between them. */
#ifndef LAV_DRAW_DIAGRAM_H
#define LAV_DRAW_DIAGRAM_H

#include <stdint.h>

#include "base/buf.h"
#include "base/vec.h"

typedef enum { LAV_HUE_CONCEPT, LAV_HUE_FEATURE, LAV_HUE_SOURCE, LAV_HUE_WRAPPER, LAV_HUE_ATTRIBUTE, LAV_HUES } LavHue;

/* The page has the same colours. */
typedef struct {
    const char *name;
    const char *pale, *tint, *full, *dark;
} LavShades;
extern const LavShades lav_shades[LAV_HUES], lav_faint_shades;

#define LAV_INK "#1f2328"
#define LAV_ARROW_INK "#57606a"

typedef enum {
    LAV_TONE_PLAIN,
    LAV_TONE_FOCUS, /* it is what was asked about */
    LAV_TONE_FAINT  /* it is outside the contour */
} LavTone;

/* A card's title, one of its rows, or an arrow's label. */
typedef struct {
    const char *text;
    const char *note; /* to its right; this and the next may be NULL */
    const char *tip;  /* for a tooltip, whose lines it parts with line feeds */
    LavHue hue;
    LavTone tone;
    bool is_key;
    bool notes_attribute;
} LavCaption;

typedef struct {
    LavCaption title;
    LAV_VEC(LavCaption) rows;
} LavCard;

#define LAV_TITLE SIZE_MAX

typedef struct {
    size_t card;
    size_t row; /* or LAV_TITLE */
} LavPort;

typedef enum { LAV_ARROW_RELATION, LAV_ARROW_IS_A, LAV_ARROW_HAS, LAV_ARROW_FILLS } LavArrowKind;

typedef struct {
    LavPort from, to;
    LavArrowKind kind;
    LavCaption label; /* its text may be NULL */
} LavArrow;

typedef struct {
    const char *title;
    const char *contour; /* the wrapper whose contour goes round all that is not faint; or NULL */
    bool is_by_hue;      /* sources, wrappers and concepts each have a column */
    LAV_VEC(LavCard) cards;
    LAV_VEC(LavArrow) arrows;
} LavDiagram;

const LavShades *lav_shades_of(const LavCaption *caption);
/* The colours of its text, of its note, and of an arrow's line. */
const char *lav_text_colour(const LavCaption *caption);
const char *lav_note_colour(const LavCaption *caption);
const char *lav_arrow_colour(const LavArrow *arrow);
/* What is behind a title or a row. */
const char *lav_fill_colour(const LavCaption *caption, bool is_title);

/* Lack of memory marks the arena or the buffer. */
void lav_diagram_write_svg(LavArena *arena, const LavDiagram *diagram, LavBuf *out);
void lav_diagram_write_dot(const LavDiagram *diagram, LavBuf *out);

#endif
