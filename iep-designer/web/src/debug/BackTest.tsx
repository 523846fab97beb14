import { useState } from 'react';
import { assemblies, debug } from '../api/calls';
import type { Diff, Difference } from '../api/debugTypes';
import type { Files, GraphText, Row } from '../api/types';
import { assemblyName, graphEntries, graphNamed, graphText, sameButForPlaces } from '../model/sheet';
import { useEditor } from '../state/editor';
import { useTrial } from '../trial/trial';
import { Failure } from '../ui/Failure';
import { clockTime, counted, exact, sentence } from '../ui/format';
import { Busy, Notice } from '../ui/Notice';
import { useLoad } from '../ui/useTask';
import { ExplanationView } from './ExplanationView';

/** For each graph that the draft changes, what the change would have done to past alerts. */
export function BackTest({ files }: { files: Files }) {
  const { value: deployed } = useLoad(null, () => assemblies.files(assemblyName(files)));
  const shown = useEditor((state) => state.graph);
  return graphEntries(files).map((entry, index) => {
    const [old, draft] = [deployed && graphNamed(deployed, entry.name), graphText(files, entry)];
    return (
      old &&
      !sameButForPlaces(old, draft) && (
        <GraphTest key={entry.name} name={entry.name} old={old} draft={draft} tried={index === shown} />
      )
    );
  });
}

const MINUTES: Record<string, number> = { 'the last 15 minutes': 15, 'the last hour': 60, 'the last day': 24 * 60 };
const RECORDING = 'the recording in Try it';

function startOf(stretch: string): string {
  return new Date(Date.now() - (MINUTES[stretch] ?? 0) * 60_000).toISOString();
}

function GraphTest({ name, old, draft, tried }: { name: string; old: GraphText; draft: GraphText; tried: boolean }) {
  const trial = useTrial(({ run }) => (tried ? run?.request : undefined));
  const [over, setOver] = useState('the last hour');
  const { value, error, busy } = useLoad(over, () =>
    trial && over === RECORDING
      ? debug.diff({ history: { trial: { ...trial, graph: old } }, draft, from: null })
      : debug.diff({ history: { live: name }, draft, from: startOf(over) }),
  );
  return (
    <section className="section" aria-label={`Back-test of ${name}`}>
      <header>
        <h3>Back-test of {name}</h3>
        <label className="inline">
          Over
          <select value={over} onChange={({ target }) => setOver(target.value)}>
            {[...Object.keys(MINUTES), ...(trial ? [RECORDING] : [])].map((label) => (
              <option key={label}>{label}</option>
            ))}
          </select>
        </label>
      </header>
      {busy ? (
        <Busy>Running both versions over the same history</Busy>
      ) : value ? (
        <Differences diff={value} />
      ) : (
        <Failure error={error} />
      )}
    </section>
  );
}

const CHANGES: Record<Difference['change'], string> = { added: 'good', removed: 'bad', changed: 'warn', moved: 'info' };

function Differences({ diff: { events, same, counts, differences, notes } }: { diff: Diff }) {
  const changes = Object.entries(counts).flatMap(([change, count]) => (count > 0 ? [`${exact(count)} ${change}`] : []));
  const verdict =
    changes.length === 0
      ? `the draft gives the same ${counted(same, 'row')}`
      : `rows: ${changes.join(', ')}, ${exact(same)} the same`;
  return (
    <>
      <Notice tone={changes.length === 0 ? 'good' : 'warn'}>{`Over ${counted(events, 'event')}, ${verdict}.`}</Notice>
      {differences.map(({ change, before, after, old, draft }, index) => (
        <details key={index} className="difference">
          <summary>
            <span className={`badge ${CHANGES[change]}`}>{change}</span> <strong>{(before ?? after)?.output}</strong>{' '}
            {[before, after].flatMap((row) => (row ? [inBrief(row)] : [])).join(' → ')}
          </summary>
          <div className="versions">
            {Object.entries({ 'What runs now': old, 'The draft': draft }).map(([title, explanation]) => (
              <div key={title}>
                <h4>{title}</h4>
                {explanation ? (
                  <ExplanationView explanation={explanation} />
                ) : (
                  <p className="help">Only the first differences are explained.</p>
                )}
              </div>
            ))}
          </div>
        </details>
      ))}
      {notes.map((note) => (
        <p key={note} className="help">
          {sentence(note)}
        </p>
      ))}
    </>
  );
}

function inBrief({ at, data }: Row): string {
  return [clockTime(at), ...Object.entries(data).map(([name, value]) => `${name}=${value ?? 'NULL'}`)].join(' ');
}
