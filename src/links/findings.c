#include "links/findings.h"

#include "sparql/lexer.h"
#include "term/cursor.h"
#include "term/term.h"

static const char *const words[] = {
    [LAV_FOUND_SAME] = "same", [LAV_FOUND_SIMILAR] = "similar", [LAV_FOUND_OTHER] = "other"};

const char *lav_likeness_name(LavFoundAs likeness) {
    return words[likeness];
}

void lav_finding_write(LavBuf *out, LavLinkFinding finding) {
    LavFoundFact left = finding.left, right = finding.right;
    lav_buf_printf(out, "%s%s %s%s", out->length ? "; " : "", words[finding.likeness], left.is_inverse ? "^" : "",
                   left.name);
    if (!lav_same_text(left.name, right.name) || left.is_inverse != right.is_inverse)
        lav_buf_printf(out, "/%s%s", right.is_inverse ? "^" : "", right.name);
    lav_buf_puts(out, " (");
    lav_write_quoted(out, left.value);
    if (right.value.data) {
        lav_buf_puts(out, ", ");
        lav_write_quoted(out, right.value);
    }
    lav_buf_putc(out, ')');
}

/* Reading */

static bool take_likeness(LavStr *rest, LavFoundAs *out) {
    LavStr word = lav_take_until(rest, " ");
    for (*out = 0; *out < LAV_COUNT(words); ++*out)
        if (lav_str_is(word, words[*out])) return lav_take_char(rest, ' ');
    return false;
}

static bool take_name(LavArena *arena, LavStr *rest, LavFoundFact *out) {
    out->is_inverse = lav_take_char(rest, '^');
    out->name = lav_str_copy(arena, lav_take_until(rest, "/ ")).data;
    return out->name && *out->name;
}

static bool take_value(LavArena *arena, LavStr *rest, LavStr *out) {
    LavLexer lexer = lav_lexer(*rest, LAV_NOWHERE);
    LavToken token = lav_lexer_next(&lexer);
    if (token.kind != LAV_TOKEN_STRING || !lav_token_unescape(arena, &token)) return false;
    lav_take(rest, (size_t)(lexer.at - rest->data));
    *out = token.text;
    return true;
}

static bool take_finding(LavArena *arena, LavStr *rest, LavLinkFinding *out) {
    if (!take_likeness(rest, &out->likeness) || !take_name(arena, rest, &out->left)) return false;
    out->right = out->left;
    if (lav_take_char(rest, '/') && !take_name(arena, rest, &out->right)) return false;
    if (!lav_take_text(rest, LAV_STR(" (")) || !take_value(arena, rest, &out->left.value)) return false;
    out->right.value = out->left.value;
    if (lav_take_text(rest, LAV_STR(", ")) && !take_value(arena, rest, &out->right.value)) return false;
    return lav_take_char(rest, ')');
}

LavLinkFindings lav_findings_read(LavArena *arena, const char *text) {
    LavLinkFindings findings = {0};
    LavStr rest = lav_str(text);
    do {
        LavLinkFinding finding = {0};
        if (!take_finding(arena, &rest, &finding)) return (LavLinkFindings){0};
        LAV_PUSH(arena, &findings, finding);
    } while (lav_take_text(&rest, LAV_STR("; ")));
    return rest.length ? (LavLinkFindings){0} : findings;
}
