import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// By the page's tokens, so that one theme serves for light and dark.
const chrome = EditorView.theme({
  "&": { flex: "1", minHeight: "0", color: "var(--text)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 12px" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--edge)", border: "none", paddingLeft: "6px" },
  ".cm-placeholder": { color: "var(--muted)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-soft)", outline: "1px solid var(--line-strong)" },
  ".cm-tooltip": { background: "var(--surface)", border: "none", borderRadius: "6px", boxShadow: "var(--shadow)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", padding: "4px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 6px", borderRadius: "4px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-soft)", color: "var(--text)" },
  ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal", marginLeft: "1em" },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "600", textDecoration: "none" },
});

const highlights = HighlightStyle.define([
  { tag: [tags.keyword, tags.standard(tags.variableName)], color: "var(--attribute)", fontWeight: "600" },
  { tag: [tags.atom, tags.typeName, tags.className], color: "var(--accent)" },
  { tag: [tags.variableName, tags.propertyName], color: "var(--warning)" },
  { tag: [tags.string, tags.number, tags.bool], color: "var(--success)" },
  { tag: [tags.operator, tags.bracket, tags.meta], color: "var(--muted)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

export const editorTheme = [chrome, syntaxHighlighting(highlights)];
