import { EditorView, placeholder } from '@codemirror/view';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { ElementForm } from '../api/types';
import { CodeEditor, type CodeHandle } from '../code/CodeEditor';
import { diagnosticOf } from '../code/diagnostics';
import { sqlSupport, type Scope } from '../code/sql';
import { setCode } from '../edits/fields';
import { wordAt, type Finding } from '../model/findings';
import { edit } from '../state/editor';
import { readBody } from '../xml/body';
import type { XmlElement } from '../xml/tree';
import { ColumnList } from './ColumnList';
import { FindingList } from './FindingList';

interface Props {
  label: string;
  element: XmlElement;
  body: NonNullable<ElementForm['body']>;
  scope: Scope;
  /** Whether to list the sources' columns beneath it. */
  listsColumns?: boolean;
  findings: Finding[];
}

export function CodeField({ label, element, body, scope, listsColumns, findings }: Props) {
  const { code } = readBody(element);
  const editor = useRef<CodeHandle>(null);
  const [latest] = useState(() => ({ scope }));
  useEffect(() => void Object.assign(latest, { scope }), [latest, scope]);
  const diagnostics = useMemo(
    () =>
      findings.every((finding) => finding.code?.text === code)
        ? findings.map((finding) => diagnosticOf(finding, code, finding.code?.offset ?? 0, true))
        : null,
    [findings, code],
  );

  function mend({ code: checked, message }: Finding, suggestion: string) {
    if (checked?.text !== code) return;
    const { from, to } = wordAt(code, checked.offset, message);
    edit(setCode(element, code.slice(0, from) + suggestion + code.slice(to)));
  }

  return (
    <div className="code-field">
      <CodeEditor
        ref={editor}
        label={label}
        value={code}
        trimmed
        extensions={[sqlSupport(() => latest.scope), EditorView.lineWrapping, placeholder(body.help)]}
        diagnostics={diagnostics}
        onChange={(typed) => edit(setCode(element, typed), `code ${element.from}`)}
      />
      <FindingList findings={findings} onMend={mend} />
      {listsColumns &&
        scope.sources.map(({ name, columns }) => (
          <div key={name} className="source">
            <h4>{name}</h4>
            <ColumnList
              label={`Columns of ${name}`}
              columns={columns}
              onChoose={(text) => editor.current?.insert(text)}
            />
          </div>
        ))}
    </div>
  );
}
