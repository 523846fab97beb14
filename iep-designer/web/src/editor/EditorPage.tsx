import { ReactFlowProvider } from '@xyflow/react';
import { useEffect } from 'react';
import { projects, server } from '../api/calls';
import { TopBar } from '../app/TopBar';
import { Canvas } from '../canvas/Canvas';
import { ConflictDialog } from '../code/ConflictDialog';
import { XmlView } from '../code/XmlView';
import { forgetDebugging, useDebugging } from '../debug/debugging';
import { QuestionPane } from '../debug/QuestionPane';
import { Dock } from '../dock/Dock';
import { Inspector } from '../inspector/Inspector';
import { GRAPH_ENDS } from '../model/address';
import { isSheet, type Unreadable } from '../model/sheet';
import { Palette } from '../palette/Palette';
import { keepChecking, useChecks } from '../state/checks';
import { openDraft, sheetOf, useEditor } from '../state/editor';
import { refresh } from '../state/saving';
import { keepStoringDraft, withStoredDraft } from '../state/storedDrafts';
import { showXml, useWorkbench } from '../state/workbench';
import { forgetTrial } from '../trial/trial';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { Empty } from '../ui/Notice';
import { useLoad } from '../ui/useTask';
import { Toolbar } from './Toolbar';
import { useDraftKeys } from './useDraftKeys';

export function EditorPage({ project }: { project: string }) {
  const { busy, error } = useLoad(project, () => open(project));
  return busy || error !== undefined ? (
    <>
      <TopBar />
      <main className="home">
        <Failure error={error} />
      </main>
    </>
  ) : (
    <ReactFlowProvider>
      <Workbench />
    </ReactFlowProvider>
  );
}

async function open(project: string): Promise<void> {
  const [catalogue, disk] = await Promise.all([server.catalogue(), projects.open(project)]);
  const { base, files } = withStoredDraft(disk);
  openDraft({ ...catalogue, bindings: [...catalogue.bindings, ...GRAPH_ENDS] }, base, files);
  useWorkbench.setState({ xml: null, dock: null });
}

function Workbench() {
  const sheet = useEditor((state) => state.sheet);
  const drawn = useEditor(sheetOf);
  const graph = useEditor((state) => state.graph);
  const xml = useWorkbench((state) => state.xml);
  const hasHistory = useDebugging((state) => state.history !== null);
  const debugging = useWorkbench((state) => state.dock === 'debug') && hasHistory;
  useEffect(keepChecking, []);
  useEffect(keepStoringDraft, []);
  useEffect(followDisk, []);
  useEffect(() => forgetTrial, [graph]);
  useEffect(() => forgetDebugging, [graph]);
  useDraftKeys();
  return (
    <>
      <Toolbar />
      <main className="workbench">
        <div className="work-area">
          <div className="stage">
            {xml ? (
              <XmlView place={xml} />
            ) : isSheet(sheet) ? (
              <>
                {!debugging && <Palette />}
                <Canvas key={graph} sheet={sheet} />
              </>
            ) : (
              <CannotDraw {...sheet} />
            )}
          </div>
          <Dock />
        </div>
        {drawn && (debugging ? <QuestionPane sheet={drawn} /> : !xml && <Inspector sheet={drawn} />)}
      </main>
      <ConflictDialog />
    </>
  );
}

/** A user who comes back to this window may have changed the files in another. */
function followDisk(): () => void {
  const listener = () => void refresh();
  addEventListener('focus', listener);
  return () => removeEventListener('focus', listener);
}

function CannotDraw({ file, reason }: Unreadable) {
  const { own, others } = useChecks();
  const mistake = [...own, ...others].find(({ location }) => location.file === file);
  return (
    <Empty>
      <p>
        The graph cannot be drawn: {file} {reason}.
      </p>
      <Button onClick={() => showXml(file, mistake?.offset)}>Open {file}</Button>
    </Empty>
  );
}
