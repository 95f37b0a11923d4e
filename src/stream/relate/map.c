#include "stream/relate/map.h"

#include <math.h>

#include "draw/text.h"
#include "engine/format/report.h"
#include "relate/labels.h"

enum { MIDDLE = LAV_CANVAS_WIDTH / 2, RADIUS = 260, DOT = 6, GAP = 12, ROW = 22, BAR = 6, MOST_LABELLED = 24 };

static const char *const colours[LAV_KIN_KINDS] = {"#0969da", "#bc4c00"};

static const char *name_of(const LavStreamHistory *history, size_t stream) {
    return history->streams.items[stream]->name;
}

/* The map */

/* Streams stand where tables with the same ties would. NULL if there is no memory. */
static LavPoint *place_streams(LavCanvas *canvas, const LavStreamSurvey *survey) {
    LavArena *arena = canvas->arena;
    LavTableMap map = {0};
    LAV_EACH (stream, survey->history->streams) LAV_PUSH(arena, &map.tables, (LavRelatedTable){.is_outlier = true});
    if (lav_arena_failed(arena)) return NULL;
    LAV_EACH (tie, survey->ties) {
        LAV_PUSH(arena, &map.ties, (LavTie){.left = tie.left, .right = tie.right});
        map.tables.items[tie.left].is_outlier = map.tables.items[tie.right].is_outlier = false;
    }
    LavMapLayout layout = lav_lay_out(arena, &map);
    LavPoint *points = LAV_NEW_ARRAY(arena, LavPoint, map.tables.count);
    if (lav_arena_failed(arena)) return NULL;
    int reach = RADIUS, top = canvas->top + 2 * LAV_CANVAS_MARGIN;
    for (size_t i = 0; i < map.tables.count; i++) reach = (int)fmax(reach, abs(layout.spots[i].at.x));
    for (size_t i = 0; i < map.tables.count; i++)
        points[i] = (LavPoint){MIDDLE + layout.spots[i].at.x * RADIUS / reach, top + layout.spots[i].at.y};
    canvas->top = top + layout.height + 2 * LAV_CANVAS_MARGIN;
    return points;
}

/* The two kinds bow to either side, so that both can be seen between the same streams. */
static LavArc arc_of(const LavStreamTie *tie, const LavPoint *points, int bow) {
    return (LavArc){points[tie->left], points[tie->right], tie->kind == LAV_KIN_SIMILAR ? bow : -bow};
}

static void draw_tie(LavCanvas *canvas, const LavStreamTie *tie, const LavPoint *points) {
    LavPoint from = points[tie->left], to = points[tie->right], pull = lav_arc_point(arc_of(tie, points, 2 * GAP), 50);
    lav_buf_printf(&canvas->body,
                   "<path d=\"M%d %dQ%d %d %d %d\" fill=\"none\" stroke=\"%s\" stroke-width=\"%ld\"><title>", from.x,
                   from.y, pull.x, pull.y, to.x, to.y, colours[tie->kind], 1 + lround(2 * tie->kinship.score));
    lav_put_xml_text(&canvas->body, lav_str(tie->detail));
    lav_buf_puts(&canvas->body, "</title></path>\n");
}

/* Where there is room, which may be nowhere. */
static void label_tie(LavCanvas *canvas, const LavStreamTie *tie, const LavPoint *points, LavLabelBoxes *taken) {
    const char *score = lav_score_text(canvas->arena, tie->kinship.score);
    const char *text = tie->kind == LAV_KIN_SIMILAR ? score : tie->kinship.on.items[0];
    int half = (int)fmin(RADIUS, lav_drawn_width(text, LAV_CANVAS_CELL)) / 2 + 2, rise = ROW / 2 - 2;
    LavLabelBox box = {.width = 2 * half, .height = 2 * rise};
    if (!lav_place_label(canvas->arena, taken, arc_of(tie, points, GAP), &box)) return;
    LavPoint at = box.middle;
    lav_canvas_box(canvas, (LavCanvasBox){at.x - half, at.y - rise, at.x + half, at.y + rise}, "#fff", tie->detail);
    lav_canvas_text(canvas, at.x, at.y, "middle", colours[tie->kind], box.width, text);
}

static void draw_stream(LavCanvas *canvas, LavPoint at, const char *name) {
    bool is_left = at.x < MIDDLE;
    lav_buf_printf(&canvas->body, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"" LAV_INK "\"/>", at.x, at.y, DOT);
    lav_canvas_text(canvas, at.x + (is_left ? -GAP : GAP), at.y, is_left ? "end" : "start", LAV_INK,
                    MIDDLE - RADIUS - GAP - LAV_CANVAS_MARGIN, name);
}

