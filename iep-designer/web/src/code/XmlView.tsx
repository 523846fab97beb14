import { xml } from '@codemirror/lang-xml';
import { lintGutter } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useMemo, useRef } from 'react';
import { useChecks } from '../state/checks';
import { commit, useEditor } from '../state/editor';
import { showXml } from '../state/workbench';
import { Tabs } from '../ui/Tabs';
import { CodeEditor, type CodeHandle } from './CodeEditor';
import { diagnosticOf } from './diagnostics';

const ANY_FILE = [lineNumbers(), lintGutter(), highlightActiveLine(), keymap.of(searchKeymap)];
const XML_FILE = [ANY_FILE, xml()];

/** The draft's files as text. */
export function XmlView({ place }: { place: { file: string; offset: number } }) {
  const files = useEditor((state) => state.files);
  const saved = useEditor((state) => state.base.files);
  const { own, others } = useChecks();
  const editor = useRef<CodeHandle>(null);
  const { file } = place;
  const text = files[file] ?? '';
  useEffect(() => editor.current?.goTo(place.offset), [place]);

  const diagnostics = useMemo(() => {
    const findings = [...own, ...others].filter(({ location }) => location.file === file);
    return findings.every(({ checked }) => checked === text)
      ? findings.map((finding) => diagnosticOf(finding, text, finding.offset, finding.code !== null))
      : null;
  }, [own, others, file, text]);

  return (
    <section className="xml-view" aria-label="Files" data-draft>
      <Tabs
        label="Files"
        tabs={Object.keys(files).map((name) => ({
          value: name,
          content: (
            <>
              {name}
              {files[name] !== saved[name] && <span className="dot unsaved" title="Not saved" />}
            </>
          ),
        }))}
        chosen={file}
        onChoose={showXml}
      />
      <CodeEditor
        key={file}
        ref={editor}
        label={file}
        value={text}
        extensions={/\.(xml|iep)$/i.test(file) ? XML_FILE : ANY_FILE}
        diagnostics={diagnostics}
        onChange={(typed) => commit({ files: { ...useEditor.getState().files, [file]: typed } }, `text ${file}`)}
      />
    </section>
  );
}
