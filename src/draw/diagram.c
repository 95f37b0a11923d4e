#include "draw/diagram.h"

const LavShades lav_shades[LAV_HUES] = {
    [LAV_HUE_CONCEPT] = {"concept", "#dbeafe", "#bfdbfe", "#2563eb", "#1e3a8a"},
    [LAV_HUE_FEATURE] = {"feature", "#fef3c7", "#fde68a", "#f59e0b", "#78350f"},
    [LAV_HUE_SOURCE] = {"source", "#fee2e2", "#fecaca", "#dc2626", "#7f1d1d"},
    [LAV_HUE_WRAPPER] = {"wrapper", "#d1fae5", "#a7f3d0", "#059669", "#064e3b"},
    [LAV_HUE_ATTRIBUTE] = {"attribute", "#ede9fe", "#ddd6fe", "#7c3aed", "#4c1d95"},
};
const LavShades lav_faint_shades = {"not filled", "#f9fafb", "#eef0f3", "#c3c9d1", "#6b7280"};

const LavShades *lav_shades_of(const LavCaption *caption) {
    return caption->tone == LAV_TONE_FAINT ? &lav_faint_shades : &lav_shades[caption->hue];
}

const char *lav_fill_colour(const LavCaption *caption, bool is_title) {
    const LavShades *shades = lav_shades_of(caption);
    return caption->tone == LAV_TONE_FOCUS ? shades->full : is_title || caption->is_key ? shades->tint : shades->pale;
}

const char *lav_text_colour(const LavCaption *caption) {
    if (caption->tone != LAV_TONE_FOCUS) return lav_shades_of(caption)->dark;
    return caption->hue == LAV_HUE_FEATURE ? LAV_INK : "#ffffff"; /* amber is too light for white */
}

const char *lav_note_colour(const LavCaption *caption) {
    return caption->notes_attribute ? lav_shades[LAV_HUE_ATTRIBUTE].full : lav_text_colour(caption);
}

const char *lav_arrow_colour(const LavArrow *arrow) {
    bool is_grey = arrow->label.hue == LAV_HUE_CONCEPT && arrow->label.tone == LAV_TONE_PLAIN;
    return is_grey ? LAV_ARROW_INK : lav_shades_of(&arrow->label)->full;
}
