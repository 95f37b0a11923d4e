import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, StreamLanguage } from "@codemirror/language";
import { sparql } from "@codemirror/legacy-modes/mode/sparql";
import { sqlite } from "@codemirror/legacy-modes/mode/sql";
import { turtle } from "@codemirror/legacy-modes/mode/turtle";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder as showPlaceholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Notice } from "../api";
import { useLatest } from "../lib/store";
import { editorTheme } from "./editorTheme";

const LANGUAGES = {
  sparql: StreamLanguage.define(sparql),
  sql: StreamLanguage.define(sqlite),
  turtle: StreamLanguage.define(turtle),
};

const settings = new Compartment();
const fromProps = Annotation.define<boolean>();

interface EditorProps {
  label: string;
  value: string;
  /** Without it, the text is only shown. */
  onChange?: (value: string) => void;
  /** For Ctrl-Enter. */
  onSubmit?: () => void;
  language?: keyof typeof LANGUAGES;
  /** Such as another language, or completions. Keep it the same object between renders. */
  extension?: Extension;
  /** Those about this text, whose file is such as <query>, are underlined. */
  errors?: Notice[];
  placeholder?: string;
  hasLineNumbers?: boolean;
}

function diagnosticsOf(errors: Notice[], text: Text): Diagnostic[] {
  return errors.flatMap(({ file, line, column, message, hint }) => {
    if (!file?.startsWith("<") || !line || line > text.lines) return [];
    const row = text.line(line);
    const from = Math.min(row.to, row.from + (column || 1) - 1);
    const word = /^[?$]?[\p{L}\p{N}_:]+|^./u.exec(row.text.slice(from - row.from))?.[0] ?? "";
    const to = column ? from + word.length : row.to;
    return { from, to, severity: "error", message: hint ? `${message}\n${hint}` : message };
  });
}

/** CodeMirror, filling the room that it is given. Tab leaves it, so that it traps no keyboard. */
export function Editor(props: EditorProps) {
  const { label, value, language, extension, errors, placeholder, hasLineNumbers } = props;
  const isReadOnly = !props.onChange;
  const latest = useLatest(props);
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();

  useLayoutEffect(() => {
    const submit = { key: "Mod-Enter", run: () => (latest.current.onSubmit?.(), Boolean(latest.current.onSubmit)) };
    const report = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      const isTyped = docChanged && !transactions.some((transaction) => transaction.annotation(fromProps));
      if (isTyped) latest.current.onChange?.(state.doc.toString());
    });
    const keys = keymap.of([submit, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]);
    const extensions = [
      settings.of([]),
      keys,
      report,
      history(),
      bracketMatching(),
      EditorView.lineWrapping,
      editorTheme,
    ];
    view.current = new EditorView({ parent: parent.current!, doc: value, extensions });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const effects = settings.reconfigure([
      extension ?? [],
      language ? LANGUAGES[language] : [],
      isReadOnly ? EditorState.readOnly.of(true) : [autocompletion({ icons: false }), closeBrackets()],
      hasLineNumbers ? lineNumbers() : [],
      placeholder ? showPlaceholder(placeholder) : [],
      EditorView.contentAttributes.of({ "aria-label": label }),
    ]);
    view.current!.dispatch({ effects });
  }, [label, language, extension, isReadOnly, placeholder, hasLineNumbers]);

  useLayoutEffect(() => {
    const { doc } = view.current!.state;
    if (doc.toString() === value) return;
    view.current!.dispatch({ changes: { from: 0, to: doc.length, insert: value }, annotations: fromProps.of(true) });
  }, [value]);

  useLayoutEffect(() => {
    const { state } = view.current!;
    view.current!.dispatch(setDiagnostics(state, diagnosticsOf(errors ?? [], state.doc)));
  }, [errors]);

  return <div ref={parent} class="editor fill" />;
}
