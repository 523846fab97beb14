import { useViewport } from '../canvas/useViewport';
import type { Finding } from '../model/findings';
import { graphEntries } from '../model/sheet';
import { useChecks } from '../state/checks';
import { select, sheetOf, showGraph, useEditor } from '../state/editor';
import { showXml, useWorkbench } from '../state/workbench';
import { placeOf, sentence } from '../ui/format';
import { Empty, Notice, ToneIcon } from '../ui/Notice';

export function ProblemsTab() {
  const { own, others, current, failure } = useChecks();
  const { reveal } = useViewport();
  const findings = [...own, ...others];

  /** On the canvas if it concerns a box, and otherwise in the XML. */
  function show({ location, boxes, offset }: Finding) {
    const { files, graph } = useEditor.getState();
    const entries = graphEntries(files);
    const index = entries.findIndex(({ file }) => file === location.file);
    if (index >= 0 && entries[graph]?.file !== location.file) showGraph(index);
    const box = boxes.find((id) => sheetOf(useEditor.getState())?.boxes.has(id));
    if (box !== undefined && !useWorkbench.getState().xml) {
      select([box]);
      reveal(box);
    } else if (location.file in files) {
      showXml(location.file, offset);
    }
  }

  if (failure) return <Notice tone="bad">{`The draft cannot be checked: ${failure}`}</Notice>;
  if (findings.length === 0) return <Empty>{current ? 'The checker finds no mistakes.' : 'Checking…'}</Empty>;
  return (
    <ul className="problems" aria-label="Problems">
      {findings.map((finding, index) => (
        <li key={index}>
          <button type="button" onClick={() => show(finding)}>
            <ToneIcon tone={finding.severity === 'ERROR' ? 'bad' : 'warn'} />
            {finding.subject && <strong>{finding.subject}</strong>}
            <span className="spacer">{sentence(finding.message)}</span>
            <span className="muted">{placeOf(finding.location)}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
