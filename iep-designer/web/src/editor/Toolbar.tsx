import { Ellipsis, FileArchive, ImageDown, Keyboard, Plus, Redo2, Rocket, RotateCcw, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { drafts } from '../api/calls';
import { TopBar } from '../app/TopBar';
import { pictureOf } from '../canvas/picture';
import { AssemblyMenu } from '../deploy/AssemblyMenu';
import { DeployDialog } from '../deploy/DeployDialog';
import { addGraph } from '../edits/graphs';
import { ASSEMBLY_FILE, assemblyName, graphEntries, type Sheet } from '../model/sheet';
import { commit, isUnsaved, redo, sheetOf, showGraph, undo, useEditor } from '../state/editor';
import { discardChanges, save } from '../state/saving';
import { useDeployed } from '../state/status';
import { complain } from '../state/toasts';
import { showCanvas, showXml, useWorkbench } from '../state/workbench';
import { Button, IconButton } from '../ui/Button';
import { download } from '../ui/download';
import { MOD } from '../ui/keys';
import { Menu } from '../ui/Menu';
import { NameDialog } from '../ui/NameDialog';
import { Tabs } from '../ui/Tabs';
import { KeysDialog } from './KeysDialog';

export function Toolbar() {
  const state = useEditor();
  const [dialog, setDialog] = useState<'deploy' | 'graph' | 'keys' | null>(null);
  const close = () => setDialog(null);
  const { files, base, past, future } = state;
  const sheet = sheetOf(state);
  const unsaved = isUnsaved(state);
  const downloadZip = () => void drafts.zip(files).then((zip) => download(`${assemblyName(files)}.zip`, zip), complain);
  return (
    <TopBar>
      <h1 title={base.folder}>{base.name}</h1>
      <Tabs
        label="Graphs"
        tabs={graphEntries(files).map(({ name }, value) => ({ value, content: name }))}
        chosen={state.graph}
        onChoose={chooseGraph}
      />
      <IconButton icon={Plus} label="Add a graph" disabled={!sheet} onClick={() => setDialog('graph')} />
      <span className="spacer" />
      <ViewSwitch />
      <IconButton icon={Undo2} label="Undo" disabled={past.length === 0} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" disabled={future.length === 0} onClick={redo} />
      <Deployment />
      <Button title={`${MOD}+S`} disabled={!unsaved} onClick={() => void save()}>
        {unsaved ? 'Save' : 'Saved'}
      </Button>
      <Button look="primary" icon={Rocket} onClick={() => setDialog('deploy')}>
        Deploy…
      </Button>
      <Menu
        label="More"
        items={[
          { label: 'Download the JBI zip', icon: FileArchive, run: downloadZip },
          {
            label: 'Export as SVG',
            icon: ImageDown,
            disabled: !sheet,
            run: () => sheet && download(`${sheet.entry.name}.svg`, pictureOf(sheet)),
          },
          { label: 'Discard unsaved changes', icon: RotateCcw, disabled: !unsaved, run: discardChanges },
          { label: 'Keyboard', icon: Keyboard, run: () => setDialog('keys') },
        ]}
      >
        <Ellipsis size={16} />
      </Menu>
      {dialog === 'deploy' && <DeployDialog onClose={close} />}
      {dialog === 'keys' && <KeysDialog onClose={close} />}
      {dialog === 'graph' && sheet && (
        <NameDialog title="Add a graph" action="Add" onName={(name) => newGraph(sheet, name)} onClose={close} />
      )}
    </TopBar>
  );
}

function Deployment() {
  const deployed = useDeployed();
  return deployed ? <AssemblyMenu assembly={deployed} /> : <span className="help not-deployed">Not deployed</span>;
}

function ViewSwitch() {
  const view = useWorkbench(({ xml }) => (xml ? 'xml' : 'canvas'));
  const tabs = [
    { value: 'canvas', content: 'Canvas' },
    { value: 'xml', content: 'XML' },
  ];
  return (
    <Tabs
      label="View"
      look="segments"
      tabs={tabs}
      chosen={view}
      onChoose={(chosen) => (chosen === 'xml' ? showSelectionAsXml() : showCanvas())}
    />
  );
}

function showSelectionAsXml(): void {
  const state = useEditor.getState();
  const box = sheetOf(state)?.boxes.get(state.selection[0] ?? '');
  if (box?.type === 'end') showXml(ASSEMBLY_FILE, box.routes[0]?.from);
  else showXml(graphEntries(state.files)[state.graph]?.file ?? ASSEMBLY_FILE, box?.element.from);
}

function chooseGraph(index: number): void {
  showGraph(index);
  if (useWorkbench.getState().xml) showSelectionAsXml();
}

function newGraph(sheet: Sheet, name: string): void {
  commit(addGraph(sheet, name));
  chooseGraph(graphEntries(sheet.files).length);
}
