import { Trash2 } from 'lucide-react';
import { removeSelection } from '../canvas/useCanvasKeys';
import type { Wire } from '../model/diagram';
import { nameOf } from '../model/rules';
import type { Sheet } from '../model/sheet';
import { useChecks } from '../state/checks';
import { useEditor } from '../state/editor';
import { openDock } from '../state/workbench';
import { Button } from '../ui/Button';
import { MOD } from '../ui/keys';
import { SidePanel } from '../ui/SidePanel';
import { ColumnList } from './ColumnList';
import { EndForm } from './EndForm';
import { GraphForm } from './GraphForm';
import { OperatorForm } from './OperatorForm';
import { Heading, Section } from './Section';

/** The form of whatever is selected. */
export function Inspector({ sheet }: { sheet: Sheet }) {
  return (
    <SidePanel label="Settings">
      <div className="inspector" data-draft>
        <Contents sheet={sheet} />
      </div>
    </SidePanel>
  );
}

function Contents({ sheet }: { sheet: Sheet }) {
  const selection = useEditor((state) => state.selection);
  const boxes = selection.flatMap((id) => sheet.boxes.get(id) ?? []);
  const wires = sheet.wires.filter(({ id }) => selection.includes(id));
  const [[box], [wire]] = [boxes, wires];
  if (boxes.length + wires.length > 1) return <Several count={boxes.length + wires.length} />;
  if (wire) return <WireFacts sheet={sheet} wire={wire} />;
  if (!box) return <GraphForm sheet={sheet} />;
  // Ids change with names and addresses, and the form must keep its focus through that.
  const key = [...sheet.boxes.values()].indexOf(box);
  return box.type === 'end' ? (
    <EndForm key={key} sheet={sheet} box={box} />
  ) : (
    <OperatorForm key={key} sheet={sheet} box={box} />
  );
}

function Several({ count }: { count: number }) {
  return (
    <>
      <Heading title={`${count} selected`} />
      <p className="help">
        Drag them together, copy them with <kbd>{MOD}</kbd> <kbd>C</kbd>, or duplicate them with <kbd>{MOD}</kbd>{' '}
        <kbd>D</kbd>.
      </p>
      <Button icon={Trash2} onClick={removeSelection}>
        Remove them
      </Button>
    </>
  );
}

const ROLES: Record<Wire['role'], (source: string, target: string) => string> = {
  input: (source, target) => `${source} drives ${target}.`,
  lookup: (source, target) => `${target} looks rows up in ${source}.`,
  table: (source, target) => `${source} saves into the table that ${target} reads.`,
  route: (source, target) => `A route of the assembly, from ${source} to ${target}.`,
};

function WireFacts({ sheet, wire }: { sheet: Sheet; wire: Wire }) {
  const [source = '', target = ''] = [wire.source, wire.target].flatMap((id) => sheet.boxes.get(id) ?? []).map(nameOf);
  const columns = useChecks((checks) => checks.columns.get(wire.source) ?? checks.columns.get(wire.target));
  return (
    <>
      <Heading title="Wire" onRemove={removeSelection} />
      <p>{ROLES[wire.role](source, target)}</p>
      {columns && (
        <Section title="Columns">
          <ColumnList label="Columns" columns={columns} />
        </Section>
      )}
      {wire.kind !== 'table' && <Button onClick={() => openDock('watch')}>Tap it</Button>}
    </>
  );
}