static void draw_legend(LavCanvas *canvas) {
    int y = canvas->top - LAV_CANVAS_LINE;
    for (LavKinKind kind = 0; kind < LAV_KIN_KINDS; kind++, y += ROW) {
        int x = LAV_PLOT_RIGHT + GAP;
        lav_canvas_box(canvas, (LavCanvasBox){x, y - 2, x + ROW, y + 2}, colours[kind], NULL);
        lav_canvas_text(canvas, x + ROW + DOT, y, "start", colours[kind], RADIUS, lav_kin_names[kind]);
    }
}

void lav_draw_stream_map(LavCanvas *canvas, const LavStreamSurvey *survey) {
    lav_canvas_heading(canvas, "Related streams", lav_interval_text(canvas->arena, survey->when));
    draw_legend(canvas);
    const LavPoint *points = place_streams(canvas, survey);
    if (!points) return;
    LavLabelBoxes taken = {0};
    LAV_EACH (tie, survey->ties) draw_tie(canvas, &tie, points);
    if (survey->ties.count <= MOST_LABELLED)
        LAV_EACH (tie, survey->ties) label_tie(canvas, &tie, points, &taken);
    LAV_EACH (stream, survey->history->streams) draw_stream(canvas, points[stream_index], stream->name);
}

/* The history */

typedef struct {
    size_t left, right;
    LavKinKind kind;
} Relation;

typedef struct {
    LavInterval when;
    const char *detail;
} Spell;
typedef LAV_VEC(Spell) Spells;

static void add_spell(const LavCanvas *canvas, Spells *spells, Spell spell) {
    if (lav_intervals_meet(spell.when, canvas->when)) LAV_PUSH(canvas->arena, spells, spell);
}

/* Each lasts from the end of the first window that showed it to that of the first that did not. */
static Spells spells_of(const LavCanvas *canvas, const LavKinTracker *tracker, Relation relation) {
    const LavJournal *changes = &tracker->changes;
    Spells spells = {0};
    Spell spell = {{changes->forgotten ? changes->forgotten_until : -LAV_FOREVER, LAV_FOREVER}, ""};
    LAV_EACH (change, changes->findings) {
        if (change.stream != relation.left || change.other_stream != relation.right || change.kind != relation.kind)
            continue;
        if (change.ends) {
            add_spell(canvas, &spells, (Spell){{spell.when.from, change.when.to}, spell.detail});
        } else {
            spell = (Spell){{change.when.to - 1, LAV_FOREVER}, change.detail};
        }
    }
    if (lav_kin_tracker_holds(tracker, relation.left, relation.right, relation.kind)) add_spell(canvas, &spells, spell);
    return spells;
}

static void draw_relation(LavCanvas *canvas, const LavKinTracker *tracker, Relation relation) {
    Spells spells = spells_of(canvas, tracker, relation);
    if (!spells.count) return;
    int y = canvas->top + ROW / 2;
    const char *names = LAV_PHRASE(canvas->arena, "%s, %s", name_of(tracker->history, relation.left),
                                   name_of(tracker->history, relation.right));
    lav_canvas_text(canvas, LAV_PLOT_LEFT - GAP, y, "end", LAV_INK, LAV_PLOT_LEFT - GAP - LAV_CANVAS_MARGIN, names);
    lav_canvas_box(canvas, (LavCanvasBox){LAV_PLOT_LEFT, y - BAR, LAV_PLOT_RIGHT, y + BAR}, LAV_PAPER, NULL);
    LAV_EACH (spell, spells) {
        LavCanvasBox bar = {lav_canvas_x(canvas, spell.when.from), y - BAR, lav_canvas_x(canvas, spell.when.to),
                            y + BAR};
        lav_canvas_box(canvas, bar, colours[relation.kind], spell.detail);
    }
    lav_canvas_text(canvas, LAV_PLOT_RIGHT + GAP, y, "start", colours[relation.kind], RADIUS,
                    lav_kin_names[relation.kind]);
    canvas->top += ROW;
}

void lav_draw_kin_history(LavCanvas *canvas, const LavKinTracker *tracker) {
    size_t count = tracker->history->streams.count;
    const char *subtitle =
        LAV_PHRASE(canvas->arena, "by the %s before each time%s", lav_span_text(canvas->arena, tracker->window),
                   tracker->changes.forgotten ? "; the earliest changes are forgotten" : "");
    lav_canvas_heading(canvas, "Over time", subtitle);
    for (size_t left = 0; left < count; left++)
        for (size_t right = left + 1; right < count; right++)
            for (LavKinKind kind = 0; kind < LAV_KIN_KINDS; kind++)
                draw_relation(canvas, tracker, (Relation){left, right, kind});
    lav_canvas_axis(canvas);
}
