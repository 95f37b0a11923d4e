/* A draft as text. */
#include "base/file.h"
#include "evolve/wrap/draft.h"
#include "term/cursor.h"

enum { WIDTH = 118 };

#define INDENT "    "

const char *lav_quoted(LavArena *arena, const char *text) {
    LavBuf out = {0};
    lav_write_quoted(&out, lav_str(text));
    return lav_or_empty(lav_buf_finish(&out, arena));
}

static void write_comment(LavBuf *out, const char *indent, const char *text) {
    for (LavStr rest = lav_str(text); rest.length; lav_take_char(&rest, ' ')) {
        size_t room = WIDTH - strlen(indent) - strlen("# "), length = rest.length;
        if (length > room) {
            const char *space = memrchr(rest.data, ' ', room);
            length = space ? (size_t)(space - rest.data) : strcspn(rest.data, " ");
        }
        LavBuf line = {0};
        lav_buf_add(&line, lav_take(&rest, length));
        lav_buf_printf(out, "%s# ", indent);
        lav_buf_put_line(out, lav_buf_str(&line).data);
        out->failed |= line.failed;
        lav_buf_free(&line);
    }
}

/* Attributes */

static void add_text(LavBuf *out, const char *separator, const char *setting, LavStr text) {
    if (!text.length) return;
    lav_buf_printf(out, "%s%s ", separator, setting);
    lav_write_quoted(out, text);
}

static void add_recode(const LavWrapJob *job, LavBuf *out, const LavRecipe *recipe) {
    if (recipe->recode_file) {
        add_text(out, " ; ", "lav:recode", lav_str(lav_path_relative(job->arena, job->folder, recipe->recode_file)));
        return;
    }
    LAV_EACH (pair, recipe->recode) {
        lav_buf_puts(out, pair_index ? "  " : " ; lav:recode ( ");
        lav_write_quoted(out, pair.from);
        lav_buf_putc(out, ' ');
        lav_write_quoted(out, pair.to);
    }
    if (recipe->recode.count) lav_buf_puts(out, " )");
}

const char *lav_draft_attribute_text(const LavWrapJob *job, const LavPrefixes *prefixes,
                                     const LavDraftedAttribute *attribute) {
    const LavRecipe *recipe = &attribute->recipe;
    const char *path = recipe->field ? recipe->field->path : NULL;
    LavBuf out = {0};
    add_text(&out, "[ ", "lav:name", lav_str(attribute->name));
    if (attribute->feature)
        lav_buf_printf(&out, " ; owl:sameAs %s", lav_or_empty(lav_iri_short(job->arena, prefixes, attribute->feature)));
    if (!lav_same_text(path, attribute->name) || (recipe->expr && !strstr(recipe->expr, "?value")))
        add_text(&out, " ; ", "lav:path", lav_str(path));
    if (attribute->is_optional) lav_buf_puts(&out, " ; lav:optional true");
    add_text(&out, " ; ", "lav:split", recipe->split);
    add_recode(job, &out, recipe);
    add_text(&out, " ; ", "lav:expr", lav_str(recipe->expr));
    add_text(&out, " ; ", "lav:decimalMark", (LavStr){&recipe->decimal_mark, recipe->decimal_mark != 0});
    LAV_EACH (format, recipe->date_formats)
        add_text(&out, format_index ? "," : " ; ", format_index ? "" : "lav:dateFormat", lav_str(format));
    LAV_EACH (setting, attribute->settings) lav_buf_printf(&out, " ; %s", setting);
    lav_buf_puts(&out, " ]");
    return lav_or_empty(lav_buf_finish(&out, job->arena));
}

/* The last that is active ends the list, so the doubtful ones go before it. */
static void write_attribute(const LavWrapJob *job, const LavPrefixes *prefixes, const LavDraftedAttribute *attribute,
                            bool is_end, LavBuf *out) {
    if (attribute->comment) write_comment(out, INDENT INDENT, attribute->comment);
    lav_buf_printf(out, INDENT INDENT "%s%s%s\n", attribute->is_doubtful ? "# " : "",
                   lav_draft_attribute_text(job, prefixes, attribute), is_end ? " ;" : ",");
}

/* An active one ends the list, so that removing a # leaves the commas right. */
static void write_attributes(const LavWrapJob *job, const LavPrefixes *prefixes, const LavDraftedWrapper *wrapper,
                             LavBuf *out) {
    const LavDraftedAttribute *all = wrapper->attributes.items, *end = NULL;
    size_t count = wrapper->attributes.count;
    for (size_t i = 0; i < count; i++)
        if (!all[i].is_spare && (!end || end->is_doubtful || !all[i].is_doubtful)) end = &all[i];
    lav_buf_puts(out, end && !end->is_doubtful ? INDENT "S:hasAttribute\n" : INDENT "# S:hasAttribute\n");
    for (size_t i = 0; i < count; i++)
        if (&all[i] != end && !all[i].is_spare) write_attribute(job, prefixes, &all[i], false, out);
    if (end) write_attribute(job, prefixes, end, true, out);
}

/* Wrappers */

static void write_setting(LavBuf *out, const char *setting, LavStr text) {
    add_text(out, INDENT, setting, text);
    if (text.length) lav_buf_puts(out, " ;\n");
}

