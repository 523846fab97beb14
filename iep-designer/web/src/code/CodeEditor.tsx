import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { diff } from '@codemirror/merge';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useImperativeHandle, useRef, type Ref } from 'react';
import { BASICS } from './basics';

export interface CodeHandle {
  /** Types at the cursor. */
  insert: (text: string) => void;
  goTo: (offset: number) => void;
}

interface Props {
  label: string;
  value: string;
  /** Read once. */
  extensions: Extension;
  /** Whether the value lacks the white space at the ends of what was typed. */
  trimmed?: boolean;
  /** With offsets in the value. Null while those of the value are not known, and the old ones move with the text. */
  diagnostics?: Diagnostic[] | null;
  /** Without it, the text is only shown. */
  onChange?: (text: string) => void;
  ref?: Ref<CodeHandle>;
}

const FROM_OUTSIDE = Annotation.define<true>();

export function CodeEditor({ label, value, extensions, trimmed, diagnostics, onChange, ref }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const report = useEffectEvent((text: string) => onChange?.(text));
  const firstState = useEffectEvent(() => ({
    doc: value,
    extensions: [BASICS, extensions, EditorState.readOnly.of(!onChange)],
    attributes: { 'aria-label': label },
  }));

  useEffect(() => {
    const { doc, extensions: given, attributes } = firstState();
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((one) => one.annotation(FROM_OUTSIDE))) report(state.doc.toString());
    });
    const all = [given, listener, EditorView.contentAttributes.of(attributes)];
    const view = new EditorView({ doc, extensions: all, parent: holder.current ?? undefined });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const shown = editor.current?.state.doc.toString() ?? '';
    if ((trimmed ? shown.trim() : shown) === value) return;
    const changes = diff(shown, value, { scanLimit: 500 }).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: value.slice(fromB, toB),
    }));
    editor.current?.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
  }, [value, trimmed]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !diagnostics) return;
    const shown = view.state.doc.toString();
    const shift = (offset: number) =>
      Math.min(shown.length, offset + (trimmed ? shown.length - shown.trimStart().length : 0));
    const shifted = diagnostics.map((one) => ({ ...one, from: shift(one.from), to: shift(one.to) }));
    view.dispatch(setDiagnostics(view.state, shifted));
  }, [diagnostics, trimmed]);

  useImperativeHandle(ref, () => ({
    insert(text) {
      editor.current?.dispatch(editor.current.state.replaceSelection(text));
      editor.current?.focus();
    },
    goTo(offset) {
      const anchor = Math.min(offset, editor.current?.state.doc.length ?? 0);
      editor.current?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      editor.current?.focus();
    },
  }));

  return <div ref={holder} className="code" />;
}
