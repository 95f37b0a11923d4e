/* Writing a rule, and what may be asked of one. */
#include "repair/rule.h"

#include "term/cursor.h"

static void write_quoted(LavBuf *out, LavStr text) {
    lav_buf_putc(out, '"');
    for (const char *c = text.data; text.length && c < text.data + text.length; c++) {
        if (lav_ascii_is_one_of(*c, "\"\\")) lav_buf_putc(out, '\\');
        if ((unsigned char)*c >= ' ') {
            lav_buf_putc(out, *c);
        } else {
            lav_buf_printf(out, *c == '\n' ? "\\n" : *c == '\t' ? "\\t" : "\\x%02X", *c);
        }
    }
    lav_buf_putc(out, '"');
}

static bool is_plain(char c) {
    return lav_ascii_is_alphanumeric(c) || lav_ascii_is_one_of(c, "_.-");
}

static void write_name(LavBuf *out, const char *name) {
    LavStr rest = lav_str(name);
    if (lav_take_while(&rest, is_plain).length && !rest.length && strcmp(name, LAV_USUALLY) != 0) {
        lav_buf_puts(out, name);
    } else {
        write_quoted(out, lav_str(name));
    }
}

static void write_term(LavBuf *out, LavRuleTerm term) {
    write_name(out, term.column);
    if (!term.constant.data) return;
    lav_buf_puts(out, " = ");
    write_quoted(out, term.constant);
}

static void write_dependency(LavBuf *out, const LavRepairRule *rule) {
    if (rule->is_usual) lav_buf_puts(out, LAV_USUALLY " ");
    LAV_EACH (term, rule->left) {
        if (term_index) lav_buf_puts(out, ", ");
        write_term(out, term);
    }
    lav_buf_puts(out, " -> ");
    write_term(out, rule->right);
}

static void write_stencil(LavBuf *out, const char *before, LavTextStencil stencil) {
    LavBuf text = {0};
    lav_stencil_write(&text, stencil);
    lav_buf_puts(out, before);
    write_quoted(out, lav_buf_str(&text));
    out->failed |= text.failed;
    lav_buf_free(&text);
}

static void write_rewriting(LavBuf *out, const LavRepairRule *rule) {
    write_name(out, rule->right.column);
    write_stencil(out, rule->is_everywhere ? ": " LAV_EVERYWHERE " " : ": ", rule->from);
    write_stencil(out, " -> ", rule->to);
    if (!rule->receiver) return;
    lav_buf_puts(out, ", ");
    write_name(out, rule->receiver);
    write_stencil(out, ": ", rule->moved);
}

const char *lav_repair_rule_text(LavArena *arena, const LavRepairRule *rule) {
    LavBuf text = {0};
    (lav_is_rewriting(rule) ? write_rewriting : write_dependency)(&text, rule);
    return lav_buf_finish(&text, arena);
}

double lav_repair_rule_confidence(const LavRepairRule *rule) {
    return rule->confidence;
}

const char *lav_rule_lacking(const LavRepairRule *rule, const LavFrame *frame) {
    LAV_EACH (term, rule->left)
        if (lav_frame_find(frame, term.column) == LAV_NOT_THERE) return term.column;
    if (lav_frame_find(frame, rule->right.column) == LAV_NOT_THERE) return rule->right.column;
    return rule->receiver && lav_frame_find(frame, rule->receiver) == LAV_NOT_THERE ? rule->receiver : NULL;
}