static void write_layout(LavBuf *out, const LavSelection *selection) {
    write_setting(out, "lav:format", lav_str(selection->format));
    write_setting(out, "lav:member", lav_str(selection->member));
    write_setting(out, "lav:charset", lav_str(selection->charset));
    write_setting(out, "lav:separator", (LavStr){&selection->separator, selection->separator != 0});
    if (selection->quotes)
        lav_buf_printf(out, INDENT "lav:quotes %s ;\n", selection->quotes == LAV_QUOTES_ENCLOSE ? "true" : "false");
    if (selection->header_row || selection->lacks_header)
        lav_buf_printf(out, INDENT "lav:headerRow %u ;\n", selection->header_row);
    if (selection->has_footer_rows) lav_buf_printf(out, INDENT "lav:footerRows %u ;\n", selection->footer_rows);
    if (selection->short_rows) lav_buf_puts(out, INDENT "lav:shortRows true ;\n");
    if (selection->verbatim) lav_buf_puts(out, INDENT "lav:verbatim true ;\n");
    write_setting(out, "lav:unpivot", lav_str(selection->unpivot));
    write_setting(out, "lav:records", lav_str(selection->records));
}

static void write_paging(LavBuf *out, const LavPaged *paged) {
    if (!paged->paging.kind) return;
    if (paged->is_unclear)
        write_comment(out, INDENT,
                      "CHECK: the reply has a next page, but no usual parameter gets it. Until this is mended, only "
                      "the first page is read.");
    lav_buf_printf(out, INDENT "%slav:paging [ ", paged->is_unclear ? "# " : "");
    lav_paging_write(out, &paged->paging);
    lav_buf_puts(out, " ] ;\n");
}

static void write_ignores(LavArena *arena, LavBuf *out, LavTexts ignores) {
    size_t line = out->length;
    lav_buf_puts(out, ignores.count ? INDENT "lav:ignores" : INDENT "lav:ignores ()");
    LAV_EACH (path, ignores) {
        const char *quoted = lav_quoted(arena, path);
        if (path_index) lav_buf_putc(out, ',');
        if (out->length - line + strlen(quoted) + strlen(" ,") > WIDTH) {
            line = out->length + 1;
            lav_buf_puts(out, "\n" INDENT "   ");
        }
        lav_buf_printf(out, " %s", quoted);
    }
    lav_buf_puts(out, " .\n");
}

static void write_wrapper(const LavWrapJob *job, const LavPrefixes *prefixes, const LavDraftedWrapper *wrapper,
                          LavBuf *out) {
    const char *name = lav_or_empty(lav_iri_short(job->arena, prefixes, wrapper->iri));
    lav_buf_putc(out, '\n');
    LAV_EACH (remark, wrapper->remarks) write_comment(out, "", remark);
    LAV_EACH (remark, wrapper->survey->remarks) write_comment(out, "", remark);
    LAV_EACH (alarm, wrapper->alarms) write_comment(out, "", LAV_PHRASE(job->arena, "CHECK: %s.", alarm));
    lav_buf_printf(out, "%s a S:Wrapper ;\n" INDENT "lav:source %s ; lav:version %s ;\n", name,
                   lav_quoted(job->arena, job->source), lav_quoted(job->arena, job->version));
    LAV_EACH (location, wrapper->survey->site.locations)
        write_setting(out, location.is_command ? "lav:command" : "lav:location", lav_str(location.text));
    write_layout(out, &wrapper->survey->records.selection);
    write_paging(out, &wrapper->survey->paged);
    LAV_EACH (setting, wrapper->settings) lav_buf_printf(out, INDENT "%s ;\n", setting);
    write_attributes(job, prefixes, wrapper, out);
    LAV_EACH (note, wrapper->notes) write_comment(out, INDENT, note);
    write_ignores(job->arena, out, wrapper->ignores);
    if (wrapper->graph.count) lav_buf_printf(out, "\n%s {\n", name);
    LAV_EACH (statement, wrapper->graph) lav_buf_printf(out, INDENT "%s .\n", statement);
    if (wrapper->graph.count) lav_buf_puts(out, "}\n");
}

/* The page */

static bool uses(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        if ((size_t)(colon - text) <= length) continue;
        const char *start = colon - length;
        if (memcmp(start, prefix, length) == 0 && lav_ascii_is_one_of(start[-1], " \n(\"^") && colon[1] != ' ')
            return true;
    }
    return false;
}

LavStr lav_draft_page(LavArena *arena, const char *title, const LavPrefixes *prefixes, LavBuf *body) {
    LavBuf page = {0};
    write_comment(&page, "", title);
    LAV_EACH (prefix, *prefixes) {
        bool is_hidden = lav_prefix_find(prefixes, lav_str(prefix.name)) != &prefixes->items[prefix_index];
        if (!prefix.iri || is_hidden || !uses(lav_buf_str(body).data, prefix.name)) continue;
        lav_buf_printf(&page, "@prefix %s: ", prefix.name);
        lav_term_write(&page, lav_iri(lav_str(prefix.iri)));
        lav_buf_puts(&page, " .\n");
    }
    lav_buf_add(&page, lav_buf_str(body));
    page.failed |= body->failed;
    lav_buf_free(body);
    return lav_str(lav_buf_finish(&page, arena));
}

LavStr lav_draft_text(const LavWrapJob *job, const LavDraftedRelease *release) {
    LavBuf body = {0};
    LAV_EACH (wrapper, release->wrappers) write_wrapper(job, &release->prefixes, &wrapper, &body);
    const char *title =
        job->opts->mapping_count
            ? "Drafted by `lavish wrap`, and mapped by a steward."
            : "Drafted by `lavish wrap`. What is commented out is in doubt; to accept it, remove the #.";
    return lav_draft_page(job->arena, title, &release->prefixes, &body);
}
